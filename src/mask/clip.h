/* A clip is one pushed mask, worked out together with all those round it.
 *
 * Whatever the CPU can know is combined here, so a clip describes its pixels without reference to
 * its ancestors, and the stencil is only a cache that any clip can be written to at any time. The
 * exceptions are the shapes that only the GPU knows: anchored and soft clips. */
#ifndef FSKI_CLIP_H
#define FSKI_CLIP_H

#include "mask/region.h"
#include "shape/evaluate.h"

typedef struct frame frame;

typedef enum clip_kind {
    CLIP_HARD,
    CLIP_SMOOTH,    /* has an edge: pixels that are saved, and blended back by their coverage */
    CLIP_FEATHERED, /* a box whose edge is a wide ramp */
    CLIP_SOFT,      /* all edge, with its coverage drawn into an image */
    CLIP_ANCHORED,  /* hard, and known only as a level in the stencil */
} clip_kind;

/* What a batch notes about a clip. */
typedef struct clip_plan {
    fsk_area touched;    /* bounds the content that reaches its edge */
    int touches;         /* 1 for each smooth child with such content, 2 for its own */
    size_t end_item;     /* one past the last content under it */
    struct clip *toward; /* the child on the way to the content at hand */
} clip_plan;

/* A plane that cuts the world, with those round it. */
typedef struct section {
    const struct section *outer;
    int count;
    float plane[4]; /* of unit length, and positive on the side that stays */
    fsk_color cap;
} section;

typedef struct clip {
    struct clip *parent;
    clip_kind kind;
    int depth;
    term shape;
    double feather; /* pixels; 0 for smooth, negative for hard */

    region hard;         /* what all the hard masks leave; its bounds are the clip's */
    struct clip *smooth; /* the nearest smooth clip, itself included, unless its edge is far off */
    struct clip *anchor; /* the nearest anchored clip, itself included */
    int pins;            /* how many of those are depth-tested, and so must stay in the stencil */
    bool blends;         /* it or an ancestor is feathered or soft */
    const section *section;
    const fsk_stencil *raw;

    /* A smooth clip is a box clear of any other's edge, or else a boundary which, if it is not
     * clear of `outer_smooth`, has been cut to it. */
    box box;
    const boundary *edges;
    struct clip *outer_smooth;
    bool overhangs;          /* a clear box, whose bounds reach the other's edge all the same */
    bool needs_stencil;      /* has had no edge of its own to put back what lies outside it */
    bool folded;             /* its edge was closed early, to free memory */
    const struct clip *twin; /* whose open edge serves it too, since they coincide */

    const coverage *coverage; /* these two are worked out when first needed */
    const region *open;

    arena_mark start;
    clip_plan plan;

    fsk_point asked; /* the last point query, since UI code repeats it at every depth */
    enum { NOT_ASKED, WAS_INSIDE, WAS_OUTSIDE } answer;
} clip;

/* These return NULL after an error. The first masks no more than its parent, and has no shape. */
clip *fski_inherit_clip(fsk_context *k, clip *parent);
clip *fski_resolve_clip(fsk_context *k, clip *parent, term shape, double edge);

/* Where a clip's own shape goes on the target. */
placed_shape fski_place_shape(const frame *f, const clip *c);

/* The pixels that content may touch: whole ones, and those of an edge. */
const region *fski_open_pixels(fsk_context *k, clip *c);

/* Whether a boundary, whose coverage is known, lets content touch all of its bounds as a box does.
 */
bool fski_opens_bounds(const clip *smooth);

/* Whether `area` keeps off the edge of a smooth clip, on its inside. */
bool fski_clear_of_edge(const clip *smooth, fsk_area area);

/* A smooth clip's coverage in at least `window`. It may live in the workspace's spare memory. */
bool fski_clip_coverage(fsk_context *k, clip *smooth, fsk_area window, coverage *result);

#endif
