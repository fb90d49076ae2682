/* Recording a batch, and noting on the way which edges its content reaches. */
#include "mask/frame.h"
#include "mask/stack.h"

void fsk_begin_batch(fsk_context *k)
{
    frame *f = fski_frame_for(k, "fsk_begin_batch");
    if (!f)
        return;
    if (f->batch.open) {
        fski_fail(&k->lib, FSK_ERROR_CALL_ORDER,
                  "a batch is already open; end it first, or start this one from its content");
        return;
    }
    f->batch = (recording){true,           f->current,           k->items.count,
                           f->lost_pushes, fski_mark(&k->clips), f->batch.running};
    f->lost_pushes = 0;
}

static void touch_edge(clip *smooth, fsk_area area, int weight)
{
    smooth->plan.touched = area_union(smooth->plan.touched, area);
    smooth->plan.touches = min_int(smooth->plan.touches + weight, 2);
}

void fski_record_item(fsk_context *k, const item *content, fsk_area visible)
{
    clip *smooth = content->clip->smooth;
    if (APPEND(&k->lib, k->items, *content) && smooth && !fski_clear_of_edge(smooth, visible))
        touch_edge(smooth, visible, 2);
}

void fski_record_pop(fsk_context *k)
{
    clip *c = k->frame->current;
    c->plan.end_item = k->items.count;
    if (c->plan.touches > 0 && c->outer_smooth)
        touch_edge(c->outer_smooth, c->plan.touched, 1);
    k->frame->current = c->parent;
}

void fsk_end_batch(fsk_context *k)
{
    frame *f = fski_frame_for(k, "fsk_end_batch");
    if (!f)
        return;
    if (!f->batch.open) {
        fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                  "fsk_end_batch has no batch to end; call fsk_begin_batch first");
        return;
    }
    fski_unwind(k, f->batch.base, "a batch");
    f->batch.open = false;
    const recording batch = f->batch;

    if (!has_failed(k)) {
        f->batch.running++;
        fski_run_items(k, batch.first_item, k->items.count);
        f->batch.running--;
    }
    k->items.count = batch.first_item;
    f->lost_pushes = batch.lost_pushes;
    give_back(k, batch.start);
    fski_show(k);
}
