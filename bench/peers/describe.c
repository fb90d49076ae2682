#include "describe.h"

#include <stdio.h>
#include <stdlib.h>

static char *text;
static size_t text_size;
static FILE *out;

static void begin(void)
{
    free(text);
    out = open_memstream(&text, &text_size);
    if (!out)
        abort();
}

static const char *end(void)
{
    fclose(out);
    return text;
}

static const char *comma(size_t index)
{
    return index > 0 ? "," : "";
}

static void put_bounds(const char *before, fsk_bounds b)
{
    fprintf(out, "%s[%.9g,%.9g,%.9g,%.9g]", before, b.x, b.y, b.width, b.height);
}

static void put_floats(const char *before, const float *values, size_t count)
{
    fprintf(out, "%s[", before);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%.9g", comma(i), (double)values[i]);
    fputs("]", out);
}

const char *describe_scenes(const char *driver)
{
    begin();
    fprintf(out, "{\"driver\":\"%s\",\"coreWorkloads\":%d,\"workloads\":[", driver, CORE_WORKLOADS);
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        workload w = make_workload(i);
        fprintf(out, "%s\"%s\"", comma((size_t)i), w.name);
        free_workload(&w);
    }
    fputs("],\"crowds\":[", out);
    for (size_t i = 0; i < COUNT_OF(CORE_CROWDS); i++)
        fprintf(out, "%s\"%s\"", comma(i), CORE_CROWDS[i].name);
    fputs("],\"widths\":[", out);
    for (size_t i = 0; i < COUNT_OF(CORE_WIDTHS); i++)
        fprintf(out, "%s%g", comma(i), (double)CORE_WIDTHS[i]);
    fputs("]}", out);
    return end();
}

/* ---- Masks ----------------------------------------------------------------------------------- */

/* Only what the workloads use. Anything else would show as a wrong picture from every peer. */
static void put_figure(const char *before, const figure *f)
{
    static const char *const kinds[FIGURE_NOT + 1] = {[FIGURE_RECT] = "rect",
                                                      [FIGURE_ELLIPSE] = "ellipse",
                                                      [FIGURE_CONTOURS] = "contours",
                                                      [FIGURE_OR] = "or",
                                                      [FIGURE_MINUS] = "minus"};
    const fsk_affine t = f->transform;
    fprintf(out, "%s{\"kind\":\"%s\",\"radius\":%.9g", before, kinds[f->kind] ? kinds[f->kind] : "",
            f->radii[0]);
    put_bounds(",\"bounds\":", f->bounds);
    if (f->transformed)
        fprintf(out, ",\"transform\":[%.9g,%.9g,%.9g,%.9g,%.9g,%.9g]", t.a, t.b, t.c, t.d, t.e,
                t.f);
    if (f->b) {
        put_figure(",\"a\":", f->a);
        put_figure(",\"b\":", f->b);
    }
    fputs(",\"contours\":[", out);
    const fsk_point *p = f->contours;
    for (size_t i = 0; i < (size_t)f->contour_count; i++) {
        fprintf(out, "%s[", comma(i));
        for (size_t j = 0; j < (size_t)f->point_count; j++, p++)
            fprintf(out, "%s%.9g,%.9g", comma(j), p->x, p->y);
        fputs("]", out);
    }
    fputs("]}", out);
}

/* Puts the masks at one depth, and those inside them. Returns the index of the next. */
static size_t put_masks(const workload *w, bool spills, size_t index, int depth)
{
    fputs(",\"masks\":[", out);
    for (size_t n = 0; index < w->masks.count && w->masks.items[index].depth == depth; n++) {
        const mask *m = &w->masks.items[index];
        const content c = content_of(m, index, spills);
        fprintf(out, "%s{\"index\":%zu,\"scroll\":%.9g", comma(n), index,
                m->bounds.y - mask_at(m, 1).bounds.y);
        put_figure(",\"figure\":", &m->figure);
        put_bounds(",\"bounds\":", m->bounds);
        put_floats(",\"color\":", (float[]){c.color.r, c.color.g, c.color.b, c.color.a}, 4);
        fputs(",\"quads\":[", out);
        for (size_t i = 0; m->has_content && i < (size_t)c.count; i++)
            put_bounds(comma(i), c.quads[i]);
        fputs("]", out);
        index = put_masks(w, spills, index + 1, depth + 1);
        fputs("}", out);
    }
    fputs("]", out);
    return index;
}

const char *describe_masks(const workload *w, bool spills)
{
    begin();
    fprintf(out, "{\"width\":%d,\"height\":%d,\"textureSize\":%d", w->width, w->height,
            spills ? TEXTURE_SIZE : 0);
    put_masks(w, spills, 0, 0);
    fputs("}", out);
    return end();
}

/* ---- Meshes ---------------------------------------------------------------------------------- */

static gpu_mesh *put_mesh(gpu *g, gpu_mesh_desc desc)
{
    (void)g;
    const solid_vertex *vertices = desc.vertices;
    fputs("{\"positions\":[", out);
    for (size_t i = 0; i < desc.vertex_count; i++)
        put_floats(comma(i), vertices[i].position, 3);
    fputs("],\"normals\":[", out);
    for (size_t i = 0; i < desc.vertex_count; i++)
        put_floats(comma(i), vertices[i].normal, 3);
    fputs("],\"indices\":[", out);
    for (size_t i = 0; i < desc.index_count; i++)
        fprintf(out, "%s%u", comma(i), (unsigned)desc.indices[i]);
    fputs("]}", out);
    return NULL;
}

/* Meshes are made straight onto a gpu, so this one prints them. */
static void put_knot(int rings, int sides)
{
    static const gpu_calls calls = {.create_mesh = put_mesh};
    make_knot(&(gpu){&calls}, rings, sides);
}

const char *describe_knot(int rings, int sides)
{
    begin();
    put_knot(rings, sides);
    return end();
}

const char *describe_crowd(const crowd *c, const knot_crowd *knots)
{
    begin();
    fprintf(out, "{\"width\":%d,\"height\":%d,\"mesh\":", CROWD_WIDTH, CROWD_HEIGHT);
    put_knot(knots->rings, knots->sides);
    fputs(",\"worlds\":[", out);
    for (size_t i = 0; i < c->count; i++)
        put_floats(comma(i), c->worlds[i], 16);
    fputs("]}", out);
    return end();
}
