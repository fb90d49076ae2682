/* The meshes that the 3D tables draw. */
#ifndef MESHES_H
#define MESHES_H

#include "gpu/gpu.h"

typedef struct bench_mesh {
    gpu_mesh *mesh;
    size_t index_count;
    fsk_box box;
} bench_mesh;

/* A tube round a trefoil knot, of 2 * rings * sides triangles, within the cube from -1 to 1. */
bench_mesh make_knot(gpu *g, int rings, int sides);

/* Thin slanted bars, both ways, over the square from -1 to 1. */
bench_mesh make_fence(gpu *g, int bars);

/* The square from -1 to 1, facing +z. */
bench_mesh make_square(gpu *g);

/* a times b. `out` may be either. */
void multiply(const float a[16], const float b[16], float out[16]);

/* Scales, then turns about y, then moves. */
void place(float out[16], float scale, float degrees, float x, float y, float z);

#endif
