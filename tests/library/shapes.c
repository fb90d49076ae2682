/* Paths, perspective, retained shapes and point queries. */
#include "support/tree.h"

#include <cairo.h>

enum { SIZE = 64 };

static void fill_shape(stage *s, fsk_shape shape, double edge)
{
    stage_begin(s, BLACK);
    fsk_push(s->k, shape, edge);
    stage_fill(s, EVERYTHING, WHITE);
    fsk_pop(s->k);
    stage_end(s);
}

/* Cairo draws at 16 times the size, so that its own error is small. */
static void check_against_cairo(const char *data, fsk_fill_rule rule, void (*trace)(cairo_t *))
{
    enum { ZOOM = 16 };
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_A8, SIZE * ZOOM, SIZE * ZOOM);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, ZOOM, ZOOM);
    cairo_set_fill_rule(cr, rule ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    trace(cr);
    cairo_fill(cr);
    const uint8_t *fine = cairo_image_surface_get_data(surface);

    stage *s = stage_open((stage_desc){{SIZE, SIZE}});
    fill_shape(s, fsk_svg_path(s->k, data, rule), FSK_SMOOTH);
    for (int at = 0; at < SIZE * SIZE; at++) {
        int sum = 0;
        for (int i = 0; i < ZOOM * ZOOM; i++)
            sum += fine[(at / SIZE * ZOOM + i / ZOOM) * SIZE * ZOOM + at % SIZE * ZOOM + i % ZOOM];
        assert_near(s->pixels[at].r * 255, (double)sum / (ZOOM * ZOOM), 5);
    }
    stage_close(s);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static void trace_curves(cairo_t *cr)
{
    cairo_move_to(cr, 5, 30);
    cairo_curve_to(cr, 5, -10, 30, 0, 30, 20);
    cairo_curve_to(cr, 30, 40, 70, -20, 55, 30);
    cairo_curve_to(cr, 55, 50, 50, 60, 40, 60); /* the quadratic through (55, 60) */
    cairo_curve_to(cr, 30, 60, 20, 50, 10, 30); /* and its reflection, through (25, 60) */
    cairo_line_to(cr, 50, 30);
    cairo_line_to(cr, 50, 12.5);
}

TEST(curves_match_cairo_under_both_rules)
{
    for (int rule = 0; rule < 2; rule++) {
        check_against_cairo("M5 30C5-10 30 0 30 20S70-20 55 30Q55 60 40 60T10 30H50V12.5Z", rule,
                            trace_curves);
        check_against_cairo(
            "\r\n m 5,30 c0-40,25-30,25-1e1s40-40 25 10q0 30-15 30t-30-30h.4e+2v-17.5", rule,
            trace_curves);
    }
}

static void trace_arcs(cairo_t *cr)
{
    cairo_arc(cr, 15, 15, 10, -M_PI / 2, M_PI); /* large and clockwise */
    cairo_new_sub_path(cr);
    cairo_arc_negative(cr, 45, 15, 10, -M_PI / 2, -M_PI); /* small and not */
    cairo_new_sub_path(cr);
    cairo_arc(cr, 15, 50, 10, M_PI, 2 * M_PI); /* radii too small to span the chord */
    cairo_new_sub_path(cr);
    cairo_translate(cr, 45, 45);
    cairo_rotate(cr, M_PI / 2);
    cairo_scale(cr, 15, 7);
    cairo_arc_negative(cr, 0, 0, 1, 0, M_PI / 2); /* large and not, on a turned ellipse */
}

TEST(arcs_match_cairo)
{
    check_against_cairo("M15 5A10 10 0 1 1 5 15z M45 5a10 10 0 00-10 10z M5 50A1 1 0 0 1 25 50z"
                        "M45 60A15 7 90 1 0 38 45z",
                        FSK_NONZERO, trace_arcs);
}

TEST(malformed_path_data_is_named_with_its_place)
{
    static const char *const cases[][2] = {
        {"L1 1", "character 1 of the path data, expected M"},
        {"M0 0 L5", "character 8 of the path data, expected a number"},
        {"M0 0 X5 5", "character 6 of the path data, expected a command"},
        {"M0 0 A1 1 0 2 0 5 5", "expected an arc flag"},
        {"M0 0 L1 1 Z 4", "expected a command"},
        {"M0 0 L1e999 0", "infinity"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stage *s = stage_open((stage_desc){.on_cpu = true});
        assert_int_equal(fsk_svg_path(s->k, cases[i][0], FSK_NONZERO).generation, 0);
        assert_mentions(fsk_error_message(s->k), cases[i][1]);
        stage_close(s);
    }
}

TEST(a_huge_circle_keeps_its_edge_to_within_a_pixel_centre)
{
    stage *s = stage_open((stage_desc){.on_cpu = true});
    const figure disc = {FIGURE_ELLIPSE,
                         {-1e7 + 30, 20.3, 2e7, 2e7},
                         .transformed = true,
                         turn_about((fsk_point){30, 20}, 25, 1, 1)};
    fill_shape(s, stage_shape(s, &disc), FSK_HARD);
    for (int y = 0; y < 48; y++)
        for (int x = 0; x < 64; x++)
            assert_int_not_equal(figure_surely_holds(&disc, (fsk_point){x + 0.5, y + 0.5}, 0.05),
                                 1 - (int)pixel_at(s, x, y).r);
    stage_close(s);
}

TEST(radii_that_are_too_large_shrink_to_fit)
{
    stage *s = stage_open((stage_desc){.on_cpu = true});
    const figure pill = {FIGURE_RECT, {4, 4, 50, 20}, .radii = {10, 10, 10, 10}};
    fill_shape(s, fsk_rounded_rect(s->k, pill.bounds, 9999), FSK_HARD);
    for (int y = 0; y < 48; y++)
        for (int x = 0; x < 64; x++)
            assert_int_equal(pixel_at(s, x, y).r,
                             figure_holds(&pill, (fsk_point){x + 0.5, y + 0.5}));
    stage_close(s);
}

/* A floor one unit below a camera with a right angle of view. Its y runs away from the camera. */
TEST(a_projected_shape_lies_on_its_plane_even_where_that_passes_behind_the_camera)
{
    const float clip_from_floor[16] = {[0] = 1, [7] = 1, [13] = -1};
    const figure disc = {FIGURE_ELLIPSE, {-2, -3, 5, 9}}, hole = {FIGURE_RECT, {-1, 1.5, 1.5, 1}};
    const figure both = {FIGURE_MINUS, .a = &disc, .b = &hole};
    for (int flipped = 0; flipped < 2; flipped++) {
        stage *s = stage_open((stage_desc){{SIZE, SIZE, .flipped = flipped}});
        stage_begin(s, BLACK);
        fsk_push(s->k, fsk_projected(s->k, stage_shape(s, &both), clip_from_floor), FSK_SMOOTH);
        stage_fill(s, EVERYTHING, WHITE);
        fsk_pop(s->k);
        stage_end(s);
        for (int at = 0; at < SIZE * SIZE; at++) {
            int inside = 0;
            for (int i = 0; i < 256; i++) {
                const fsk_point p = pixel_sample(at % SIZE, at / SIZE, i, 256);
                const double below = (2 * p.y / SIZE - 1) * (flipped ? -1 : 1);
                inside += below > 0 &&
                          figure_holds(&both, (fsk_point){(2 * p.x / SIZE - 1) / below, 1 / below});
            }
            assert_near(s->pixels[at].r, inside / 256.0, 0.04);
        }
        stage_close(s);
    }
}

TEST(a_retained_shape_outlives_its_frame_and_follows_its_transform)
{
    static const fsk_point moves[] = {{-20, 0},  {-20, 0},  {0, 0}, {7, -3},
                                      {7.5, -3}, {-25, 30}, {0, 0}};
    const figure a = {FIGURE_ELLIPSE, {8.2, 9.1, 30, 24}};
    const figure b = {FIGURE_POLYGON, .point_count = 3,
                      .points = {{20, 5.5}, {50.3, 20}, {22, 40}}};
    figure both = {FIGURE_XOR, .a = &a, .b = &b};
    stage *s = stage_open((stage_desc){0});
    const fsk_shape kept = fsk_retain(s->k, stage_shape(s, &both));
    both.transformed = true;
    for (size_t i = 0; i < 2 * COUNT_OF(moves); i++) {
        const double edge = i < COUNT_OF(moves) ? FSK_HARD : FSK_SMOOTH;
        const fsk_point move = moves[i % COUNT_OF(moves)];
        both.transform = (fsk_affine){1, 0, 0, 1, move.x, move.y};
        fill_shape(s, fsk_transformed(s->k, kept, both.transform), edge);
        const tree t = {{{&both, edge, 2}, {.end = 2, .bounds = EVERYTHING, .color = WHITE}}, 2};
        check_tree(s, &t, BLACK, 10, i);
    }
    fsk_release(s->k, kept);
    stage_begin(s, BLACK);
    assert_false(fsk_push(s->k, kept, FSK_HARD));
    fsk_pop(s->k);
    assert_int_equal(fsk_end(s->k), FSK_ERROR_STALE_SHAPE);
    stage_close(s);
}

TEST(a_union_of_ten_thousand_shapes_needs_no_deep_recursion)
{
    stage *s = stage_open((stage_desc){{200, 50}, true});
    fsk_shape all = fsk_rect(s->k, (fsk_bounds){0});
    for (int at = 0; at < 200 * 50; at++) {
        const int row = at / 200;
        all = fsk_or(s->k, all, fsk_rect(s->k, (fsk_bounds){at % 200, row, at % 3 > 0, 1}));
    }
    fill_shape(s, fsk_retain(s->k, all), FSK_HARD);
    for (int at = 0; at < 200 * 50; at++)
        assert_near(s->pixels[at].r, at % 3 > 0, 0);
    stage_close(s);
}

TEST(the_point_query_agrees_with_the_oracle_at_every_depth)
{
    stage *s = stage_open((stage_desc){{128, 96, .scale = 2}, true});
    rng r = {3};
    int answers[2] = {0, 0};
    for (uint64_t seed = 0; seed < 600; seed++) {
        tree *t = random_tree(seed, (tree_options){64, 48, .operator_depth = 2});
        const fsk_point p = {random_between(&r, 10, 54), random_between(&r, 10, 38)};
        stage_begin(s, BLACK);
        fsk_begin_batch(s->k);
        int depth = 0, wanted = 1;
        for (; t->nodes[depth].mask; depth++) {
            const int holds = figure_surely_holds(t->nodes[depth].mask, p, 0.03);
            wanted = holds < 0 || wanted < 0 ? -1 : wanted & holds;
            fsk_push(s->k, stage_shape(s, t->nodes[depth].mask), seed % 2 ? FSK_SMOOTH : FSK_HARD);
            for (int again = 0; again < 2; again++)
                assert_int_not_equal(fsk_contains(s->k, p), 1 - wanted);
            answers[wanted > 0]++;
        }
        while (depth--)
            fsk_pop(s->k);
        assert_false(fsk_contains(s->k, (fsk_point){65, 20}));
        fsk_end_batch(s->k);
        stage_end(s);
        free(t);
    }
    assert_true(answers[0] > 100 && answers[1] > 100);
    stage_close(s);
}

TEST(host_drawn_shapes_answer_by_their_bounds)
{
    stage *s = stage_open((stage_desc){.on_cpu = true});
    stage_begin(s, BLACK);
    fsk_push(s->k, stage_shape(s, &(figure){FIGURE_DRAWN, {10, 10, 20, 20}}), FSK_HARD);
    assert_true(fsk_contains(s->k, (fsk_point){10, 29.9}));
    assert_false(fsk_contains(s->k, (fsk_point){30, 20}));
    const fsk_bounds visible = fsk_visible_bounds(s->k);
    assert_true(visible.x == 10 && visible.y == 10 && visible.width == 20 && visible.height == 20);
    fsk_pop(s->k);
    stage_end(s);
    stage_close(s);
}

TEST(the_bounds_of_turned_ellipses_are_tight_and_cost_little_at_any_size)
{
    static const double radii[] = {3, 700, 5e6};
    stage *s = stage_open((stage_desc){.on_cpu = true});
    stage_begin(s, BLACK);
    const size_t before = s->most_bytes;
    for (size_t size = 0; size < 3; size++)
        for (int degrees = 0; degrees < 180; degrees += 15) {
            const double r = radii[size], turn = degrees * M_PI / 180, c = cos(turn), n = sin(turn);
            fsk_shape many = fsk_transformed(s->k, fsk_ellipse(s->k, (fsk_point){0}, r, r / 3),
                                             (fsk_affine){c, n, -n, c, 10, 20});
            for (int i = 0; i < 8; i++)
                many = fsk_or(s->k, many, many);
            const fsk_bounds b = fsk_shape_bounds(s->k, many);
            const double half_width = hypot(r * c, r / 3 * n),
                         half_height = hypot(r * n, r / 3 * c);
            assert_near(b.x, 10 - half_width, 0.03);
            assert_near(b.y, 20 - half_height, 0.03);
            assert_near(b.width, 2 * half_width, 0.05);
            assert_near(b.height, 2 * half_height, 0.05);
        }
    assert_true(s->most_bytes - before < 512u << 10);
    stage_end(s);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_match_cairo_under_both_rules),
        cmocka_unit_test(arcs_match_cairo),
        cmocka_unit_test(malformed_path_data_is_named_with_its_place),
        cmocka_unit_test(a_huge_circle_keeps_its_edge_to_within_a_pixel_centre),
        cmocka_unit_test(radii_that_are_too_large_shrink_to_fit),
        cmocka_unit_test(
            a_projected_shape_lies_on_its_plane_even_where_that_passes_behind_the_camera),
        cmocka_unit_test(a_retained_shape_outlives_its_frame_and_follows_its_transform),
        cmocka_unit_test(a_union_of_ten_thousand_shapes_needs_no_deep_recursion),
        cmocka_unit_test(the_point_query_agrees_with_the_oracle_at_every_depth),
        cmocka_unit_test(host_drawn_shapes_answer_by_their_bounds),
        cmocka_unit_test(the_bounds_of_turned_ellipses_are_tight_and_cost_little_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
