/* The surface of a mesh's Minkowski sum with a ball, whose radius is chosen when it is drawn.
 *
 * Each face moves out on both sides, so winding does not matter. Each edge that sticks out gets
 * the part of a cylinder that joins its faces, and each corner the part of a sphere that joins its
 * edges. Directions that nearly agree share a vertex, so smooth parts of a mesh gain nothing. */
#include "mesh/weld.h"
#include "shape/store.h"

#include <string.h>

static const double LONGEST_STEP = 20 * PI / 180;
static const double SAME_DIRECTION = 0.9945; /* the cosine of 6 degrees */
static const float OVERSHOOT = 1.02f;        /* makes up for flat facets cutting into the sphere */

typedef struct builder {
    library *lib;
    welded_mesh welded;

    vec3 *apexes;     /* for each vertex, the way that it sticks out */
    uint32_t *latest; /* and its last hull vertex, plus one */

    ARRAY(fsk_hull_vertex) vertices;
    ARRAY(uint32_t) earlier; /* for each of those, the one before with the same source, plus one */
    ARRAY(uint32_t) indices;
    bool ok;
} builder;

/* ---- Output ---------------------------------------------------------------------------------- */

/* The earliest that is near enough, so that a direction always gets the same one and no crack
 * opens between the triangles that share it. */
static uint32_t hull_vertex(builder *b, uint32_t source, vec3 direction)
{
    uint32_t found = 0;
    for (uint32_t at = b->latest[source]; at; at = b->earlier.items[at - 1])
        if (dot(from_floats(b->vertices.items[at - 1].normal), direction) >
            SAME_DIRECTION * OVERSHOOT)
            found = at;
    if (found)
        return found - 1;
    const float *p = position_of(b->welded.mesh, source);
    const vec3 n = scaled(direction, OVERSHOOT);
    const fsk_hull_vertex vertex = {
        {p[0], p[1], p[2]}, {(float)n.x, (float)n.y, (float)n.z}, source};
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
    for (const uint32_t *c = b->welded.corners; c < b->welded.corners + b->welded.corner_count;
         c += 3) {
        const vec3 normal =
            unit(cross(between(&b->welded, c[0], c[1]), between(&b->welded, c[0], c[2])));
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

/* `sides` are the corners at which the faces round one edge start it. */
static wedge wedge_of(const builder *b, const keyed *sides, size_t count)
{
    wedge w = {{b->welded.corners[sides->index], corner_after(&b->welded, sides->index, 1)}};
    const vec3 along = unit(between(&b->welded, w.ends[0], w.ends[1]));
    w.up = unit(
        cross(along, between(&b->welded, w.ends[0], corner_after(&b->welded, sides->index, 2))));
    w.across = cross(w.up, along);
    double least = 0, most = 0;
    for (size_t i = 1; i < count; i++) {
        const vec3 face =
            between(&b->welded, w.ends[0], corner_after(&b->welded, sides[i].index, 2));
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

static void for_each_wedge(builder *b, void (*visit)(builder *, const wedge *))
{
    for (size_t first = 0, count; first < b->welded.corner_count && b->ok; first += count) {
        count = fski_edge_sides(&b->welded, first);
        const wedge w = wedge_of(b, b->welded.sides + first, count);
        if (w.angle > 1e-4)
            visit(b, &w);
    }
}

static bool build(builder *b, const fsk_mesh *mesh, arena *memory)
{
    if (!fski_weld(mesh, "fsk_make_hull", memory, &b->welded))
        return false;
    b->apexes = fski_take_zeroed(memory, mesh->vertex_count * sizeof *b->apexes);
    b->latest = fski_take_zeroed(memory, mesh->vertex_count * sizeof *b->latest);
    if (!b->apexes || !b->latest)
        return false;
    add_faces(b);
    for_each_wedge(b, note_apexes);
    for_each_wedge(b, add_wedge);
    return b->ok;
}

fsk_hull fsk_make_hull(fsk_context *k, const fsk_mesh *mesh)
{
    arena memory = {store_of(k)->lib};
    builder b = {store_of(k)->lib, .ok = true};
    const bool ok = build(&b, mesh, &memory);
    fski_free_arena(&memory);
    fski_free(store_of(k)->lib, b.earlier.items);

    fsk_hull hull = {b.vertices.items, b.vertices.count, b.indices.items, b.indices.count};
    if (!ok)
        fsk_free_hull(k, &hull);
    return hull;
}

void fsk_free_hull(fsk_context *k, fsk_hull *hull)
{
    fski_free(store_of(k)->lib, hull->vertices);
    fski_free(store_of(k)->lib, hull->indices);
    *hull = (fsk_hull){0};
}
