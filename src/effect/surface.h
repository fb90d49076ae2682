/* A plane in the world as the current view sees it: where on the screen, and how deep. Lenses,
 * portals and caps are all masks that are made of one. */
#ifndef FSKI_SURFACE_H
#define FSKI_SURFACE_H

#include "effect/space.h"

/* A convex polygon in units. Each cut may add a corner. */
typedef struct window {
    fsk_point corners[4 + 3 + 6 + FSK_MAX_CLIP_PLANES];
    size_t count;
    bool was_cut;
} window;

typedef struct surface {
    vec4 frame[3]; /* its x and y axes and its origin, in the world */
    plane_map to_units, from_units;
    depth_plane depth;
    bool faces_eye; /* the cross product of its axes does */
} surface;

/* Axes of about `size` on a plane of unit length, and the point of it that is nearest to `point`.
 */
void fski_frame_on_plane(vec4 plane, vec4 point, double size, vec4 axes_and_origin[3]);

/* False if it is edge on, or flattened to nothing. An eye that is right on it counts as just on
 * the side that `tie` says: 1 for that of the cross product, or -1. */
bool fski_view_surface(const frame *f, const vec4 axes_and_origin[3], int tie, surface *out);

/* Keeps the part in which the surface is on the positive side of a plane in the world. */
void fski_cut_window(window *w, const surface *s, vec4 plane);

/* The part of `area` in which the surface is within the view's depth, and the sections other than
 * `except` leave it. */
window fski_surface_window(const frame *f, const surface *s, fsk_area area, const section *except);

/* An object, seen in a view whose near plane is a surface and which has no sections. */
typedef struct counting {
    const fsk_drawable *object;
    fsk_view view;
} counting;

/* Sets the view. The result lasts as long as *c. */
fsk_drawable fski_counted(counting *c, const frame *f, const surface *s);

/* A shape on a surface, as two masks to push in turn. */
typedef struct placed_masks {
    fsk_shape outline; /* cut to the window; known to the CPU */
    fsk_shape in_front;
    surface surface;
    bool shows_front; /* the side that the matrix's z axis points to */
} placed_masks;

/* Reports a missing camera or a bad matrix. False then, and if nothing of it can show. */
bool fski_place_masks(fsk_context *k, const char *caller, fsk_shape shape,
                      const float *world_from_shape, placed_masks *out);

#endif
