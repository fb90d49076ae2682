/* The tables of outlines. A frame is the silhouettes and their outlines, without the objects. */
#include "crowds.h"
#include "flood.h"
#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STYLE_SILHOUETTE, STYLE_WHOLE_FLOOD, STYLE_BOUNDED_FLOOD, STYLE_EXACT, STYLE_OCCLUDED };

typedef struct course {
    crowd crowd;
    flood flood;
    fsk_area *areas;
} course;

static void draw_flood(course *on, const runner *r)
{
    crowd *c = &on->crowd;
    size_t count = c->count;
    for (size_t i = 0; i < count; i++) {
        const float *m = c->worlds[i];
        const fsk_box b = c->mesh.box;
        const float reach = c->width + 1;
        on->areas[i] = (fsk_area){(int)fmaxf(m[12] + m[0] * b.min[0] - reach, 0),
                                  (int)fmaxf(m[13] + m[5] * b.min[1] - reach, 0),
                                  (int)fminf(m[12] + m[0] * b.max[0] + reach + 1, CROWD_WIDTH),
                                  (int)fminf(m[13] + m[5] * b.max[1] + reach + 1, CROWD_HEIGHT)};
    }
    if (r->style == STYLE_WHOLE_FLOOD) {
        on->areas[0] = (fsk_area){0, 0, CROWD_WIDTH, CROWD_HEIGHT};
        count = 1;
    }
    flood_begin(&on->flood, on->areas, count);
    draw_crowd(c);
    flood_outline(&on->flood, c->gpu, gl_target_of(r->target), count, c->width);
}

static void draw(void *user, const runner *r, int frame)
{
    (void)frame;
    course *on = user;
    if (r->style == STYLE_SILHOUETTE)
        draw_crowd(&on->crowd);
    else if (r->k)
        outline_crowd(&on->crowd, r->k, r->style == STYLE_OCCLUDED);
    else
        draw_flood(on, r);
}

/* The silhouette runs first, and gives the rest their oracle. A flood is allowed its rare misses.
 */
static bool check(void *user, const runner *r, int frame, const uint8_t *pixels)
{
    (void)frame;
    course *on = user;
    if (r->style != STYLE_SILHOUETTE)
        return check_outline(&on->crowd, pixels, r->k ? 0 : 0.005);
    keep_silhouette(&on->crowd, pixels);
    return true;
}

/* At the first few of the widths. */
static void run_rows(track *t, table *in, const char *name, crowd c, size_t width_count)
{
    gpu *g = t->gpu;
    gpu_target *target = g->calls->create_target(g, CROWD_WIDTH, CROWD_HEIGHT, 1);
    course on = {c, flood_open(CROWD_WIDTH, CROWD_HEIGHT), allocate(c.count, sizeof *on.areas)};
    for (size_t i = 0; i < width_count; i++) {
        char row[60];
        snprintf(row, sizeof row, "%s, %g px", name, (double)(on.crowd.width = CORE_WIDTHS[i]));
        race r = {row,
                  &on,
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
    flood_close(&on.flood);
    g->calls->destroy_target(g, target);
    free(on.areas);
    free_crowd(&on.crowd);
}

void bench_outlines(track *t)
{
    gpu *g = t->gpu;
    if (g->api == GPU_VULKAN) /* the flood is written for OpenGL */
        return;
    table core = {
        "Outlines", {{"over whole", 1, 3}, {"over bounded", 2, 3}, {"all on", 2, 4}}, {2, 3}};
    table wider = core;
    for (const knot_crowd *c = CORE_CROWDS; c < CORE_CROWDS + COUNT_OF(CORE_CROWDS); c++)
        run_rows(t, &core, c->name, make_knot_crowd(g, c), COUNT_OF(CORE_WIDTHS));
    print_means(&core);

    wider.title = "Outlines, wider set";
    crowd fence = make_crowd(g, make_fence(g, 40), 1, 1, 535, 0);
    fence.worlds[0][0] = 955;
    run_rows(t, &wider, "fence", fence, 2);
    run_rows(t, &wider, "200", make_crowd(g, make_knot(g, 16, 4), 20, 10, 9, 0), 1);
    run_rows(t, &wider, "2,000", make_crowd(g, make_knot(g, 16, 4), 50, 40, 9, 0), 1);
    print_means(&wider);
}
