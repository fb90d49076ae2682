/* What the ray caster's scenes cannot reach: depth conventions, moving cameras, budgets and costs.
 */
#include "support/stage.h"

typedef struct panel {
    float x0, x1, z;
    fsk_color color;
} panel;

typedef struct room {
    stage *s;
    const panel *panels;
    size_t panel_count;
    const fsk_portal_desc *portals;
    size_t portal_count;
    fsk_view deepest;
} room;

static void draw_room(void *user, const fsk_call *call)
{
    room *r = user;
    if (call->view->recursion > r->deepest.recursion)
        r->deepest = *call->view;
    for (const panel *p = r->panels; p < r->panels + r->panel_count; p++) {
        stage_world_triangle(r->s, call->view,
                             (float[]){p->x0, -9, p->z, p->x1, -9, p->z, p->x1, 9, p->z}, p->color);
        stage_world_triangle(r->s, call->view,
                             (float[]){p->x0, -9, p->z, p->x1, 9, p->z, p->x0, 9, p->z}, p->color);
    }
    for (size_t i = 0; i < r->portal_count; i++) {
        fsk_portal_desc portal = r->portals[i];
        portal.shape = fsk_ellipse(r->s->k, (fsk_point){0}, 1, 1);
        portal.world = (fsk_drawable){draw_room, r};
        fsk_portal(r->s->k, &portal);
    }
}

#define FRAME(size, facing, x, y, z)                                                               \
    (const float[16])                                                                              \
    {                                                                                              \
        (facing) * (size), 0, 0, 0, 0, size, 0, 0, 0, 0, facing, 0, x, y, z, 1                     \
    }

/* At (0, 0, z), looking along -z, with a right angle of view or 4 units. */
static fsk_camera camera_at(float z, bool orthographic, bool zero_to_one, bool reversed)
{
    const float near = 0.1f, far = 20;
    fsk_camera c = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -z, 1}, {0}, zero_to_one, reversed};
    float *p = c.projection;
    p[0] = p[5] = orthographic ? 0.5f : 1;
    p[orthographic ? 15 : 11] = orthographic ? 1 : -1;
    const float depth[2] = {(orthographic ? -1 : -far) / (far - near),
                            (orthographic ? -near : -far * near) / (far - near)};
    for (size_t i = 0; i < 2; i++) {
        const float w = p[11 + 4 * i], value = reversed ? w - depth[i] : depth[i];
        p[10 + 4 * i] = zero_to_one ? value : 2 * value - w;
    }
    return c;
}

static void draw_frame(room *r, fsk_camera camera)
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(camera.depth_reversed ? GL_GREATER : GL_LESS);
    glClearDepth(!camera.depth_reversed);
    if (camera.depth_zero_to_one)
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    stage_begin(r->s, BLACK);
    fsk_set_camera(r->s->k, &camera);
    fsk_draw(r->s->k, &(fsk_drawable){draw_room, r});
    stage_end(r->s);
}

static bool has_clip_control(void)
{
    GLint major, minor;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    return 10 * major + minor >= 45;
}

TEST(a_round_mirror_is_right_in_every_depth_convention)
{
    /* Behind the camera: red, and green nearer on the right. Blue is behind the mirror, and white
     * hides some of it. */
    const panel panels[] = {{-30, 30, 4, RED},
                            {0.1f, 30, 3, GREEN},
                            {-30, 30, -2.5f, BLUE},
                            {-1.1f, -0.7f, -1.5f, WHITE}};
    for (int i = 0; i < 8; i++) {
        const bool reversed = i & 4;
        room r = {stage_open(
                      (stage_desc){{64, 64}, .depth_stencil = reversed ? GL_DEPTH32F_STENCIL8 : 0}),
                  panels, COUNT_OF(panels),
                  &(fsk_portal_desc){.world_from_shape = FRAME(1.5f, 1, 0, 0, -2)}, 1};
        if (i & 2 && !has_clip_control())
            print_message("this driver has no depth from 0 to 1, so that is not tested\n");
        draw_frame(&r, camera_at(0, i & 1, i & 2 && has_clip_control(), reversed));
        assert_pixel(r.s, 29, 32, RED);
        assert_pixel(r.s, 45, 32, GREEN);
        assert_pixel(r.s, 15, 32, WHITE);
        assert_pixel(r.s, 53, 53, BLUE);
        assert_true(r.deepest.mirrored && r.deepest.recursion == 1);
        assert_near(r.deepest.cull.x, 8, 1);
        assert_near(r.deepest.cull.width, 48, 2);
        stage_close(r.s);
    }
}

/* Blue is behind the portal, and red between the exit and the camera that looks through it. */
TEST(a_camera_passes_through_a_portal_without_a_wrong_frame)
{
    static const float distances[] = {0.9f, 0.11f, 0.1f, 0.09f, 0.01f, 1e-4f, 1e-7f, 0};
    const panel panels[] = {
        {-9, 9, -1, BLUE}, {91, 109, 0.001f, RED}, {90, 100, -3, GREEN}, {80, 120, -3.1f, WHITE}};
    room r = {stage_open((stage_desc){{64, 64}}), panels, COUNT_OF(panels),
              &(fsk_portal_desc){{0}, FRAME(2, 1, 0, 0, 0), FRAME(2, 1, 100, 0, 0)}, 1};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        draw_frame(&r, camera_at(distances[i], false, false, false));
        for (int at = 0; at < 64 * 64; at++)
            assert_pixel(r.s, at % 64, at / 64, (at % 64 < 32 ? GREEN : WHITE));
    }
    stage_close(r.s);
}

TEST(a_portal_that_faces_away_or_is_out_of_view_costs_nothing)
{
    const fsk_portal_desc portals[] = {{.world_from_shape = FRAME(1, -1, 0, 0, -2)},
                                       {.world_from_shape = FRAME(1, 1, 9, 0, -2)},
                                       {.world_from_shape = FRAME(1, -1, 0, 0, 2)},
                                       {.world_from_shape = FRAME(1, 1, 0, 0, -25)},
                                       {.world_from_shape = FRAME(0, 1, 0, 0, -2)}};
    room r = {stage_open((stage_desc){{64, 64, .stencil_cleared = true}}), NULL, 0, portals,
              COUNT_OF(portals)};
    draw_frame(&r, camera_at(0, false, false, false));
    const fsk_counters c = fsk_get_counters(r.s->k);
    assert_int_equal(c.views + c.draws + c.copies, 0);
    stage_close(r.s);
}

/* Each view sees two mirrors that overlap, so without a budget there would be 2^40. */
TEST(facing_mirrors_keep_to_their_budget_and_each_outermost_one_shows)
{
    const fsk_portal_desc portals[] = {
        {{0}, FRAME(900, 1, 0, 0, -2), .background = RED, FSK_HARD, 40, 200},
        {{0}, FRAME(900, 1, 0, 0, -1), .background = GREEN, FSK_HARD, 40, 200},
        {{0}, FRAME(900, -1, 0, 0, 2), .background = GREEN, FSK_HARD, 40, 200},
        {{0}, FRAME(900, -1, 0, 0, 1), .background = GREEN, FSK_HARD, 40, 200}};
    room r = {stage_open((stage_desc){{16, 16}}), NULL, 0, portals, COUNT_OF(portals)};
    draw_frame(&r, camera_at(0, false, false, false));
    assert_in_range(fsk_get_counters(r.s->k).views, 300, 400);
    assert_in_range(r.deepest.recursion, 20, 40);
    assert_pixel(r.s, 8, 8, GREEN);
    stage_close(r.s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_mirror_is_right_in_every_depth_convention),
        cmocka_unit_test(a_camera_passes_through_a_portal_without_a_wrong_frame),
        cmocka_unit_test(a_portal_that_faces_away_or_is_out_of_view_costs_nothing),
        cmocka_unit_test(facing_mirrors_keep_to_their_budget_and_each_outermost_one_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
