/* Hard masks with no GPU: the planner's commands, run through the CPU stencil rule. */
#include "support/tree.h"

static const uint8_t HOST_BITS[] = {0x00, 0xF8, 0x1F, 0xD5, 0x6D, 0xE0, 0x0F};

/* Whatever the stencil held, the host's bits must come back unchanged and frisket's zero. */
static void check_trees(uint64_t first_seed, int count, tree_options options, const uint8_t *bits,
                        size_t bit_choices)
{
    for (uint64_t seed = first_seed; seed < first_seed + (uint64_t)count; seed++) {
        const uint8_t host_bits = bits[seed % bit_choices];
        stage *s = stage_open((stage_desc){
            {.host_stencil_bits = host_bits}, true, .promises = seed / bit_choices % 2});
        rng r = {seed};
        for (int i = 0; i < 64 * 48; i++)
            s->cpu.stencil[i] = (uint8_t)random_bits(&r);
        check_random_tree(s, seed, options);
        r = (rng){seed};
        for (int i = 0; i < 64 * 48; i++)
            assert_int_equal(s->cpu.stencil[i], (uint8_t)random_bits(&r) & host_bits);
        stage_close(s);
    }
}

TEST(random_boolean_trees_give_the_oracles_pixels)
{
    check_trees(0, 2000, (tree_options){.operator_depth = 3}, HOST_BITS, COUNT_OF(HOST_BITS));
}

TEST(geometry_needs_only_one_stencil_bit)
{
    check_trees(5000, 150, (tree_options){.operator_depth = 2}, (uint8_t[]){0xFE, 0xBF, 0x7E}, 3);
}

TEST(host_drawn_shapes_combine_in_the_stencil)
{
    check_trees(10000, 600, (tree_options){.drawn = true, .operator_depth = 3},
                (uint8_t[]){0x00, 0x49, 0xC0}, 3);
    check_trees(20000, 400, (tree_options){.drawn = true, .operator_depth = 1}, HOST_BITS,
                COUNT_OF(HOST_BITS));
}

static int count_bits(uint32_t bits)
{
    return bits ? (int)(bits & 1) + count_bits(bits >> 1) : 0;
}

TEST(hard_masks_use_six_stencil_states_and_content_two)
{
    stage *s = stage_open((stage_desc){.on_cpu = true});
    for (uint64_t seed = 0; seed < 100; seed++) {
        check_random_tree(s, seed, (tree_options){.drawn = true, .operator_depth = 2});
        assert_int_equal(fsk_get_counters(s->k).pass_breaks, 0);
    }
    assert_in_range(count_bits(s->cpu.modes_used >> 1), 1, 6);
    assert_in_range(count_bits(s->cpu.content_modes_used >> 1), 1, 2);
    stage_close(s);
}

/* ---- Depth and count ------------------------------------------------------------------------- */

static void fill_cell(void *user, const fsk_call *call)
{
    const stage *s = user;
    const size_t width = (size_t)s->desc.frame.width, row = call->index / width;
    stage_fill(user, (fsk_bounds){(double)(call->index % width), (double)row, 1, 1}, WHITE);
}

static void fill_all(void *user, const fsk_call *call)
{
    stage_fill(user, EVERYTHING, (fsk_color){(float)(call->index % 251) / 255, 0, 0, 1});
}

/* Mask n takes pixel n away. After its pop, everything that is left is painted with n's colour and
 * pixel n is then protected, so it must end with the colour of mask n alone. */
static stage *nest(int depth, uint8_t host_bits, bool drawn, bool batched)
{
    const int width = 20, height = (depth + width - 1) / width;
    stage *s = stage_open((stage_desc){{width, height, .host_stencil_bits = host_bits}, true});
    fsk_context *k = s->k;
    stage_begin(s, BLACK);
    if (batched)
        fsk_begin_batch(k);
    for (int i = 0; i < depth; i++) {
        const int row = i / width;
        const fsk_shape cell =
            drawn ? fsk_drawn(k, &(fsk_drawable){fill_cell, s, (size_t)i}, FSK_BY_GEOMETRY)
                  : fsk_rect(k, (fsk_bounds){i % width, row, 1, 1});
        fsk_push(k, fsk_not(k, cell), FSK_HARD);
    }
    for (int i = depth - 1; i >= 0; i--) {
        fsk_pop(k);
        const int row = i / width;
        fsk_push(k, fsk_rect(k, (fsk_bounds){i % width - 1, row, 2, 1}), FSK_HARD);
        fsk_draw(k, &(fsk_drawable){fill_all, s, (size_t)i});
        fsk_pop(k);
    }
    if (batched)
        fsk_end_batch(k);
    stage_end(s);
    for (int i = 0; i < depth; i++)
        assert_near(pixel_at(s, i % width, i / width).r * 255, i % 251, 0.01);
    return s;
}

TEST(depth_300_is_right_with_three_bits)
{
    for (int i = 0; i < 8; i++)
        stage_close(nest(300, i & 1 ? 0xF8 : 0x6B, i & 2, i & 4));
}

TEST(popping_through_host_drawn_masks_redraws_each_only_a_few_times)
{
    stage *s = nest(1000, 0, true, false);
    assert_in_range(fsk_get_counters(s->k).callbacks, 2000, 6000);
    stage_close(s);
}

TEST(ten_thousand_nested_masks_take_linear_work_and_memory)
{
    for (int batched = 0; batched < 2; batched++) {
        size_t bytes[2], triangles[2];
        for (int i = 0; i < 2; i++) {
            const int depth = i ? 10000 : 2500;
            stage *s = stage_open((stage_desc){.on_cpu = true});
            stage_begin(s, BLACK);
            if (batched)
                fsk_begin_batch(s->k);
            for (int level = 0; level < depth; level++) {
                const double radius = 22 - 12.0 * level / depth;
                fsk_push(s->k, fsk_ellipse(s->k, (fsk_point){32, 24}, radius, radius), FSK_HARD);
            }
            fsk_draw(s->k, &(fsk_drawable){fill_all, s, 250});
            for (int level = 0; level < depth; level++)
                fsk_pop(s->k);
            if (batched)
                fsk_end_batch(s->k);
            stage_end(s);
            for (int y = 0; y < 48; y++)
                for (int x = 0; x < 64; x++)
                    assert_int_equal(pixel_at(s, x, y).r > 0, hypot(x - 31.5, y - 23.5) < 10.003);
            bytes[i] = s->most_bytes;
            triangles[i] = fsk_get_counters(s->k).triangles;
            stage_close(s);
        }
        assert_true(bytes[1] < 5 * bytes[0] && triangles[1] < 5 * triangles[0]);
    }
}

/* ---- What batching saves --------------------------------------------------------------------- */

typedef struct grid {
    stage *s;
    int spill;
} grid;

static fsk_bounds card_bounds(size_t index, int spill)
{
    const int column = (int)index % 40, row = (int)index / 40;
    return (fsk_bounds){12 * column - spill, 10 * row - spill, 10 + 2 * spill, 8 + 2 * spill};
}

static void draw_card(void *user, const fsk_call *call)
{
    const grid *g = user;
    stage_fill(g->s, card_bounds(call->index, g->spill), call->index % 2 ? RED : GREEN);
}

TEST(a_batch_marks_a_thousand_siblings_in_a_few_draws_even_when_they_spill)
{
    for (int spill = 0; spill <= 6; spill += 6) {
        grid g = {stage_open((stage_desc){{480, 250, .stencil_cleared = true}, true}), spill};
        fsk_context *k = g.s->k;
        stage_begin(g.s, BLACK);
        fsk_begin_batch(k);
        for (size_t i = 0; i < 1000; i++) {
            fsk_push(k, fsk_rounded_rect(k, card_bounds(i, 0), 3), FSK_HARD);
            fsk_draw(k, &(fsk_drawable){draw_card, &g, i, card_bounds(i, spill)});
            fsk_pop(k);
        }
        fsk_end_batch(k);
        stage_end(g.s);
        assert_int_equal(fsk_get_counters(k).draws, spill ? 4 : 1);
        for (size_t i = 0; i < 1000; i++) {
            const fsk_bounds b = card_bounds(i, 0);
            assert_pixel(g.s, (int)b.x, (int)b.y, BLACK);
            assert_pixel(g.s, (int)b.x + 10, (int)b.y + 4, BLACK);
            assert_pixel(g.s, (int)b.x + 9, (int)b.y + 4, i % 2 ? RED : GREEN);
        }
        stage_close(g.s);
    }
}

TEST(a_pop_draws_nothing)
{
    stage *s = stage_open((stage_desc){.on_cpu = true});
    stage_begin(s, BLACK);
    fsk_push(s->k, fsk_rounded_rect(s->k, (fsk_bounds){8, 8, 30, 30}, 6), FSK_HARD);
    fsk_push(s->k, fsk_ellipse(s->k, (fsk_point){10, 10}, 9, 9), FSK_HARD);
    const size_t draws = fsk_get_counters(s->k).draws;
    fsk_pop(s->k);
    fsk_pop(s->k);
    assert_int_equal(fsk_get_counters(s->k).draws, draws);
    stage_end(s);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_boolean_trees_give_the_oracles_pixels),
        cmocka_unit_test(geometry_needs_only_one_stencil_bit),
        cmocka_unit_test(host_drawn_shapes_combine_in_the_stencil),
        cmocka_unit_test(hard_masks_use_six_stencil_states_and_content_two),
        cmocka_unit_test(depth_300_is_right_with_three_bits),
        cmocka_unit_test(popping_through_host_drawn_masks_redraws_each_only_a_few_times),
        cmocka_unit_test(ten_thousand_nested_masks_take_linear_work_and_memory),
        cmocka_unit_test(a_batch_marks_a_thousand_siblings_in_a_few_draws_even_when_they_spill),
        cmocka_unit_test(a_pop_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
