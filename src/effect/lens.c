/* A lens draws its outside everywhere, and then under its mask puts back what was there before and
 * draws its inside. So a smooth edge is one cross-fade with no background in its seam, and a lens
 * in the world is tested against the depth of the very thing that it looks into. */
#include "base/color.h"
#include "effect/surface.h"
#include "mask/stack.h"

#include <frisket/lens.h>

static void draw_side(fsk_context *k, const fsk_drawable *content)
{
    if (!content->draw)
        return;
    fski_show(k);
    fsk_draw(k, content);
}

static void draw_inside(fsk_context *k, const fsk_lens_desc *d)
{
    draw_side(k, &d->inside);
    if (d->tint.a > 0)
        fsk_fill(k, d->tint);
}

/* Two masks that share no pixel need no copy. */
static void draw_apart(fsk_context *k, const fsk_lens_desc *d)
{
    if (push_unshown(k, fsk_not(k, d->shape), FSK_HARD))
        draw_side(k, &d->outside);
    fski_pop_clip(k);
    if (push_unshown(k, d->shape, FSK_HARD))
        draw_inside(k, d);
    fski_pop_clip(k);
}

static void put_back(fsk_context *k, snapshot before)
{
    fski_cover_masked(k, (fsk_draw_command){FSK_PIPELINE_RESTORE_RUNS, .images = {before.color}});
    if (before.depth)
        fski_cover_masked(
            k, (fsk_draw_command){FSK_PIPELINE_RESTORE_RUNS_DEPTH, .images = {before.depth}});
}

static void draw_in_turn(fsk_context *k, const fsk_lens_desc *d, fsk_shape outline,
                         const fsk_shape *in_front)
{
    const arena_mark start = fski_mark(&k->clips);
    clip *c = fski_make_clip(k, "fsk_lens", outline, d->edge);
    snapshot before = {0};
    const bool saves = c && d->outside.draw && !area_empty(c->hard.bounds);
    fski_finish_content(k);
    if (saves && fski_acquire_snapshot(k, &before))
        fski_save(k, before, c->hard.bounds);
    else
        before = (snapshot){0};

    draw_side(k, &d->outside);
    bool shows = fski_push_clip(k, c);
    if (in_front)
        shows &= push_unshown(k, *in_front, FSK_HARD);
    if (shows && before.color)
        put_back(k, before);
    fski_release_snapshot(k, before);
    if (shows)
        draw_inside(k, d);
    if (in_front)
        fski_pop_clip(k);
    fski_pop_clip(k);
    give_back(k, start);
}

static void run_lens(fsk_context *k, const void *desc, size_t count)
{
    (void)count;
    const fsk_lens_desc *d = desc;
    placed_masks masks;
    if (d->world_from_shape)
        k->frame->desc.flat = false;
    if (!d->world_from_shape && d->edge == FSK_HARD)
        draw_apart(k, d);
    else if (!d->world_from_shape)
        draw_in_turn(k, d, d->shape, NULL);
    else if (fski_place_masks(k, "fsk_lens", d->shape, d->world_from_shape, &masks))
        draw_in_turn(k, d, masks.outline, &masks.in_front);
    else
        draw_side(k, &d->outside);
    fski_show(k);
}

void fsk_lens(fsk_context *k, const fsk_lens_desc *lens)
{
    if (!fski_frame_for(k, "fsk_lens"))
        return;
    if (!lens)
        fski_fail(&k->lib, FSK_ERROR_ARGUMENT, "fsk_lens needs a descriptor");
    else if (!color_finite(lens->tint))
        fski_fail(&k->lib, FSK_ERROR_NOT_FINITE, "a lens's tint has a NaN or an infinity in it");
    else if (!has_failed(k) && !fski_defer(k, run_lens, lens, 1, sizeof *lens))
        run_lens(k, lens, 1);
}
