/* Questions about shapes and masks, which the CPU answers without drawing. */
#include "mask/frame.h"

fsk_bounds fski_area_in_units(const frame *f, fsk_area area)
{
    const double(*m)[3] = f->to_pixels.m;
    const double top = ((m[1][1] > 0 ? area.y0 : area.y1) - m[1][2]) / m[1][1];
    return (fsk_bounds){(area.x0 - m[0][2]) / m[0][0], top, (area.x1 - area.x0) / m[0][0],
                        (area.y1 - area.y0) / m[0][0]};
}

fsk_bounds fsk_visible_bounds(fsk_context *k)
{
    const frame *f = fski_frame_for(k, "fsk_visible_bounds");
    if (!f || has_failed(k))
        return (fsk_bounds){0};
    const fsk_area visible = visible_area(f);
    return area_empty(visible) ? (fsk_bounds){0} : fski_area_in_units(f, visible);
}

fsk_bounds fsk_shape_bounds(fsk_context *k, fsk_shape shape)
{
    const plane_map identity = map_scale_shift(1, 1, 0, 0);
    placed_shape placed = {.map = identity, .from_units = &identity};
    if (!fski_find_shape(&k->shapes, shape, "fsk_shape_bounds", &placed.shape))
        return (fsk_bounds){0};
    const box b = fski_shape_extent(&k->work, &placed, EVERYWHERE);
    return (fsk_bounds){b.x0, b.y0, b.x1 - b.x0, b.y1 - b.y0};
}

bool fsk_contains(fsk_context *k, fsk_point position)
{
    const frame *f = fski_frame_for(k, "fsk_contains");
    if (!f || has_failed(k))
        return false;
    clip *c = f->current;
    const homogeneous at = map_point(&f->to_pixels, (homogeneous){position.x, position.y, 1});
    bool inside = position.x >= 0 && position.x < f->view.cull.width && position.y >= 0 &&
                  position.y < f->view.cull.height;

    clip *undecided = c;
    for (; inside && undecided->parent; undecided = undecided->parent) {
        if (undecided->answer != NOT_ASKED && undecided->asked.x == position.x &&
            undecided->asked.y == position.y) {
            inside = undecided->answer == WAS_INSIDE;
            break;
        }
        const placed_shape placed = {undecided->shape, f->to_hard_pixels, &f->to_hard_pixels};
        inside =
            !placed.shape.node || fski_shape_contains(&k->work, &placed, (fsk_point){at.x, at.y});
    }
    for (; c != undecided; c = c->parent) {
        c->asked = position;
        c->answer = inside ? WAS_INSIDE : WAS_OUTSIDE;
    }
    return inside;
}

void fsk_shape_rects(fsk_context *k, fsk_shape shape, void (*visit)(void *user, fsk_bounds rect),
                     void *user)
{
    const frame *f = fski_frame_for(k, "fsk_shape_rects");
    if (!f)
        return;
    placed_shape placed = {.map = f->to_hard_pixels, .from_units = &f->to_pixels};
    if (!fski_find_shape(&k->shapes, shape, "fsk_shape_rects", &placed.shape))
        return;
    if (!visit || placed.shape.node->on_gpu) {
        fski_fail(
            &k->lib, FSK_ERROR_ARGUMENT,
            "fsk_shape_rects needs a callback, and a shape with no image or drawn shape in it");
        return;
    }
    const arena_mark mark = fski_mark(&k->clips);
    pixel_set set = {0};
    fski_evaluate_hard(&k->work, &k->clips, &placed, visible_area(f), &set);
    for (size_t i = 0; !has_failed(k) && i < set.band_count; i++) {
        const band *b = &set.bands[i];
        for (const run *r = set.runs + b->first; r < set.runs + b->first + b->count; r++)
            visit(user, fski_area_in_units(f, (fsk_area){r->x0, b->y0, r->x1, b->y1}));
    }
    fski_rewind(&k->clips, mark);
}

void fski_update_view(frame *f)
{
    const section *s = f->current->section;
    f->view.plane_count = s ? s->count : 0;
    for (; s; s = s->outer)
        memcpy(f->view.planes[s->count - 1], s->plane, sizeof s->plane);
}

const fsk_view *fsk_get_view(fsk_context *k)
{
    static const fsk_view none = {.camera = {MAT4_IDENTITY, MAT4_IDENTITY}, MAT4_IDENTITY};
    if (!k->frame)
        return &none;
    fski_update_view(k->frame);
    return &k->frame->view;
}
