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

/* Makes `draw`, one of frisket's own, obey a state that fski_prepare_content returned. */
fsk_draw_command fski_under_masks(fsk_host_command state, fsk_draw_command draw);

/* Calls content back in its clip, in the state that was last handed over. */
void fski_call_content(fsk_context *k, const item *content);

/* Hands over in `state`, and calls back in its role, which is not content. */
void fski_call_host(fsk_context *k, const fsk_drawable *drawable, fsk_host_command state);

/* Pops down to `floor` whatever `culprit` has left open, and reports it. */
void fski_unwind(fsk_context *k, const clip *floor, const char *culprit);

#endif
