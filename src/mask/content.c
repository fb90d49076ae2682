/* The calls that draw under the current masks. */
#include "base/color.h"
#include "mask/frame.h"
#include "mask/stack.h"

void fsk_draw(fsk_context *k, const fsk_drawable *content)
{
    frame *f = fski_frame_for(k, "fsk_draw");
    if (!f)
        return;
    if (!content || !content->draw)
        fski_fail(&k->lib, FSK_ERROR_ARGUMENT, "fsk_draw needs a drawable with a draw callback");
    else if (!bounds_finite(content->bounds))
        fski_fail(&k->lib, FSK_ERROR_NOT_FINITE,
                  "content's bounds have a NaN or an infinity in them; leave them zero if they "
                  "are not known");
    if (has_failed(k))
        return;

    const item it = {f->current, reach_of(f, content->bounds), content->draw, content->user,
                     content->index};
    const fsk_area visible = area_intersect(it.reach, f->current->hard.bounds);
    if (area_empty(visible))
        return;
    if (f->batch.open) {
        fski_record_item(k, &it, visible);
        return;
    }
    const size_t showings = f->showings;
    fski_call_content(k, &it);
    if (f->showings != showings) /* the stencil now holds only the content's reach */
        fski_show(k);
}

fsk_draw_command fski_under_masks(fsk_context *k, fsk_draw_command draw)
{
    if (k->frame->current->raw)
        fski_fail(&k->lib, FSK_ERROR_STENCIL_CONFLICT,
                  "a fill, a cap or another effect was used under a raw stencil state; move "
                  "it out of the state");
    const fsk_host_command state = fski_prepare_content(k);
    draw.stencil = state.stencil;
    draw.scissored = state.scissored;
    draw.scissor = state.scissor;
    return draw;
}

void fski_cover_masked(fsk_context *k, fsk_draw_command draw)
{
    const frame *f = k->frame;
    fski_begin_draw(&k->encoder, fski_under_masks(k, draw));
    if (!has_failed(k))
        add_cover(&k->encoder, visible_area(f));
}

/* ---- Effects in a batch ---------------------------------------------------------------------- */

typedef struct deferred {
    fsk_context *k;
    effect_function *run;
    const void *items;
    size_t count;
} deferred;

static void run_deferred(void *user, const fsk_call *call)
{
    (void)call;
    const deferred *d = user;
    d->run(d->k, d->items, d->count);
}

bool fski_defer(fsk_context *k, effect_function *effect, const void *items, size_t count,
                size_t size)
{
    if (!k->frame->batch.open)
        return false;
    const deferred later = {k, effect, fski_take_copy(&k->clips, items, count * size), count};
    fsk_draw(k, &(fsk_drawable){run_deferred, fski_take_copy(&k->clips, &later, sizeof later)});
    return true;
}

/* ---- Flat colour ----------------------------------------------------------------------------- */

static void paint_now(fsk_context *k, const void *draw, size_t count)
{
    (void)count;
    fski_cover_masked(k, *(const fsk_draw_command *)draw);
    fski_show(k);
}

static void paint(fsk_context *k, const char *caller, fsk_pipeline pipeline, fsk_color color)
{
    fsk_draw_command draw = {pipeline};
    premultiply(color, draw.params[0]);
    if (!fski_frame_for(k, caller))
        return;
    if (!color_finite(color))
        fski_fail(&k->lib, FSK_ERROR_NOT_FINITE, "%s was given a colour with a NaN or an infinity",
                  caller);
    if (!has_failed(k) && !fski_defer(k, paint_now, &draw, 1, sizeof draw))
        paint_now(k, &draw, 1);
}

void fsk_fill(fsk_context *k, fsk_color color)
{
    paint(k, "fsk_fill", FSK_PIPELINE_TINT, color);
}

void fsk_clear(fsk_context *k, fsk_color color)
{
    paint(k, "fsk_clear", FSK_PIPELINE_PAINT, color);
}
