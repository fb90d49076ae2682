#include "mask/canvas.h"

#include "mask/frame.h"

void fski_begin_painting(encoder *e, fsk_color color, fsk_stencil_use stencil)
{
    fski_begin_draw(e, (fsk_draw_command){FSK_PIPELINE_PAINT, stencil,
                                          .params = {{color.r, color.g, color.b, color.a}}});
}

/* By way of a snapshot, since a copy needs equal formats and the target's may have no stencil. */
void fski_borrow_depth(fsk_context *k, fsk_scratch *canvas, fsk_area area, int shift)
{
    const frame *f = k->frame;
    fsk_scratch *depth = acquire_screen(k, FSK_FORMAT_SNAPSHOT_DEPTH);
    if (!depth)
        return;
    encoder *e = &k->encoder;
    fski_copy(e, NULL, depth, area, true);
    fski_set_target(e, canvas);

    /* A coarse buffer may have rounded the object's own depth towards the camera. */
    const float unit = f->target.depth_bits < 24 ? 1.0f / (float)(1 << f->target.depth_bits) : 0;
    const float bias = f->view.camera.depth_reversed ? -unit : unit;
    fski_begin_draw(e, (fsk_draw_command){FSK_PIPELINE_RESTORE_RUNS_DEPTH, .images = {depth},
                                          .params = {{(float)-shift, (float)-shift, bias}}});
    add_cover(e, area_shift(area, shift, shift));
    fski_release_image(&k->pool, depth);
}
