/* The exact outline, against a distance transform of what the host drew. */
#include "oracles/distance.h"
#include "support/stage.h"

typedef struct object {
    stage *s;
    fsk_point corners[6][3];
    int triangle_count;
    fsk_bounds block;
    float depth;
    fsk_color color;
} object;

static void draw_object(void *user, const fsk_call *call)
{
    (void)call;
    const object *o = user;
    for (int i = 0; i < o->triangle_count; i++)
        stage_triangle(o->s, o->corners[i], o->color);
    stage_fill_at(o->s, o->block, o->color, o->depth);
}

static fsk_outline_desc outline_of(object *o, double width, fsk_color color)
{
    return (fsk_outline_desc){{draw_object, o, .bounds = o->block}, .width = width, .color = color};
}

/* The object is where `before` has blue, and the ring is the green in the stage's picture. */
static ring_errors measure_ring(const stage *s, const fsk_color *before, double width)
{
    const int size = s->desc.frame.width * s->desc.frame.height;
    bool *inside = zeroed((size_t)size, sizeof *inside);
    float *opacity = zeroed((size_t)size, sizeof *opacity);
    for (int i = 0; i < size; i++) {
        inside[i] = before[i].b > 0.5f;
        opacity[i] = s->pixels[i].g;
    }
    const ring_errors errors =
        compare_ring(inside, opacity, s->desc.frame.width, s->desc.frame.height, width);
    free(inside);
    free(opacity);
    return errors;
}

static fsk_color *copy_picture(stage *s)
{
    const size_t size = (size_t)s->desc.frame.width * (size_t)s->desc.frame.height;
    return memcpy(zeroed(size, sizeof *s->pixels), s->pixels, size * sizeof *s->pixels);
}

/* Draws the object in blue, then its outline in green. */
static void check_ring(stage *s, fsk_outline_desc desc, const fsk_camera *camera)
{
    fsk_color *before = NULL;
    desc.color = GREEN;
    for (size_t outlines = 0; outlines < 2; outlines++) {
        stage_begin(s, BLACK);
        fsk_set_camera(s->k, camera);
        fsk_draw(s->k, &(fsk_drawable){desc.object.draw, desc.object.user});
        fsk_outline(s->k, &desc, outlines);
        stage_end(s);
        before = before ? before : copy_picture(s);
    }
    const double width = desc.width * s->desc.frame.scale;
    const ring_errors errors = measure_ring(s, before, width);
    check(errors.ideal > 0 || width < 1, "there is nothing to outline");
    check(errors.missed == 0 && errors.stray == 0 && fabs(errors.width - width) <= 0.5,
          "width %g came out %.2f, with %zu missed and %zu stray", width, errors.width,
          errors.missed, errors.stray);
    free(before);
}

TEST(random_silhouettes_match_the_distance_transform_at_any_width)
{
    static const stage_desc setups[] = {
        {{210, 150}},
        {{210, 150, .flipped = true}, .api = GPU_GLES, .promises = true},
        {{210, 150, .scale = 1.5}, .api = GPU_GL_COMPATIBILITY, .no_depth_stencil = true},
        {{210, 150}, .window = true},
        IF_VULKAN({{210, 150}, .api = GPU_VULKAN},
                  {{210, 150}, .api = GPU_VULKAN, .negative_viewport = true})};
    rng r = {5};
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        stage *s = stage_open(setups[i]);
        for (int round = 0; round < 24; round++) {
            object o = {s, .triangle_count = 1 + random_below(&r, 6), .block = {60, 40, 3, 1},
                        .color = BLUE};
            for (int t = 0; t < 3 * o.triangle_count; t++)
                o.corners[t / 3][t % 3] =
                    (fsk_point){random_between(&r, 20, 120), random_between(&r, 15, 85)};
            fsk_outline_desc desc =
                outline_of(&o, random_between(&r, 0.5, round % 3 ? 8 : 40), GREEN);
            desc.object.bounds = round % 2 ? (fsk_bounds){20, 15, 100, 70} : (fsk_bounds){0};
            desc.hard = round % 4 == 3;
            check_ring(s, desc, NULL);
        }
        stage_close(s);
    }
}

TEST(the_widest_outline_round_one_pixel_is_a_circle)
{
    stage *s = stage_open((stage_desc){{560, 540}});
    object o = {s, .block = {281, 270, 1, 1}, .color = BLUE};
    check_ring(s, outline_of(&o, 256, GREEN), NULL);
    stage_close(s);
}

TEST(a_fractional_width_shows_as_a_fraction_and_a_straight_edge_stays_untouched)
{
    stage *s = stage_open((stage_desc){0});
    object o = {s, .block = {20, 14, 20, 20}, .color = BLUE};
    check_ring(s, outline_of(&o, 2.25, GREEN), NULL);
    assert_near(pixel_at(s, 17, 24).g, 0.25, 0.02);
    assert_pixel(s, 18, 24, GREEN);
    for (int at = 0; at < 400; at++)
        assert_pixel(s, 20 + at % 20, 14 + at / 20, BLUE);
    stage_close(s);
}

/* A staircase would put the edges up to half a pixel from the true lines. */
TEST(both_edges_of_the_ring_follow_a_shallow_slope_smoothly)
{
    for (int samples = 1; samples <= 4; samples *= 4) {
        stage *s = stage_open((stage_desc){{200, 64}, .samples = samples});
        const bool multisampled = s->desc.samples > 1;
        object o = {s, {{{-100, 10}, {300, 50}, {-100, 300}}}, 1, .color = BLUE};
        stage_begin(s, BLACK);
        draw_object(&o, NULL);
        fsk_outline(s->k, (fsk_outline_desc[]){outline_of(&o, 5, GREEN)}, 1);
        stage_end(s);
        for (int x = 20; x < 180; x++) {
            double covered = 0, blue = 0;
            for (int y = 0; y < 64; y++) {
                covered += pixel_at(s, x, y).g + pixel_at(s, x, y).b;
                blue += pixel_at(s, x, y).b;
            }
            const double line = 20 + (x + 0.5) / 10;
            assert_near(64 - covered, line - 5 * hypot(1, 0.1), 0.12);
            assert_near(64 - blue, line + (multisampled ? 0 : 0.12), multisampled ? 0.15 : 0.39);
        }
        stage_close(s);
    }
}

TEST(black_translucent_and_fill_colors_blend_once)
{
    stage *s = stage_open((stage_desc){0});
    object o = {s, .block = {20, 14, 20, 20}, .color = BLUE};
    fsk_outline_desc desc = outline_of(&o, 6, (fsk_color){0, 0, 0, 0.6f});
    desc.tint = (fsk_color){1, 0, 0, 0.2f};
    stage_begin(s, WHITE);
    draw_object(&o, NULL);
    fsk_outline(s->k, &desc, 1);
    stage_end(s);
    assert_pixel(s, 16, 24, ((fsk_color){0.4f, 0.4f, 0.4f, 1}));
    assert_pixel(s, 18, 12, ((fsk_color){0.4f, 0.4f, 0.4f, 1}));
    assert_pixel(s, 30, 24, ((fsk_color){0.2f, 0, 0.8f, 1}));
    assert_pixel(s, 10, 24, WHITE);
    stage_close(s);
}

TEST(overlapping_objects_keep_separate_outlines_unless_they_share_a_group)
{
    for (int i = 0; i < 4; i++) {
        stage *s = stage_open((stage_desc){.samples = i / 2 ? 4 : 1});
        object a = {s, .block = {8, 8, 24, 24}, .color = BLUE}, b = a;
        b.block = (fsk_bounds){24, 16, 24, 24};
        fsk_outline_desc descs[] = {outline_of(&a, 3, RED), outline_of(&b, 2, GREEN)};
        descs[0].group = descs[1].group = i % 2 ? 9 : 0;
        stage_begin(s, BLACK);
        draw_object(&a, NULL);
        draw_object(&b, NULL);
        fsk_outline(s->k, descs, 2);
        stage_end(s);
        assert_pixel(s, 5, 20, RED);
        assert_pixel(s, 33, 24, i % 2 ? BLUE : RED);
        assert_pixel(s, 23, 24, i % 2 ? BLUE : GREEN);
        assert_pixel(s, 33, 15, i % 2 ? RED : GREEN); /* where they meet: no dark cut-out */
        assert_pixel(s, 50, 30, i % 2 ? RED : BLACK);
        stage_close(s);
    }
}

TEST(last_frames_silhouette_does_not_eat_the_outline)
{
    stage *s = stage_open((stage_desc){0});
    for (int frame = 0; frame < 3; frame++) {
        object o = {s, .block = {10 + 5 * frame, 14, 20, 20}, .color = BLUE};
        check_ring(s, outline_of(&o, 4, GREEN), NULL);
    }
    stage_close(s);
}

TEST(a_cut_out_is_outlined_as_it_was_drawn_and_not_as_its_quad)
{
    stage *s = stage_open((stage_desc){0});
    stage_texture(s, (uint8_t[]){0, 255, 0, 255, 255, 255, 0, 255, 0}, 3, 3, true);
    object o = {s, .block = {14, 6, 36, 36}, .color = BLUE};
    check_ring(s, outline_of(&o, 3, GREEN), NULL);
    assert_pixel(s, 24, 12, GREEN);
    stage_close(s);
}

/* The vertex shader alone places these, as it does with skinning. */
static void draw_instance(void *user, const fsk_call *call)
{
    glUniform1i(glGetUniformLocation(*(GLuint *)user, "only"), (int)call->index);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 3);
}

TEST(one_instance_of_an_instanced_draw_can_be_outlined)
{
    stage *s = stage_open((stage_desc){0});
    GLuint program =
        build_program("",
                      "uniform int only;\n"
                      "void main() {\n"
                      "    vec2 corner = vec2((gl_VertexID & 1) + 2 * gl_InstanceID - 3, "
                      "gl_VertexID >> 1) / 4.0;\n"
                      "    gl_Position = vec4(corner, only == gl_InstanceID ? 0.0 : 2.0, 1.0);\n"
                      "}\n",
                      "out vec4 color; void main() { color = vec4(0, 0, 1, 1); }");
    glUseProgram(program);
    for (GLuint attribute = 0; attribute < 3; attribute++)
        glDisableVertexAttribArray(attribute);
    stage_begin(s, BLACK);
    fsk_outline(s->k, &(fsk_outline_desc){{draw_instance, &program, 1}, .width = 2, .color = GREEN},
                1);
    stage_end(s);
    assert_pixel(s, 23, 20, GREEN);
    assert_pixel(s, 7, 20, BLACK);
    assert_pixel(s, 39, 20, BLACK);
    stage_close(s);
}

/* ---- Depth, masks and the edge of the screen ------------------------------------------------- */

TEST(hidden_parts_take_their_own_colors_and_a_floor_changes_nothing)
{
    static const stage_desc setups[] = {{.api = GPU_GL},
                                        {.depth_stencil = GL_DEPTH32F_STENCIL8},
                                        {.window = true, .api = GPU_GLES},
                                        {.window = true, .samples = 4},
                                        {.samples = 4, .api = GPU_GLES},
                                        {.depth_stencil = GL_DEPTH_COMPONENT16}};
    for (size_t i = 0; i < 2 * COUNT_OF(setups); i++) {
        stage *s = stage_open(setups[i / 2]);
        const bool reversed = i % 2;
        const float away = reversed ? -1 : 1;
        object o = {s, .block = {12, 12, 40, 20}, .depth = 0.1234f * away, .color = BLUE};
        fsk_outline_desc desc = outline_of(&o, 4, GREEN);
        desc.occluded = true;
        desc.hidden_color = i % 3 ? RED : (fsk_color){0};
        desc.hidden_tint = (fsk_color){1, 1, 0, 1};

        glEnable(GL_DEPTH_TEST);
        glDepthFunc(reversed ? GL_GREATER : GL_LESS);
        glClearDepthf(reversed ? 0 : 1);
        stage_begin(s, WHITE);
        fsk_set_camera(s->k, &(fsk_camera){.depth_reversed = reversed});
        stage_fill_at(s, EVERYTHING, BLACK, 0.9f * away);
        draw_object(&o, NULL);
        stage_fill_at(s, (fsk_bounds){32, 0, 32, 48}, WHITE, -0.5f * away);
        stage_fill_at(s, (fsk_bounds){0, 0, 11, 48}, WHITE, -0.5f * away); /* hides only the ring */
        fsk_outline(s->k, &desc, 1);
        stage_end(s);
        for (int x = 10; x < 54; x++)
            if (abs(x - 32) > 1)
                assert_pixel(s, x, 10, x < 32 ? GREEN : i % 3 ? RED : WHITE);
        assert_pixel(s, 9, 20, GREEN);
        assert_pixel(s, 20, 20, BLUE);
        assert_pixel(s, 40, 20, desc.hidden_tint);
        stage_close(s);
    }
}

static void draw_outline(void *user, const fsk_call *call)
{
    (void)call;
    object *o = user;
    fsk_outline(o->s->k, (fsk_outline_desc[]){outline_of(o, 8, GREEN)}, 1);
}

TEST(outlines_obey_the_masks_round_them)
{
    for (int i = 0; i < 16; i++) {
        stage *s = stage_open((stage_desc){
            .promises = i & 1, .samples = i / 4 == 1 ? 4 : 1, .no_depth_stencil = i / 4 == 2});
        object o = {s, .block = {20, 14, 20, 20}, .color = BLUE};
        const figure mask = {
            i / 4 == 3 ? FIGURE_DRAWN : FIGURE_RECT, {0, 0, 30, 48}, .radii = {0, 14}};
        stage_begin(s, BLACK);
        if (i & 2)
            fsk_begin_batch(s->k);
        fsk_push(s->k, stage_shape(s, &mask), i / 4 == 3 ? FSK_HARD : FSK_SMOOTH);
        fsk_draw(s->k, &(fsk_drawable){draw_outline, &o});
        fsk_draw(s->k, &(fsk_drawable){draw_object, &o});
        fsk_pop(s->k);
        if (i & 2)
            fsk_end_batch(s->k);
        stage_end(s);
        assert_pixel(s, 29, 36, GREEN);
        assert_pixel(s, 30, 36, BLACK);
        assert_pixel(s, 29, 20, BLUE);
        assert_pixel(s, 30, 20, BLACK);
        stage_close(s);
    }
}

typedef struct shard {
    stage *s;
    float corners[9];
} shard;

static void draw_shard(void *user, const fsk_call *call)
{
    const shard *o = user;
    stage_world_triangle(o->s, call->view, o->corners, BLUE);
}

/* A right angle of view down -z, with the near plane at 1. */
static const fsk_camera CAMERA = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                  {[0] = 1, [5] = 1, [10] = -1, [11] = -1, [14] = -2}};

TEST(an_object_that_crosses_the_near_plane_is_outlined_as_it_is_cut)
{
    stage *s = stage_open((stage_desc){{128, 128}});
    shard o = {s, {-0.6f, -0.5f, -3, 0.9f, -0.3f, -4, 0.2f, 0.4f, 1}};
    check_ring(s, (fsk_outline_desc){{draw_shard, &o}, {{-1, -1, -4}, {1, 1, 1}}, .width = 5},
               &CAMERA);
    stage_close(s);
}

TEST(the_ring_of_an_object_just_off_screen_shows)
{
    stage *s = stage_open((stage_desc){{64, 64}});
    const float x = 2 * (1 + 6.0f / 32); /* six pixels beyond the right edge */
    shard o = {s, {x, -9, -2, x, 9, -2, 9, 0, -2}};
    stage_begin(s, BLACK);
    fsk_set_camera(s->k, &CAMERA);
    fsk_outline(s->k,
                &(fsk_outline_desc){
                    {draw_shard, &o}, {{x, -9, -2}, {9, 9, -2}}, .width = 10, .color = GREEN},
                1);
    stage_end(s);
    for (int y = 0; y < 64; y++) {
        assert_pixel(s, 59, y, BLACK);
        assert_pixel(s, 60, y, GREEN);
    }
    stage_close(s);
}

/* ---- Many ------------------------------------------------------------------------------------ */

static fsk_counters outline_grid(int count, double width)
{
    stage *s = stage_open((stage_desc){{600, 480}});
    object *objects = zeroed((size_t)count, sizeof *objects);
    fsk_outline_desc *descs = zeroed((size_t)count, sizeof *descs);
    for (int i = 0; i < count; i++) {
        const int row = i / 50;
        objects[i] = (object){s, .block = {i % 50 * 12 + 4, row * 12 + 4, 4, 4}};
        descs[i] = outline_of(&objects[i], width, (fsk_color){(float)(i % 256) / 255, 1, 0, 1});
    }
    stage_begin(s, BLACK);
    fsk_outline(s->k, descs, (size_t)count);
    stage_end(s);
    for (int i = 0; i < count; i++) { /* later rings lie on top, so this side is always its own */
        assert_pixel(s, i % 50 * 12 + 3, i / 50 * 12 + 5, descs[i].color);
        if (width < 4)
            assert_pixel(s, i % 50 * 12, i / 50 * 12, BLACK);
    }
    const fsk_counters counters = fsk_get_counters(s->k);
    free(objects);
    free(descs);
    stage_close(s);
    return counters;
}

TEST(passes_and_scratch_memory_depend_on_overlap_and_not_on_the_count)
{
    for (int width = 2; width <= 6; width += 4) {
        const fsk_counters few = outline_grid(200, width), many = outline_grid(2000, width);
        assert_int_equal(many.scratch_bytes, few.scratch_bytes);
        assert_in_range(many.passes, few.passes, few.passes + 10);
        assert_in_range(many.passes, 5, 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_silhouettes_match_the_distance_transform_at_any_width),
        cmocka_unit_test(the_widest_outline_round_one_pixel_is_a_circle),
        cmocka_unit_test(
            a_fractional_width_shows_as_a_fraction_and_a_straight_edge_stays_untouched),
        cmocka_unit_test(both_edges_of_the_ring_follow_a_shallow_slope_smoothly),
        cmocka_unit_test(black_translucent_and_fill_colors_blend_once),
        cmocka_unit_test(overlapping_objects_keep_separate_outlines_unless_they_share_a_group),
        cmocka_unit_test(last_frames_silhouette_does_not_eat_the_outline),
        cmocka_unit_test(a_cut_out_is_outlined_as_it_was_drawn_and_not_as_its_quad),
        cmocka_unit_test(one_instance_of_an_instanced_draw_can_be_outlined),
        cmocka_unit_test(hidden_parts_take_their_own_colors_and_a_floor_changes_nothing),
        cmocka_unit_test(outlines_obey_the_masks_round_them),
        cmocka_unit_test(an_object_that_crosses_the_near_plane_is_outlined_as_it_is_cut),
        cmocka_unit_test(the_ring_of_an_object_just_off_screen_shows),
        cmocka_unit_test(passes_and_scratch_memory_depend_on_overlap_and_not_on_the_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
