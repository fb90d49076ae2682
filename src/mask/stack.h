/* Entering and leaving clips, and calling the host inside them. Immediate masks do this at each
 * push and pop; batches and effects use the same steps. */
#ifndef FSKI_STACK_H
#define FSKI_STACK_H

#include "mask/batch.h"

/* A child of the current clip becomes current. Nothing is marked until it is shown. */
void fski_enter(fsk_context *k, clip *c);

/* The current clip's parent becomes current. */
void fski_leave(fsk_context *k);

/* Readies the stencil for the current clip, and returns the state in which to draw in it. */
fsk_host_command fski_prepare_content(fsk_context *k);

/* The same, and hands over to the host in that state. */
void fski_show(fsk_context *k);

/* fsk_push and fsk_pop in steps, none of which shows the result. `c` may be NULL, after an error,
 * and needs its pop all the same. Pushing returns whether anything of it can show. */
clip *fski_make_clip(fsk_context *k, const char *caller, fsk_shape shape, double edge);
bool fski_push_clip(fsk_context *k, clip *c);
void fski_pop_clip(fsk_context *k);

static inline bool push_unshown(fsk_context *k, fsk_shape shape, double edge)
{
    return fski_push_clip(k, fski_make_clip(k, "an effect", shape, edge));
}

/* The whole of a public push. */
bool fski_push_and_show(fsk_context *k, clip *c);

/* Prepares for content, and makes `draw`, one of frisket's own, obey that. */
fsk_draw_command fski_under_masks(fsk_context *k, fsk_draw_command draw);

/* Runs such a draw over everything that the current masks leave. */
void fski_cover_masked(fsk_context *k, fsk_draw_command draw);

/* If a batch is recording, adds content to it that will call `effect` with a copy of the `count`
 * items of `size` bytes, and returns true. */
typedef void effect_function(fsk_context *k, const void *items, size_t count);
bool fski_defer(fsk_context *k, effect_function *effect, const void *items, size_t count,
                size_t size);

/* Calls content back in its clip, in the state that was last handed over. */
void fski_call_content(fsk_context *k, const item *content);

/* Hands over in `state`, and calls back in its role, which is not content. */
void fski_call_host(fsk_context *k, const fsk_drawable *drawable, fsk_host_command state);

/* Pops down to `floor` whatever `culprit` has left open, and reports it. */
void fski_unwind(fsk_context *k, const clip *floor, const char *culprit);

#endif
