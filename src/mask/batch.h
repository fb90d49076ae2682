/* Batched masks: content is recorded with its clip, then drawn in as few steps as its overlaps
 * allow. A step saves the pixels under the edges that open in it, marks all its clips in one draw,
 * calls all its content back, and blends the edges that close. */
#ifndef FSKI_BATCH_H
#define FSKI_BATCH_H

#include "mask/clip.h"

/* A piece of content. */
typedef struct item {
    clip *clip;
    fsk_area reach;
    void (*draw)(void *user, const fsk_call *call);
    void *user;
    size_t index;
} item;

typedef struct recording {
    bool open;
    clip *base;         /* current when it began */
    size_t first_item;  /* of the context's */
    size_t lost_pushes; /* from before it began */
    arena_mark start;
    int running; /* batches whose content is being called back */
} recording;

void fski_record_item(fsk_context *k, const item *content, fsk_area visible);
void fski_record_pop(fsk_context *k);

/* Draws the items from `first` up to `end`, which are all under the current clip. */
void fski_run_items(fsk_context *k, size_t first, size_t end);

#endif
