/* The upright rounded rectangle, which most masks are, and which has shortcuts everywhere. */
#ifndef FSKI_BOX_H
#define FSKI_BOX_H

#include "base/matrix.h"

#include <math.h>

/* Corners are numbered by these bits. */
enum { CORNER_X1 = 1, CORNER_Y1 = 2 };

/* An ellipse is a box whose corners meet. */
typedef struct box {
    double x0, y0, x1, y1;
    double radius[4]; /* along x */
    double aspect;    /* a corner's radius along y, over its radius along x */
} box;

static inline bool box_is_sharp(const box *b)
{
    return b->radius[0] + b->radius[1] + b->radius[2] + b->radius[3] == 0;
}

/* The bounds of the pixels whose centres are inside. */
static inline fsk_area box_centers(const box *b)
{
    return (fsk_area){first_pixel_from(b->x0), first_pixel_from(b->y0), first_pixel_from(b->x1),
                      first_pixel_from(b->y1)};
}

/* How far a corner cuts in from its upright side, at `depth` from its level side. */
static inline double box_inset(const box *b, int corner, double depth)
{
    const double radius = b->radius[corner],
                 rise = radius - (b->aspect == 1 ? depth : depth / b->aspect);
    return rise <= 0 ? 0 : radius - sqrt(max_real(radius * radius - rise * rise, 0));
}

/* False if the map turns or shears the box out of upright. */
bool fski_map_box(const box *source, const plane_map *map, box *mapped);

/* Where the line at height y, which must meet the box, enters and leaves it. */
static inline void box_row(const box *b, double y, double *left, double *right)
{
    const double from_y0 = y - b->y0, from_y1 = b->y1 - y;
    const double inset = max_real(box_inset(b, 0, from_y0), box_inset(b, CORNER_Y1, from_y1));
    const bool symmetric = b->radius[0] == b->radius[CORNER_X1] &&
                           b->radius[CORNER_Y1] == b->radius[CORNER_X1 | CORNER_Y1];
    *left = b->x0 + inset;
    *right = b->x1 - (symmetric ? inset
                                : max_real(box_inset(b, CORNER_X1, from_y0),
                                           box_inset(b, CORNER_X1 | CORNER_Y1, from_y1)));
}

bool fski_box_contains(const box *b, double x0, double y0, double x1, double y1);

/* Whether every pixel that `inner` touches is wholly in `outer`. Both have circular corners. */
bool fski_box_clears(const box *outer, const box *inner);

#endif
