/* When the world goes wrong round a correct program: memory, contexts, sizes, threads and time. */
#include "support/show.h"
#include "support/tree.h"

#include <pthread.h>

static void run_show(stage *s)
{
    stage_begin(s, BLACK);
    play_show(s);
    stage_end(s);
    check_show(s);
}

/* ---- Memory ---------------------------------------------------------------------------------- */

TEST(failing_each_allocation_in_turn_gives_an_error_and_no_leak)
{
    tree *t = random_tree(4, (tree_options){64, 48, true, true, true, 3});
    for (size_t failing = 1, reached = 1; failing <= reached; failing++) {
        stage *s = stage_open((stage_desc){0});
        fsk_context *k = s->k;
        s->failing_allocation = s->allocations + failing;
        stage_begin(s, BLACK);
        play_show(s);
        fsk_push(k, fsk_retain(k, fsk_ellipse(k, (fsk_point){32, 24}, 22, 20)), FSK_SMOOTH);
        play_tree(s, t, false);
        play_tree(s, t, true);
        fsk_hull hull = fsk_make_hull(k, &(fsk_mesh){(float[9]){1, [4] = 1}, .vertex_count = 3});
        fsk_free_hull(k, &hull);
        fsk_pop(k);
        const fsk_error error = fsk_end(k);
        assert_int_equal(error,
                         s->allocations >= s->failing_allocation ? FSK_ERROR_MEMORY : FSK_OK);
        reached = error == FSK_OK ? 0 : failing + 1;
        assert_false(glIsEnabled(GL_STENCIL_TEST));
        stage_read(s);
        check_show_is_confined(s);
        s->failing_allocation = 0;
        run_show(s);
        stage_close(s);
    }
    free(t);
}

TEST(creation_that_runs_out_of_memory_says_so_and_leaks_nothing)
{
    stage *s = stage_open((stage_desc){0});
    const size_t live = s->live_bytes;
    size_t failing = 0;
    for (fsk_context *k = NULL; !k;) {
        s->failing_allocation = s->allocations + ++failing;
        s->last_log[0] = '\0';
        k = fsk_gl_create(&(fsk_gl_desc){eglGetProcAddress, stage_host(s)});
        if (!k)
            assert_mentions(s->last_log, "free some memory");
        fsk_destroy(k);
        assert_int_equal(s->live_bytes, live);
    }
    assert_true(failing > 1);
    stage_close(s);
}

/* ---- Contexts -------------------------------------------------------------------------------- */

/* With none current, GL does as a lost one does: nothing, and no query is answered. */
static void set_current(const stage *s, bool current)
{
    assert_true(eglMakeCurrent(s->device.display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                               current ? s->device.context : EGL_NO_CONTEXT));
}

TEST(a_lost_context_is_named_and_a_new_one_works)
{
    for (int i = 0; i < 8; i++) {
        const bool warm = i & 1, in_a_mask = i & 2;
        stage *s = stage_open((stage_desc){.promises = i & 4});
        if (warm)
            run_show(s);
        set_current(s, in_a_mask);
        stage_begin(s, BLACK);
        fsk_push(s->k, fsk_ellipse(s->k, (fsk_point){32, 24}, 30, 22), FSK_HARD);
        set_current(s, false);
        play_show(s);
        fsk_pop(s->k);
        assert_int_equal(fsk_end(s->k), FSK_ERROR_DEVICE);
        assert_mentions(s->last_log, "is lost");
        stage_close(s);
    }
    stage *s = stage_open((stage_desc){0});
    run_show(s);
    stage_close(s);
}

TEST(a_target_may_change_size_between_frames)
{
    static const int sizes[][2] = {{64, 48}, {300, 50}, {65, 260}, {64, 48}, {513, 385}, {70, 49}};
    for (int api = 0; api < TESTED_APIS; api++) {
        stage *s = stage_open((stage_desc){.api = api, .promises = api % 2});
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            stage_resize(s, sizes[i][0], sizes[i][1]);
            run_show(s);
        }
        stage_close(s);
    }
}

/* cmocka's assertions are not for threads, so the pictures are checked afterwards. */
static void *draw_frames(void *user)
{
    stage *s = user;
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(s->device.display, EGL_NO_SURFACE, EGL_NO_SURFACE, s->device.context);
    for (int frame = 0; frame < 200 && fsk_error_code(s->k) == FSK_OK; frame++) {
        stage_begin(s, BLACK);
        play_show(s);
        fsk_end(s->k);
    }
    eglReleaseThread();
    return NULL;
}

TEST(two_contexts_run_on_two_threads)
{
    stage *stages[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        stages[i] = stage_open((stage_desc){{64 + 100 * i, 48}});
        set_current(stages[i], false);
    }
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, draw_frames, stages[i]), 0);
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        set_current(stages[i], true);
        check(fsk_error_code(stages[i]->k) == FSK_OK, "%s", stages[i]->last_log);
        stage_read(stages[i]);
        check_show(stages[i]);
        stage_close(stages[i]);
    }
}

/* ---- Callbacks ------------------------------------------------------------------------------- */

static void bind_elsewhere(void *other, const fsk_call *call)
{
    (void)call;
    target_bind(other);
}

static void reset_state(void *user, const fsk_call *call)
{
    (void)user, (void)call;
    glDisable(GL_STENCIL_TEST);
    glColorMask(true, true, true, true);
}

static void call_in_each_role(fsk_context *k, const fsk_drawable *host, int role)
{
    const fsk_shape disc = fsk_ellipse(k, (fsk_point){32, 24}, 20, 20);
    if (role == 0) {
        fsk_outline(k, &(fsk_outline_desc){*host}, 1);
        return;
    }
    fsk_begin_batch(k);
    fsk_push(k, role == 1 ? disc : fsk_and(k, disc, fsk_drawn(k, host, role / 4 * FSK_BY_ALPHA)),
             role == 3 ? FSK_SMOOTH : FSK_HARD);
    if (role == 1)
        fsk_draw(k, host);
    fsk_fill(k, RED);
    fsk_pop(k);
    fsk_end_batch(k);
}

static void set_usual_state(void *name, const fsk_call *call)
{
    (void)call;
    glEnable(*(GLenum *)name);
}

TEST(a_solid_that_sets_its_usual_culling_or_depth_test_is_named)
{
    static const fsk_camera camera = {{1, [5] = 1, [10] = 1, [14] = -1, 1},
                                      {1, [5] = 1, [10] = -0.5f, [15] = 1}};
    for (int i = 0; i < 2; i++) {
        stage *s = stage_open((stage_desc){0});
        GLenum name = i ? GL_CULL_FACE : GL_DEPTH_TEST;
        stage_begin(s, BLACK);
        fsk_set_camera(s->k, &camera);
        fsk_push_section(s->k, &(fsk_section_desc){.normal = {0, 0, 1}});
        fsk_cap(s->k, &(fsk_solid){{set_usual_state, &name}, {{-1, -1, -1}, {1, 1, 1}}}, 1);
        fsk_pop(s->k);
        assert_int_equal(fsk_end(s->k), FSK_ERROR_STATE_CHANGED);
        assert_mentions(s->last_log, "only in FSK_ROLE_CONTENT");
        stage_close(s);
    }
}

/* The canvas was the last target drawn to when the pool had to give it up. */
TEST(a_tight_scratch_limit_never_frees_the_image_that_is_being_drawn_to)
{
    for (size_t limit = 1 << 15; limit < 1 << 18; limit += 1 << 13) {
        stage *s = stage_open((stage_desc){.scratch_limit = limit});
        GLenum harmless = GL_DITHER;
        const fsk_drawable host = {set_usual_state, &harmless};
        stage_begin(s, BLACK);
        fsk_push(s->k,
                 fsk_xor(s->k, fsk_drawn(s->k, &host, FSK_BY_ALPHA),
                         fsk_drawn(s->k, &host, FSK_BY_VISIBLE_GEOMETRY)),
                 3);
        fsk_fill(s->k, RED);
        fsk_pop(s->k);
        const fsk_error error = fsk_end(s->k);
        check(error == FSK_OK || error == FSK_ERROR_LIMIT, "%s", s->last_log);
        stage_read(s);
        assert_pixel(s, 32, 24, BLACK);
        stage_close(s);
    }
}

TEST(a_callback_that_binds_another_target_or_resets_state_is_named)
{
    for (int i = 0; i < 10; i++) {
        const bool binds = i % 2;
        stage *s = stage_open((stage_desc){0});
        gl_target other;
        assert_true(target_create(&other, (target_desc){64, 48}));
        glClearColor(0, 1, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        stage_begin(s, BLACK);
        call_in_each_role(s->k, &(fsk_drawable){binds ? bind_elsewhere : reset_state, &other},
                          i / 2);
        assert_int_equal(fsk_end(s->k), binds ? FSK_ERROR_TARGET_CHANGED : FSK_ERROR_STATE_CHANGED);
        assert_false(glIsEnabled(GL_STENCIL_TEST));
        stage_read(s);
        check_show_is_confined(s);
        target_read(&other, GL_FLOAT, s->pixels);
        for (int at = 0; at < 64 * 48; at++)
            assert_pixel(s, at % 64, at / 64, GREEN);
        run_show(s);
        stage_close(s);
    }
}

/* ---- Time ------------------------------------------------------------------------------------ */

static int count_gl_objects(void)
{
    int count = 0;
    for (GLuint name = 1; name < 4096; name++)
        count += glIsTexture(name) + glIsFramebuffer(name) + glIsRenderbuffer(name) +
                 glIsBuffer(name) + glIsProgram(name) + glIsShader(name) + glIsVertexArray(name) +
                 glIsSampler(name);
    return count;
}

/* Each frame moves a mask, and retains and releases a shape. Every hundredth is the whole show. */
static void run_frames(stage *s, int count)
{
    for (int frame = 1; frame <= count; frame++) {
        fsk_begin(s->k, &s->desc.frame);
        const fsk_shape kept =
            fsk_retain(s->k, fsk_ellipse(s->k, (fsk_point){frame % 200 * 0.3, 24}, 4, 5));
        fsk_push(s->k, kept, FSK_HARD);
        fsk_release(s->k, kept);
        fsk_pop(s->k);
        assert_int_equal(fsk_end(s->k), FSK_OK);
        if (frame % 100 == 0)
            run_show(s);
    }
}

TEST(a_hundred_thousand_frames_leave_memory_and_gl_objects_flat)
{
    stage *s = stage_open((stage_desc){0});
    const int hosts_objects = count_gl_objects();
    run_frames(s, 400);
    const size_t live = s->live_bytes, scratch = fsk_get_counters(s->k).scratch_bytes;
    const int objects = count_gl_objects();
    run_frames(s, 100000);
    assert_int_equal(s->live_bytes, live);
    assert_int_equal(fsk_get_counters(s->k).scratch_bytes, scratch);
    assert_int_equal(count_gl_objects(), objects);

    fsk_destroy(s->k);
    s->k = NULL;
    assert_true(objects > hosts_objects);
    assert_int_equal(count_gl_objects(), hosts_objects);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(failing_each_allocation_in_turn_gives_an_error_and_no_leak),
        cmocka_unit_test(creation_that_runs_out_of_memory_says_so_and_leaks_nothing),
        cmocka_unit_test(a_lost_context_is_named_and_a_new_one_works),
        cmocka_unit_test(a_target_may_change_size_between_frames),
        cmocka_unit_test(two_contexts_run_on_two_threads),
        cmocka_unit_test(a_solid_that_sets_its_usual_culling_or_depth_test_is_named),
        cmocka_unit_test(a_tight_scratch_limit_never_frees_the_image_that_is_being_drawn_to),
        cmocka_unit_test(a_callback_that_binds_another_target_or_resets_state_is_named),
        cmocka_unit_test(a_hundred_thousand_frames_leave_memory_and_gl_objects_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
