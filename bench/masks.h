/* Draws a workload in each of the ways that are compared. */
#ifndef MASKS_H
#define MASKS_H

#include "classic.h"

typedef enum mask_style {
    STYLE_CONTENT, /* with no masks at all */
    STYLE_CLASSIC,
    STYLE_IMMEDIATE,
    STYLE_BATCHED,
    STYLE_SMOOTH = 4, /* added to either of the last two */
} mask_style;

typedef struct mask_player {
    gpu *gpu;
    const workload *workload;
    classic classic;
    gpu_texture *texture; /* NULL for flat content */

    fsk_context *k;
    int frame;
    fsk_stencil stencil;
} mask_player;

mask_player open_player(gpu *g, const workload *w, bool spills);
void close_player(mask_player *p);

/* Between the gpu's `begin` and `finish`. */
void play_masks(mask_player *p, fsk_context *k, int style, int frame);

#endif
