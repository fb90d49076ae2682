/* Living in someone else's renderer: its state, its targets and its habits. */
#include "support/tree.h"

static void draw_block(void *user, const fsk_call *call)
{
    (void)call;
    stage_fill(user, (fsk_bounds){20, 14, 20, 20}, RED);
}

static void draw_nothing(void *user, const fsk_call *call)
{
    (void)user, (void)call;
}

static fsk_shape disc(const stage *s)
{
    return fsk_ellipse(s->k, (fsk_point){32, 24}, 20, 20);
}

/* ---- State ----------------------------------------------------------------------------------- */

enum { GL_ALPHA_TEST = 0xBC0 };

static const GLenum SWITCHES[] = {GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_SCISSOR_TEST,
                                  GL_BLEND,
                                  GL_SAMPLE_COVERAGE,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_RASTERIZER_DISCARD,
                                  GL_STENCIL_TEST,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_COLOR_LOGIC_OP,
                                  GL_CLIP_DISTANCE0 + 2,
                                  GL_ALPHA_TEST};
enum { ES_SWITCHES = 9, CORE_SWITCHES = 11 };

static size_t switch_count(const stage *s)
{
    return s->desc.api == GPU_GLES ? ES_SWITCHES
           : s->desc.api == GPU_GL ? CORE_SWITCHES
                                   : COUNT_OF(SWITCHES);
}

typedef struct snapshot {
    GLint values[80][4];
} snapshot;

static snapshot read_state(const stage *s)
{
    static const GLenum names[] = {GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_ACTIVE_TEXTURE,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_RENDERBUFFER_BINDING,
                                   GL_READ_BUFFER,
                                   GL_DRAW_BUFFER0,
                                   GL_VIEWPORT,
                                   GL_SCISSOR_BOX,
                                   GL_COLOR_WRITEMASK,
                                   GL_POLYGON_OFFSET_FACTOR,
                                   GL_POLYGON_OFFSET_UNITS,
                                   GL_STENCIL_FUNC,
                                   GL_STENCIL_REF,
                                   GL_STENCIL_VALUE_MASK,
                                   GL_STENCIL_WRITEMASK,
                                   GL_STENCIL_FAIL,
                                   GL_STENCIL_PASS_DEPTH_FAIL,
                                   GL_STENCIL_PASS_DEPTH_PASS,
                                   GL_STENCIL_BACK_FUNC,
                                   GL_STENCIL_BACK_REF,
                                   GL_STENCIL_BACK_VALUE_MASK,
                                   GL_STENCIL_BACK_WRITEMASK,
                                   GL_STENCIL_BACK_FAIL,
                                   GL_STENCIL_BACK_PASS_DEPTH_FAIL,
                                   GL_STENCIL_BACK_PASS_DEPTH_PASS,
                                   GL_STENCIL_CLEAR_VALUE,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS,
                                   GL_CULL_FACE_MODE,
                                   GL_FRONT_FACE};
    snapshot result = {{{0}}};
    size_t at = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        glGetIntegerv(names[i], result.values[at++]);
    for (size_t i = 0; i < switch_count(s); i++)
        result.values[at++][0] = glIsEnabled(SWITCHES[i]);
    if (s->desc.api != GPU_GLES)
        glGetIntegerv(GL_POLYGON_MODE, result.values[at++]);
    for (GLenum unit = 0; unit < 4; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, result.values[at++]);
        glGetIntegerv(GL_SAMPLER_BINDING, result.values[at++]);
    }
    glActiveTexture((GLenum)result.values[3][0]);
    return result;
}

static void set_hostile_state(const stage *s)
{
    for (size_t i = 0; i < switch_count(s); i++)
        glEnable(SWITCHES[i]);
    if (s->desc.api == GPU_GL_COMPATIBILITY)
        ((void (*)(GLenum, float))eglGetProcAddress("glAlphaFunc"))(GL_NEVER, 0);
    if (s->desc.api != GPU_GLES) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
        glLogicOp(GL_CLEAR);
    }
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glDepthMask(false);
    glColorMask(false, true, false, false);
    glScissor(1, 1, 62, 46);
    glPolygonOffset(3, 7);
    glBlendEquation(GL_MIN);
    glStencilFuncSeparate(GL_FRONT, GL_NEVER, 9, 0x31);
    glStencilFuncSeparate(GL_BACK, GL_LESS, 4, 0x13);
    glStencilOpSeparate(GL_BACK, GL_INVERT, GL_ZERO, GL_INCR_WRAP);
    glStencilMaskSeparate(GL_FRONT, 0);
    glClearStencil(77);

    GLuint sampler, buffer;
    glGenSamplers(1, &sampler); /* needs mipmaps, so it makes frisket's textures incomplete */
    glBindSampler(0, sampler);
    glBindSampler(1, sampler);
    glActiveTexture(GL_TEXTURE3);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

/* Every kind of call. Only frisket draws, so the picture does not depend on the host's state. */
static void run_every_call(stage *s)
{
    fsk_context *k = s->k;
    const fsk_drawable nothing = {draw_nothing};
    const fsk_shape shapes[] = {
        disc(s), fsk_svg_path(k, "M3 3Q90 20 30 45Z", FSK_NONZERO),
        fsk_image(k, &(fsk_image_desc){s->half_texture, {8, 8, 70, 30}}),
        fsk_minus(k, disc(s), fsk_drawn(k, &nothing, FSK_BY_VISIBLE_GEOMETRY)),
        fsk_minus(k, disc(s), fsk_drawn(k, &nothing, FSK_BY_ALPHA))};
    for (size_t i = 0; i < 6 * COUNT_OF(shapes); i++) {
        if (i % 2)
            fsk_begin_batch(k);
        fsk_push(k, shapes[i / 6], (double[]){FSK_HARD, FSK_SMOOTH, 5}[i / 2 % 3]);
        (i == 0 ? fsk_clear
                : fsk_fill)(k, (fsk_color){(float)(i % 3) / 2, 0.5f, (float)(i % 2), 0.3f});
        fsk_draw(k, &nothing);
        fsk_pop(k);
        if (i % 2)
            fsk_end_batch(k);
    }
    fsk_set_camera(k, &(fsk_camera){{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                    {[0] = 1, [5] = 1, [10] = 1, [15] = 1}});
    for (int method = FSK_OUTLINE_EXACT; method <= FSK_OUTLINE_HULL; method++)
        fsk_outline(k,
                    &(fsk_outline_desc){
                        nothing, {{0, 0, 0}, {2, 1, 1}}, .occluded = true, .method = method},
                    1);
    fsk_reapply(k);
}

TEST(hostile_state_changes_no_pixel_and_comes_back_with_the_hosts_stencil_bits)
{
    for (int api = GPU_GL; api <= GPU_GLES; api++) {
        fsk_color calm[64 * 48];
        for (int hostile = 0; hostile < 2; hostile++) {
            stage *s = stage_open((stage_desc){{.host_stencil_bits = 0x92}, .api = api});
            stage_clear(s, BLUE);
            stage_write_stencil(s, EVERYTHING, 0x5B);
            stage_write_stencil(s, (fsk_bounds){0, 0, 32, 48}, 0xE4);
            if (hostile)
                set_hostile_state(s);
            const snapshot before = read_state(s);
            fsk_begin(s->k, &s->desc.frame);
            run_every_call(s);
            check(fsk_end(s->k) == FSK_OK, "%s", fsk_error_message(s->k));
            const snapshot after = read_state(s);
            assert_memory_equal(&before, &after, sizeof before);

            target_bind(&s->target);
            glReadBuffer(GL_COLOR_ATTACHMENT0);
            stage_read(s);
            for (int at = 0; hostile && at < 64 * 48; at++)
                if (at % 64 > 0 && at % 64 < 63 && at / 64 > 0 && at / 64 < 47)
                    assert_pixel(s, at % 64, at / 64, calm[at]);
            assert_true(color_error(pixel_at(s, 32, 24), BLUE) > 50);
            memcpy(calm, s->pixels, sizeof calm);

            uint8_t *stencil = api == GPU_GLES ? NULL : stage_read_stencil(s);
            for (int at = 0; stencil && at < 64 * 48; at++)
                assert_int_equal(stencil[at], (at % 64 < 32 ? 0xE4 : 0x5B) & 0x92);
            free(stencil);
            stage_close(s);
        }
    }
}

/* ---- Habits ---------------------------------------------------------------------------------- */

TEST(a_host_that_overwrites_the_scissor_is_still_clipped)
{
    stage *s = stage_open((stage_desc){0});
    stage_begin(s, BLACK);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    fsk_push(s->k, fsk_rect(s->k, (fsk_bounds){10, 10, 20, 20}), FSK_HARD);
    glScissor(0, 0, 20, 48);
    stage_fill(s, EVERYTHING, RED);
    stage_flush(s);
    glDisable(GL_SCISSOR_TEST);
    stage_fill(s, (fsk_bounds){25, 0, 64, 48}, GREEN);
    fsk_pop(s->k);
    stage_end(s);
    assert_false(glIsEnabled(GL_SCISSOR_TEST));
    assert_pixel(s, 5, 15, BLACK);
    assert_pixel(s, 15, 15, RED);
    assert_pixel(s, 22, 15, BLACK);
    assert_pixel(s, 27, 15, GREEN);
    assert_pixel(s, 35, 15, BLACK);
    stage_close(s);
}

TEST(a_host_that_disables_the_stencil_test_is_named_unless_it_reapplies)
{
    for (int i = 0; i < 4; i++) {
        stage *s = stage_open((stage_desc){.promises = i / 2});
        stage_begin(s, BLACK);
        fsk_push(s->k, disc(s), FSK_HARD);
        glDisable(GL_STENCIL_TEST);
        if (i % 2) {
            glStencilMask(255);
            glClear(GL_STENCIL_BUFFER_BIT);
            fsk_reapply(s->k);
        }
        stage_fill(s, EVERYTHING, RED);
        fsk_pop(s->k);
        assert_int_equal(fsk_end(s->k), i % 2 ? FSK_OK : FSK_ERROR_STATE_CHANGED);
        stage_read(s);
        assert_pixel(s, 32, 24, RED);
        if (i % 2)
            assert_pixel(s, 13, 5, BLACK);
        else
            assert_mentions(s->last_log, "disabled or changed the stencil test");
        stage_close(s);
    }
}

TEST(a_clear_inside_a_mask_stays_inside_it)
{
    stage *s = stage_open((stage_desc){0});
    stage_begin(s, BLUE);
    fsk_push(s->k, disc(s), FSK_SMOOTH);
    glClear(GL_STENCIL_BUFFER_BIT); /* must not reach frisket's bits */
    fsk_clear(s->k, (fsk_color){0});
    fsk_pop(s->k);
    stage_end(s);
    assert_pixel(s, 32, 24, ((fsk_color){0}));
    assert_pixel(s, 13, 5, BLUE);
    stage_close(s);
}

/* ---- Targets --------------------------------------------------------------------------------- */

TEST(another_target_can_be_drawn_to_from_inside_a_mask)
{
    for (int i = 0; i < 4; i++) {
        stage *s = stage_open((stage_desc){.promises = i % 2, .no_depth_stencil = i / 2});
        gl_target other;
        assert_true(target_create(&other, (target_desc){64, 48, .color = GL_RGBA16F,
                                                        .depth_stencil = GL_DEPTH24_STENCIL8}));
        stage_begin(s, BLACK);
        fsk_push(s->k, disc(s), i % 2 ? FSK_SMOOTH : FSK_HARD);

        target_bind(&other);
        fsk_begin(s->k, &(fsk_frame){64, 48});
        stage_fill(s, EVERYTHING, BLUE);
        fsk_push(s->k, fsk_ellipse(s->k, (fsk_point){0, 48}, 9, 9), FSK_SMOOTH);
        stage_fill(s, EVERYTHING, GREEN);
        fsk_pop(s->k);
        assert_int_equal(fsk_end(s->k), FSK_OK);
        target_bind(&s->target);

        stage_fill(s, EVERYTHING, RED);
        fsk_pop(s->k);
        stage_end(s);
        assert_pixel(s, 32, 24, RED);
        assert_pixel(s, 13, 5, BLACK);
        assert_pixel(s, 1, 46, BLACK);

        target_read(&other, GL_FLOAT, s->pixels); /* bottom row first */
        assert_pixel(s, 1, 1, GREEN);
        assert_pixel(s, 60, 5, BLUE);
        stage_close(s);
    }
}

TEST(switching_targets_without_a_frame_is_named_and_harms_neither)
{
    stage *s = stage_open((stage_desc){0});
    stage_begin(s, BLACK);
    fsk_push(s->k, disc(s), FSK_SMOOTH);
    gl_target other;
    assert_true(target_create(&other, (target_desc){64, 48}));
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    fsk_pop(s->k);
    assert_int_equal(fsk_end(s->k), FSK_ERROR_TARGET_CHANGED);
    GLint bound;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    assert_int_equal(bound, other.framebuffer);
    s->target = other;
    stage_read(s);
    assert_pixel(s, 13, 5, GREEN);
    stage_close(s);
}

/* The second attachment gets the first's colour with red and blue swapped. The third holds ids. */
TEST(smooth_edges_reach_every_color_attachment)
{
    for (int es = 0; es < 2; es++) {
        stage *s = stage_open((stage_desc){.api = es ? GPU_GLES : GPU_GL});
        const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2};
        for (int i = 1; i < 3; i++) {
            GLuint buffer;
            glGenRenderbuffers(1, &buffer);
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorage(GL_RENDERBUFFER, i == 1 ? GL_RGBA8 : GL_R32UI, 64, 48);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, buffers[i], GL_RENDERBUFFER, buffer);
        }
        stage_clear(s, BLACK);
        glDrawBuffers(3, buffers);
        glClearBufferfv(GL_COLOR, 1, (float[]){0, 1, 0, 1});
        glClearBufferuiv(GL_COLOR, 2, (GLuint[]){123456789, 0, 0, 0});
        fsk_begin(s->k, &s->desc.frame);
        fsk_push(s->k, fsk_rounded_rect(s->k, (fsk_bounds){10.75, 10, 40, 30}, 8), FSK_SMOOTH);
        stage_fill(s, EVERYTHING, RED);
        fsk_pop(s->k);
        fsk_outline(s->k, &(fsk_outline_desc){{draw_block, s}, .width = 2, .color = WHITE}, 1);
        stage_end(s);
        assert_pixel(s, 10, 24, ((fsk_color){0.25f, 0, 0, 1}));
        assert_pixel(s, 19, 24, WHITE);

        glReadBuffer(GL_COLOR_ATTACHMENT1);
        stage_read(s);
        assert_pixel(s, 10, 24, ((fsk_color){0, 0.75f, 0.25f, 1}));
        assert_pixel(s, 11, 10, GREEN);
        assert_pixel(s, 19, 24, BLUE);
        GLuint id[4];
        glReadBuffer(GL_COLOR_ATTACHMENT2);
        glReadPixels(10, 24, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, id);
        assert_int_equal(id[0], 123456789);
        stage_close(s);
    }
}

TEST(the_helper_gives_a_framebuffer_a_stencil)
{
    for (int samples = 1; samples <= 4; samples *= 4) {
        stage *s =
            stage_open((stage_desc){.samples = samples, .depth_stencil = GL_DEPTH_COMPONENT24});
        assert_int_not_equal(fsk_gl_attach_stencil(s->k, 64, 48), 0);
        assert_int_equal(fsk_gl_attach_stencil(s->k, 64, 48), 0);
        check_random_tree(s, 5, (tree_options){.operator_depth = 2});
        assert_int_equal(s->advice_count, 0);
        assert_int_equal(fsk_get_counters(s->k).copies, 0);
        stage_close(s);
    }
}

/* ---- Memory ---------------------------------------------------------------------------------- */

TEST(a_steady_frame_allocates_nothing)
{
    stage *s = stage_open((stage_desc){0});
    for (uint64_t seed = 0; seed < 12; seed++) {
        tree *t = random_tree(seed, (tree_options){64, 48, true, true, true, 3});
        for (int frame = 0; frame < 4; frame++) {
            const size_t before = s->allocations;
            stage_begin(s, BLACK);
            play_tree(s, t, false);
            play_tree(s, t, true);
            run_every_call(s);
            stage_end(s);
            if (frame > 0)
                assert_int_equal(s->allocations, before);
        }
        free(t);
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hostile_state_changes_no_pixel_and_comes_back_with_the_hosts_stencil_bits),
        cmocka_unit_test(a_host_that_overwrites_the_scissor_is_still_clipped),
        cmocka_unit_test(a_host_that_disables_the_stencil_test_is_named_unless_it_reapplies),
        cmocka_unit_test(a_clear_inside_a_mask_stays_inside_it),
        cmocka_unit_test(another_target_can_be_drawn_to_from_inside_a_mask),
        cmocka_unit_test(switching_targets_without_a_frame_is_named_and_harms_neither),
        cmocka_unit_test(smooth_edges_reach_every_color_attachment),
        cmocka_unit_test(the_helper_gives_a_framebuffer_a_stencil),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
