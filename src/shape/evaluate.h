/* Works a whole expression out on the CPU. Images and drawn shapes count as their bounds here. */
#ifndef FSKI_EVALUATE_H
#define FSKI_EVALUATE_H

#include "shape/geometry.h"

/* A shape, with where it goes. */
typedef struct placed_shape {
    term shape;
    plane_map map;               /* from the shape to pixels */
    const plane_map *from_units; /* to pixels, for drawn shapes, which transforms do not move */
} placed_shape;

/* A bounded area or, if `negated`, everything but it. */
typedef struct shape_value {
    pixel_set pixels; /* of a hard shape */
    boundary edges;   /* of a smooth one */
    bool negated;
} shape_value;

/* A retained shape's last value. */
typedef struct shape_cache {
    arena memory;
    bool filled, smooth;
    plane_map map;
    fsk_area window;
    shape_value value;
} shape_cache;

/* The pixels of `window` whose centres are inside. `out` must not be work->spare. */
bool fski_evaluate_hard(workspace *work, arena *out, const placed_shape *placed, fsk_area window,
                        pixel_set *result);

/* The same as a simple boundary. */
bool fski_evaluate_smooth(workspace *work, arena *out, const placed_shape *placed, fsk_area window,
                          boundary *result);

/* `point` is in pixels. */
bool fski_shape_contains(workspace *work, const placed_shape *placed, fsk_point point);

/* The part of `window` outside which the shape is absent: exactly, and in whole pixels. */
box fski_shape_extent(workspace *work, const placed_shape *placed, fsk_area window);
fsk_area fski_shape_bounds(workspace *work, const placed_shape *placed, fsk_area window);

/* The boundary of a box that is already in pixels. */
bool fski_box_boundary(workspace *work, arena *out, const box *b, fsk_area window,
                       boundary *result);

/* False unless the shape is one upright box. */
bool fski_as_box(const placed_shape *placed, box *result);

void fski_free_workspace(workspace *work);

#endif
