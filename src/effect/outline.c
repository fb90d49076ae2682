/* The entry point of outlines: checks them, gathers their groups, and finds where they are. */
#include "effect/outline.h"

#include "mask/stack.h"

void fski_draw_object(const fsk_outline_desc *object, fsk_call call)
{
    call.index = object->object.index;
    object->object.draw(object->object.user, &call);
}

static fsk_area bounds_of(const frame *f, const fsk_outline_desc *desc)
{
    if (bounds_given(desc->object.bounds))
        return map_bounds(&f->to_pixels, desc->object.bounds, 0);
    if (f->has_camera && fski_box_given(&desc->box))
        return fski_project_box(f, &desc->box, desc->world_from_box);
    return EVERYWHERE;
}

static bool check_outline(fsk_context *k, const fsk_outline_desc *d, size_t index)
{
    const frame *f = k->frame;
    if (!d->object.draw || (unsigned)d->method > FSK_OUTLINE_HULL)
        return fski_fail(&k->lib, FSK_ERROR_ARGUMENT,
                         "outline %zu needs object.draw, and one of fsk_outline_method", index);
    if (!bounds_finite(d->object.bounds) || !isfinite(d->width) || !isfinite(d->grow) ||
        !fski_box_finite(&d->box, d->world_from_box) || !color_finite(d->color) ||
        !color_finite(d->tint) || !color_finite(d->hidden_color) || !color_finite(d->hidden_tint))
        return fski_fail(&k->lib, FSK_ERROR_NOT_FINITE,
                         "outline %zu has a NaN or an infinity in it; check the arithmetic that "
                         "produced it",
                         index);
    if (d->width < 0 || d->grow < 0 ||
        (d->method == FSK_OUTLINE_SCALE && d->grow > 0 && d->grow < 1))
        return fski_fail(
            &k->lib, FSK_ERROR_ARGUMENT,
            "outline %zu would go inwards; give a width or grow that is not negative, and "
            "for scale a factor above 1",
            index);
    if (d->width * f->desc.scale > FSK_MAX_OUTLINE_WIDTH)
        return fski_fail(&k->lib, FSK_ERROR_LIMIT, "outline %zu is %g pixels wide; the most is %d",
                         index, d->width * f->desc.scale, FSK_MAX_OUTLINE_WIDTH);
    if (d->method != FSK_OUTLINE_EXACT && (!f->has_camera || !fski_box_given(&d->box)))
        return fski_fail(&k->lib, FSK_ERROR_ARGUMENT,
                         "outline %zu uses a classic method; call fsk_set_camera first, and give "
                         "its box",
                         index);
    return true;
}

static subject make_subject(const frame *f, const fsk_outline_desc *all, const keyed *members,
                            size_t count)
{
    const fsk_outline_desc *d = &all[members->index];
    const bool colorless = !color_given(d->color) && !color_given(d->tint) &&
                           !color_given(d->hidden_color) && !color_given(d->hidden_tint);
    const fsk_color ring = colorless ? (fsk_color){1, 165.0f / 255, 0, 1} : d->color;
    const bool occluded =
        d->occluded || color_given(d->hidden_color) || color_given(d->hidden_tint);
    subject s = {
        all,
        members,
        count,
        d->method,
        (float)min_real((d->width > 0 ? d->width : 4) * f->desc.scale, FSK_MAX_OUTLINE_WIDTH),
        {ring, occluded ? d->hidden_color : ring},
        {d->tint, occluded ? d->hidden_tint : d->tint},
        .occluded = occluded && f->target.depth_bits > 0,
        .smooth = !d->hard};

    /* A grown copy cannot be cut where its original is. */
    if (is_cut(f) && s.method != FSK_OUTLINE_EXACT) {
        s.method = FSK_OUTLINE_EXACT;
        if (d->grow > 0)
            s.width = (float)clamp_real(fski_width_of_growth(f, d), 0, FSK_MAX_OUTLINE_WIDTH);
    }
    for (size_t i = 0; i < count; i++)
        s.bounds = area_union(s.bounds, bounds_of(f, member_of(&s, i)));
    return s;
}

/* In the order of each one's last member. Returns how many there are. */
static size_t gather_subjects(fsk_context *k, const fsk_outline_desc *all, size_t count,
                              subject *subjects)
{
    keyed *by_group = TAKE(&k->clips, keyed, count);
    if (!by_group)
        return 0;
    for (size_t i = 0; i < count; i++) {
        by_group[i] = (keyed){all[i].group, (uint32_t)i};
        subjects[i].member_count = 0;
    }
    if (!fski_sort(by_group, count, &k->work.spare))
        return 0;
    for (size_t first = 0, end; first < count; first = end) {
        const uint32_t group = by_group[first].key;
        for (end = first + 1; group && end < count && by_group[end].key == group;)
            end++;
        subjects[by_group[end - 1].index] =
            make_subject(k->frame, all, by_group + first, end - first);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (subjects[i].member_count > 0 && !area_empty(subjects[i].bounds))
            subjects[kept++] = subjects[i];
    return kept;
}

static void draw_subjects(fsk_context *k, const subject *subjects, size_t count)
{
    for (size_t first = 0, end; first < count && !has_failed(k); first = end) {
        for (end = first; end < count && subjects[end].method == FSK_OUTLINE_EXACT;)
            end++;
        if (end > first)
            fski_outline_exactly(k, subjects + first, end - first);
        else
            fski_outline_classically(k, &subjects[end++]);
    }
}

static void run_outlines(fsk_context *k, const void *items, size_t count)
{
    const fsk_outline_desc *outlines = items;
    for (size_t i = 0; i < count && !has_failed(k); i++)
        check_outline(k, &outlines[i], i);
    if (has_failed(k) || area_empty(visible_area(k->frame)))
        return;

    const arena_mark mark = fski_mark(&k->clips);
    subject *subjects = TAKE(&k->clips, subject, count);
    fski_update_view(k->frame);
    if (subjects)
        draw_subjects(k, subjects, gather_subjects(k, outlines, count, subjects));
    give_back(k, mark);
    fski_show(k);
}

void fsk_outline(fsk_context *k, const fsk_outline_desc *outlines, size_t count)
{
    if (!fski_frame_for(k, "fsk_outline") || count == 0)
        return;
    if (!outlines || count > UINT32_MAX / sizeof *outlines)
        fski_fail(&k->lib, FSK_ERROR_ARGUMENT, "fsk_outline needs an array of `count` outlines");
    else if (!fski_defer(k, run_outlines, outlines, count, sizeof *outlines))
        run_outlines(k, outlines, count);
}
