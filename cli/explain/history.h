/* The history of one pixel. The renderer draws the scene as it always does and is watched: each
 * verdict on the stencil is the CPU's rule, run on the state that frisket handed over and on the
 * value that was really there. Whether a node or a mask covers the pixel is asked of the GPU too.
 */
#ifndef HISTORY_H
#define HISTORY_H

#include "draw/renderer.h"

typedef enum verdict { SHOWN, HIDDEN_BY_SCOPE, HIDDEN_BY_STENCIL, HIDDEN_BY_DEPTH } verdict;

/* What the target holds there. */
typedef struct pixel_state {
    uint8_t color[4], stencil;
    float depth;
} pixel_state;

/* A node that covers the pixel. Only a fill or a model has more than the first two. */
typedef struct event {
    const step *step;
    float depth; /* of its nearest part, unless it is flat */

    verdict verdict;
    const scope *culprit; /* the outermost that hides it */
    double coverage;      /* that the masks round it leave, and its own edge */

    bool was_drawn; /* if not, it was culled, and the rest are not known */
    fsk_stencil state;
    bool faces[2]; /* whether it has a back one there, and a front one */
    pixel_state before, after;
} event;

typedef struct history {
    LIST(event) events;
    pixel_state last;
} history;

/* The renderer is on desktop OpenGL, and its scene has one sample. The pixel is the target's, from
 * the top left. Free the events. */
bool trace_pixel(renderer *r, int x, int y, history *out);

/* tell.c */
void tell_history(const history *h, int x, int y);
void print_history_as_json(const history *h);

#endif
