/* A back end that draws nothing, and holds every command to what backend.h promises. */
#ifndef INSPECTOR_H
#define INSPECTOR_H

#include "heap.h"

#include <frisket/backend.h>

typedef struct inspector {
    heap memory; /* first, for heap_reallocate */
    fsk_context *k;
    fsk_target_info next_target; /* what the next frame finds */

    fsk_frame frames[FSK_MAX_NESTED_FRAMES];
    int frame_count;
    const fsk_scratch *target;
    bool suspended;
} inspector;

/* Sets i->k, which is NULL if the heap failed. `host` brings the promises and the limit. */
void inspector_open(inspector *i, fsk_host host);

/* Checks that nothing is left. */
void inspector_close(inspector *i);

#endif
