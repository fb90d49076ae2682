/* Draws a mask's coverage into an image, for the masks that neither the CPU nor the stencil can
 * hold: soft textures, the host's text, feathers, and expressions with too many levels. */
#ifndef FSKI_SOFT_H
#define FSKI_SOFT_H

#include "mask/clip.h"

/* An image from the pool with the coverage of the clip's bounds in red, or NULL after an error. */
fsk_scratch *fski_draw_coverage(fsk_context *k, const clip *c);

#endif
