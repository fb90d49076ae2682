/* A cut solid's caps belong to its silhouette, though the host does not draw them. They are found
 * as section.c finds them, by counting faces, and are visible where the depth buffer holds them. */
#include "effect/outline.h"
#include "effect/surface.h"
#include "mask/canvas.h"
#include "mask/parts.h"
#include "mask/stack.h"

/* The canvas's stencil: the bits that each plane works in, and those that keep the results. */
enum { WORKING = 0x3F, CAP = 0x40, VISIBLE = 0x80 };

typedef struct cap_finder {
    fsk_context *k;
    fsk_area area; /* on the canvas */
    int margin;
} cap_finder;

static void cover(const cap_finder *c, fsk_draw_command draw)
{
    fski_begin_draw(&c->k->encoder, draw);
    add_cover(&c->k->encoder, c->area);
}

static void mark(const cap_finder *c, fsk_stencil_mode mode, uint8_t ref, uint8_t read,
                 uint8_t write)
{
    cover(c, (fsk_draw_command){FSK_PIPELINE_MARK_COVER, {mode, ref, read, write}});
}

/* Forgets the count where other sections have cut the plane away. */
static void keep_to_window(const cap_finder *c, const window *w)
{
    fsk_context *k = c->k;
    const plane_map shift = map_scale_shift(1, 1, c->margin, c->margin);
    placed_shape placed = {.map = fski_map_compose(&shift, &k->frame->to_hard_pixels)};
    pixel_set pixels;
    if (!fski_find_shape(&k->shapes, fsk_polygon(k, w->corners, w->count, FSK_NONZERO),
                         "fsk_outline", &placed.shape) ||
        !fski_evaluate_hard(&k->work, &k->clips, &placed, c->area, &pixels))
        return;
    fski_begin_draw(&k->encoder,
                    (fsk_draw_command){FSK_PIPELINE_MARK_RUNS, {FSK_STENCIL_STAMP, 0, 0, WORKING}});
    fski_add_outside(&k->encoder, &k->work, &(region){pixels.bounds, .set = &pixels}, c->area,
                     NULL);
}

/* Raises the pixels at 1 to 3 if they hold the plane's depth, by a test from either side. */
static void match_depth(const cap_finder *c, depth_plane plane)
{
    const frame *f = c->k->frame;
    const float slack = (fabsf(plane.slope_x) + fabsf(plane.slope_y)) / 8 +
                        4.0f / (float)(1 << min_int(f->target.depth_bits, 22));
    plane.x += (float)c->margin;
    plane.y += (float)c->margin;
    plane.depth -= slack;
    for (uint8_t level = 1; level <= 2; level++, plane.depth += 2 * slack) {
        fsk_draw_command draw =
            fski_plane_draw(f, FSK_PIPELINE_MARK_PLANE, &plane,
                            (fsk_stencil_use){FSK_STENCIL_RAISE, level, WORKING, WORKING});
        draw.depth_reversed = level == 2;
        cover(c, draw);
    }
}

void fski_add_caps(fsk_context *k, const fsk_drawable *solids, fsk_area area, fsk_area viewport,
                   int margin)
{
    const frame *f = k->frame;
    const cap_finder c = {k, area_shift(area, margin, margin), margin};
    const vec4 eye = fski_eye_of(&f->view.camera, f->view.clip_from_world);
    for (const section *cut = f->current->section; cut; cut = cut->outer) {
        const vec4 plane = from_floats4(cut->plane);
        vec4 points[3];
        surface s;
        fski_frame_on_plane(plane, (vec4){0, 0, 0, 1}, 1, points);
        if (dot4(plane, eye) >= 0 || !fski_view_surface(f, points, 1, &s))
            continue; /* seen from the side that stays, the solid is in front of its cap */

        const fsk_drawable counted = fski_counted(&(counting){solids}, f, &s);
        fski_call_host(k, &counted,
                       (fsk_host_command){FSK_ROLE_SECTION_COUNT,
                                          {FSK_STENCIL_COUNT, 0, 0, WORKING},
                                          FSK_DEPTH_OFF,
                                          .no_color = true,
                                          .viewport = viewport});
        const window w = fski_surface_window(f, &s, area, cut);
        keep_to_window(&c, &w);
        mark(&c, FSK_STENCIL_FLATTEN, CAP | 1, WORKING, CAP | WORKING);
        match_depth(&c, s.depth);
        mark(&c, FSK_STENCIL_FLATTEN, VISIBLE | 3, WORKING, VISIBLE);
        mark(&c, FSK_STENCIL_STAMP, 0, 0, WORKING);
    }
    mark(&c, FSK_STENCIL_FLATTEN, 255, VISIBLE, 255);
}
