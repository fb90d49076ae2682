#include "meshes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct builder {
    LIST(solid_vertex) vertices;
    LIST(uint32_t) indices;
} builder;

static void add_quad(builder *b, uint32_t i, uint32_t j, uint32_t k, uint32_t l)
{
    const uint32_t corners[6] = {i, j, k, i, k, l};
    for (int at = 0; at < 6; at++)
        LIST_ADD(b->indices, corners[at]);
}

static bench_mesh finish(gpu *g, builder *b)
{
    bench_mesh result = {
        g->calls->create_mesh(g, (gpu_mesh_desc){true, b->vertices.items, b->vertices.count,
                                                 b->indices.items, b->indices.count}),
        b->indices.count};
    for (size_t i = 0; i < 3 * b->vertices.count; i++) {
        const float value = b->vertices.items[i / 3].position[i % 3];
        result.box.min[i % 3] = fminf(result.box.min[i % 3], value);
        result.box.max[i % 3] = fmaxf(result.box.max[i % 3], value);
    }
    free(b->vertices.items);
    free(b->indices.items);
    return result;
}

/* The knot lies on a torus, whose normal gives the tube a frame. */
static solid_vertex knot_vertex(double t, double around)
{
    const double ring = 0.55 + 0.25 * cos(3 * t), c = cos(2 * t), s = sin(2 * t);
    const double center[3] = {ring * c, ring * s, 0.25 * sin(3 * t)};
    const double out[3] = {cos(3 * t) * c, cos(3 * t) * s, sin(3 * t)};
    const double along[3] = {-0.75 * sin(3 * t) * c - 2 * ring * s,
                             -0.75 * sin(3 * t) * s + 2 * ring * c, 0.75 * cos(3 * t)};
    const double speed = hypot(0.75, 2 * ring);
    solid_vertex v = {0};
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        const double across = (along[j] * out[k] - along[k] * out[j]) / speed;
        v.normal[i] = (float)(cos(around) * out[i] + sin(around) * across);
        v.position[i] = (float)(center[i] + 0.18 * v.normal[i]);
    }
    return v;
}

bench_mesh make_knot(gpu *g, int rings, int sides)
{
    builder b = {0};
    for (int ring = 0; ring < rings; ring++) {
        const uint32_t own = (uint32_t)(ring * sides),
                       next = (uint32_t)((ring + 1) % rings * sides);
        for (uint32_t side = 0; side < (uint32_t)sides; side++) {
            const uint32_t after = (side + 1) % (uint32_t)sides;
            LIST_ADD(b.vertices, knot_vertex(2 * M_PI * ring / rings, 2 * M_PI * side / sides));
            add_quad(&b, own + side, own + after, next + after, next + side);
        }
    }
    return finish(g, &b);
}

bench_mesh make_fence(gpu *g, int bars)
{
    builder b = {0};
    for (int i = 0; i < 2 * bars; i++) {
        const uint32_t first = (uint32_t)b.vertices.count;
        const float at = 1.9f * (float)(i % bars) / (float)(bars - 1) - 0.95f;
        for (int corner = 0; corner < 4; corner++) {
            const float along = corner < 2 ? -1 : 1, across = corner % 3 ? 0.003f : -0.003f;
            solid_vertex v = {.normal = {0, 0, 1}};
            v.position[i / bars] = at + across + 0.03f * along;
            v.position[1 - i / bars] = along;
            LIST_ADD(b.vertices, v);
        }
        add_quad(&b, first, first + 1, first + 2, first + 3);
    }
    return finish(g, &b);
}

bench_mesh make_square(gpu *g)
{
    builder b = {0};
    for (int corner = 0; corner < 4; corner++)
        LIST_ADD(b.vertices, (solid_vertex){{corner % 3 ? 1 : -1, corner < 2 ? -1 : 1}, {0, 0, 1}});
    add_quad(&b, 0, 1, 2, 3);
    return finish(g, &b);
}

void multiply(const float a[16], const float b[16], float out[16])
{
    float product[16] = {0};
    for (int i = 0; i < 16; i++)
        for (int j = 0; j < 4; j++)
            product[i] += a[4 * j + i % 4] * b[i / 4 * 4 + j];
    memcpy(out, product, sizeof product);
}

void place(float out[16], float scale, float degrees, float x, float y, float z)
{
    const float c = scale * cosf(degrees * (float)M_PI / 180);
    const float s = scale * sinf(degrees * (float)M_PI / 180);
    memcpy(out, (float[16]){c, 0, -s, 0, 0, scale, 0, 0, s, 0, c, 0, x, y, z, 1}, 16 * sizeof *out);
}
