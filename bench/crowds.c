#include "crowds.h"
#include "oracles/distance.h"
#include "oracles/random.h"

#include <stdlib.h>

enum { PIXELS = CROWD_WIDTH * CROWD_HEIGHT };

const knot_crowd CORE_CROWDS[2] = {{"one", 116, 16, 1, 1, 325, 0}, {"fifty", 32, 6, 10, 5, 35, 24}};
const float CORE_WIDTHS[3] = {2, 8, 32};

crowd make_crowd(gpu *g, bench_mesh mesh, int columns, int rows, float radius, float jitter)
{
    crowd c = {g, mesh, (size_t)columns * (size_t)rows};
    c.worlds = allocate(c.count, sizeof *c.worlds);
    c.outlines = allocate(c.count, sizeof *c.outlines);
    c.inside = allocate(PIXELS, sizeof *c.inside);
    rng r = {2};
    for (int i = 0; i < columns * rows; i++) {
        const int row = i / columns;
        const double x = (i % columns + 0.5) * CROWD_WIDTH / columns,
                     y = (row + 0.5) * CROWD_HEIGHT / rows;
        place(c.worlds[i], radius, 0, (float)(x + random_between(&r, -jitter, jitter)),
              (float)(y + random_between(&r, -jitter, jitter)), 0);
    }
    float view[16], projection[16];
    place(view, 1, 0, 0, 0, 0);
    place(projection, -1.0f / 2000, 0, -1, -1, 0);
    projection[0] = 2.0f / CROWD_WIDTH;
    projection[5] = 2.0f / CROWD_HEIGHT;
    c.view.camera = gpu_camera(g, view, projection);
    for (int i = 0; i < 16; i++)
        c.view.clip_from_world[i] = c.view.camera.projection[i];
    return c;
}

crowd make_knot_crowd(gpu *g, const knot_crowd *knots)
{
    return make_crowd(g, make_knot(g, knots->rings, knots->sides), knots->columns, knots->rows,
                      knots->radius, knots->jitter);
}

void free_crowd(crowd *c)
{
    c->gpu->calls->destroy_mesh(c->gpu, c->mesh.mesh);
    free((void *)c->worlds);
    free(c->outlines);
    free(c->inside);
}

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

void draw_crowd(crowd *c)
{
    for (size_t i = 0; i < c->count; i++)
        draw_object(c, &(fsk_call){FSK_ROLE_CONTENT, i, &c->view});
}

void outline_crowd(crowd *c, fsk_context *k, bool all_on)
{
    const fsk_color white = {1, 1, 1, 1}, tint = {0, 0, 1, 0.25f};
    for (size_t i = 0; i < c->count; i++)
        c->outlines[i] = (fsk_outline_desc){{draw_object, c, i},
                                            c->mesh.box,
                                            c->worlds[i],
                                            c->width,
                                            white,
                                            all_on ? tint : (fsk_color){0},
                                            all_on,
                                            all_on ? (fsk_color){0, 1, 0, 1} : (fsk_color){0}};
    const fsk_frame frame = gpu_frame(c->gpu);
    c->gpu->calls->begin_frisket(c->gpu, &frame);
    fsk_set_camera(k, &c->view.camera);
    fsk_outline(k, c->outlines, c->count);
    fsk_end(k);
}

void keep_silhouette(crowd *c, const uint8_t *pixels)
{
    for (size_t i = 0; i < PIXELS; i++)
        c->inside[i] = pixels[4 * i] > 127;
}

bool check_outline(const crowd *c, const uint8_t *pixels, double tolerance)
{
    float *opacity = allocate(PIXELS, sizeof *opacity);
    for (size_t i = 0; i < PIXELS; i++)
        opacity[i] = (float)pixels[4 * i] / 255;
    const ring_errors e = compare_ring(c->inside, opacity, CROWD_WIDTH, CROWD_HEIGHT, c->width);
    free(opacity);
    return (e.ideal > 0 && (double)(e.missed + e.stray) <= tolerance * (double)e.ideal) ||
           fail("of %zu pixels, %zu are missed and %zu stray", e.ideal, e.missed, e.stray);
}
