/* Showing the stencil, and tracing commands. */
#include "mask/frame.h"
#include "mask/stack.h"

#include <frisket/debug.h>

/* Each bit is tested in turn, and adds to a channel in steps that even a 16-bit target keeps. */
static void paint_bits(fsk_context *k)
{
    encoder *e = &k->encoder;
    const frame *f = k->frame;
    fski_begin_draw(e, (fsk_draw_command){FSK_PIPELINE_PAINT});
    add_cover(e, f->viewport);
    for (int bit = 0; f->target.stencil_bits >> bit; bit++) {
        const uint8_t mask = (uint8_t)(1 << bit);
        fsk_draw_command draw = {FSK_PIPELINE_ADD, {FSK_STENCIL_AT_LEAST, mask, mask, 0}};
        draw.params[0][bit / 3] = (float)(1 << bit % 3) / 7;
        fski_begin_draw(e, draw);
        add_cover(e, f->viewport);
    }
}

static void show(fsk_context *k, fsk_stencil_picture picture, fsk_scratch *bits,
                 fsk_scratch *before)
{
    encoder *e = &k->encoder;
    const frame *f = k->frame;
    fski_copy(e, NULL, before, f->viewport);
    paint_bits(k);
    fski_copy(e, NULL, bits, f->viewport);

    const float step = 1 / (float)ceil(2 * f->desc.scale);
    const bool down = f->to_pixels.m[1][1] > 0;
    fski_begin_draw(e, (fsk_draw_command){FSK_PIPELINE_SHOW_STENCIL, .images = {bits, before},
                                          .params = {{picture == FSK_STENCIL_GREY}}});
    add_quad(e, f->viewport,
             &(attributes){f->viewport.x0, down ? f->viewport.y0 : f->viewport.y1, 0, 0, step,
                           down ? step : -step});
}

void fsk_show_stencil(fsk_context *k, fsk_stencil_picture picture)
{
    const frame *f = fski_frame_for(k, "fsk_show_stencil");
    if (!f || area_empty(f->viewport))
        return;
    if (f->batch.open) {
        fski_fail(&k->lib, FSK_ERROR_CALL_ORDER,
                  "fsk_show_stencil was called while a batch is recording, when nothing is drawn "
                  "yet; call it after fsk_end_batch, or from content");
        return;
    }
    fsk_scratch *bits = acquire_screen(k, FSK_FORMAT_SNAPSHOT);
    fsk_scratch *before = acquire_screen(k, FSK_FORMAT_SNAPSHOT);
    fski_finish_content(k);
    if (bits && before)
        show(k, picture, bits, before);
    fski_release_image(&k->pool, bits);
    fski_release_image(&k->pool, before);
    fski_show(k);
}

void fsk_trace(fsk_context *k)
{
    if (fski_frame_for(k, "fsk_trace"))
        k->encoder.traces = true;
}
