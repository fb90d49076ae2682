/* Masks: clip whatever the host draws to a shape. They nest without limit. */
#ifndef FRISKET_MASK_H
#define FRISKET_MASK_H

#include <frisket/shape.h>

/* An edge is one of these two, or a positive number: the width of a feather, in units, centred on
 * the shape's edge. */
#define FSK_SMOOTH 0.0  /* each pixel shows in proportion to its area inside */
#define FSK_HARD (-1.0) /* the pixels whose centres are inside */

enum { FSK_MAX_FEATHER = 1024 }; /* pixels */

/* Clips to the part of `shape` that the enclosing masks leave. Returns false if nothing of it can
 * show, so that the host may skip the content. Every push needs its pop either way. */
FSK_API bool fsk_push(fsk_context *k, fsk_shape shape, double edge);

FSK_API void fsk_pop(fsk_context *k);

/* Between these two, pushes and pops are only recorded, and content must come through fsk_draw.
 * fsk_end_batch then draws it all, the same picture in far fewer draws: it reorders whatever does
 * not overlap, and flushes the host once for many masks. Pushes and pops must balance inside.
 * Effects are recorded too: what their descriptors point to must last until the end, and they use
 * the camera that is set then. */
FSK_API void fsk_begin_batch(fsk_context *k);
FSK_API void fsk_end_batch(fsk_context *k);

/* Draws content under the current masks: at once, or in a batch at its end, until when
 * `content->user` must last. Content that cannot show is not called. The callback may push masks,
 * start a batch and run effects, and must finish what it starts. */
FSK_API void fsk_draw(fsk_context *k, const fsk_drawable *content);

/* Blends a colour over everything that the current masks leave. */
FSK_API void fsk_fill(fsk_context *k, fsk_color color);

/* Replaces it, alpha included. This is the clear to use inside a mask, since the graphics API's
 * own ignores the stencil. */
FSK_API void fsk_clear(fsk_context *k, fsk_color color);

/* Whether a position is inside all the current masks. Feathers count up to their middle. Images
 * and host-drawn shapes answer by their bounds. */
FSK_API bool fsk_contains(fsk_context *k, fsk_point position);

/* The whole pixels outside which the current masks leave nothing, for culling content. */
FSK_API fsk_bounds fsk_visible_bounds(fsk_context *k);

/* Sets up the current masks again, after the host has reset the stencil state or cleared the
 * stencil buffer inside them. Depth-tested ones, such as portals, do not survive a clear. */
FSK_API void fsk_reapply(fsk_context *k);

#endif
