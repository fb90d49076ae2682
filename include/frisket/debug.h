/* Seeing the stencil, and what frisket does to it. */
#ifndef FRISKET_DEBUG_H
#define FRISKET_DEBUG_H

#include <frisket/context.h>

typedef enum fsk_stencil_picture {
    /* A colour for each value over the dimmed picture, labelled in place and in a legend. */
    FSK_STENCIL_OVERLAY,

    /* Replaces the picture with opaque grey, value / 255. Reading the target's pixels then reads
     * the stencil, which OpenGL ES and WebGL offer no other way to do. */
    FSK_STENCIL_GREY,
} fsk_stencil_picture;

/* Draws the stencil as it is now, all eight bits, over the whole viewport. It changes none of them.
 * On a multisampled target, a pixel whose samples differ shows a mixture. Not in a batch. */
FSK_API void fsk_show_stencil(fsk_context *k, fsk_stencil_picture picture);

/* Until the outermost fsk_end, writes each command to the log hook as a line of FSK_LOG_TRACE. */
FSK_API void fsk_trace(fsk_context *k);

#endif
