/* Helpers that prepare a mesh: for FSK_OUTLINE_HULL, and for the caps of sections. */
#ifndef FRISKET_MESH_H
#define FRISKET_MESH_H

#include <frisket/context.h>

enum { FSK_MAX_MESH_TRIANGLES = 1 << 24 };

/* Any triangles: open or closed, welded or not, wound either way. */
typedef struct fsk_mesh {
    const float *positions; /* x, y, z */
    size_t stride;          /* bytes from one position to the next; default 12 */
    size_t vertex_count;
    const uint32_t *indices; /* three a triangle; without them, vertices are taken in order */
    size_t index_count;
} fsk_mesh;

typedef struct fsk_hull_vertex {
    float position[3]; /* on the original mesh */
    float normal[3];   /* the way to move it; about unit length, and not to be normalised */
    uint32_t source;   /* the original vertex, from which to copy skin weights */
} fsk_hull_vertex;

/* With each vertex moved by distance * normal, the hull wraps everything within that distance of
 * the mesh: faces move out, and edges and corners are rounded. Draw it without culling. */
typedef struct fsk_hull {
    fsk_hull_vertex *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t index_count;
} fsk_hull;

/* May be called at any time. Reports an error and returns an empty hull on failure. */
FSK_API fsk_hull fsk_make_hull(fsk_context *k, const fsk_mesh *mesh);

/* Frees the arrays and empties *hull. `k` is the context that made it. */
FSK_API void fsk_free_hull(fsk_context *k, fsk_hull *hull);

/* Writes the indices of the mesh's closed shells, each wound one way throughout, and leaves out
 * whatever has a hole. `indices` needs room for three a triangle. Returns how many it wrote.
 * May be called at any time. Reports an error and returns 0 on failure. */
FSK_API size_t fsk_closed_triangles(fsk_context *k, const fsk_mesh *mesh, uint32_t *indices);

#endif
