#include "mask/frame.h"

/* What a triangle costs, in pixels. Measured on a software renderer, where the choice matters. */
enum { TRIANGLE_COST = 130 };

void fski_begin_marks(frame *f)
{
    marks *m = &f->marks;
    m->bits = f->target.stencil_bits & ~f->desc.host_stencil_bits;
    m->top = 0;
    m->patterns[0] = 0;
    while (m->patterns[m->top] != m->bits) {
        /* Setting the other bits lets the carry ripple across them. */
        m->patterns[m->top + 1] = ((m->patterns[m->top] | ~m->bits) + 1) & m->bits;
        m->top++;
    }
    m->zeroed = f->desc.stencil_cleared;
    m->last = m->live_count = 0;
    m->stand_in.count = 0;
    m->corners.multisampled = f->target.samples > 1;
}

fsk_stencil_use fski_stencil_use(const marks *m, fsk_stencil_mode mode, int value)
{
    /* Content writes nothing. Its mask keeps a careless clear off frisket's bits, and only those.
     */
    const bool content = mode == FSK_STENCIL_AT_LEAST || mode == FSK_STENCIL_EXCEPT;
    return (fsk_stencil_use){mode, m->patterns[value], m->bits,
                             content ? (uint8_t)~m->bits : m->bits};
}

fsk_stencil_use fski_move_level(const marks *m, int from, int step)
{
    if (m->bits == m->top)
        return fski_stencil_use(m, step > 0 ? FSK_STENCIL_RAISE : FSK_STENCIL_LOWER, from);
    return (fsk_stencil_use){FSK_STENCIL_FLIP, m->patterns[from], m->bits,
                             m->patterns[from] ^ m->patterns[from + step]};
}

void fski_note_value(marks *m, int value, fsk_area area)
{
    for (; m->last < value; m->last++)
        m->dirty[m->last + 1] = (fsk_area){0};
    m->dirty[value] = area_union(m->dirty[value], area);
}

/* ---- Reusing values -------------------------------------------------------------------------- */

void fski_flatten_to(fsk_context *k, int level)
{
    frame *f = k->frame;
    marks *m = &f->marks;
    fsk_area area = m->zeroed ? (fsk_area){0} : f->viewport;
    for (; m->last > level; m->last--)
        area = area_union(area, m->dirty[m->last]);
    m->zeroed = true;

    const fsk_area target = {0, 0, f->desc.width, f->desc.height};
    if (level == 0 && m->bits == f->target.stencil_bits && area_equal(f->viewport, target) &&
        2 * area_size(area) > area_size(target)) {
        fski_clear_stencil(&k->encoder);
    } else if (!area_empty(area)) {
        fski_begin_draw(&k->encoder,
                        (fsk_draw_command){FSK_PIPELINE_MARK_COVER,
                                           fski_stencil_use(m, FSK_STENCIL_FLATTEN, level)});
        add_cover(&k->encoder, area);
    }
    if (level > 0)
        fski_note_value(m, level, area);
}

/* When values run out, ancestors with low ones keep them: a panel need not be marked again because
 * of the thousand rows in it. */
static int fresh_value(fsk_context *k)
{
    marks *m = &k->frame->marks;
    if (!m->zeroed || m->last == m->top) {
        while (m->live_count > 0 && 2 * (m->live[m->live_count - 1].value + 1) > m->top)
            m->live_count--;
        fski_flatten_to(k, m->live_count > 0 ? m->live[m->live_count - 1].value + 1 : 0);
    }
    return m->last + 1;
}

void fski_end_marks(fsk_context *k)
{
    if (k->frame->marks.bits && !k->frame->desc.stencil_cleared)
        fski_flatten_to(k, 0);
}

static void stamp_difference(fsk_context *k, const live_mark *parent, const live_mark *child,
                             int value)
{
    marks *m = &k->frame->marks;
    fski_begin_draw(&k->encoder, (fsk_draw_command){FSK_PIPELINE_MARK_RUNS,
                                                    fski_stencil_use(m, FSK_STENCIL_STAMP, value)});
    fski_add_between(&k->encoder, &k->work, parent->pixels, child->pixels, child->reach);
    fski_note_value(m, value, child->reach);
}

void fski_forget_marks(fsk_context *k, const clip *c)
{
    marks *m = &k->frame->marks;
    while (m->live_count > 0 && m->live[m->live_count - 1].clip->depth >= c->depth) {
        const live_mark *gone = &m->live[--m->live_count];
        if (gone->extends)
            stamp_difference(k, gone - 1, gone, fresh_value(k));
    }
}

/* ---- Marking --------------------------------------------------------------------------------- */

/* The work of marking the inside (0) and the outside (1). */
static void add_costs(const cutout *cut, int64_t costs[2])
{
    const region *r = cut->pixels;
    const int64_t inside = fski_region_size(r, cut->reach);
    if (cut->unclipped) {
        costs[0] += inside + 2 * (int64_t)TRIANGLE_COST;
        return;
    }
    const int64_t strips = r->set ? (r->bounds.y1 - r->bounds.y0) / 8 + 1 : r->box ? 3 : 1;
    const int64_t outside_triangles = (r->set   ? 4 * strips
                                       : r->box ? 4
                                                : 0) +
                                      (area_contains(r->bounds, cut->reach) ? 0 : 8);
    costs[0] += inside + 2 * strips * TRIANGLE_COST;
    costs[1] += area_size(cut->reach) - inside + outside_triangles * TRIANGLE_COST;
}

/* Returns the bounds of what it drew. */
static fsk_area add_cutouts(fsk_context *k, const cutout *cutouts, size_t count, bool outside)
{
    fsk_area drawn = {0};
    for (const cutout *cut = cutouts; cut < cutouts + count; cut++) {
        if (!outside) {
            fski_add_inside(&k->encoder, &k->work, cut->pixels, cut->reach);
            drawn = area_union(drawn, area_intersect(cut->reach, cut->pixels->bounds));
        } else if (!cut->unclipped) {
            fski_add_outside(&k->encoder, &k->work, cut->pixels, cut->reach,
                             &k->frame->marks.corners);
            drawn = area_union(drawn, cut->reach);
        }
    }
    return drawn;
}

static fsk_stencil_use test_for(const marks *m, int value, bool outside)
{
    return fski_stencil_use(m, outside ? FSK_STENCIL_EXCEPT : FSK_STENCIL_AT_LEAST, value);
}

static int stamp(fsk_context *k, const cutout *cutouts, size_t count, bool outside)
{
    marks *m = &k->frame->marks;
    const int value = fresh_value(k);
    fski_begin_draw(&k->encoder, (fsk_draw_command){FSK_PIPELINE_MARK_RUNS,
                                                    fski_stencil_use(m, FSK_STENCIL_STAMP, value)});
    fski_note_value(m, value, add_cutouts(k, cutouts, count, outside));
    return value;
}

/* The CPU does not know an anchor's pixels, so it cannot stamp. It raises them a level instead. */
static fsk_stencil_use raise_over_anchor(fsk_context *k, clip *anchor, const cutout *cutouts,
                                         size_t count)
{
    marks *m = &k->frame->marks;
    const int level = fski_reach_anchor(k, anchor);
    if (count == 0)
        return test_for(m, level, false);
    fski_flatten_to(k, level);
    fski_begin_draw(&k->encoder,
                    (fsk_draw_command){FSK_PIPELINE_MARK_RUNS, fski_move_level(m, level, 1)});
    fski_note_value(m, level + 1, add_cutouts(k, cutouts, count, false));
    return test_for(m, level + 1, false);
}

/* ---- Without a stencil ----------------------------------------------------------------------- */

static bool begin_stand_in(fsk_context *k, const cutout *cutouts, size_t count)
{
    marks *m = &k->frame->marks;
    if (!k->advised_stencil && !m->bits && k->lib.host.log)
        k->lib.host.log(k->lib.host.user, FSK_LOG_ADVICE,
                        "masks have no stencil bits here, so they save and restore pixels, which "
                        "is slower; ask for a target with an 8-bit stencil buffer (or call "
                        "fsk_gl_attach_stencil), and leave some bits out of host_stencil_bits");
    k->advised_stencil |= !m->bits;

    if (!fski_acquire_snapshot(k, &m->stand_in.saved))
        return false;
    fsk_area area = {0};
    for (size_t i = 0; i < count; i++)
        if (!cutouts[i].unclipped)
            area = area_union(area, cutouts[i].reach);
    fski_save(k, m->stand_in.saved, area);
    m->stand_in.only = cutouts[0];
    m->stand_in.cutouts = count == 1 ? &m->stand_in.only : cutouts;
    m->stand_in.count = count;
    return true;
}

void fski_finish_content(fsk_context *k)
{
    marks *m = &k->frame->marks;
    if (m->stand_in.count == 0)
        return;
    fski_begin_restoring_runs(k, m->stand_in.saved);
    add_cutouts(k, m->stand_in.cutouts, m->stand_in.count, true);
    fski_release_snapshot(k, m->stand_in.saved);
    m->stand_in.count = 0;
}

/* ---- Entry points ---------------------------------------------------------------------------- */

fsk_host_command fski_hide_all(const frame *f)
{
    /* With no bits to read, the stored value equals the reference everywhere. */
    if (f->target.stencil_bits)
        return (fsk_host_command){.stencil = {FSK_STENCIL_EXCEPT, 0, 0, (uint8_t)~f->marks.bits}};
    return (fsk_host_command){.no_color = true, .depth = FSK_DEPTH_OFF, .scissored = true};
}

fsk_host_command fski_mark_cutouts(fsk_context *k, clip *anchor, const cutout *cutouts,
                                   size_t count)
{
    frame *f = k->frame;
    int64_t costs[2] = {0, 0};
    bool clipped = false;
    for (size_t i = 0; i < count; i++) {
        clipped |= !cutouts[i].unclipped;
        add_costs(&cutouts[i], costs);
    }
    if (anchor)
        return (fsk_host_command){.stencil =
                                      raise_over_anchor(k, anchor, cutouts, clipped ? count : 0)};
    if (!clipped)
        return (fsk_host_command){0};
    if (!f->marks.bits)
        return begin_stand_in(k, cutouts, count) ? (fsk_host_command){0} : fski_hide_all(f);

    const bool outside = costs[1] < costs[0];
    f->marks.live_count = 0;
    return (fsk_host_command){.stencil =
                                  test_for(&f->marks, stamp(k, cutouts, count, outside), outside)};
}

/* Adds to the outside that the parent has marked, if doing and undoing that beats `cost`. */
static bool extend_mark(fsk_context *k, const clip *c, const cutout *cut, int64_t cost)
{
    marks *m = &k->frame->marks;
    const int64_t triangles = (cut->reach.y1 - cut->reach.y0) / 2 + 8;
    if (m->live_count == 0 || m->live_count >= STENCIL_VALUES ||
        cost < 2 * triangles * TRIANGLE_COST)
        return false;
    live_mark *parent = &m->live[m->live_count - 1];
    const int64_t difference =
        fski_region_size(parent->pixels, cut->reach) - fski_region_size(cut->pixels, cut->reach);
    if (!parent->outside || !area_contains(parent->reach, cut->reach) ||
        cost < 2 * (difference + triangles * TRIANGLE_COST))
        return false;
    parent[1] = (live_mark){c, cut->pixels, cut->reach, parent->value, true, .extends = true};
    m->live_count++;
    stamp_difference(k, parent, parent + 1, parent->value);
    return true;
}

static fsk_stencil_use stamp_clip(fsk_context *k, const clip *c, const cutout *cut)
{
    marks *m = &k->frame->marks;
    const live_mark *top = m->live_count > 0 ? &m->live[m->live_count - 1] : NULL;
    if (top && top->clip == c && area_contains(top->reach, cut->reach))
        return test_for(m, top->value, top->outside);

    /* A mark beyond the ancestors' pixels spoils theirs, and the pop must then draw after all.
     * Rounding can put a pixel of a cut boundary just there. */
    const bool spoils[2] = {c->smooth && c->smooth->outer_smooth,
                            top && !fski_region_contains(top->pixels, cut->reach)};
    int64_t costs[2] = {0, 0};
    add_costs(cut, costs);
    const bool outside = costs[1] * (spoils[1] ? 2 : 1) < costs[0];
    fski_forget_marks(k, c);
    if (!spoils[0] && extend_mark(k, c, cut, costs[outside]))
        return test_for(m, m->live[m->live_count - 1].value, true);
    if (spoils[outside])
        m->live_count = 0;

    const int value = stamp(k, cut, 1, outside);
    m->live[m->live_count++] = (live_mark){c, cut->pixels, cut->reach, value, outside};
    return test_for(m, value, outside);
}

fsk_host_command fski_mark_clip(fsk_context *k, clip *c, bool spare_stencil)
{
    const frame *f = k->frame;
    cutout cut = {fski_open_pixels(k, c), f->scope.reach};
    const fsk_area visible = area_intersect(cut.pixels->bounds, cut.reach);
    if (area_empty(visible))
        return fski_hide_all(f);

    /* Mesa 22's scissor lets samples through on its low sides. */
    const bool scissored = k->lib.host.leaves_scissor_alone && f->target.samples == 1 &&
                           !area_equal(visible, cut.reach);
    if (scissored)
        cut.reach = visible;
    cut.unclipped = c == c->anchor || fski_region_contains(cut.pixels, cut.reach);

    fsk_host_command state = {0};
    if (spare_stencil && !cut.unclipped && !c->anchor)
        state = begin_stand_in(k, &cut, 1) ? state : fski_hide_all(f);
    else if (cut.unclipped || c->anchor || !f->marks.bits)
        state = fski_mark_cutouts(k, c->anchor, &cut, 1);
    else
        state.stencil = stamp_clip(k, c, &cut);
    if (scissored && !state.scissored) {
        state.scissored = true;
        state.scissor = visible;
    }
    return state;
}
