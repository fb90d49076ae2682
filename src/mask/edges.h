/* Smooth edges round draws that cannot be changed.
 *
 * Opening an edge saves the pixels under it. The host then draws over them at full strength, as
 * often as it likes, and closing the edge blends the saved pixels back by one minus the coverage.
 *
 * Where a child's edge meets its parent's, multiplying the two coverages would be wrong. So the
 * child blends by its share of the parent's coverage, and the parent's own blend does the rest. */
#ifndef FSKI_EDGES_H
#define FSKI_EDGES_H

#include "mask/clip.h"

enum { ATLAS_SIZE = 1024 }; /* of the image through which coverage is uploaded */

/* Images that line up with the target. `depth` is NULL if content cannot change it. */
typedef struct snapshot {
    fsk_scratch *color, *depth;
} snapshot;

typedef struct mask_edge {
    clip *clip;
    fsk_area extent;  /* the saved pixels */
    clip *base;       /* the nearest smooth clip that is open round this one */
    fsk_scratch *map; /* a soft clip's coverage */
    snapshot saved;
    bool shares_snapshot; /* with the edge before it */
} mask_edge;

/* The edges that immediate masks have open, which are the context's from `floor` on. */
typedef struct edge_stack {
    size_t floor;
    clip *open_smooth; /* the innermost, whoever opened it */
} edge_stack;

/* Whether one more edge could open and close, and still leave `reserve` bytes of scratch memory. */
bool fski_can_spare_snapshot(const fsk_context *k, size_t reserve);

bool fski_acquire_snapshot(fsk_context *k, snapshot *saved);
void fski_release_snapshot(fsk_context *k, snapshot saved);
void fski_save(fsk_context *k, snapshot saved, fsk_area area);

/* Opens the clip's edge, if it has one. */
void fski_open_edge(fsk_context *k, clip *c);

/* Opens the smooth edge round a clip again, if it was closed early. */
void fski_unfold_edge(fsk_context *k, const clip *c);

/* Closes the clip's edge, if it is open. */
void fski_close_edge(fsk_context *k, const clip *c);

/* ---- restore.c ------------------------------------------------------------------------------- */

/* Whether closing the edge would change any pixel. */
bool fski_edge_shows(fsk_context *k, const mask_edge *e);

/* Blends back edges that do not overlap and were saved in the same snapshot. */
void fski_restore_edges(fsk_context *k, snapshot saved, const mask_edge *edges, size_t count);

/* The runs that follow get their saved pixels back outright. */
void fski_begin_restoring_runs(fsk_context *k, snapshot saved);

#endif
