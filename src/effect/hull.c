/* The surface of a mesh's Minkowski sum with a ball, whose radius is chosen when it is drawn.
 *
 * Each face moves out on both sides, so winding does not matter. Each edge that sticks out gets
 * the part of a cylinder that joins its faces, and each corner the part of a sphere that joins its
 * edges. Directions that nearly agree share a vertex, so smooth parts of a mesh gain nothing. */
#include "base/sort.h"
#include "mask/frame.h"

#include <frisket/hull.h>

static const double LONGEST_STEP = 20 * PI / 180;
static const double SAME_DIRECTION = 0.9945; /* the cosine of 6 degrees */
static const float OVERSHOOT = 1.02f;        /* makes up for flat facets cutting into the sphere */

typedef struct vec3 {
    double x, y, z;
} vec3;

static vec3 add_scaled(vec3 a, vec3 b, double scale)
{
    return (vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static vec3 scaled(vec3 a, double scale)
{
    return add_scaled((vec3){0}, a, scale);
}

static double dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vec3 cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero stays zero. */
static vec3 unit(vec3 a)
{
    const double squared = dot(a, a);
    return squared > 0 ? scaled(a, 1 / sqrt(squared)) : a;
}

static vec3 from_floats(const float v[3])
{
    return (vec3){v[0], v[1], v[2]};
}

typedef struct builder {
    library *lib;
    const fsk_mesh *mesh;
    uint32_t *corners; /* three a triangle, each the first vertex that has its position */
    size_t corner_count;

    vec3 *apexes;     /* for each vertex, the way that it sticks out */
    uint32_t *latest; /* and its last hull vertex, plus one */

    ARRAY(fsk_hull_vertex) vertices;
    ARRAY(uint32_t) earlier; /* for each of those, the one before with the same source, plus one */
    ARRAY(uint32_t) indices;
    bool ok;
} builder;

static const float *position_of(const fsk_mesh *mesh, size_t vertex)
{
    const size_t stride = mesh->stride ? mesh->stride : 3 * sizeof(float);
    return (const float *)(const void *)((const char *)mesh->positions + vertex * stride);
}

static vec3 between(const builder *b, uint32_t from, uint32_t to)
{
    return add_scaled(from_floats(position_of(b->mesh, to)),
                      from_floats(position_of(b->mesh, from)), -1);
}

/* ---- Output ---------------------------------------------------------------------------------- */

/* The earliest that is near enough, so that a direction always gets the same one and no crack
 * opens between the triangles that share it. */
static uint32_t hull_vertex(builder *b, uint32_t source, vec3 direction)
{
    uint32_t found = 0;
    for (uint32_t at = b->latest[source]; at; at = b->earlier.items[at - 1])
        if (dot(from_floats(b->vertices.items[at - 1].normal), direction) > SAME_DIRECTION * OVERSHOOT)
            found = at;
    if (found)
        return found - 1;
    const float *p = position_of(b->mesh, source);
    const vec3 n = scaled(direction, OVERSHOOT);
    const fsk_hull_vertex vertex = {{p[0], p[1], p[2]}, {(float)n.x, (float)n.y, (float)n.z}, source};
    b->ok = b->ok && APPEND(b->lib, b->earlier, b->latest[source]) &&
            APPEND(b->lib, b->vertices, vertex);
    if (b->ok)
        b->latest[source] = (uint32_t)b->vertices.count;
    return (uint32_t)b->vertices.count - 1;
}

static void add_triangle(builder *b, uint32_t i, uint32_t j, uint32_t k)
{
    if (i != j && j != k && k != i)
        b->ok = b->ok && APPEND(b->lib, b->indices, i) && APPEND(b->lib, b->indices, j) &&
                APPEND(b->lib, b->indices, k);
}

static void add_faces(builder *b)
{
    for (const uint32_t *c = b->corners; c < b->corners + b->corner_count; c += 3) {
        const vec3 normal = unit(cross(between(b, c[0], c[1]), between(b, c[0], c[2])));
        for (int side = -1; side <= 1; side += 2) {
            uint32_t moved[3];
            for (int i = 0; i < 3; i++)
                moved[i] = hull_vertex(b, c[i], scaled(normal, side));
            add_triangle(b, moved[0], moved[1], moved[2]);
        }
    }
}

/* ---- Edges and corners ----------------------------------------------------------------------- */

/* The directions in which an edge is the nearest part of the mesh. */
typedef struct wedge {
    uint32_t ends[2];
    vec3 across, up; /* span the plane at right angles to the edge */
    double from, angle;
} wedge;

static vec3 wedge_direction(const wedge *w, double share)
{
    const double angle = w->from + share * w->angle;
    return add_scaled(scaled(w->across, cos(angle)), w->up, sin(angle));
}

static uint32_t corner_after(const builder *b, uint32_t corner, uint32_t steps)
{
    return b->corners[corner - corner % 3 + (corner + steps) % 3];
}

/* `sides` are the corners at which the faces round one edge start it. */
static wedge wedge_of(const builder *b, const keyed *sides, size_t count)
{
    wedge w = {{b->corners[sides->index], corner_after(b, sides->index, 1)}};
    const vec3 along = unit(between(b, w.ends[0], w.ends[1]));
    w.up = unit(cross(along, between(b, w.ends[0], corner_after(b, sides->index, 2))));
    w.across = cross(w.up, along);
    double least = 0, most = 0;
    for (size_t i = 1; i < count; i++) {
        const vec3 face = between(b, w.ends[0], corner_after(b, sides[i].index, 2));
        const double angle = atan2(dot(face, w.up), dot(face, w.across));
        least = min_real(least, angle);
        most = max_real(most, angle);
    }
    w.from = most + PI / 2;
    w.angle = PI - (most - least);
    return w;
}

static void note_apexes(builder *b, const wedge *w)
{
    for (int i = 0; i < 2; i++)
        b->apexes[w->ends[i]] =
            add_scaled(b->apexes[w->ends[i]], wedge_direction(w, 0.5), sin(w->angle / 2));
}

/* The slice of a sphere between two directions and the corner's apex. */
static void add_cap(builder *b, uint32_t source, vec3 first, vec3 second)
{
    const vec3 apex = unit(b->apexes[source]);
    const double cosine = min_real(dot(apex, first), dot(apex, second));
    if (cosine < -0.2 || dot(apex, apex) == 0) /* a saddle, which its edges cover */
        return;
    const int steps = max_int(ceil_int(acos(min_real(cosine, 1)) / LONGEST_STEP), 1);
    uint32_t last[2] = {hull_vertex(b, source, first), hull_vertex(b, source, second)};
    for (int step = 1; step <= steps; step++) {
        const double share = (double)step / steps;
        const uint32_t next[2] = {
            hull_vertex(b, source, unit(add_scaled(scaled(first, 1 - share), apex, share))),
            hull_vertex(b, source, unit(add_scaled(scaled(second, 1 - share), apex, share)))};
        add_triangle(b, last[0], last[1], next[0]);
        add_triangle(b, next[0], last[1], next[1]);
        memcpy(last, next, sizeof last);
    }
}

static void add_wedge(builder *b, const wedge *w)
{
    const int steps = ceil_int(w->angle / LONGEST_STEP);
    for (int step = 0; step < steps; step++) {
        const vec3 first = wedge_direction(w, (double)step / steps);
        const vec3 second = wedge_direction(w, (double)(step + 1) / steps);
        uint32_t quad[2][2];
        for (int i = 0; i < 2; i++) {
            quad[i][0] = hull_vertex(b, w->ends[i], first);
            quad[i][1] = hull_vertex(b, w->ends[i], second);
            add_cap(b, w->ends[i], first, second);
        }
        add_triangle(b, quad[0][0], quad[0][1], quad[1][0]);
        add_triangle(b, quad[1][0], quad[0][1], quad[1][1]);
    }
}

static uint32_t edge_end(const builder *b, uint32_t corner, bool greater)
{
    const uint32_t from = b->corners[corner], to = corner_after(b, corner, 1);
    return (from > to) == greater ? from : to;
}

static void for_each_wedge(builder *b, const keyed *sides, void (*visit)(builder *, const wedge *))
{
    for (size_t first = 0, end; first < b->corner_count && b->ok; first = end) {
        const uint32_t lesser = edge_end(b, sides[first].index, false);
        for (end = first; end < b->corner_count && sides[end].key == sides[first].key &&
                          edge_end(b, sides[end].index, false) == lesser;)
            end++;
        const wedge w = wedge_of(b, sides + first, end - first);
        if (w.angle > 1e-4)
            visit(b, &w);
    }
}

static bool add_edges(builder *b, arena *memory)
{
    keyed *sides = TAKE(memory, keyed, b->corner_count);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; sides && i < b->corner_count; i++) {
            const uint32_t corner = pass == 0 ? i : sides[i].index;
            sides[i] = (keyed){edge_end(b, corner, pass), corner};
        }
        if (!sides || !fski_sort(sides, b->corner_count, memory))
            return false;
    }
    for_each_wedge(b, sides, note_apexes);
    for_each_wedge(b, sides, add_wedge);
    return b->ok;
}

/* ---- Input ----------------------------------------------------------------------------------- */

/* For each vertex, the first one with the same position. */
static uint32_t *weld(const fsk_mesh *mesh, arena *memory)
{
    const size_t count = mesh->vertex_count;
    uint32_t *first_alike = TAKE(memory, uint32_t, count);
    keyed *order = TAKE(memory, keyed, count);
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; order && i < count; i++) {
            const uint32_t vertex = axis == 0 ? i : order[i].index;
            order[i] = (keyed){float_bits(position_of(mesh, vertex)[axis] + 0.0), vertex};
        }
        if (!first_alike || !order || !fski_sort(order, count, memory))
            return NULL;
    }
    for (size_t i = 0, first = 0; i < count; i++) {
        const float *p = position_of(mesh, order[i].index), *q = position_of(mesh, order[first].index);
        if (p[0] != q[0] || p[1] != q[1] || p[2] != q[2])
            first = i;
        first_alike[order[i].index] = order[first].index;
    }
    return first_alike;
}

/* Leaves out triangles with no area. */
static bool read_triangles(builder *b, size_t count, arena *memory)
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
                return fski_fail(b->lib, FSK_ERROR_ARGUMENT,
                                 "index %zu of the mesh is %zu, and it has only %zu vertices",
                                 at + i, vertex, mesh->vertex_count);
            if (!fski_floats_finite(position_of(mesh, vertex), 3))
                return fski_fail(b->lib, FSK_ERROR_NOT_FINITE,
                                 "vertex %zu of the mesh has a NaN or an infinity in it", vertex);
            c[i] = first_alike[vertex];
        }
        const vec3 normal = cross(between(b, c[0], c[1]), between(b, c[0], c[2]));
        b->corner_count += dot(normal, normal) > 0 ? 3 : 0;
    }
    return true;
}

static bool build(builder *b, arena *memory)
{
    const fsk_mesh *mesh = b->mesh;
    const size_t count = !mesh ? 0 : mesh->indices ? mesh->index_count : mesh->vertex_count;
    if (!mesh || !mesh->positions || count % 3 != 0)
        return fski_fail(b->lib, FSK_ERROR_ARGUMENT,
                         "fsk_make_hull needs a mesh with positions, and three indices a triangle");
    if (count / 3 > FSK_MAX_MESH_TRIANGLES || mesh->vertex_count / 3 > FSK_MAX_MESH_TRIANGLES)
        return fski_fail(b->lib, FSK_ERROR_LIMIT,
                         "the mesh has more than %d triangles; use the exact outline, which needs "
                         "no hull",
                         FSK_MAX_MESH_TRIANGLES);
    b->apexes = fski_take_zeroed(memory, mesh->vertex_count * sizeof *b->apexes);
    b->latest = fski_take_zeroed(memory, mesh->vertex_count * sizeof *b->latest);
    if (!b->apexes || !b->latest || !read_triangles(b, count, memory))
        return false;
    add_faces(b);
    return add_edges(b, memory);
}

fsk_hull fsk_make_hull(fsk_context *k, const fsk_mesh *mesh)
{
    arena memory = {&k->lib};
    builder b = {&k->lib, mesh, .ok = true};
    const bool ok = build(&b, &memory);
    fski_free_arena(&memory);
    fski_free(&k->lib, b.earlier.items);

    fsk_hull hull = {b.vertices.items, b.vertices.count, b.indices.items, b.indices.count};
    if (!ok)
        fsk_free_hull(k, &hull);
    return hull;
}

void fsk_free_hull(fsk_context *k, fsk_hull *hull)
{
    fski_free(&k->lib, hull->vertices);
    fski_free(&k->lib, hull->indices);
    *hull = (fsk_hull){0};
}
