#include "mask/canvas.h"

#include "mask/frame.h"

void fski_begin_painting(encoder *e, fsk_color color, fsk_stencil_use stencil)
{
    fski_begin_draw(e, (fsk_draw_command){FSK_PIPELINE_PAINT, stencil,
                                          .params = {{color.r, color.g, color.b, color.a}}});
}

/* A copy needs equal formats, so some targets have to go by way of a snapshot and a draw. */
void fski_borrow_depth(fsk_context *k, fsk_scratch *canvas, fsk_format format, fsk_area area,
                       int shift)
{
    const frame *f = k->frame;
    if (f->target.canvas_takes_depth && format == FSK_FORMAT_CANVAS &&
        (shift == 0 || f->target.samples == 1)) {
        fski_copy_depth(&k->encoder, canvas, area, shift);
        return;
    }
    fsk_scratch *depth = acquire_screen(k, FSK_FORMAT_SNAPSHOT_DEPTH);
    if (!depth)
        return;
    encoder *e = &k->encoder;
    fski_copy_depth(e, depth, area, 0);
    fski_set_target(e, canvas);

    /* A coarse buffer may have rounded the object's own depth towards the camera. */
    const float unit = f->target.depth_bits < 24 ? 1.0f / (float)(1 << f->target.depth_bits) : 0;
    const float bias = f->view.camera.depth_reversed ? -unit : unit;
    fski_begin_draw(e, (fsk_draw_command){FSK_PIPELINE_RESTORE_RUNS_DEPTH, .images = {depth},
                                          .params = {{(float)-shift, (float)-shift, bias}}});
    add_cover(e, area_shift(area, shift, shift));
    fski_release_image(&k->pool, depth);
}
