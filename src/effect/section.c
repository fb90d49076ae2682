/* Sections, and their caps.
 *
 * A point of the plane is inside a solid if the ray beyond it leaves more often than it enters. So
 * the solid's faces are counted in a view whose near plane is the section, and the cap is drawn
 * where the count is not zero. Unlike parity, that is right where solids overlap. */
#include "base/color.h"
#include "effect/surface.h"
#include "mask/parts.h"
#include "mask/stack.h"

#include <frisket/section.h>

static bool check_section(fsk_context *k, const fsk_section_desc *d, const section *outer)
{
    if (d && (!fski_floats_finite(d->point, 3) || !fski_floats_finite(d->normal, 3) ||
              !color_finite(d->cap)))
        return fski_fail(&k->lib, FSK_ERROR_NOT_FINITE, "a section has a NaN or an infinity in it");
    if (!d || (d->normal[0] == 0 && d->normal[1] == 0 && d->normal[2] == 0))
        return fski_fail(&k->lib, FSK_ERROR_ARGUMENT,
                         "a section needs a normal that is not zero, towards the side to remove");
    return !outer || outer->count < FSK_MAX_CLIP_PLANES ||
           fski_fail(&k->lib, FSK_ERROR_LIMIT, "sections nest at most %d deep",
                     FSK_MAX_CLIP_PLANES);
}

bool fsk_push_section(fsk_context *k, const fsk_section_desc *d)
{
    const frame *f = fski_frame_for(k, "fsk_push_section");
    if (!f)
        return false;
    const section *outer = f->current->section;
    clip *c =
        !has_failed(k) && check_section(k, d, outer) ? fski_inherit_clip(k, f->current) : NULL;
    if (c) {
        vec4 n = {d->normal[0], d->normal[1], d->normal[2], 0};
        n = scale4(n, -1 / length3(n));
        const double offset = -dot4(n, (vec4){d->point[0], d->point[1], d->point[2], 0});
        const section own = {outer,
                             outer ? outer->count + 1 : 1,
                             {(float)n.x, (float)n.y, (float)n.z, (float)offset},
                             color_given(d->cap) ? d->cap : (fsk_color){0.5f, 0.5f, 0.5f, 1}};
        c->section = fski_take_copy(&k->clips, &own, sizeof own);
    }
    return fski_push_and_show(k, c);
}

/* ---- Caps ------------------------------------------------------------------------------------ */

/* False if the plane misses the box. Otherwise gives axes and an origin on it, near the box. */
static bool frame_in_box(vec4 plane, const fsk_solid *solid, vec4 out[3])
{
    double low = INFINITY, high = -INFINITY;
    vec4 center = {0};
    for (int corner = 0; corner < 8; corner++) {
        const vec4 p = fski_box_corner(&solid->box, solid->world_from_box, corner);
        low = min_real(low, dot4(plane, p));
        high = max_real(high, dot4(plane, p));
        center = blend4(center, 1, p, 1.0 / 8);
    }
    fski_frame_on_plane(plane, center, high - low, out);
    return low < 0 && high > 0;
}

/* With room to spare, so that the count and not the box draws the cap's edge. */
static void cut_to_box(window *w, const surface *s, const fsk_solid *solid)
{
    float box_from_world[16] = MAT4_IDENTITY;
    if (solid->world_from_box && !fski_mat4_invert(solid->world_from_box, box_from_world))
        return;
    const vec4 one = row_of(box_from_world, 3);
    for (int axis = 0; axis < 3; axis++) {
        const double low = solid->box.min[axis], high = solid->box.max[axis];
        const vec4 along = row_of(box_from_world, axis);
        fski_cut_window(w, s, blend4(along, 1, one, (high - low) / 16 - low));
        fski_cut_window(w, s, blend4(along, -1, one, (high - low) / 16 + high));
    }
}

static fsk_shape counted_shape(fsk_context *k, fsk_drawable counted)
{
    fsk_shape handle;
    shape_node *node = fski_new_node(&k->shapes, SHAPE_DRAWN, &handle);
    if (node) {
        node->on_gpu = true;
        node->as.drawn.drawable = counted;
        node->as.drawn.by = BY_WINDING;
    }
    return handle;
}

static void draw_cap(fsk_context *k, const fsk_solid *solid, const section *cut)
{
    const frame *f = k->frame;
    const fsk_area area =
        area_intersect(fski_project_box(f, &solid->box, solid->world_from_box), visible_area(f));
    vec4 points[3];
    surface s;
    const fsk_color color = color_given(solid->cap) ? solid->cap : cut->cap;
    if (color.a <= 0 || area_empty(area) ||
        !frame_in_box(from_floats4(cut->plane), solid, points) ||
        !fski_view_surface(f, points, 1, &s))
        return;
    window w = fski_surface_window(f, &s, area, cut);
    cut_to_box(&w, &s, solid);

    const fsk_drawable counted = fski_counted(&(counting){&solid->object}, f, &s);
    fsk_draw_command cap =
        fski_plane_draw(f, FSK_PIPELINE_PLANE_CAP, &s.depth, (fsk_stencil_use){0});
    premultiply(color, cap.params[0]);
    push_unshown(k, fsk_polygon(k, w.corners, w.count, FSK_NONZERO), FSK_HARD);
    if (push_unshown(k, counted_shape(k, counted), FSK_HARD))
        fski_cover_masked(k, cap);
    fski_pop_clip(k);
    fski_pop_clip(k);
}

static void run_caps(fsk_context *k, const void *items, size_t count)
{
    const fsk_solid *solids = items;
    if (!fski_require_camera(k, "fsk_cap"))
        return;
    k->frame->desc.flat = false;
    for (size_t i = 0; i < count && !has_failed(k); i++)
        for (const section *cut = k->frame->current->section; cut; cut = cut->outer)
            draw_cap(k, &solids[i], cut);
    fski_show(k);
}

static bool check_solid(fsk_context *k, const fsk_solid *s, size_t index)
{
    if (!fski_box_finite(&s->box, s->world_from_box) || !color_finite(s->cap))
        return fski_fail(&k->lib, FSK_ERROR_NOT_FINITE, "solid %zu has a NaN or an infinity in it",
                         index);
    return (s->object.draw && fski_box_given(&s->box)) ||
           fski_fail(&k->lib, FSK_ERROR_ARGUMENT, "solid %zu needs object.draw, and a box round it",
                     index);
}

void fsk_cap(fsk_context *k, const fsk_solid *solids, size_t count)
{
    const frame *f = fski_frame_for(k, "fsk_cap");
    if (!f || count == 0)
        return;
    if (!solids) {
        fski_fail(&k->lib, FSK_ERROR_ARGUMENT, "fsk_cap needs an array of `count` solids");
        return;
    }
    for (size_t i = 0; i < count && !has_failed(k); i++)
        check_solid(k, &solids[i], i);
    if (!has_failed(k) && f->current->section &&
        !fski_defer(k, run_caps, solids, count, sizeof *solids))
        run_caps(k, solids, count);
}
