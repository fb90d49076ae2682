/* Hard masks on the driver, and the cases that break the tutorials' recipes. */
#include "support/tree.h"

static const stage_desc SETUPS[] = {
    {.api = GPU_GL},
    {.api = GPU_GL_COMPATIBILITY, .promises = true},
    {{.host_stencil_bits = 0xB5}, .api = GPU_GLES},
    {{.flipped = true, .host_stencil_bits = 0xF8}, .api = GPU_GLES, .promises = true},
    {{80, 70, {9, 5, 60, 56}, .scale = 2}},
    {{80, 70, {-10, 20, 64, 64}, .flipped = true}, .promises = true},
    {.samples = 4, .promises = true},
    {.window = true},
    {.no_depth_stencil = true},
    {{.host_stencil_bits = 0xFF}, .api = GPU_GLES, .promises = true},
    {.no_depth_stencil = true, .window = true, .color = GL_RGB8, .api = GPU_GLES},
    IF_VULKAN({.api = GPU_VULKAN, .negative_viewport = true},
              {{80, 70, {9, 5, 60, 56}, .scale = 2, .host_stencil_bits = 0xB5},
               .api = GPU_VULKAN,
               .promises = true},
              {{.flipped = true, .host_stencil_bits = 0xFF}, .api = GPU_VULKAN})};

TEST(random_boolean_trees_give_the_oracles_pixels_on_every_kind_of_target)
{
    for (size_t i = 0; i < COUNT_OF(SETUPS); i++) {
        stage *s = stage_open(SETUPS[i]);
        for (uint64_t seed = 1000 * i; seed < 1000 * i + 60; seed++)
            check_random_tree(s, seed,
                              (tree_options){.drawn = seed % 3 == 1,
                                             .images = seed % 3 == 2,
                                             .operator_depth = 3});
        stage_close(s);
    }
}

/* Both, alone and together, on so few bits that deep expressions take the slower way. */
TEST(expressions_too_deep_for_the_bits_still_come_out_right)
{
    stage *s = stage_open((stage_desc){{.host_stencil_bits = 0xF8}});
    size_t slower = 0;
    for (uint64_t seed = 0; seed < 80; seed++) {
        check_random_tree(s, seed,
                          (tree_options){.drawn = true, .images = true, .operator_depth = 6});
        slower += fsk_get_counters(s->k).passes > 0;
    }
    assert_true(slower > 0);
    stage_close(s);
}

/* ---- The recipes' failures ------------------------------------------------------------------- */

static fsk_shape rect(const stage *s, double x, double y, double width, double height)
{
    return fsk_rect(s->k, (fsk_bounds){x, y, width, height});
}

static fsk_shape diamond(const stage *s, double x, double y, double radius)
{
    const fsk_point points[] = {{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}};
    return fsk_polygon(s->k, points, 4, FSK_NONZERO);
}

/* Counters run out after 127, 254 or 255 masks, and then show an earlier mask's pixels. */
TEST(no_mask_of_a_thousand_nested_path_clips_shows_anothers_pixels)
{
    stage *s = stage_open((stage_desc){{400, 250}});
    stage_begin(s, BLACK);
    fsk_push(s->k, diamond(s, 200, 125, 400), FSK_HARD);
    for (int i = 0; i < 1000; i++) {
        const int row = i / 40;
        fsk_push(s->k, diamond(s, i % 40 * 10 + 5, row * 10 + 5, 4.2), FSK_HARD);
        stage_fill(s, (fsk_bounds){0, 0, 400, 250}, (fsk_color){(float)(i % 256) / 255, 1, 0, 1});
        fsk_pop(s->k);
    }
    fsk_pop(s->k);
    stage_end(s);
    for (int i = 0; i < 1000; i++) {
        assert_near(pixel_at(s, i % 40 * 10 + 5, i / 40 * 10 + 5).r * 255, i % 256, 0.01);
        assert_pixel(s, i % 40 * 10, i / 40 * 10, BLACK);
    }
    stage_close(s);
}

TEST(an_inverted_mask_obeys_its_parent)
{
    stage *s = stage_open((stage_desc){0});
    stage_begin(s, BLACK);
    fsk_push(s->k, rect(s, 10, 10, 30, 30), FSK_HARD);
    fsk_push(s->k, fsk_not(s->k, diamond(s, 25, 25, 8)), FSK_HARD);
    stage_fill(s, EVERYTHING, RED);
    fsk_pop(s->k);
    fsk_pop(s->k);
    stage_end(s);
    assert_pixel(s, 12, 12, RED);
    assert_pixel(s, 25, 25, BLACK);
    assert_pixel(s, 5, 5, BLACK);
    stage_close(s);
}

TEST(masks_nest_past_the_ninth_and_each_pop_gives_its_parent_back)
{
    stage *s = stage_open((stage_desc){0});
    stage_begin(s, BLACK);
    for (int i = 0; i < 20; i++)
        fsk_push(s->k, rect(s, i + 1, 0, 64, 48), FSK_HARD);
    for (int i = 19; i >= 0; i--) {
        stage_fill(s, (fsk_bounds){0, i, 64, 1}, GREEN);
        fsk_pop(s->k);
    }
    stage_end(s);
    for (int i = 0; i < 20; i++) {
        assert_pixel(s, i, i, BLACK);
        assert_pixel(s, i + 1, i, GREEN);
    }
    stage_close(s);
}

TEST(overlapping_shapes_in_one_mask_make_no_hole)
{
    stage *s = stage_open((stage_desc){0});
    const figure drawn = {FIGURE_DRAWN, {0, 24, 30, 20}, {20, 24, 30, 20}};
    stage_begin(s, BLACK);
    for (int i = 0; i < 2; i++) {
        fsk_push(s->k,
                 i ? stage_shape(s, &drawn)
                   : fsk_or(s->k, rect(s, 0, 0, 30, 20), diamond(s, 25, 10, 9)),
                 FSK_HARD);
        stage_fill(s, EVERYTHING, RED);
        fsk_pop(s->k);
    }
    stage_end(s);
    assert_pixel(s, 25, 10, RED);
    assert_pixel(s, 25, 34, RED);
    assert_pixel(s, 60, 34, BLACK);
    stage_close(s);
}

/* Like raylib's text: quads with clear texels, blended so that alpha is squared. */
static void draw_glyph(void *user, const fsk_call *call)
{
    stage *s = user;
    assert_int_equal(call->role, FSK_ROLE_MASK_ALPHA);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    stage_fill(s, (fsk_bounds){10, 10, 10, 10}, (fsk_color){0, 1, 1, 0});
    stage_fill(s, (fsk_bounds){20, 10, 10, 10}, (fsk_color){0, 1, 1, 0.4f});
    stage_fill(s, (fsk_bounds){30, 10, 10, 10}, (fsk_color){1, 0, 0, 0.6f});
    stage_fill(s, (fsk_bounds){40, 10, 10, 10}, BLACK);
}

TEST(text_masks_as_its_glyphs_and_not_as_their_quads)
{
    for (int hard = 0; hard < 2; hard++) {
        stage *s = stage_open((stage_desc){0});
        stage_begin(s, BLACK);
        fsk_push(s->k, fsk_drawn(s->k, &(fsk_drawable){draw_glyph, s}, FSK_BY_ALPHA),
                 hard ? FSK_HARD : FSK_SMOOTH);
        stage_fill(s, EVERYTHING, WHITE);
        fsk_pop(s->k);
        stage_end(s);
        assert_near(pixel_at(s, 15, 15).g, 0, 0);
        assert_near(pixel_at(s, 25, 15).g, hard ? 0 : 0.4, 0.008);
        assert_near(pixel_at(s, 35, 15).g, hard ? 1 : 0.6, 0.008);
        assert_near(pixel_at(s, 45, 15).g, 1, 0);
        assert_near(pixel_at(s, 45, 25).g, 0, 0);
        stage_close(s);
    }
}

TEST(a_target_with_no_stencil_is_clipped_and_the_log_says_once_what_is_faster)
{
    stage *s = stage_open((stage_desc){.no_depth_stencil = true});
    for (int frame = 0; frame < 2; frame++) {
        stage_begin(s, BLACK);
        fsk_push(s->k, diamond(s, 25, 25, 8), FSK_HARD);
        stage_fill(s, EVERYTHING, RED);
        fsk_pop(s->k);
        assert_false(fsk_push(s->k, rect(s, 100, 0, 5, 5), FSK_HARD));
        stage_fill(s, EVERYTHING, GREEN);
        fsk_pop(s->k);
        stage_end(s);
        assert_pixel(s, 25, 25, RED);
        assert_pixel(s, 18, 18, BLACK);
    }
    assert_int_equal(s->advice_count, 1);
    assert_mentions(s->last_log, "stencil buffer");
    stage_close(s);
}

/* ---- Size ------------------------------------------------------------------------------------ */

static fsk_bounds cell_bounds(size_t index)
{
    const size_t row = index / 400;
    return (fsk_bounds){(double)(index % 400 * 5), (double)(row * 5), 4, 4};
}

static void fill_cell(void *user, const fsk_call *call)
{
    stage_fill(user, cell_bounds(call->index), WHITE);
}

static size_t bytes_for_cells(size_t count, double edge, bool batched)
{
    stage *s = stage_open((stage_desc){{2000, (int)count / 80, .flat = true}, .promises = true});
    stage_begin(s, BLACK);
    if (batched)
        fsk_begin_batch(s->k);
    for (size_t i = 0; i < count; i++) {
        fsk_push(s->k, fsk_rounded_rect(s->k, cell_bounds(i), 2), edge);
        fsk_draw(s->k, &(fsk_drawable){fill_cell, s, i, cell_bounds(i)});
        fsk_pop(s->k);
    }
    if (batched)
        fsk_end_batch(s->k);
    stage_end(s);
    /* A circle of radius 2 covers 0.315 of each corner pixel of its square. */
    for (size_t i = 0; i < count; i++) {
        const fsk_bounds b = cell_bounds(i);
        assert_near(pixel_at(s, (int)b.x + 3, (int)b.y + 3).r, edge == FSK_HARD ? 0 : 0.315, 0.02);
        assert_pixel(s, (int)b.x + 1, (int)b.y + 2, WHITE);
    }
    const size_t bytes = s->most_bytes;
    stage_close(s);
    return bytes;
}

TEST(a_hundred_thousand_masks_in_a_frame_come_out_right_in_linear_memory)
{
    assert_true(bytes_for_cells(100000, FSK_HARD, true) <
                5 * bytes_for_cells(20000, FSK_HARD, true));
    assert_true(bytes_for_cells(100000, FSK_SMOOTH, true) < 200u << 20);
    assert_true(bytes_for_cells(100000, FSK_HARD, false) < 30u << 20);
}

TEST(a_list_scrolled_by_ten_million_pixels_is_the_same_as_one_that_is_not)
{
    stage *s = stage_open((stage_desc){0});
    fsk_color unscrolled[64 * 48] = {{0}};
    for (int i = 0; i < 4; i++) {
        const double scroll = i % 2 ? 1e7 : 0, edge = i / 2 ? FSK_SMOOTH : FSK_HARD;
        const fsk_affine back = {1, 0, 0, 1, 0, -scroll};
        const fsk_shape page =
            fsk_rounded_rect(s->k, (fsk_bounds){6.25, -50, 50, scroll + 90.5}, 9);
        const fsk_shape row =
            fsk_xor(s->k, fsk_ellipse(s->k, (fsk_point){20, scroll + 30.3}, 17, 13),
                    diamond(s, 40.1, scroll + 20.2, 15));
        stage_begin(s, BLACK);
        fsk_push(s->k, fsk_transformed(s->k, page, back), edge);
        fsk_push(s->k, fsk_transformed(s->k, row, back), edge);
        stage_fill(s, EVERYTHING, WHITE);
        fsk_pop(s->k);
        fsk_pop(s->k);
        stage_end(s);
        assert_pixel(s, 15, 30, WHITE);
        for (int at = 0; scroll > 0 && at < 64 * 48; at++)
            assert_pixel(s, at % 64, at / 64, unscrolled[at]);
        memcpy(unscrolled, s->pixels, sizeof unscrolled);
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_boolean_trees_give_the_oracles_pixels_on_every_kind_of_target),
        cmocka_unit_test(expressions_too_deep_for_the_bits_still_come_out_right),
        cmocka_unit_test(no_mask_of_a_thousand_nested_path_clips_shows_anothers_pixels),
        cmocka_unit_test(an_inverted_mask_obeys_its_parent),
        cmocka_unit_test(masks_nest_past_the_ninth_and_each_pop_gives_its_parent_back),
        cmocka_unit_test(overlapping_shapes_in_one_mask_make_no_hole),
        cmocka_unit_test(text_masks_as_its_glyphs_and_not_as_their_quads),
        cmocka_unit_test(a_target_with_no_stencil_is_clipped_and_the_log_says_once_what_is_faster),
        cmocka_unit_test(a_hundred_thousand_masks_in_a_frame_come_out_right_in_linear_memory),
        cmocka_unit_test(a_list_scrolled_by_ten_million_pixels_is_the_same_as_one_that_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
