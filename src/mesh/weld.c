#include "mesh/weld.h"

#include <string.h>

/* Equal for equal values, 0 and -0 included. */
static uint32_t key_of(float value)
{
    uint32_t bits;
    value += 0.0f;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* For each vertex, the first one with the same position. */
static uint32_t *weld(const fsk_mesh *mesh, arena *memory)
{
    const size_t count = mesh->vertex_count;
    uint32_t *first_alike = TAKE(memory, uint32_t, count);
    keyed *order = TAKE(memory, keyed, count);
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; order && i < count; i++) {
            const uint32_t vertex = axis == 0 ? i : order[i].index;
            order[i] = (keyed){key_of(position_of(mesh, vertex)[axis]), vertex};
        }
        if (!first_alike || !order || !fski_sort(order, count, memory))
            return NULL;
    }
    for (size_t i = 0, first = 0; i < count; i++) {
        const float *p = position_of(mesh, order[i].index),
                    *q = position_of(mesh, order[first].index);
        if (p[0] != q[0] || p[1] != q[1] || p[2] != q[2])
            first = i;
        first_alike[order[i].index] = order[first].index;
    }
    return first_alike;
}

static bool read_triangles(welded_mesh *b, size_t count, arena *memory)
{
    const fsk_mesh *mesh = b->mesh;
    const uint32_t *first_alike = weld(mesh, memory);
    b->corners = TAKE(memory, uint32_t, count);
    if (!first_alike || !b->corners)
        return false;
    for (size_t at = 0; at < count; at += 3) {
        uint32_t *c = b->corners + b->corner_count;
        for (size_t i = 0; i < 3; i++) {
            const size_t vertex = mesh->indices ? mesh->indices[at + i] : at + i;
            if (vertex >= mesh->vertex_count)
                return fski_fail(memory->lib, FSK_ERROR_ARGUMENT,
                                 "index %zu of the mesh is %zu, and it has only %zu vertices",
                                 at + i, vertex, mesh->vertex_count);
            if (!fski_floats_finite(position_of(mesh, vertex), 3))
                return fski_fail(memory->lib, FSK_ERROR_NOT_FINITE,
                                 "vertex %zu of the mesh has a NaN or an infinity in it", vertex);
            c[i] = first_alike[vertex];
        }
        b->corner_count += c[0] != c[1] && c[1] != c[2] && c[2] != c[0] ? 3 : 0;
    }
    return true;
}

static uint32_t edge_end(const welded_mesh *b, uint32_t corner, bool greater)
{
    const uint32_t from = b->corners[corner], to = corner_after(b, corner, 1);
    return (from > to) == greater ? from : to;
}

static bool sort_sides(welded_mesh *b, arena *memory)
{
    keyed *sides = b->sides = TAKE(memory, keyed, b->corner_count);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; sides && i < b->corner_count; i++) {
            const uint32_t corner = pass == 0 ? i : sides[i].index;
            sides[i] = (keyed){edge_end(b, corner, pass), corner};
        }
        if (!sides || !fski_sort(sides, b->corner_count, memory))
            return false;
    }
    return true;
}

size_t fski_edge_sides(const welded_mesh *b, size_t first)
{
    const uint32_t lesser = edge_end(b, b->sides[first].index, false);
    size_t end = first;
    while (end < b->corner_count && b->sides[end].key == b->sides[first].key &&
           edge_end(b, b->sides[end].index, false) == lesser)
        end++;
    return end - first;
}

bool fski_weld(const fsk_mesh *mesh, const char *caller, arena *memory, welded_mesh *out)
{
    *out = (welded_mesh){mesh};
    const size_t count = !mesh ? 0 : mesh->indices ? mesh->index_count : mesh->vertex_count;
    if (!mesh || !mesh->positions || count % 3 != 0)
        return fski_fail(memory->lib, FSK_ERROR_ARGUMENT,
                         "%s needs a mesh with positions, and three indices a triangle", caller);
    if (count / 3 > FSK_MAX_MESH_TRIANGLES || mesh->vertex_count / 3 > FSK_MAX_MESH_TRIANGLES)
        return fski_fail(memory->lib, FSK_ERROR_LIMIT,
                         "%s takes at most %d triangles; split the mesh", caller,
                         FSK_MAX_MESH_TRIANGLES);
    return read_triangles(out, count, memory) && sort_sides(out, memory);
}
