/* The whole pixels that a mask lets through, and the triangles that stand for them. */
#ifndef FSKI_REGION_H
#define FSKI_REGION_H

#include "mask/corners.h"
#include "shape/geometry.h"

/* The pixels of `bounds` that are in the box or the set. With neither, all of them. */
typedef struct region {
    fsk_area bounds;
    const box *box;
    const pixel_set *set;
} region;

bool fski_region_contains(const region *r, fsk_area area);

/* About how many of its pixels lie in `area`. */
int64_t fski_region_size(const region *r, fsk_area area);

/* Its pixels in `window`, in work->spare. */
bool fski_region_pixels(workspace *work, const region *r, fsk_area window, pixel_set *result);

/* Adds triangles for a RUNS pipeline that set exactly the pixels of `window` inside the region, or
 * outside it. Only a region with a box needs `corners`. */
void fski_add_inside(encoder *e, workspace *work, const region *r, fsk_area window);
void fski_add_outside(encoder *e, workspace *work, const region *r, fsk_area window,
                      corner_memo *corners);

/* Likewise for those that are in `outer` and not in `inner`. */
void fski_add_between(encoder *e, workspace *work, const region *outer, const region *inner,
                      fsk_area window);

#endif
