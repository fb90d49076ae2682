/* The calls that draw under the current masks. */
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

typedef struct flat_color {
    fsk_context *k;
    fsk_draw_command draw;
} flat_color;

static void paint_now(void *user, const fsk_call *call)
{
    (void)call;
    const flat_color *paint = user;
    fsk_context *k = paint->k;
    const frame *f = k->frame;
    const fsk_host_command state = fski_prepare_content(k);
    fski_begin_draw(&k->encoder, fski_under_masks(state, paint->draw));
    add_cover(&k->encoder, area_intersect(f->current->hard.bounds, f->scope.reach));
    fski_hand_over(&k->encoder, state);
}

static void paint(fsk_context *k, const char *caller, fsk_pipeline pipeline, fsk_color c)
{
    const frame *f = fski_frame_for(k, caller);
    flat_color now = {k, {pipeline, .params = {{c.r * c.a, c.g * c.a, c.b * c.a, c.a}}}};
    if (!f)
        return;
    if (!fski_floats_finite(now.draw.params[0], 4))
        fski_fail(&k->lib, FSK_ERROR_NOT_FINITE, "%s was given a colour with a NaN or an infinity",
                  caller);
    void *user = f->batch.open ? fski_take_copy(&k->clips, &now, sizeof now) : &now;
    fsk_draw(k, &(fsk_drawable){paint_now, user});
}

void fsk_fill(fsk_context *k, fsk_color color)
{
    paint(k, "fsk_fill", FSK_PIPELINE_TINT, color);
}

void fsk_clear(fsk_context *k, fsk_color color)
{
    paint(k, "fsk_clear", FSK_PIPELINE_PAINT, color);
}
