/* The context, and the state of one target between fsk_begin and fsk_end. */
#ifndef FSKI_FRAME_H
#define FSKI_FRAME_H

#include "command/pool.h"
#include "mask/batch.h"
#include "mask/edges.h"
#include "mask/levels.h"
#include "mask/marks.h"
#include "shape/store.h"

#include <frisket/frisket.h>

/* What a content callback is confined to. */
typedef struct scope {
    const clip *floor; /* may not be popped */
    fsk_area reach;    /* the host draws nothing outside this */
} scope;

struct frame {
    fsk_frame desc;
    fsk_target_info target;
    fsk_area viewport;
    plane_map to_pixels, to_hard_pixels, units_from_clip, pixels_from_clip;

    fsk_view view;
    bool has_camera;
    double least_eye_distance; /* from an oblique near plane, or depth would have no precision */
    int views_left;            /* of the budget, inside a portal */
    fsk_stencil raw;           /* as last handed over */
    fsk_role role;             /* of the callback that is running, else content */

    clip root, *current;
    size_t lost_pushes; /* those since an error, which have no clip */
    scope scope;
    size_t showings; /* grows whenever the stencil may have been written */

    marks marks;
    levels levels;
    edge_stack edges;
    recording batch;

    fsk_host_command outer_state; /* to give back to an enclosing frame */
};

struct fsk_context {
    shape_store shapes; /* first: see store_of */
    library lib;
    workspace work;
    arena clips; /* and whatever else lasts until a pop, or the end of a batch */
    image_pool pool;
    ARRAY(mask_edge) edges;
    ARRAY(item) items;

    frame *frame; /* the innermost open one */
    int frame_count;
    int frame_floor;    /* frames that the running callback may not end */
    int refused_frames; /* calls to fsk_begin that failed, and still await their fsk_end */
    bool advised_stencil;

    frame frames[FSK_MAX_NESTED_FRAMES];
    encoder encoder;
};

/* Makes the view's planes those of the current clip. */
void fski_update_view(frame *f);

/* The open frame if `caller` may draw in it now. Otherwise reports why not, and returns NULL. */
frame *fski_frame_for(fsk_context *k, const char *caller);

static inline bool has_failed(const fsk_context *k)
{
    return k->lib.error != FSK_OK;
}

/* Rewinds the clips' memory, unless a running batch may have added to its own clips since. */
static inline void give_back(fsk_context *k, arena_mark mark)
{
    if (k->frame->batch.running == 0)
        fski_rewind(&k->clips, mark);
}

/* An image as large as the target. */
static inline fsk_scratch *acquire_screen(fsk_context *k, fsk_format format)
{
    const frame *f = k->frame;
    return fski_acquire_image(&k->pool, &f->target, format, f->desc.width, f->desc.height);
}

/* The pixels outside which nothing can show now. */
static inline fsk_area visible_area(const frame *f)
{
    return area_intersect(f->current->hard.bounds, f->scope.reach);
}

/* The pixels that a drawable may touch. With one sample a triangle must hold a pixel's centre, give
 * or take the rasteriser's rounding. */
static inline fsk_area reach_of(const frame *f, fsk_bounds bounds)
{
    if (!bounds_given(bounds))
        return f->scope.reach;
    if (bounds.width <= 0 || bounds.height <= 0)
        return (fsk_area){0};
    const double inset = f->target.samples > 1 ? 0 : 0.5 - 1.0 / 16;
    return area_intersect(map_bounds(&f->to_pixels, bounds, inset), f->scope.reach);
}

/* The other way. */
fsk_bounds fski_area_in_units(const frame *f, fsk_area area);

/* The test that lets a surface pass against its own depth. */
static inline fsk_depth_test depth_test_of(const frame *f)
{
    return f->view.camera.depth_reversed ? FSK_DEPTH_GREATER_EQUAL : FSK_DEPTH_LESS_EQUAL;
}

#endif
