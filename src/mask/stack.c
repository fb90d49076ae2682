#include "mask/stack.h"

#include "mask/frame.h"
#include "mask/raw.h"

frame *fski_frame_for(fsk_context *k, const char *caller)
{
    if (k->refused_frames > 0)
        return NULL;
    if (!k->frame)
        fski_fail(&k->lib, FSK_ERROR_CALL_ORDER, "%s needs an open frame; call fsk_begin first",
                  caller);
    else if (k->frame->role != FSK_ROLE_CONTENT)
        fski_fail(&k->lib, FSK_ERROR_CALL_ORDER,
                  "%s was called from a callback that draws a shape or a silhouette; only "
                  "FSK_ROLE_CONTENT may use masks and effects",
                  caller);
    else
        return k->frame;
    return NULL;
}

void fski_enter(fsk_context *k, clip *c)
{
    k->frame->current = c;
    if (area_empty(c->hard.bounds))
        return;
    fski_finish_content(k);
    fski_open_edge(k, c);
}

void fski_leave(fsk_context *k)
{
    frame *f = k->frame;
    const clip *c = f->current;
    fski_finish_content(k);
    fski_close_edge(k, c);
    fski_forget_marks(k, c);
    fski_forget_level(f, c);
    f->current = c->parent;
}

fsk_host_command fski_prepare_content(fsk_context *k)
{
    frame *f = k->frame;
    clip *c = f->current;
    f->showings++;
    fski_update_view(f);
    fski_finish_content(k);
    if (!c->parent && f->lost_pushes == 0)
        return (fsk_host_command){0};
    if (has_failed(k) || area_empty(c->hard.bounds))
        return fski_hide_all(f);

    fski_unfold_edge(k, c);
    const fsk_host_command state = c->raw ? fski_mark_raw(k, c) : fski_mark_clip(k, c, false);
    return has_failed(k) ? fski_hide_all(f) : state;
}

void fski_show(fsk_context *k)
{
    fski_hand_over(&k->encoder, fski_prepare_content(k));
}

/* ---- Push and pop ---------------------------------------------------------------------------- */

static bool is_valid_edge(fsk_context *k, double edge)
{
    if (!isfinite(edge))
        return fski_fail(&k->lib, FSK_ERROR_NOT_FINITE,
                         "a mask's edge is a NaN or an infinity; use FSK_SMOOTH, FSK_HARD or a "
                         "feather width");
    if (edge < 0 && edge != FSK_HARD)
        return fski_fail(&k->lib, FSK_ERROR_ARGUMENT,
                         "a mask's edge is %g; use FSK_SMOOTH, FSK_HARD or a positive feather "
                         "width",
                         edge);
    if (edge * k->frame->desc.scale > FSK_MAX_FEATHER)
        return fski_fail(&k->lib, FSK_ERROR_LIMIT, "a feather is %g pixels wide; the most is %d",
                         edge * k->frame->desc.scale, FSK_MAX_FEATHER);
    return true;
}

clip *fski_make_clip(fsk_context *k, const char *caller, fsk_shape shape, double edge)
{
    term found;
    k->encoder.counters.masks++;
    return !has_failed(k) && is_valid_edge(k, edge) &&
                   fski_find_shape(&k->shapes, shape, caller, &found)
               ? fski_resolve_clip(k, k->frame->current, found, edge)
               : NULL;
}

bool fski_push_clip(fsk_context *k, clip *c)
{
    frame *f = k->frame;
    if (!c || f->lost_pushes > 0) {
        f->lost_pushes++;
        return false;
    }
    if (f->batch.open)
        f->current = c;
    else
        fski_enter(k, c);
    return !has_failed(k) && !area_empty(c->hard.bounds);
}

bool fski_push_and_show(fsk_context *k, clip *c)
{
    const bool shows = fski_push_clip(k, c);
    if (!k->frame->batch.open)
        fski_show(k);
    return shows && !has_failed(k);
}

bool fsk_push(fsk_context *k, fsk_shape shape, double edge)
{
    return fski_frame_for(k, "fsk_push") &&
           fski_push_and_show(k, fski_make_clip(k, "fsk_push", shape, edge));
}

void fski_pop_clip(fsk_context *k)
{
    frame *f = k->frame;
    if (f->lost_pushes > 0) {
        f->lost_pushes--;
    } else if (f->batch.open) {
        fski_record_pop(k);
    } else {
        const arena_mark start = f->current->start;
        fski_leave(k);
        give_back(k, start);
    }
}

void fsk_pop(fsk_context *k)
{
    frame *f = fski_frame_for(k, "fsk_pop");
    if (!f)
        return;
    const clip *floor = f->batch.open ? f->batch.base : f->scope.floor;
    if (f->lost_pushes == 0 && f->current == floor)
        fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                  "fsk_pop has no push to undo%s; call it once for each fsk_push, whatever that "
                  "returned",
                  f->batch.open   ? " in this batch"
                  : floor->parent ? " in this callback"
                                  : "");
    else
        fski_pop_clip(k);
    if (!f->batch.open)
        fski_show(k);
}

void fski_unwind(fsk_context *k, const clip *floor, const char *culprit)
{
    frame *f = k->frame;
    const size_t open = (size_t)(f->current->depth - floor->depth) + f->lost_pushes;
    if (open > 0)
        fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                  "%s left %zu mask%s pushed; call fsk_pop once for each fsk_push, whatever that "
                  "returned",
                  culprit, open, open == 1 ? "" : "s");
    for (size_t i = 0; i < open; i++)
        fski_pop_clip(k);
}

void fsk_reapply(fsk_context *k)
{
    frame *f = fski_frame_for(k, "fsk_reapply");
    if (!f || f->batch.open)
        return;
    k->encoder.host_state_forgiven = true;
    if (f->current->pins == 0) {
        f->marks.zeroed = false;
        f->marks.live_count = f->levels.count = 0;
    }
    fski_show(k);
}

/* ---- Callbacks ------------------------------------------------------------------------------- */

static void call_back(fsk_context *k, void (*draw)(void *, const fsk_call *), void *user,
                      size_t index)
{
    frame *f = k->frame;
    const int outer_floor = k->frame_floor;
    k->frame_floor = k->frame_count;
    k->encoder.counters.callbacks++;
    fski_update_view(f);
    draw(user, &(fsk_call){f->role, index, &f->view, k->encoder.host_stencil});

    while (k->frame != f || k->refused_frames > 0) {
        fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                  "a callback left a frame open; call fsk_end once for each fsk_begin");
        fsk_end(k);
    }
    k->frame_floor = outer_floor;
}

void fski_call_host(fsk_context *k, const fsk_drawable *drawable, fsk_host_command state)
{
    fski_hand_over(&k->encoder, state);
    k->frame->role = state.role;
    call_back(k, drawable->draw, drawable->user, drawable->index);
    k->frame->role = FSK_ROLE_CONTENT;
}

void fski_call_content(fsk_context *k, const item *content)
{
    frame *f = k->frame;
    const scope outer = f->scope;
    clip *c = content->clip;
    f->scope = (scope){c, content->reach};
    f->current = c;
    call_back(k, content->draw, content->user, content->index);
    if (f->batch.open) {
        fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                  "a callback left a batch open; call fsk_end_batch");
        fsk_end_batch(k);
    }
    if (f->current != c || f->lost_pushes > 0) {
        fski_unwind(k, c, "a callback");
        fski_show(k);
    }
    f->scope = outer;
}
