/* Draws model nodes as frisket's calls ask. */
#ifndef PAINTER_H
#define PAINTER_H

#include "draw/upload.h"

typedef struct painter {
    gpu *gpu;
    const float *lighting; /* the main view's matrix, which the lights are fixed to */
} painter;

/* `parts` may be NULL for all. */
void paint_model(painter p, const node *n, const gpu_asset *uploaded, const bool *parts,
                 const fsk_call *call);

/* Draws another mesh in the node's place. */
void paint_bare(painter p, const node *n, bare_mesh mesh, const fsk_call *call);

#endif
