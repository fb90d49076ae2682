/* The scenes that masks are timed on. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include "gpu/gpu.h"
#include "oracles/figure.h"

/* One mask. A workload lists them depth first. */
typedef struct mask {
    figure figure;
    int depth;
    bool has_content;  /* as only the innermost do */
    fsk_bounds bounds; /* of the figure, transform and all */
    double scroll;     /* pixels that it moves up with each frame */
} mask;

typedef struct workload {
    const char *name;
    int width, height;
    LIST(mask) masks;
    LIST(void *) blocks;
} workload;

enum { CORE_WORKLOADS = 5, WORKLOAD_COUNT = 13 };

workload make_workload(int number);
void free_workload(workload *w);

/* Where a mask is in a frame. */
mask mask_at(const mask *m, int frame);

/* Content is one flat quad over a mask's bounds, or three textured ones that spill over its edge.
 */
enum { MOST_QUADS = 3, TEXTURE_SIZE = 64 };

typedef struct content {
    int count;
    fsk_bounds quads[MOST_QUADS], bounds;
    fsk_color color;
} content;

content content_of(const mask *m, size_t index, bool spills);

/* The texture, which is linear in u and v, so that any filter gives the same. */
fsk_color texture_at(double u, double v);

/* Whether sampled pixels are as the figures and content say, away from edges. */
bool check_masks(const workload *w, bool spills, int frame, const uint8_t *pixels);

#endif
