/* The commonest mark of all: the pixels that a box's small round corners cut off. */
#ifndef FSKI_CORNERS_H
#define FSKI_CORNERS_H

#include "mask/runs.h"
#include "shape/box.h"

/* One corner's, with its own corner of the box's pixels as the origin. */
typedef struct corner_cut {
    attributes runs;
    fsk_area zone;
    bool triangular; /* a triangle with legs one longer than the zone holds all their centres */
} corner_cut;

/* The last box's corners, since rows of boxes are mostly alike. It starts zeroed. */
typedef struct corner_memo {
    bool multisampled; /* the target is, so that a mark must cover the whole of each pixel */

    double key[9]; /* all that decides the rest */
    bool small, all_triangular;
    corner_cut cuts[4];
    fsk_vertex triangles[4][3];
} corner_memo;

/* Adds those in `window`, for a RUNS pipeline. False, with nothing added, if they are not small. */
bool fski_add_small_corners(encoder *e, corner_memo *memo, const box *b, fsk_area window);

#endif
