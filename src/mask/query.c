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
    const fsk_area visible = area_intersect(f->current->hard.bounds, f->scope.reach);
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
        inside = fski_shape_contains(&k->work, &placed, (fsk_point){at.x, at.y});
    }
    for (; c != undecided; c = c->parent) {
        c->asked = position;
        c->answer = inside ? WAS_INSIDE : WAS_OUTSIDE;
    }
    return inside;
}
