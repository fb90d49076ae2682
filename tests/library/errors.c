/* Misuse gives a named error, hides masked content, and leaves the context fit for use. */
#include "support/tree.h"

static fsk_shape square(fsk_context *k)
{
    return fsk_rect(k, (fsk_bounds){10, 10, 20, 20});
}

static void push_and_leave(void *user, const fsk_call *call)
{
    (void)call;
    fsk_push(user, square(user), FSK_SMOOTH);
}

static void pop_one(void *user, const fsk_call *call)
{
    (void)call;
    fsk_pop(user);
}

static void begin_frame(void *user, const fsk_call *call)
{
    (void)call;
    fsk_begin(user, &(fsk_frame){64, 48});
}

static void end_frame(void *user, const fsk_call *call)
{
    (void)call;
    fsk_end(user);
}

static void begin_batch(void *user, const fsk_call *call)
{
    (void)call;
    fsk_begin_batch(user);
}

static fsk_shape deep_shape(fsk_context *k, bool doubling)
{
    fsk_shape shape = square(k);
    for (int i = 0; i < 600; i++)
        shape = doubling ? fsk_xor(k, shape, shape)
                         : fsk_transformed(k, shape, (fsk_affine){1, 0, 0, 1});
    return shape;
}

static void in_mask(fsk_context *k, fsk_shape shape, double edge, const fsk_drawable *content)
{
    fsk_push(k, shape, edge);
    if (content)
        fsk_draw(k, content);
    fsk_pop(k);
}

#define MISUSES(X)                                                                                 \
    X(UNBALANCED, "no push to undo", fsk_pop(k))                                                   \
    X(UNBALANCED, "frame left 1 mask pushed", fsk_push(k, square(k), FSK_SMOOTH))                  \
    X(UNBALANCED, "batch still open", fsk_begin_batch(k))                                          \
    X(UNBALANCED, "no batch to end", fsk_end_batch(k))                                             \
    X(UNBALANCED, "batch left 1 mask", fsk_begin_batch(k), fsk_push(k, square(k), FSK_HARD),       \
      fsk_end_batch(k))                                                                            \
    X(UNBALANCED, "in this batch", fsk_push(k, square(k), FSK_HARD), fsk_begin_batch(k),           \
      fsk_pop(k), fsk_end_batch(k), fsk_pop(k))                                                    \
    X(UNBALANCED, "callback left 1 mask", fsk_draw(k, &(fsk_drawable){push_and_leave, k}))         \
    X(UNBALANCED, "in this callback", in_mask(k, square(k), 0, &(fsk_drawable){pop_one, k}))       \
    X(UNBALANCED, "no frame to end", fsk_draw(k, &(fsk_drawable){end_frame, k}))                   \
    X(UNBALANCED, "left a batch open", fsk_draw(k, &(fsk_drawable){begin_batch, k}))               \
    X(NOT_FINITE, "rectangle", fsk_rect(k, (fsk_bounds){NAN, 0, 1, 1}))                            \
    X(NOT_FINITE, "rectangle", fsk_rounded_rect(k, (fsk_bounds){0, 0, 1, 1}, INFINITY))            \
    X(NOT_FINITE, "ellipse", fsk_ellipse(k, (fsk_point){0, 0}, NAN, 1))                            \
    X(NOT_FINITE, "polygon", fsk_polygon(k, (fsk_point[]){{0, 0}, {1, NAN}, {2, 2}}, 3, 0))        \
    X(NOT_FINITE, "transform", fsk_transformed(k, square(k), (fsk_affine){1, NAN}))                \
    X(NOT_FINITE, "overflows",                                                                     \
      in_mask(k, fsk_transformed(k, square(k), (fsk_affine){1e308, 1, 1, 1}), 0, NULL))            \
    X(NOT_FINITE, "edge", in_mask(k, square(k), NAN, NULL))                                        \
    X(NOT_FINITE, "bounds", fsk_draw(k, &(fsk_drawable){pop_one, k, 0, {NAN}}))                    \
    X(NOT_FINITE, "colour", fsk_fill(k, (fsk_color){NAN, 0, 0, 1}))                                \
    X(NOT_FINITE, "camera", fsk_set_camera(k, &(fsk_camera){{NAN}}))                               \
    X(NOT_FINITE, "outline 0", fsk_outline(k, &(fsk_outline_desc){{pop_one}, .width = NAN}, 1))    \
    X(ARGUMENT, "zero shape", in_mask(k, (fsk_shape){0}, 0, NULL))                                 \
    X(ARGUMENT, "edge is -3", in_mask(k, square(k), -3, NULL))                                     \
    X(ARGUMENT, "draw callback", fsk_draw(k, NULL))                                                \
    X(ARGUMENT, "with a texture", fsk_image(k, &(fsk_image_desc){0}))                              \
    X(ARGUMENT, "needs a frame", fsk_begin(k, NULL), fsk_pop(k), fsk_end(k))                       \
    X(ARGUMENT, "fsk_set_camera", fsk_outline(k, &(fsk_outline_desc){{pop_one}, .method = 1}, 1))  \
    X(ARGUMENT, "only 3 vertices",                                                                 \
      fsk_make_hull(k, &(fsk_mesh){(float[9]){0}, 0, 3, (uint32_t[]){0, 1, 3}, 3}))                \
    X(STALE_SHAPE, "earlier frame", in_mask(k, stale, 0, NULL))                                    \
    X(STALE_SHAPE, "not retained", fsk_release(k, square(k)))                                      \
    X(CALL_ORDER, "fsk_move_to", fsk_line_to(k, (fsk_point){1, 1}))                                \
    X(CALL_ORDER, "already open", fsk_begin_batch(k), fsk_begin_batch(k), fsk_end_batch(k))        \
    X(CALL_ORDER, "needs a camera", fsk_placed(k, square(k), (float[16]){0}))                      \
    X(CALL_ORDER, "nothing is drawn", fsk_begin_batch(k), fsk_show_stencil(k, 0),                  \
      fsk_end_batch(k))                                                                            \
    X(ARGUMENT, "world.draw", fsk_portal(k, &(fsk_portal_desc){0}))                                \
    X(ARGUMENT, "a descriptor", fsk_lens(k, NULL))                                                 \
    X(ARGUMENT, "normal", fsk_push_section(k, &(fsk_section_desc){0}), fsk_pop(k))                 \
    X(ARGUMENT, "a box round it", fsk_cap(k, &(fsk_solid){{pop_one}}, 1))                          \
    X(ARGUMENT, "in range", fsk_push_stencil(k, &(fsk_stencil){.front = {9}}), fsk_pop(k))         \
    X(LIMIT, "max_recursion 65",                                                                   \
      fsk_portal(k, &(fsk_portal_desc){.world = {pop_one}, .max_recursion = 65}))                  \
    X(CALL_ORDER, "silhouette", fsk_outline(k, &(fsk_outline_desc){{push_and_leave, k}}, 1))       \
    X(ARGUMENT, "inwards",                                                                         \
      fsk_outline(k, &(fsk_outline_desc){{pop_one}, .method = 1, .grow = 0.5f}, 1))                \
    X(LIMIT, "nests more than", deep_shape(k, false))                                              \
    X(LIMIT, "combines more than", deep_shape(k, true))                                            \
    X(LIMIT, "feather", in_mask(k, square(k), 5000, NULL))                                         \
    X(LIMIT, "the most is 256", fsk_outline(k, &(fsk_outline_desc){{pop_one}, .width = 257}, 1))

static void check_aftermath(stage *s, fsk_error wanted, const char *words)
{
    fsk_push(s->k, square(s->k), FSK_HARD);
    const bool reported = fsk_error_code(s->k) != FSK_OK;
    if (reported)
        stage_fill(s, EVERYTHING, RED);
    fsk_pop(s->k);
    assert_int_equal(fsk_end(s->k), wanted);
    assert_mentions(fsk_error_message(s->k), fsk_error_name(wanted));
    assert_mentions(fsk_error_message(s->k), words);
    assert_string_equal(s->last_log, fsk_error_message(s->k));
    assert_false(glIsEnabled(GL_STENCIL_TEST) || glIsEnabled(GL_SCISSOR_TEST));

    stage_read(s);
    assert_pixel(s, 20, 20, BLACK);
    assert_pixel(s, 50, 40, BLACK);
    check_random_tree(s, 11, (tree_options){.operator_depth = 1});
}

TEST(each_misuse_has_its_own_error_and_leaks_nothing)
{
    for (int stencil = 0; stencil < 2; stencil++) {
        stage *s = stage_open((stage_desc){.no_depth_stencil = !stencil});
        fsk_context *k = s->k;
        stage_begin(s, BLACK);
        const fsk_shape stale = square(k);
        stage_end(s);
#define TRY(error, words, ...)                                                                     \
    stage_begin(s, BLACK);                                                                         \
    __VA_ARGS__;                                                                                   \
    check_aftermath(s, FSK_ERROR_##error, words);
        MISUSES(TRY)
        stage_close(s);
    }
}

TEST(a_callback_that_leaves_a_frame_open_is_named)
{
    stage *s = stage_open((stage_desc){.no_depth_stencil = true});
    stage_begin(s, BLACK);
    fsk_draw(s->k, &(fsk_drawable){begin_frame, s->k});
    check_aftermath(s, FSK_ERROR_UNBALANCED, "left a frame open");
    stage_close(s);
}

TEST(calls_outside_a_frame_are_named)
{
    stage *s = stage_open((stage_desc){0});
    assert_false(fsk_push(s->k, square(s->k), FSK_HARD));
    assert_mentions(fsk_error_message(s->k), "fsk_push needs an open frame");
    assert_int_equal(fsk_end(s->k), FSK_ERROR_CALL_ORDER);
    stage_close(s);
}

TEST(an_error_between_frames_is_not_lost_behind_the_last_frames)
{
    stage *s = stage_open((stage_desc){0});
    stage_begin(s, BLACK);
    fsk_pop(s->k);
    assert_int_equal(fsk_end(s->k), FSK_ERROR_UNBALANCED);
    fsk_svg_path(s->k, "M", FSK_NONZERO);
    assert_int_equal(fsk_error_code(s->k), FSK_ERROR_SYNTAX);
    assert_mentions(s->last_log, "FSK_ERROR_SYNTAX");
    stage_close(s);
}

TEST(a_frame_that_is_empty_or_wrong_hides_its_masked_content)
{
    static const struct {
        fsk_frame frame;
        fsk_error error;
    } cases[] = {{{0}},
                 {{64, 48, {5, 5, 0, 20}}},
                 {{64, 48, {64, 0, 20, 20}}},
                 {{-1, 48}, FSK_ERROR_ARGUMENT},
                 {{64, 20000}, FSK_ERROR_LIMIT},
                 {{64, 48, .scale = NAN}, FSK_ERROR_NOT_FINITE}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        stage *s = stage_open((stage_desc){.no_depth_stencil = i % 2});
        stage_clear(s, BLACK);
        fsk_begin(s->k, &cases[i / 2].frame);
        assert_false(fsk_push(s->k, fsk_not(s->k, square(s->k)), FSK_SMOOTH));
        stage_fill(s, EVERYTHING, RED);
        fsk_pop(s->k);
        fsk_fill(s->k, RED);
        assert_int_equal(fsk_end(s->k), cases[i / 2].error);
        stage_read(s);
        for (int at = 0; at < 64 * 48; at++)
            assert_pixel(s, at % 64, at / 64, BLACK);
        stage_close(s);
    }
}

TEST(a_frame_inside_another_on_the_same_stencil_is_named_and_nothing_leaks)
{
    for (int api = 0; api < TESTED_APIS; api++) {
        stage *s = stage_open((stage_desc){.api = api});
        stage_begin(s, BLACK);
        fsk_push(s->k, fsk_not(s->k, square(s->k)), FSK_HARD);
        stage_begin_frame(s, &(fsk_frame){64, 48, {0, 0, 32, 48}});
        stage_fill(s, EVERYTHING, RED);
        fsk_end(s->k);
        stage_fill(s, EVERYTHING, RED);
        fsk_pop(s->k);
        assert_int_equal(fsk_end(s->k), FSK_ERROR_CALL_ORDER);
        assert_mentions(fsk_error_message(s->k), "same stencil buffer");
        stage_read(s);
        assert_pixel(s, 20, 20, BLACK);
        stage_close(s);
    }
}

static fsk_gl_proc find_nothing(const char *name)
{
    (void)name;
    return NULL;
}

TEST(creation_fails_cleanly_without_a_gl_context)
{
    assert_null(fsk_gl_create(&(fsk_gl_desc){0}));
    assert_null(fsk_gl_create(&(fsk_gl_desc){find_nothing}));
    assert_null(fsk_gl_create(&(fsk_gl_desc){eglGetProcAddress}));
}

TEST(empty_and_singular_shapes_hide_their_content_without_an_error)
{
    stage *s = stage_open((stage_desc){0});
    fsk_context *k = s->k;
    stage_begin(s, BLACK);
    const fsk_shape image = fsk_image(k, &(fsk_image_desc){s->white, {0, 0, 64, 48}});
    const fsk_shape shapes[] = {fsk_rect(k, (fsk_bounds){5, 5, -9, 9}),
                                fsk_ellipse(k, (fsk_point){9, 9}, 0, 5),
                                fsk_polygon(k, NULL, 0, FSK_NONZERO),
                                fsk_svg_path(k, "", FSK_NONZERO),
                                fsk_svg_path(k, "M1 1L30 30", FSK_NONZERO),
                                fsk_transformed(k, square(k), (fsk_affine){0}),
                                fsk_transformed(k, square(k), (fsk_affine){1, 1, 1, 1}),
                                fsk_transformed(k, image, (fsk_affine){1, 1, 1, 1}),
                                fsk_minus(k, square(k), square(k)),
                                fsk_not(k, fsk_rect(k, (fsk_bounds){-1e30, -1e30, 2e30, 2e30}))};
    for (size_t i = 0; i < 3 * COUNT_OF(shapes); i++) {
        fsk_push(k, shapes[i / 3], (double[]){FSK_HARD, FSK_SMOOTH, 6}[i % 3]);
        stage_fill(s, EVERYTHING, RED);
        fsk_pop(k);
    }
    stage_end(s);
    for (int at = 0; at < 64 * 48; at++)
        assert_pixel(s, at % 64, at / 64, BLACK);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_misuse_has_its_own_error_and_leaks_nothing),
        cmocka_unit_test(a_callback_that_leaves_a_frame_open_is_named),
        cmocka_unit_test(calls_outside_a_frame_are_named),
        cmocka_unit_test(an_error_between_frames_is_not_lost_behind_the_last_frames),
        cmocka_unit_test(a_frame_that_is_empty_or_wrong_hides_its_masked_content),
        cmocka_unit_test(a_frame_inside_another_on_the_same_stencil_is_named_and_nothing_leaks),
        cmocka_unit_test(creation_fails_cleanly_without_a_gl_context),
        cmocka_unit_test(empty_and_singular_shapes_hide_their_content_without_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
