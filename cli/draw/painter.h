/* Draws model nodes as frisket's calls ask. */
#ifndef PAINTER_H
#define PAINTER_H

#include "draw/upload.h"

/* `parts` may be NULL for all. */
void paint_model(gpu *g, const node *n, const gpu_asset *uploaded, const bool *parts,
                 const fsk_call *call);

/* Draws another mesh in the node's place. */
void paint_bare(gpu *g, const node *n, bare_mesh mesh, const fsk_call *call);

#endif
