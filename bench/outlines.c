/* The tables of outlines. A frame is the silhouettes and their outlines, without the objects. */
#include "flood.h"
#include "meshes.h"
#include "oracles/distance.h"
#include "oracles/random.h"
#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080 };

enum { STYLE_SILHOUETTE, STYLE_WHOLE_FLOOD, STYLE_BOUNDED_FLOOD, STYLE_EXACT, STYLE_OCCLUDED };

/* The view is orthographic, a unit to a pixel, with the origin at the bottom left. */
typedef struct crowd {
    gpu *gpu;
    bench_mesh mesh;
    size_t count;
    float (*worlds)[16];
    fsk_outline_desc *outlines;
    fsk_area *areas;
    float width;
    fsk_view view;
    flood flood;
    bool *inside; /* the silhouette */
} crowd;

static void draw_object(void *user, const fsk_call *call)
{
    const crowd *c = user;
    const solid_uniforms uniforms = gpu_uniforms(call, c->worlds[call->index]);
    c->gpu->calls->draw(c->gpu, &(gpu_draw){PROGRAM_SOLID,
                                            {call->role != FSK_ROLE_CONTENT},
                                            .uniforms = &uniforms,
                                            c->mesh.mesh,
                                            .count = c->mesh.index_count});
}

static void draw_objects(crowd *c)
{
    for (size_t i = 0; i < c->count; i++)
        draw_object(c, &(fsk_call){FSK_ROLE_CONTENT, i, &c->view});
}

static void draw_flood(crowd *c, const runner *r)
{
    size_t count = c->count;
    for (size_t i = 0; i < count; i++) {
        const float *m = c->worlds[i];
        const fsk_box b = c->mesh.box;
        const float reach = c->width + 1;
        c->areas[i] = (fsk_area){(int)fmaxf(m[12] + m[0] * b.min[0] - reach, 0),
                                 (int)fmaxf(m[13] + m[5] * b.min[1] - reach, 0),
                                 (int)fminf(m[12] + m[0] * b.max[0] + reach + 1, WIDTH),
                                 (int)fminf(m[13] + m[5] * b.max[1] + reach + 1, HEIGHT)};
    }
    if (r->style == STYLE_WHOLE_FLOOD) {
        c->areas[0] = (fsk_area){0, 0, WIDTH, HEIGHT};
        count = 1;
    }
    flood_begin(&c->flood, c->areas, count);
    draw_objects(c);
    flood_outline(&c->flood, c->gpu, gl_target_of(r->target), count, c->width);
}

static void draw_exact(crowd *c, const runner *r)
{
    const fsk_color white = {1, 1, 1, 1}, tint = {0, 0, 1, 0.25f};
    const bool all = r->style == STYLE_OCCLUDED;
    for (size_t i = 0; i < c->count; i++)
        c->outlines[i] = (fsk_outline_desc){{draw_object, c, i},
                                            c->mesh.box,
                                            c->worlds[i],
                                            c->width,
                                            white,
                                            all ? tint : (fsk_color){0},
                                            all,
                                            .hidden_color = {0, 1, 0, 1}};
    const fsk_frame frame = gpu_frame(c->gpu);
    c->gpu->calls->begin_frisket(c->gpu, &frame);
    fsk_set_camera(r->k, &c->view.camera);
    fsk_outline(r->k, c->outlines, c->count);
    fsk_end(r->k);
}

static void draw(void *user, const runner *r, int frame)
{
    (void)frame;
    if (r->style == STYLE_SILHOUETTE)
        draw_objects(user);
    else
        (r->k ? draw_exact : draw_flood)(user, r);
}

/* The silhouette runs first, and gives the rest their oracle. A flood is allowed its rare misses.
 */
static bool check(void *user, const runner *r, int frame, const uint8_t *pixels)
{
    (void)frame;
    const crowd *c = user;
    const size_t size = (size_t)WIDTH * HEIGHT;
    if (r->style == STYLE_SILHOUETTE) {
        for (size_t i = 0; i < size; i++)
            c->inside[i] = pixels[4 * i] > 127;
        return true;
    }
    float *opacity = allocate(size, sizeof *opacity);
    for (size_t i = 0; i < size; i++)
        opacity[i] = (float)pixels[4 * i] / 255;
    const ring_errors e = compare_ring(c->inside, opacity, WIDTH, HEIGHT, c->width);
    free(opacity);
    return (e.ideal > 0 && e.missed + e.stray <= (r->k ? 0 : e.ideal / 200)) ||
           fail("of %zu pixels, %zu are missed and %zu stray", e.ideal, e.missed, e.stray);
}

/* On a grid, jittered by as much as keeps the widest outlines apart. */
static crowd make_crowd(gpu *g, bench_mesh mesh, int columns, int rows, float radius, float jitter)
{
    crowd c = {g, mesh, (size_t)columns * (size_t)rows};
    c.worlds = allocate(c.count, sizeof *c.worlds);
    c.outlines = allocate(c.count, sizeof *c.outlines);
    c.areas = allocate(c.count, sizeof *c.areas);
    c.inside = allocate((size_t)WIDTH * HEIGHT, sizeof *c.inside);
    rng r = {2};
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        const double x = (i % columns + 0.5) * WIDTH / columns, y = (row + 0.5) * HEIGHT / rows;
        place(c.worlds[i], radius, 0, (float)(x + random_between(&r, -jitter, jitter)),
              (float)(y + random_between(&r, -jitter, jitter)), 0);
    }
    float view[16], projection[16];
    place(view, 1, 0, 0, 0, 0);
    place(projection, -1.0f / 2000, 0, -1, -1, 0);
    projection[0] = 2.0f / WIDTH;
    projection[5] = 2.0f / HEIGHT;
    c.view.camera = gpu_camera(g, view, projection);
    for (int i = 0; i < 16; i++)
        c.view.clip_from_world[i] = c.view.camera.projection[i];
    return c;
}

static void run_rows(track *t, table *in, const char *name, crowd c, const float *widths)
{
    gpu *g = t->gpu;
    gpu_target *target = g->calls->create_target(g, WIDTH, HEIGHT, 1);
    c.flood = flood_open(WIDTH, HEIGHT);
    for (; *widths > 0; widths++) {
        char row[60];
        snprintf(row, sizeof row, "%s, %g px", name, (double)(c.width = *widths));
        race r = {row,
                  &c,
                  draw,
                  check,
                  {{"silhouette", target, NULL, STYLE_SILHOUETTE},
                   {"whole flood", target, NULL, STYLE_WHOLE_FLOOD},
                   {"bounded flood", target, NULL, STYLE_BOUNDED_FLOOD},
                   {"exact", target, t->tidy, STYLE_EXACT},
                   {"all on", target, t->tidy, STYLE_OCCLUDED}},
                  5};
        if (!is_wanted(t, in, row))
            continue;
        run_race(t, &r);
        print_row(in, &r);
    }
    flood_close(&c.flood);
    g->calls->destroy_target(g, target);
    g->calls->destroy_mesh(g, c.mesh.mesh);
    free((void *)c.worlds);
    free(c.outlines);
    free(c.areas);
    free(c.inside);
}

void bench_outlines(track *t)
{
    gpu *g = t->gpu;
    if (g->api == GPU_VULKAN) /* the flood is written for OpenGL */
        return;
    const float widths[] = {2, 8, 32, 0};
    table core = {
        "Outlines", {{"over whole", 1, 3}, {"over bounded", 2, 3}, {"all on", 2, 4}}, {2, 3}};
    table wider = core;
    run_rows(t, &core, "one", make_crowd(g, make_knot(g, 116, 16), 1, 1, 325, 0), widths);
    run_rows(t, &core, "fifty", make_crowd(g, make_knot(g, 32, 6), 10, 5, 35, 24), widths);
    print_means(&core);

    wider.title = "Outlines, wider set";
    crowd fence = make_crowd(g, make_fence(g, 40), 1, 1, 535, 0);
    fence.worlds[0][0] = 955;
    run_rows(t, &wider, "fence", fence, (float[]){2, 8, 0});
    run_rows(t, &wider, "200", make_crowd(g, make_knot(g, 16, 4), 20, 10, 9, 0), (float[]){2, 0});
    run_rows(t, &wider, "2,000", make_crowd(g, make_knot(g, 16, 4), 50, 40, 9, 0), (float[]){2, 0});
    print_means(&wider);
}
