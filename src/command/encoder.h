/* Collects commands and vertices, and passes control between frisket and the host.
 *
 * Its buffers have a fixed size and go to the back end whenever they fill, so encoding cannot fail,
 * and a mask that is open can always be closed. */
#ifndef FSKI_ENCODER_H
#define FSKI_ENCODER_H

#include "base/area.h"
#include "base/library.h"

#include <string.h>

enum { COMMAND_CAPACITY = 64, VERTEX_CAPACITY = 6 << 13, MOST_PASSES = 3 };

typedef struct encoder {
    library *lib;
    fsk_backend backend;
    fsk_counters counters;

    fsk_scratch *target;
    fsk_host_command host_state; /* the last one handed over */
    fsk_stencil host_stencil;    /* its stencil, spelt out for callbacks */
    bool traces;
    bool host_in_control;
    bool host_state_forgiven; /* the host has owned up to changing it */
    bool suspended;           /* the host's render pass */

    fsk_draw_command passes[MOST_PASSES]; /* each of which will draw the pending vertices */
    int pass_count;
    size_t first_pending;

    size_t command_count, vertex_count;
    fsk_command commands[COMMAND_CAPACITY];
    fsk_vertex vertices[VERTEX_CAPACITY];
} encoder;

/* Has the host flush, and checks that it kept the state that it was given. Commands do this
 * themselves. */
void fski_take_control(encoder *e);

/* Runs what is pending, and lets the host draw in `state`. */
void fski_hand_over(encoder *e, fsk_host_command state);

/* Runs what is pending, so that memory which it points to can be used again. */
void fski_submit(encoder *e);

/* The vertices added from now until the next command are drawn once with each of `passes`. */
void fski_begin_draws(encoder *e, const fsk_draw_command *passes, int count);

static inline void fski_begin_draw(encoder *e, fsk_draw_command draw)
{
    fski_begin_draws(e, &draw, 1);
}

void fski_set_target(encoder *e, fsk_scratch *target);
void fski_clear_stencil(encoder *e);
void fski_copy(encoder *e, fsk_scratch *from, fsk_scratch *to, fsk_area area);
void fski_copy_depth(encoder *e, fsk_scratch *to, fsk_area area, int shift);

/* Takes effect before the pending vertices are drawn, and has run by the time that it returns. */
void fski_upload(encoder *e, fsk_scratch *to, const uint8_t *bytes, int width, int height);

static inline bool has_vertex_room(const encoder *e, size_t count)
{
    return e->vertex_count + count <= VERTEX_CAPACITY;
}

static inline fsk_vertex *add_vertices(encoder *e, size_t count)
{
    if (!has_vertex_room(e, count))
        fski_submit(e);
    e->vertex_count += count;
    return &e->vertices[e->vertex_count - count];
}

/* What a shader sees: u and v at the pixel corner (x, y), how they change with each pixel, and the
 * triangle's data. */
typedef struct attributes {
    int x, y;
    float u, v, du, dv;
    uint32_t data[4];
} attributes;

/* u and v are the pixel's own position, plus an offset. */
static inline attributes offset_attributes(int du, int dv)
{
    return (attributes){0, 0, (float)du, (float)dv, 1, 1};
}

static inline void set_vertex(fsk_vertex *vertex, int x, int y, const attributes *a)
{
    vertex->x = (int16_t)x;
    vertex->y = (int16_t)y;
    vertex->u = a->u + (float)(x - a->x) * a->du;
    vertex->v = a->v + (float)(y - a->y) * a->dv;
    memcpy(vertex->data, a->data, sizeof vertex->data);
}

static inline void add_quad(encoder *e, fsk_area area, const attributes *a)
{
    if (area_empty(area))
        return;
    fsk_vertex *v = add_vertices(e, 6);
    set_vertex(&v[0], area.x0, area.y0, a);
    set_vertex(&v[1], area.x1, area.y0, a);
    set_vertex(&v[2], area.x0, area.y1, a);
    set_vertex(&v[3], area.x0, area.y1, a);
    set_vertex(&v[4], area.x1, area.y0, a);
    set_vertex(&v[5], area.x1, area.y1, a);
}

/* A right triangle with its right angle at (a->x, a->y). The legs may be negative. */
static inline void set_corner(fsk_vertex v[3], int leg_x, int leg_y, const attributes *a)
{
    const attributes own = *a; /* which the stores below then cannot alias */
    set_vertex(&v[0], own.x, own.y, &own);
    set_vertex(&v[1], own.x + leg_x, own.y, &own);
    set_vertex(&v[2], own.x, own.y + leg_y, &own);
}

/* A quad that every shader takes as wholly set. */
static inline void add_cover(encoder *e, fsk_area area)
{
    add_quad(e, area, &(attributes){.u = 0.5f, .v = 0.5f, .data = {1 << 8}});
}

static inline uint32_t float_bits(double value)
{
    const float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

/* For the shaders' unpack_area. */
static inline void pack_area(fsk_area area, uint32_t words[2])
{
    words[0] = (uint32_t)area.x0 | (uint32_t)area.y0 << 16;
    words[1] = (uint32_t)area.x1 | (uint32_t)area.y1 << 16;
}

#endif
