#include "workloads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static mask *add_rounded(workload *w, int depth, fsk_bounds b, double radius)
{
    LIST_ADD(
        w->masks,
        (mask){{FIGURE_RECT, b, .radii = {radius, radius, radius, radius}}, depth, .bounds = b});
    return &w->masks.items[w->masks.count - 1];
}

static void turn(mask *m, double degrees)
{
    const fsk_bounds b = m->bounds;
    const fsk_point center = {b.x + b.width / 2, b.y + b.height / 2};
    const fsk_affine t = m->figure.transform = turn_about(center, degrees, 1, 1);
    const double width = fabs(t.a) * b.width + fabs(t.c) * b.height;
    const double height = fabs(t.b) * b.width + fabs(t.d) * b.height;
    m->figure.transformed = true;
    m->bounds = (fsk_bounds){center.x - width / 2, center.y - height / 2, width, height};
}

static void *keep(workload *w, size_t count, size_t size)
{
    void *block = allocate(count, size);
    LIST_ADD(w->blocks, block);
    return block;
}

static fsk_bounds cell(int index, int columns, fsk_point first, fsk_point pitch, fsk_point size)
{
    const int row = index / columns;
    return (fsk_bounds){first.x + index % columns * pitch.x, first.y + row * pitch.y, size.x,
                        size.y};
}

/* ---- The core five --------------------------------------------------------------------------- */

static void cards(workload *w)
{
    const double s = w->height / 1080.0;
    add_rounded(w, 0, (fsk_bounds){5 * s, 20 * s, 1910 * s, 1040 * s}, 24 * s);
    for (int i = 0; i < 2000; i++)
        add_rounded(w, 1,
                    cell(i, 50, (fsk_point){11 * s, 22 * s}, (fsk_point){38 * s, 26 * s},
                         (fsk_point){36 * s, 22 * s}),
                    6 * s);
}

static void subdivide(workload *w, fsk_bounds b, int depth, int levels)
{
    const int columns = depth % 2 ? 2 : 3, rows = 6 / columns;
    const double gap = 8 >> depth;
    const fsk_point pitch = {(b.width - gap) / columns, (b.height - gap) / rows};
    for (int i = 0; depth < levels && i < 6; i++) {
        const fsk_bounds child = cell(i, columns, (fsk_point){b.x + gap, b.y + gap}, pitch,
                                      (fsk_point){pitch.x - gap, pitch.y - gap});
        add_rounded(w, depth, child, 24 - 6 * depth);
        subdivide(w, child, depth + 1, levels);
    }
}

static void tree(workload *w)
{
    subdivide(w, (fsk_bounds){0, 0, 1920, 1080}, 0, 4);
}

static void panels(workload *w)
{
    subdivide(w, (fsk_bounds){0, 0, 1920, 1080}, 0, 2);
}

static void deep(workload *w)
{
    for (int i = 0; i < 64; i++)
        turn(
            add_rounded(w, i, (fsk_bounds){6.0 * i, 6.0 * i, 1920 - 12.0 * i, 1080 - 12.0 * i}, 24),
            i);
}

static void boolean(workload *w)
{
    for (int i = 0; i < 200; i++) {
        const fsk_bounds b =
            cell(i, 20, (fsk_point){2, 6}, (fsk_point){96, 107}, (fsk_point){92, 100});
        figure *parts = keep(w, 4, sizeof *parts);
        parts[0] = (figure){FIGURE_ELLIPSE, {b.x, b.y, 72, 72}};
        parts[1] = (figure){FIGURE_ELLIPSE, {b.x + 20, b.y + 28, 72, 72}};
        parts[2] = (figure){FIGURE_ELLIPSE, {b.x + 28, b.y + 32, 36, 36}};
        parts[3] = (figure){FIGURE_OR, .a = &parts[0], .b = &parts[1]};
        LIST_ADD(w->masks, (mask){{FIGURE_MINUS, .a = &parts[3], .b = &parts[2]}, .bounds = b});
    }
}

/* ---- The wider set --------------------------------------------------------------------------- */

/* Most of its rows are out of view, and each has a round picture and a rounded label. */
static void scrolling_list(workload *w)
{
    add_rounded(w, 0, (fsk_bounds){560, 60, 800, 960}, 20);
    for (int i = 0; i < 60; i++) {
        const double y = 40 + 34.0 * i;
        add_rounded(w, 1, (fsk_bounds){570, y, 780, 30}, 8)->scroll = 3.37;
        add_rounded(w, 2, (fsk_bounds){574, y + 2, 26, 26}, 13)->scroll = 3.37;
        add_rounded(w, 2, (fsk_bounds){610, y + 5, 760, 20}, 5)->scroll = 3.37;
    }
}

static void windows(workload *w)
{
    rng r = {3};
    for (int i = 0; i < 12; i++) {
        const fsk_point at = {random_below(&r, 1300), random_below(&r, 660)};
        add_rounded(w, 0, (fsk_bounds){at.x, at.y, 610, 410}, 14);
        for (int j = 0; j < 24; j++)
            add_rounded(w, 1,
                        cell(j, 4, (fsk_point){at.x + 6, at.y + 30}, (fsk_point){152, 66},
                             (fsk_point){146, 60}),
                        8);
    }
}

static void rotated_cards(workload *w)
{
    rng r = {4};
    for (int i = 0; i < 400; i++)
        turn(add_rounded(w, 0,
                         cell(i, 20, (fsk_point){14, 10}, (fsk_point){95, 53}, (fsk_point){72, 40}),
                         8),
             random_between(&r, -20, 20));
}

static fsk_point *add_contours(workload *w, fsk_bounds b, int count, int points)
{
    fsk_point *all = keep(w, (size_t)count * (size_t)points, sizeof *all);
    LIST_ADD(w->masks, (mask){{FIGURE_CONTOURS, .point_count = points, .contours = all,
                               .contour_count = count},
                              .bounds = b});
    return all;
}

static void trace_blob(fsk_point *points, int count, fsk_bounds b, int lobes, double depth)
{
    for (int i = 0; i < count; i++) {
        const double angle = 2 * M_PI * i / count, radius = 1 - depth * (1 + sin(lobes * angle));
        points[i] = (fsk_point){b.x + b.width / 2 * (1 + radius * cos(angle)),
                                b.y + b.height / 2 * (1 + radius * sin(angle))};
    }
}

/* Lines of letter-sized rings, since a font would be one more thing to install. */
static void text(workload *w)
{
    enum { LETTERS = 40, POINTS = 24 };
    for (int line = 0; line < 12; line++) {
        const fsk_bounds b = {80, 40 + 84.0 * line, 44.0 * LETTERS, 64};
        fsk_point *points = add_contours(w, b, 2 * LETTERS, POINTS);
        for (size_t i = 0; i < LETTERS; i++) {
            const double x = b.x + 44.0 * (double)i;
            const int lobes = 2 + (int)(i * 7 + (size_t)line) % 4;
            trace_blob(points + 2 * i * POINTS, POINTS, (fsk_bounds){x, b.y, 42, 64}, lobes, 0.1);
            trace_blob(points + (2 * i + 1) * POINTS, POINTS,
                       (fsk_bounds){x + 10, b.y + 12, 22, 40}, lobes, 0.1);
        }
    }
}

static void paths(workload *w)
{
    for (int i = 0; i < 60; i++) {
        const fsk_bounds b =
            cell(i, 10, (fsk_point){10, 4}, (fsk_point){191, 179}, (fsk_point){180, 172});
        trace_blob(add_contours(w, b, 1, 160), 160, b, 5 + i % 5, 0.2);
    }
}

static void single(workload *w)
{
    add_rounded(w, 0, (fsk_bounds){100, 100, 48, 48}, 12);
}

static void small_target(workload *w)
{
    for (int i = 0; i < 12; i++)
        add_rounded(w, 0, cell(i, 3, (fsk_point){8, 8}, (fsk_point){104, 58}, (fsk_point){96, 50}),
                    10);
}

workload make_workload(int number)
{
    static const struct {
        const char *name;
        void (*make)(workload *);
        int width, height;
    } makers[WORKLOAD_COUNT] = {{"cards", cards},
                                {"tree", tree},
                                {"panels", panels},
                                {"deep", deep},
                                {"boolean", boolean},
                                {"scrolling list", scrolling_list},
                                {"windows", windows},
                                {"rotated cards", rotated_cards},
                                {"text", text},
                                {"paths", paths},
                                {"one small mask", single},
                                {"320x240 buttons", small_target, 320, 240},
                                {"cards at 4K", cards, 3840, 2160}};
    workload w = {makers[number].name, makers[number].width ? makers[number].width : 1920,
                  makers[number].height ? makers[number].height : 1080};
    makers[number].make(&w);
    for (size_t i = 0; i < w.masks.count; i++)
        w.masks.items[i].has_content =
            i + 1 == w.masks.count || w.masks.items[i + 1].depth <= w.masks.items[i].depth;
    return w;
}

void free_workload(workload *w)
{
    for (size_t i = 0; i < w->blocks.count; i++)
        free(w->blocks.items[i]);
    free((void *)w->blocks.items);
    free(w->masks.items);
}

/* ---- What they show -------------------------------------------------------------------------- */

mask mask_at(const mask *m, int frame)
{
    mask moved = *m;
    moved.bounds.y -= m->scroll * (frame % 100);
    moved.figure.bounds.y -= m->scroll * (frame % 100);
    return moved;
}

content content_of(const mask *m, size_t index, bool spills)
{
    const fsk_bounds b = m->bounds;
    const float shade = (float)(index * 37 % 64) / 128;
    content c = {1, {b}, b, {1 - shade, 0.5f + shade, 0.75f, 1}};
    if (!spills)
        return c;
    const double margin = fmin(fmin(b.width, b.height) / 8, 24);
    c.count = MOST_QUADS;
    c.bounds =
        (fsk_bounds){b.x - margin, b.y - margin, b.width + 2 * margin, b.height + 2 * margin};
    for (int i = 0; i < MOST_QUADS; i++)
        c.quads[i] = (fsk_bounds){c.bounds.x + c.bounds.width * 0.25 * i, c.bounds.y,
                                  c.bounds.width / 2, c.bounds.height};
    return c;
}

fsk_color texture_at(double u, double v)
{
    return (fsk_color){(float)(0.5 + u / 2), (float)(1 - v / 2), 1, 1};
}

static fsk_color paint_over(fsk_color under, const content *c, fsk_point p, bool spills, bool *sure)
{
    for (int i = 0; i < c->count; i++) {
        const fsk_bounds q = c->quads[i];
        const int holds = figure_surely_holds(&(figure){FIGURE_RECT, q}, p, 1);
        const fsk_color t = spills ? texture_at((p.x - q.x) / q.width, (p.y - q.y) / q.height)
                                   : (fsk_color){1, 1, 1, 1};
        *sure &= holds >= 0;
        if (holds > 0)
            under = (fsk_color){c->color.r * t.r, c->color.g * t.g, c->color.b * t.b, 1};
    }
    return under;
}

/* False near an edge. */
static bool color_at(const workload *w, bool spills, int frame, fsk_point p, fsk_color *color)
{
    bool sure = true;
    int open = 0; /* masks round the point */
    *color = (fsk_color){0, 0, 0, 1};
    for (size_t i = 0; i < w->masks.count && sure; i++) {
        if (w->masks.items[i].depth > open)
            continue;
        const mask m = mask_at(&w->masks.items[i], frame);
        const fsk_bounds near = {m.bounds.x - 2, m.bounds.y - 2, m.bounds.width + 4,
                                 m.bounds.height + 4};
        const int holds = bounds_hold(near, p) ? figure_surely_holds(&m.figure, p, 0.75) : 0;
        sure = holds >= 0;
        open = m.depth + (holds > 0);
        const content c = content_of(&m, i, spills);
        if (holds > 0 && m.has_content)
            *color = paint_over(*color, &c, p, spills, &sure);
    }
    return sure;
}

/* Each sample is near some innermost mask, where a leak would be. */
bool check_masks(const workload *w, bool spills, int frame, const uint8_t *pixels)
{
    enum { SAMPLES = 1500 };
    rng r = {1};
    int lit = 0;
    for (int i = 0; i < SAMPLES; i++) {
        size_t index = (size_t)random_below(&r, (int)w->masks.count);
        while (!w->masks.items[index].has_content)
            index++;
        const mask m = mask_at(&w->masks.items[index], frame);
        const fsk_bounds b = content_of(&m, 0, true).bounds;
        const int x = (int)random_between(&r, b.x, b.x + b.width);
        const int y = (int)random_between(&r, b.y, b.y + b.height);
        fsk_color c;
        if (x < 0 || y < 0 || x >= w->width || y >= w->height ||
            !color_at(w, spills, frame, (fsk_point){x + 0.5, y + 0.5}, &c))
            continue;
        const uint8_t *got =
            pixels + 4 * ((size_t)(w->height - 1 - y) * (size_t)w->width + (size_t)x);
        if (fabsf(got[0] - 255 * c.r) > 12 || fabsf(got[1] - 255 * c.g) > 12 ||
            fabsf(got[2] - 255 * c.b) > 12)
            return fail("pixel %d, %d is %d %d %d, not %.0f %.0f %.0f", x, y, got[0], got[1],
                        got[2], 255 * c.r, 255 * c.g, 255 * c.b);
        lit += c.b > 0;
    }
    return lit > SAMPLES / 20 || fail("only %d of the samples were on any content", lit);
}
