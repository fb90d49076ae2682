#include "room.h"

#include <string.h>

static const float HALF_WIDTH = 6, HALF_LENGTH = 8, CEILING = 4;

static void stretch(float m[16], float x, float y)
{
    for (int i = 0; i < 3; i++) {
        m[i] *= x;
        m[4 + i] *= y;
    }
}

/* A frame that stands at (x, y, z), turned about y, and its inverse. */
static void stand(float frame[16], float inverse[16], float degrees, float x, float y, float z)
{
    float shift[16];
    place(frame, 1, degrees, x, y, z);
    place(inverse, 1, -degrees, 0, 0, 0);
    place(shift, 1, 0, -x, -y, -z);
    multiply(inverse, shift, inverse);
}

static void hang_windows(room_window *w)
{
    const float z = HALF_LENGTH - 0.02f;
    w[0] = w[1] = (room_window){4, 3};
    stand(w[0].frame, w[0].from_world, 0, 1.5f, 1.6f, -z);
    stand(w[1].frame, w[1].from_world, 180, 2, 1.6f, z);
    stand(w[0].exit, w[0].from_exit, 0, 2, 1.6f, z);
    stand(w[1].exit, w[1].from_exit, 180, 1.5f, 1.6f, -z);
    w[2] = (room_window){7, 3, .is_mirror = true};
    stand(w[2].frame, w[2].from_world, 90, 0.02f - HALF_WIDTH, 1.8f, -4);
}

room make_room(gpu *g, int depth)
{
    room r = {g, depth, make_square(g), make_knot(g, 64, 10)};
    for (int i = 0; i < 4; i++) {
        const float side = i < 2 ? -1 : 1;
        place(r.walls[i], 1, 90 * (float)i, i % 2 ? side * HALF_WIDTH : 0, CEILING / 2,
              i % 2 ? 0 : side * HALF_LENGTH);
        stretch(r.walls[i], i % 2 ? HALF_LENGTH : HALF_WIDTH, CEILING / 2);
    }
    const float floor[16] = {HALF_WIDTH, [6] = -HALF_LENGTH, [9] = 1, [15] = 1};
    memcpy(r.walls[4], floor, sizeof floor);
    for (int i = 0; i < ROOM_KNOTS; i++) {
        const int row = i / 3;
        place(r.knots[i], 0.6f, 40 * (float)i, (float)(i % 3) * 4.2f - 4.2f, 0.6f,
              (float)row * 3.8f - 5.7f);
    }
    hang_windows(r.windows);

    float eye[16];
    stand(eye, r.view, 28, 1, 1.7f, -0.5f);
    const float near = 0.1f, far = 200, focus = 1.6f;
    memcpy(r.projection,
           (float[16]){
               focus * ROOM_HEIGHT / ROOM_WIDTH, [5] = focus, [10] = (far + near) / (near - far),
               [11] = -1, [14] = 2 * far * near / (near - far)},
           sizeof r.projection);
    return r;
}

void free_room(room *r)
{
    r->gpu->calls->destroy_mesh(r->gpu, r->square.mesh);
    r->gpu->calls->destroy_mesh(r->gpu, r->knot.mesh);
}

static void draw_mesh(const room *r, const bench_mesh *mesh, const solid_uniforms *uniforms,
                      int program, gpu_state state)
{
    r->gpu->calls->draw(r->gpu, &(gpu_draw){PROGRAM_SOLID | program, state, .uniforms = uniforms,
                                            mesh->mesh, .count = mesh->index_count});
}

void draw_furniture(const room *r, const fsk_view *view, gpu_state state, fsk_context *culler)
{
    state.mirrored = view->mirrored;
    for (int i = ROOM_WALLS + ROOM_KNOTS - 1; i >= 0; i--) {
        const bool is_wall = i < ROOM_WALLS;
        const bench_mesh *mesh = is_wall ? &r->square : &r->knot;
        const float *world = is_wall ? r->walls[i] : r->knots[i - ROOM_WALLS];
        if (culler && !fsk_box_shows(culler, &mesh->box, world))
            continue;
        solid_uniforms u = gpu_uniforms(&(fsk_call){.view = view}, world);
        for (int channel = 0; channel < 3; channel++)
            u.color[channel] = 0.3f + 0.1f * (float)(i * (2 * channel + 3) % 8);
        draw_mesh(r, mesh, &u, is_wall ? 0 : PROGRAM_LIT, state);
    }
}

void draw_pane(const room *r, const room_window *w, const fsk_view *view, gpu_state state)
{
    float world[16];
    place(world, 1, 0, 0, 0, 0);
    if (w) {
        memcpy(world, w->frame, sizeof world);
        stretch(world, w->width / 2, w->height / 2);
    }
    solid_uniforms u = gpu_uniforms(&(fsk_call){.view = view}, world);
    memset(u.color, 0, 3 * sizeof *u.color);
    draw_mesh(r, &r->square, &u, 0, state);
}

typedef struct visit {
    const room *room;
    fsk_context *k;
    bool culls;
} visit;

static void draw_world(void *user, const fsk_call *call)
{
    const visit *v = user;
    draw_furniture(v->room, call->view, (gpu_state){.depth_test = true}, v->culls ? v->k : NULL);
    for (const room_window *w = v->room->windows; w < v->room->windows + ROOM_WINDOWS; w++) {
        const fsk_bounds pane = {-w->width / 2, -w->height / 2, w->width, w->height};
        fsk_portal(v->k, &(fsk_portal_desc){fsk_rect(v->k, pane),
                                            w->frame,
                                            w->is_mirror ? NULL : w->exit,
                                            {draw_world, user},
                                            {0, 0, 0, 1},
                                            FSK_HARD,
                                            v->room->depth});
    }
}

void draw_room(const room *r, fsk_context *k, bool culls)
{
    const fsk_frame frame = gpu_frame(r->gpu);
    const fsk_camera camera = gpu_camera(r->gpu, r->view, r->projection);
    r->gpu->calls->begin_frisket(r->gpu, &frame);
    fsk_set_camera(k, &camera);
    fsk_draw(k, &(fsk_drawable){draw_world, &(visit){r, k, culls}});
    fsk_end(k);
}
