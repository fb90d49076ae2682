/* Scratch targets that the host draws into, and the flat draws that go round that. */
#ifndef FSKI_CANVAS_H
#define FSKI_CANVAS_H

#include "mask/clip.h"

/* A canvas's stencil is all frisket's. */
static inline fsk_stencil_use canvas_stencil(fsk_stencil_mode mode, uint8_t ref)
{
    return (fsk_stencil_use){mode, ref, 255, 255};
}

/* The covers that follow replace the colour, where `stencil` lets them. */
void fski_begin_painting(encoder *e, fsk_color color, fsk_stencil_use stencil);

/* Gives `canvas` the target's depth in `area`, with both coordinates moved by `shift`. Its
 * stencil there is then undefined. */
void fski_borrow_depth(fsk_context *k, fsk_scratch *canvas, fsk_format format, fsk_area area,
                       int shift);

#endif
