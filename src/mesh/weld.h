/* A mesh with its vertices joined by position, and the sides of its triangles gathered by edge. */
#ifndef FSKI_WELD_H
#define FSKI_WELD_H

#include "base/matrix.h"
#include "base/sort.h"
#include "mesh/vec3.h"

#include <frisket/mesh.h>

typedef struct welded_mesh {
    const fsk_mesh *mesh;
    uint32_t *corners; /* three a triangle, each the first vertex that has its position */
    size_t corner_count;
    keyed *sides; /* the corners that they start at, with those along one edge together */
} welded_mesh;

/* Leaves out triangles with two corners in one place. Reports a bad mesh, naming `caller`. */
bool fski_weld(const fsk_mesh *mesh, const char *caller, arena *memory, welded_mesh *out);

/* How many sides from `first` on lie along its edge. */
size_t fski_edge_sides(const welded_mesh *b, size_t first);

static inline const float *position_of(const fsk_mesh *mesh, size_t vertex)
{
    const size_t stride = mesh->stride ? mesh->stride : 3 * sizeof(float);
    return (const float *)(const void *)((const char *)mesh->positions + vertex * stride);
}

static inline vec3 between(const welded_mesh *b, uint32_t from, uint32_t to)
{
    return add_scaled(from_floats(position_of(b->mesh, to)),
                      from_floats(position_of(b->mesh, from)), -1);
}

static inline uint32_t corner_after(const welded_mesh *b, uint32_t corner, uint32_t steps)
{
    return b->corners[corner - corner % 3 + (corner + steps) % 3];
}

#endif
