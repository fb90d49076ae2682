/* Hard masks whose shapes only the GPU knows, evaluated in the stencil itself.
 *
 * The stencil value is then a level: how many of the held anchors a pixel is inside. The levels are
 * a cache of the stack. When they run out, an ancestor is dropped, and it is drawn again if a pop
 * comes back to it, so depth has no limit. One that was depth-tested is pinned, and never dropped.
 */
#ifndef FSKI_LEVELS_H
#define FSKI_LEVELS_H

#include "mask/clip.h"

/* Dropping an anchor takes a draw for each one above it, so more would not pay. */
enum { MOST_HELD_ANCHORS = 24 };

typedef struct levels {
    const clip *held[UINT8_MAX]; /* held[i] is the pixels at level i + 1 or more */
    int count;
} levels;

/* Whether the frame's bits can evaluate a new clip's shape, in a sane number of draws. */
bool fski_can_anchor(fsk_context *k, const clip *c);

/* Makes the anchor's pixels those at the returned level or above. One more level is free. */
int fski_reach_anchor(fsk_context *k, clip *anchor);

/* Call when a clip is popped. */
void fski_forget_level(frame *f, const clip *c);

#endif
