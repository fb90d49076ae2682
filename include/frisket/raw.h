/* Raw stencil states, for writing an effect of your own on the host's bits. */
#ifndef FRISKET_RAW_H
#define FRISKET_RAW_H

#include <frisket/shape.h>

/* The host draws with this state until fsk_pop. It may read and write only bits that are in
 * fsk_frame.host_stencil_bits. frisket's own fills and effects cannot be used under it.
 *
 * A GPU has one stencil test, so inside masks the state must either write nothing, or be FSK_ALWAYS
 * in a mask with hard edges. Anything else is exact where a mask needs no stencil, and otherwise
 * FSK_ERROR_STENCIL_CONFLICT. Returns false if nothing can show; it needs its pop either way. */
FSK_API bool fsk_push_stencil(fsk_context *k, const fsk_stencil *state);

/* Calls `visit` with rectangles that hold exactly the pixels of a hard mask of this shape, within
 * fsk_visible_bounds, so that the host can draw the shape under a raw state. `visit` may not call
 * frisket. Images and host-drawn shapes are an error. */
FSK_API void fsk_shape_rects(fsk_context *k, fsk_shape shape,
                             void (*visit)(void *user, fsk_bounds rect), void *user);

#endif
