/* The models that need no file. */
#include "assets/model.h"

#include <math.h>
#include <string.h>

/* Sets a vertex's position and normal from its place (u, v) on a sheet. */
typedef void surface(float u, float v, int sheet, solid_vertex *vertex);

/* Exact at whole turns, so that seams close. */
static void turn(float share, float *cosine, float *sine)
{
    const double angle = 2 * M_PI * fmod(share, 1);
    *cosine = (float)cos(angle);
    *sine = fabs(sin(angle)) < 1e-9 ? 0 : (float)sin(angle);
}

static void quad(float u, float v, int sheet, solid_vertex *vertex)
{
    (void)sheet;
    *vertex = (solid_vertex){{u - 0.5f, v - 0.5f, 0}, {0, 0, 1}};
}

static void box(float u, float v, int sheet, solid_vertex *vertex)
{
    const int axis = sheet / 2;
    const float side = sheet % 2 ? -1 : 1;
    vertex->position[axis] = side / 2;
    vertex->position[(axis + 1) % 3] = side * (u - 0.5f);
    vertex->position[(axis + 2) % 3] = v - 0.5f;
    vertex->normal[axis] = side;
}

static void revolve(float u, float ring_radius, float tube_radius, float outward, float upward,
                    solid_vertex *vertex)
{
    float c, s;
    turn(u, &c, &s);
    const float radius = ring_radius + tube_radius * outward;
    *vertex = (solid_vertex){{radius * s, tube_radius * upward, radius * c},
                             {outward * s, upward, outward * c}};
}

static void sphere(float u, float v, int sheet, solid_vertex *vertex)
{
    (void)sheet;
    float c, s;
    turn(v / 2, &c, &s);
    revolve(u, 0, 0.5f, s, -c, vertex);
}

static void torus(float u, float v, int sheet, solid_vertex *vertex)
{
    (void)sheet;
    float c, s;
    turn(v, &c, &s);
    revolve(u, 0.35f, 0.15f, c, s, vertex);
}

typedef struct primitive {
    const char *name;
    surface *surface;
    int sheets;
    uint32_t columns, rows;
} primitive;

static const primitive *find_primitive(const char *name)
{
    static const primitive primitives[] = {{"quad", quad, 1, 1, 1},
                                           {"box", box, 6, 1, 1},
                                           {"sphere", sphere, 1, 64, 32},
                                           {"torus", torus, 1, 48, 20}};
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (strcmp(name, primitives[i].name) == 0)
            return &primitives[i];
    return NULL;
}

bool is_primitive(const char *name)
{
    return find_primitive(name);
}

static void add_sheet(const primitive *p, int sheet, model *out)
{
    const uint32_t first = (uint32_t)out->vertices.count, stride = p->columns + 1;
    for (uint32_t row = 0; row <= p->rows; row++) {
        for (uint32_t column = 0; column <= p->columns; column++) {
            solid_vertex vertex = {0};
            p->surface((float)column / (float)p->columns, (float)row / (float)p->rows, sheet,
                       &vertex);
            memset(vertex.color, 255, sizeof vertex.color);
            LIST_ADD(out->vertices, vertex);

            const uint32_t at = first + row * stride + column;
            const uint32_t cell[] = {at, at + 1, at + stride + 1, at, at + stride + 1, at + stride};
            for (size_t i = 0; row < p->rows && column < p->columns && i < COUNT_OF(cell); i++)
                LIST_ADD(out->indices, cell[i]);
        }
    }
}

void make_primitive(const char *name, model *out)
{
    const primitive *p = find_primitive(name);
    for (int sheet = 0; sheet < p->sheets; sheet++)
        add_sheet(p, sheet, out);
    model_node root = {.parent = -1};
    memcpy(root.name, p->name, strlen(p->name));
    LIST_ADD(out->nodes, root);
    LIST_ADD(out->parts,
             (model_part){0, (uint32_t)out->indices.count, {0.8f, 0.8f, 0.8f, 1}, .texture = -1});
}
