/* The baseline for masks: increment the stencil at a push, and decrement it at a pop. Shapes are
 * triangulated and uploaded beforehand unless they move, which frisket is not given the chance to.
 */
#ifndef CLASSIC_H
#define CLASSIC_H

#include "workloads.h"

typedef struct span {
    size_t first, count;
} span;

/* The triangles of one mask: those that add, those that take away, and its bounds. */
typedef struct triangulation {
    span adding, cutting, cover;
} triangulation;

typedef struct classic {
    gpu *gpu;
    const workload *workload;
    gpu_mesh *mesh;
    triangulation *parts; /* by mask */
    LIST(flat_vertex) vertices;
} classic;

classic classic_prepare(gpu *g, const workload *w);
void classic_free(classic *c);

void classic_push(classic *c, size_t index, int frame);
void classic_pop(classic *c, size_t index, int frame);

/* The state for content inside that many masks. */
fsk_stencil classic_inside(int depth);

#endif
