/* The scene that portals are timed on: a room of knots, with two portals that lead to each other,
 * and a mirror. */
#ifndef ROOM_H
#define ROOM_H

#include "meshes.h"

enum { ROOM_WIDTH = 1920, ROOM_HEIGHT = 1080, ROOM_WINDOWS = 3, ROOM_WALLS = 5, ROOM_KNOTS = 12 };

/* A portal or a mirror: a rectangle round the origin of its frame, facing +z. */
typedef struct room_window {
    float width, height;
    float frame[16], from_world[16];
    float exit[16], from_exit[16];
    bool is_mirror;
} room_window;

typedef struct room {
    gpu *gpu;
    int depth; /* of recursion */
    bench_mesh square, knot;
    float walls[ROOM_WALLS][16], knots[ROOM_KNOTS][16];
    room_window windows[ROOM_WINDOWS];
    float view[16], projection[16]; /* in OpenGL's conventions */
} room;

room make_room(gpu *g, int depth);
void free_room(room *r);

/* The walls and the knots. With `culler`, leaves out those that it says cannot show. */
void draw_furniture(const room *r, const fsk_view *view, gpu_state state, fsk_context *culler);

/* A window's rectangle, or with NULL the square from -1 to 1, in black. */
void draw_pane(const room *r, const room_window *w, const fsk_view *view, gpu_state state);

/* These go between the gpu's `begin` and `finish`. The second is for OpenGL alone. */
void draw_room(const room *r, fsk_context *k, bool culls);
void draw_room_by_the_book(const room *r);

#endif
