/* The host's own stencil states, and how they share the one stencil test with masks. */
#ifndef FSKI_RAW_H
#define FSKI_RAW_H

#include "mask/clip.h"

/* As fski_mark_clip, for a clip with a raw state. */
fsk_host_command fski_mark_raw(fsk_context *k, clip *c);

#endif
