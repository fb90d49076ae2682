/* The baseline for portals: the textbook recursion. It skips windows that face away, as it must to
 * be right, resets depth with a quad over the screen, and culls nothing. */
#include "gpu/gl.h"
#include "room.h"

#include <math.h>
#include <string.h>

static fsk_stencil at_level(int level, fsk_stencil_op op)
{
    const fsk_stencil_face face = {FSK_EQUAL, .pass = op};
    return (fsk_stencil){true, (uint8_t)level, 255, 255, face, face};
}

/* Lengyel's oblique near plane, for a plane in view space. */
static void tilt_near_plane(float p[16], const float plane[4])
{
    const float corner[4] = {copysignf(1, plane[0]) / p[0], copysignf(1, plane[1]) / p[5], -1,
                             (1 + p[10]) / p[14]};
    float reach = 0;
    for (size_t i = 0; i < 4; i++)
        reach += plane[i] * corner[i];
    for (size_t i = 0; i < 4; i++)
        p[4 * i + 2] = 2 * plane[i] / reach - p[4 * i + 3];
}

/* False if the window faces away. */
static bool look_through(const room *r, const room_window *w, const fsk_view *from, fsk_view *to)
{
    float seen[16], plane[4] = {0};
    multiply(from->camera.view, w->frame, seen);
    for (int i = 0; i < 3; i++) {
        plane[i] = -seen[8 + i];
        plane[3] += seen[8 + i] * seen[12 + i];
        seen[8 + i] *= w->is_mirror ? -1 : 1;
    }
    plane[3] -= 0.05f; /* past the wall that the exit hangs on */
    *to = (fsk_view){.recursion = from->recursion + 1, .mirrored = from->mirrored != w->is_mirror};
    multiply(seen, w->is_mirror ? w->from_world : w->from_exit, to->camera.view);
    memcpy(to->camera.projection, r->projection, sizeof r->projection);
    tilt_near_plane(to->camera.projection, plane);
    multiply(to->camera.projection, to->camera.view, to->clip_from_world);
    return plane[3] < -0.05f;
}

static void overwrite_depth(const room *r, const room_window *w, const fsk_view *view,
                            fsk_stencil stencil)
{
    glDepthFunc(GL_ALWAYS);
    glColorMask(!w, !w, !w, !w);
    draw_pane(r, w, view, (gpu_state){.for_role = true, .stencil = &stencil});
    glColorMask(true, true, true, true);
}

static void draw_level(const room *r, const fsk_view *view)
{
    static const fsk_view far_plane = {.clip_from_world = {1, [5] = 1, [14] = 1, [15] = 1}};
    const fsk_stencil inside = at_level(view->recursion, FSK_KEEP);
    const fsk_stencil enter = at_level(view->recursion, FSK_INCREMENT_CLAMP);
    draw_furniture(r, view, (gpu_state){.depth_test = true, .stencil = &inside}, NULL);
    for (const room_window *w = r->windows; w < r->windows + ROOM_WINDOWS; w++) {
        fsk_view beyond;
        if (view->recursion == r->depth || !look_through(r, w, view, &beyond))
            continue;
        draw_pane(
            r, w, view,
            (gpu_state){
                .depth_test = true, .keeps_depth = true, .keeps_color = true, .stencil = &enter});
        overwrite_depth(r, NULL, &far_plane, at_level(beyond.recursion, FSK_KEEP));
        draw_level(r, &beyond);
        overwrite_depth(r, w, view, at_level(beyond.recursion, FSK_DECREMENT_CLAMP));
    }
}

void draw_room_by_the_book(const room *r)
{
    fsk_view view = {gpu_camera(r->gpu, r->view, r->projection)};
    multiply(r->projection, r->view, view.clip_from_world);
    draw_level(r, &view);
}
