/* Smooth and feathered edges. */
#include "support/tree.h"

#include <cairo.h>

enum { SIZE = 96, FINE_SAMPLES = 1024 };

static double coverage_of(const figure *f, int x, int y)
{
    int inside = 0;
    for (int i = 0; i < FINE_SAMPLES; i++)
        inside += figure_holds(f, pixel_sample(x, y, i, FINE_SAMPLES));
    return (double)inside / FINE_SAMPLES;
}

static void fill_through(stage *s, const figure *f, double edge, fsk_color color)
{
    fsk_push(s->k, stage_shape(s, f), edge);
    stage_fill(s, EVERYTHING, color);
    fsk_pop(s->k);
}

/* ---- Accuracy -------------------------------------------------------------------------------- */

typedef struct tally {
    double sum, worst;
    int count;
} tally;

static void add_error(tally *t, double value, double wanted)
{
    const double error = 255 * fabs(value - wanted);
    t->worst = fmax(t->worst, error);
    if (wanted > 0 && wanted < 1) {
        t->sum += error;
        t->count++;
    }
}

static void draw_in_cairo(cairo_t *cr, const figure *f)
{
    const fsk_bounds b = f->bounds;
    const fsk_affine t = f->transform;
    if (f->transformed)
        cairo_transform(cr, &(cairo_matrix_t){t.a, t.b, t.c, t.d, t.e, t.f});
    if (f->kind == FIGURE_ELLIPSE) {
        cairo_translate(cr, b.x + b.width / 2, b.y + b.height / 2);
        cairo_scale(cr, b.width / 2, b.height / 2);
        cairo_arc(cr, 0, 0, 1, 0, 2 * M_PI);
    }
    for (int i = 0; f->kind == FIGURE_RECT && i < 4; i++) {
        const double r = f->radii[i];
        cairo_arc(cr, i == 1 || i == 2 ? b.x + b.width - r : b.x + r,
                  i >= 2 ? b.y + b.height - r : b.y + r, r, M_PI * (1 + i / 2.0),
                  M_PI * (1.5 + i / 2.0));
    }
    for (int i = 0; f->kind == FIGURE_POLYGON && i < f->point_count; i++)
        cairo_line_to(cr, f->points[i].x, f->points[i].y);
    cairo_set_fill_rule(cr, f->rule ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_fill(cr);
}

static figure random_leaf(rng *r, figure_kind kind, bool turned)
{
    const double size = one_in(r, 3) ? 6 : 60;
    figure f = {kind,
                {random_between(r, 10, 30), random_between(r, 10, 30), random_between(r, 0.5, size),
                 random_between(r, 0.5, size)},
                .point_count = 7,
                .rule = random_below(r, 2),
                .transformed = turned,
                .transform = turn_about((fsk_point){48, 48}, random_between(r, 0, 90), 1, 1)};
    for (int i = 0; i < 4; i++)
        f.radii[i] =
            one_in(r, 4) ? 0 : random_between(r, 0, fmin(f.bounds.width, f.bounds.height) / 2);
    for (int i = 0; i < f.point_count; i++)
        f.points[i] = (fsk_point){random_between(r, 5, 90), random_between(r, 5, 90)};
    return f;
}

TEST(edges_are_within_4_of_255_on_average_and_32_at_worst)
{
    static const char *const names[] = {"rounded rectangles", "ellipses", "polygons",
                                        "turned rectangles"};
    stage *s = stage_open((stage_desc){{SIZE, SIZE}});
    rng r = {7};
    for (int kind = 0; kind < 4; kind++) {
        tally ours = {0}, cairos = {0};
        for (int i = 0; i < 12; i++) {
            const figure f = random_leaf(&r, kind % 3, kind == 3);
            stage_begin(s, BLACK);
            fill_through(s, &f, FSK_SMOOTH, WHITE);
            stage_end(s);

            uint8_t reference[SIZE * SIZE] = {0};
            cairo_surface_t *surface =
                cairo_image_surface_create_for_data(reference, CAIRO_FORMAT_A8, SIZE, SIZE, SIZE);
            cairo_t *cr = cairo_create(surface);
            draw_in_cairo(cr, &f);
            cairo_destroy(cr);
            cairo_surface_destroy(surface);

            for (int at = 0; at < SIZE * SIZE; at++) {
                const double value = s->pixels[at].r, theirs = reference[at] / 255.0;
                if (value == theirs && (value == 0 || value == 1))
                    continue;
                const double wanted = coverage_of(&f, at % SIZE, at / SIZE);
                add_error(&ours, value, wanted);
                add_error(&cairos, theirs, wanted);
            }
        }
        print_message("%-18s mean %.2f, worst %4.1f of 255 (Cairo: %.2f, %4.1f)\n", names[kind],
                      ours.sum / ours.count, ours.worst, cairos.sum / cairos.count, cairos.worst);
        assert_true(ours.sum / ours.count <= 4 && ours.worst <= 32);
    }
    stage_close(s);
}

/* Overdraw, overlapping siblings, coincident children and Booleans, over clear and opaque. */
TEST(random_smooth_trees_give_the_oracles_colors_on_every_kind_of_target)
{
    static const stage_desc setups[] = {
        {{40, 30}},
        {{40, 30, .flipped = true, .flat = true}, .api = GPU_GLES, .promises = true},
        {{50, 40, {6, 4, 40, 32}, .scale = 2, .host_stencil_bits = 0x6D},
         .api = GPU_GL_COMPATIBILITY},
        {{40, 30}, .samples = 4},
        {{40, 30}, .samples = 4, .api = GPU_GLES, .color = GL_RGB8},
        {{40, 30}, .color = GL_RGBA16F, .depth_stencil = GL_DEPTH32F_STENCIL8},
        {{40, 30}, .color = GL_SRGB8_ALPHA8}, /* with encoding off */
        {{40, 30}, .window = true},
        {{40, 30}, .window = true, .samples = 4, .api = GPU_GLES},
        {{40, 30}, .no_depth_stencil = true},
        {{40, 30}, .depth_stencil = GL_DEPTH_COMPONENT16, .promises = true},
        IF_VULKAN({{40, 30}, .api = GPU_VULKAN},
                  {{40, 30}, .api = GPU_VULKAN, .samples = 4, .negative_viewport = true})};
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        stage *s = stage_open(setups[i]);
        for (uint64_t seed = 100 * i; seed < 100 * i + 14; seed++)
            check_random_tree(s, seed, (tree_options){.smooth = true, .operator_depth = 2});
        stage_close(s);
    }
}

static const figure DISC = {FIGURE_ELLIPSE, {10.3, 6.4, 34, 34}};

TEST(srgb_targets_blend_edges_in_linear_light_when_encoding_is_on)
{
    for (int es = 0; es < 2; es++) {
        stage *s = stage_open((stage_desc){.color = GL_SRGB8_ALPHA8, .api = es ? GPU_GLES : 0});
        if (!es)
            glEnable(GL_FRAMEBUFFER_SRGB);
        stage_begin(s, (fsk_color){0.2f, 0.2f, 0.2f, 1});
        fill_through(s, &DISC, FSK_SMOOTH, WHITE);
        stage_end(s);
        for (int x = 0; x < 64; x++) {
            const double linear = 0.2 + 0.8 * coverage_of(&DISC, x, 8);
            assert_near(pixel_at(s, x, 8).g, 1.055 * pow(linear, 1 / 2.4) - 0.055, 3.0 / 255);
        }
        stage_close(s);
    }
}

TEST(half_float_targets_keep_values_above_one)
{
    stage *s = stage_open((stage_desc){.color = GL_RGBA16F});
    stage_begin(s, (fsk_color){6, 0, 0, 1});
    fill_through(s, &DISC, FSK_SMOOTH, (fsk_color){2, 0, 0, 1});
    stage_end(s);
    for (int x = 0; x < 64; x++)
        assert_near(pixel_at(s, x, 8).r, 6 - 4 * coverage_of(&DISC, x, 8), 0.05);
    stage_close(s);
}

TEST(a_seam_inside_a_union_does_not_show)
{
    const fsk_affine turn = turn_about((fsk_point){32, 24}, 17, 1, 1);
    const figure left = {FIGURE_RECT, {8, 8, 22.4, 30}}, right = {FIGURE_RECT, {30.4, 8, 22, 30}};
    stage *s = stage_open((stage_desc){0});
    for (int turned = 0; turned < 2; turned++) {
        stage_begin(s, BLACK);
        fill_through(s, &(figure){FIGURE_OR, .a = &left, .b = &right, turned, turn}, FSK_SMOOTH,
                     WHITE);
        stage_end(s);
        for (int at = 0; at < 16 * 16; at++)
            assert_pixel(s, 24 + at % 16, 16 + at / 16, WHITE);
    }
    stage_close(s);
}

static void fill_green(void *user, const fsk_call *call)
{
    stage_fill(user, EVERYTHING, call->index ? GREEN : RED);
}

/* Every level paints, and the innermost must hide them all, right out to the shared edge. */
static void check_nest(stage *s, int depth, double shrink, bool batched)
{
    figure f = DISC;
    stage_begin(s, BLACK);
    if (batched)
        fsk_begin_batch(s->k);
    for (int level = 0; level < depth; level++) {
        f.bounds.width = DISC.bounds.width - shrink * level;
        fsk_push(s->k, stage_shape(s, &f), FSK_SMOOTH);
        fsk_draw(s->k, &(fsk_drawable){fill_green, s, level == depth - 1});
    }
    for (int level = 0; level < depth; level++)
        fsk_pop(s->k);
    if (batched)
        fsk_end_batch(s->k);
    stage_end(s);
    const figure all = {FIGURE_AND, .a = &DISC, .b = &f}; /* those between hold what these do */
    for (int at = 0; at < 64 * 48; at++) {
        const fsk_color c = s->pixels[at];
        if (c.g > 0 && (shrink == 0 || at % 64 > 20))
            assert_near(c.g, coverage_of(&all, at % 64, at / 64), 12.0 / 255);
        assert_true(shrink > 0 || c.r < 3.0f / 255);
        assert_true(c.r + c.g == 0 || hypot(at % 64 - 26.8, (at - at % 64) / 64.0 - 22.9) < 18);
    }
    assert_pixel(s, 18, 23, GREEN);
}

TEST(an_edge_that_coincides_with_its_parents_is_not_darkened)
{
    stage *s = stage_open((stage_desc){0});
    for (int i = 0; i < 4; i++)
        check_nest(s, i / 2 ? 10000 : 2, 0, i % 2);
    stage_close(s);
}

TEST(nesting_goes_on_when_scratch_memory_runs_out)
{
    stage *s = stage_open((stage_desc){.scratch_limit = 2 << 20});
    for (int batched = 0; batched < 2; batched++) {
        check_nest(s, 300, 0.05, batched);
        assert_true(fsk_get_counters(s->k).scratch_bytes <= 2 << 20);
    }
    stage_close(s);
}

TEST(a_path_of_a_hundred_thousand_segments_is_right)
{
    enum { COUNT = 100000 };
    fsk_point *points = zeroed(COUNT, sizeof *points);
    for (int i = 0; i < COUNT; i++) {
        const double angle = 2 * M_PI * i / COUNT, radius = 100 + 20 * sin(9 * angle);
        points[i] = (fsk_point){128 + radius * cos(angle), 128 + radius * sin(angle)};
    }
    stage *s = stage_open((stage_desc){{256, 256}});
    for (int hard = 0; hard < 2; hard++) {
        stage_begin(s, BLACK);
        fsk_push(s->k, fsk_polygon(s->k, points, COUNT, FSK_NONZERO), hard ? FSK_HARD : FSK_SMOOTH);
        stage_fill(s, EVERYTHING, WHITE);
        fsk_pop(s->k);
        stage_end(s);
        double area = 0;
        for (int at = 0; at < 256 * 256; at++) {
            const int row = at / 256;
            const double x = at % 256 - 127.5, y = row - 127.5;
            const double beyond = hypot(x, y) - 100 - 20 * sin(9 * atan2(y, x));
            if (fabs(beyond) > (hard ? 0.001 : 2))
                assert_near(s->pixels[at].r, beyond < 0, 0);
            area += s->pixels[at].r;
        }
        assert_near(area, M_PI * (100 * 100 + 20 * 20 / 2.0), hard ? 30 : 2);
    }
    stage_close(s);
    free(points);
}

/* ---- Feathers and soft shapes ---------------------------------------------------------------- */

TEST(a_feather_is_a_smoothstep_centred_on_the_edge_for_any_shape)
{
    const figure box = {FIGURE_RECT, {20.25, -40, 200, 200}, .radii = {30, 30, 30, 30}};
    const figure polygon = {FIGURE_POLYGON, .point_count = 3,
                            .points = {{20.25, -500}, {20.25, 500}, {900, 0}}};
    stage *s = stage_open((stage_desc){0});
    for (int i = 0; i < 2; i++) {
        stage_begin(s, BLACK);
        fill_through(s, i ? &polygon : &box, 16, WHITE);
        stage_end(s);
        for (int x = 0; x < 64; x++) {
            const double t = fmin(fmax((x + 0.5 - 20.25) / 16 + 0.5, 0), 1);
            assert_near(pixel_at(s, x, 24).r, t * t * (3 - 2 * t), 3.0 / 255);
        }
    }
    stage_close(s);
}

TEST(a_textures_alpha_is_soft_coverage_inside_boolean_expressions)
{
    stage *s = stage_open((stage_desc){0});
    uint8_t ramp[64];
    for (int x = 0; x < 64; x++)
        ramp[x] = (uint8_t)(4 * x);
    const fsk_image_desc image = {stage_texture(s, ramp, 64, 1, false), {0, 0, 64, 40}};
    stage_begin(s, BLACK);
    fsk_context *k = s->k;
    fsk_push(k,
             fsk_minus(k,
                       fsk_xor(k, fsk_image(k, &image), fsk_rect(k, (fsk_bounds){0, 10, 64, 10})),
                       fsk_rect(k, (fsk_bounds){0, 20, 64, 10.5})),
             FSK_SMOOTH);
    stage_fill(s, EVERYTHING, WHITE);
    fsk_pop(k);
    stage_end(s);
    for (int x = 0; x < 64; x++) {
        const double alpha = ramp[x] / 255.0;
        assert_near(pixel_at(s, x, 5).r, alpha, 0.01);
        assert_near(pixel_at(s, x, 15).r, 1 - alpha, 0.01);
        assert_near(pixel_at(s, x, 25).r, 0, 0);
        assert_near(pixel_at(s, x, 30).r, alpha / 2, 0.01);
        assert_near(pixel_at(s, x, 42).r, 0, 0);
    }
    stage_close(s);
}

TEST(cut_out_images_and_drawn_geometry_have_smooth_edges_too)
{
    const figure shapes[] = {{FIGURE_IMAGE,
                              {10, 8, 70, 30},
                              .transformed = true,
                              turn_about((fsk_point){32, 24}, 20, 1, 1)},
                             {FIGURE_DRAWN, {10.25, 8.5, 30.5, 20.25}}};
    for (int i = 0; i < 2 * TESTED_APIS; i++) {
        stage *s = stage_open((stage_desc){.api = i / 2});
        stage_begin(s, BLACK);
        fill_through(s, &shapes[i % 2], FSK_SMOOTH, WHITE);
        stage_end(s);
        tally t = {0};
        for (int at = 0; at < 64 * 48; at++)
            add_error(&t, s->pixels[at].r, coverage_of(&shapes[i % 2], at % 64, at / 64));
        if (i % 2 == 0 || s->vulkan || driver_multisamples())
            check(t.sum / t.count < 8 && t.worst < 48, "mean %g, worst %g", t.sum / t.count,
                  t.worst);
        stage_close(s);
    }
}

/* ---- Depth ----------------------------------------------------------------------------------- */

/* A wall goes in behind the content. It must be hidden where the content mostly is, and only
 * there, and a post that stood in front all along must still hide it everywhere. */
TEST(geometry_behind_a_smooth_edge_gets_no_halo)
{
    for (int i = 0; i < 6; i++) {
        stage *s = stage_open((stage_desc){.api = i % 2 ? GPU_GLES : 0,
                                           .window = i == 4,
                                           .depth_stencil = i == 5 ? GL_DEPTH_COMPONENT24 : 0});
        figure f = DISC;
        f.bounds.height += i / 2 == 1 ? 3 : 0;
        glEnable(GL_DEPTH_TEST);
        stage_begin(s, BLACK);
        stage_fill_at(s, (fsk_bounds){25, 0, 4, 48}, BLUE, 0.25f);
        fill_through(s, &f, FSK_SMOOTH, RED);
        stage_fill_at(s, EVERYTHING, GREEN, 0.5f);
        stage_end(s);
        for (int at = 0; at < 64 * 48; at++) {
            const int x = at % 64;
            const double covered = coverage_of(&f, x, at / 64);
            if (fabs(covered - 0.5) > 0.03)
                assert_near(s->pixels[at].g, covered < 0.5 && (x < 25 || x >= 29), 0);
        }
        stage_close(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_are_within_4_of_255_on_average_and_32_at_worst),
        cmocka_unit_test(random_smooth_trees_give_the_oracles_colors_on_every_kind_of_target),
        cmocka_unit_test(srgb_targets_blend_edges_in_linear_light_when_encoding_is_on),
        cmocka_unit_test(half_float_targets_keep_values_above_one),
        cmocka_unit_test(a_seam_inside_a_union_does_not_show),
        cmocka_unit_test(an_edge_that_coincides_with_its_parents_is_not_darkened),
        cmocka_unit_test(nesting_goes_on_when_scratch_memory_runs_out),
        cmocka_unit_test(a_path_of_a_hundred_thousand_segments_is_right),
        cmocka_unit_test(a_feather_is_a_smoothstep_centred_on_the_edge_for_any_shape),
        cmocka_unit_test(a_textures_alpha_is_soft_coverage_inside_boolean_expressions),
        cmocka_unit_test(cut_out_images_and_drawn_geometry_have_smooth_edges_too),
        cmocka_unit_test(geometry_behind_a_smooth_edge_gets_no_halo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
