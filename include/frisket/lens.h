/* X-ray lenses: one content inside a shape, and another outside it. */
#ifndef FRISKET_LENS_H
#define FRISKET_LENS_H

#include <frisket/mask.h>

typedef struct fsk_lens_desc {
    fsk_shape shape;

    /* Without this the lens lies on the screen. With it, and a camera, the lens stands in the world
     * as for fsk_placed, and has no effect where `outside` or anything earlier is in front of it.
     */
    const float *world_from_shape;

    double edge; /* as for fsk_push: the two contents cross-fade over it */

    /* Either may be left zero. Each is drawn over what was there before the lens, colour and depth
     * alike, so neither can hide the other. `outside` is called first. */
    fsk_drawable outside, inside;

    fsk_color tint; /* blended over the inside */
} fsk_lens_desc;

FSK_API void fsk_lens(fsk_context *k, const fsk_lens_desc *lens);

#endif
