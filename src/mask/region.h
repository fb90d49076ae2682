/* The whole pixels that a mask lets through, and the triangles that stand for them. */
#ifndef FSKI_REGION_H
#define FSKI_REGION_H

#include "command/encoder.h"
#include "shape/geometry.h"

enum { STRIP_ROWS = 8 };

/* Of the strip that starts at row y. Rasterisers shade in blocks, whose rows it keeps to. */
static inline int strip_end(int y)
{
    return (y + STRIP_ROWS) & ~3;
}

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
 * outside it. On a multisampled target they must cover all of each such pixel. */
void fski_add_inside(encoder *e, workspace *work, const region *r, fsk_area window);
void fski_add_outside(encoder *e, workspace *work, const region *r, fsk_area window,
                      bool multisampled);

/* Likewise for those that are in `outer` and not in `inner`. */
void fski_add_between(encoder *e, workspace *work, const region *outer, const region *inner,
                      fsk_area window);

#endif
