#include "classic.h"

#include <math.h>
#include <stdlib.h>

enum { SPARE_BIT = 0x80 }; /* counts the crossings of a concave shape's fan */

/* ---- Triangles ------------------------------------------------------------------------------- */

static void add_fan(classic *c, const figure *f, const fsk_point *points, int count)
{
    const gpu size = {.width = c->workload->width, .height = c->workload->height};
    const fsk_affine t = f->transformed ? f->transform : (fsk_affine){1, 0, 0, 1, 0, 0};
    /* Halving keeps most triangles small, which rasterisers prefer to a fan's slivers. */
    for (int step = 1; step < count; step *= 2) {
        for (int i = 0; i + step < count; i += 2 * step) {
            const int corners[3] = {i, i + step, i + 2 * step < count ? i + 2 * step : 0};
            for (int j = 0; j < 3 && corners[2] != i; j++) {
                const fsk_point p = points[corners[j]];
                const fsk_point at = {t.a * p.x + t.c * p.y + t.e, t.b * p.x + t.d * p.y + t.f};
                LIST_ADD(c->vertices, gpu_flat_vertex(&size, at, (fsk_color){0}));
            }
        }
    }
}

/* With as few sides as stay within a quarter of a pixel. */
static void add_rounded(classic *c, const figure *f, double radius)
{
    enum { MOST_STEPS = 32 };
    const fsk_bounds b = f->bounds;
    const int steps =
        radius > 0 ? (int)fmin(ceil(M_PI / 4 / acos(1 - 0.25 / radius)), MOST_STEPS) : 0;
    fsk_point points[4 * (MOST_STEPS + 1)];
    int count = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner == 0 || corner == 3 ? b.x + b.width - radius : b.x + radius;
        const double y = corner < 2 ? b.y + b.height - radius : b.y + radius;
        for (int i = f->kind == FIGURE_ELLIPSE; i <= steps; i++) {
            const double angle = (corner + (steps ? (double)i / steps : 0)) * M_PI / 2;
            points[count++] = (fsk_point){x + radius * cos(angle), y + radius * sin(angle)};
        }
    }
    add_fan(c, f, points, count);
}

static span add_figure(classic *c, const figure *f)
{
    const size_t first = c->vertices.count;
    if (f->kind == FIGURE_OR) {
        add_figure(c, f->a);
        add_figure(c, f->b);
    } else if (f->kind == FIGURE_CONTOURS) {
        for (size_t i = 0; i < (size_t)f->contour_count; i++)
            add_fan(c, f, f->contours + i * (size_t)f->point_count, f->point_count);
    } else {
        add_rounded(c, f, f->kind == FIGURE_ELLIPSE ? f->bounds.width / 2 : f->radii[0]);
    }
    return (span){first, c->vertices.count - first};
}

static triangulation triangulate(classic *c, const mask *m)
{
    const figure *f = &m->figure;
    triangulation t = {add_figure(c, f->kind == FIGURE_MINUS ? f->a : f)};
    if (f->kind == FIGURE_MINUS)
        t.cutting = add_figure(c, f->b);
    if (f->kind != FIGURE_RECT)
        t.cover = add_figure(c, &(figure){FIGURE_RECT, m->bounds});
    return t;
}

classic classic_prepare(gpu *g, const workload *w)
{
    classic c = {g, w, .parts = allocate(w->masks.count, sizeof *c.parts)};
    for (size_t i = 0; i < w->masks.count; i++)
        c.parts[i] = triangulate(&c, &w->masks.items[i]);
    c.mesh = g->calls->create_mesh(g, (gpu_mesh_desc){false, c.vertices.items, c.vertices.count});
    return c;
}

void classic_free(classic *c)
{
    c->gpu->calls->destroy_mesh(c->gpu, c->mesh);
    free(c->vertices.items);
    free(c->parts);
}

/* ---- Draws ----------------------------------------------------------------------------------- */

static fsk_stencil where_equal(int ref, fsk_stencil_op op, int read_mask, int write_mask)
{
    const fsk_stencil_face face = {FSK_EQUAL, .pass = op};
    return (fsk_stencil){true, (uint8_t)ref, (uint8_t)read_mask, (uint8_t)write_mask, face, face};
}

fsk_stencil classic_inside(int depth)
{
    return where_equal(depth, FSK_KEEP, 255, 255);
}

static void mark(classic *c, const mask *m, int frame, span triangles, fsk_stencil stencil)
{
    gpu_draw draw = {.state = {.keeps_color = true, .stencil = &stencil},
                     .mesh = c->mesh,
                     .first = triangles.first,
                     .count = triangles.count};
    if (m->scroll != 0) {
        const mask moved = mask_at(m, frame);
        c->vertices.count = 0;
        draw = (gpu_draw){.state = draw.state, .count = add_figure(c, &moved.figure).count};
        draw.vertices = c->vertices.items;
    }
    gpu_flush(c->gpu);
    c->gpu->calls->draw(c->gpu, &draw);
}

void classic_push(classic *c, size_t index, int frame)
{
    const mask *m = &c->workload->masks.items[index];
    const triangulation t = c->parts[index];
    const int depth = m->depth;
    if (m->figure.kind == FIGURE_CONTOURS) {
        mark(c, m, frame, t.adding, where_equal(depth, FSK_INVERT, ~SPARE_BIT, SPARE_BIT));
        mark(c, m, frame, t.cover,
             where_equal(SPARE_BIT | depth, FSK_INVERT, 255, SPARE_BIT | (depth ^ (depth + 1))));
        return;
    }
    mark(c, m, frame, t.adding, where_equal(depth, FSK_INCREMENT_CLAMP, 255, 255));
    if (t.cutting.count > 0)
        mark(c, m, frame, t.cutting, where_equal(depth + 1, FSK_DECREMENT_CLAMP, 255, 255));
}

void classic_pop(classic *c, size_t index, int frame)
{
    const mask *m = &c->workload->masks.items[index];
    const triangulation t = c->parts[index];
    mark(c, m, frame, t.cover.count > 0 ? t.cover : t.adding,
         where_equal(m->depth + 1, FSK_DECREMENT_CLAMP, 255, 255));
}
