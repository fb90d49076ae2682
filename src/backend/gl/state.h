/* Borrows GL state from the host, and gives it back.
 *
 * State is divided into slots. The first change to a slot reads the host's value, so nothing that
 * frisket leaves alone is ever queried or restored. */
#ifndef FSKI_GL_STATE_H
#define FSKI_GL_STATE_H

#include "backend/gl/api.h"

/* In the order in which they are given back. */
typedef enum gl_slot {
    /* A host that sets its own state sets these. */
    SLOT_PROGRAM,
    SLOT_VERTEX_ARRAY,
    SLOT_ARRAY_BUFFER,
    SLOT_BLEND,      /* a bit for each draw buffer */
    SLOT_BLEND_FUNC, /* four factors, two equations */
    SLOT_DEPTH_TEST,
    SLOT_DEPTH_FUNC,
    SLOT_CULL,
    SLOT_TEXTURE0,
    SLOT_TEXTURE1,
    LAST_OWNED_SLOT = SLOT_TEXTURE1,

    SLOT_SAMPLER0,
    SLOT_SAMPLER1,
    SLOT_ACTIVE_TEXTURE,
    SLOT_DRAW_FRAMEBUFFER,
    SLOT_READ_FRAMEBUFFER,
    SLOT_RENDERBUFFER,
    SLOT_VIEWPORT,
    SLOT_SCISSOR_TEST,
    SLOT_SCISSOR_BOX,
    SLOT_COLOR_MASK, /* four bits for each draw buffer */
    SLOT_DEPTH_WRITE,
    SLOT_DEPTH_BIAS, /* enabled, then the bits of factor and units */
    SLOT_STENCIL_TEST,
    SLOT_STENCIL,     /* for each face: function, reference, masks, three operations */
    SLOT_UNPACK,      /* buffer, row length, skipped rows and pixels */
    SLOT_UNPACK_FLIP, /* WebGL's */
    SLOT_SPOILERS,    /* a bit for each switch that would spoil frisket's own draws */
    SLOT_POLYGON_MODE,
    SLOT_CLIP_CONTROL,
    SLOT_COUNT,
} gl_slot;

enum { MOST_SLOT_WORDS = 14, ALL_BUFFERS = -1 };

typedef struct gl_state {
    const gl_api *gl;
    bool host_sets_own;
    int draw_buffers; /* the target's; with several, each has its own blending and colour mask */

    /* A bit for each slot. */
    uint32_t saved;   /* `host` is known */
    uint32_t known;   /* `now` is known */
    uint32_t changed; /* must be given back */
    uint32_t held;    /* was left changed for the host to draw with */
    uint32_t wanted;  /* was set since fski_gl_begin_handover */

    GLint host[SLOT_COUNT][MOST_SLOT_WORDS], now[SLOT_COUNT][MOST_SLOT_WORDS];
} gl_state;

void fski_gl_set(gl_state *s, gl_slot slot, const GLint *value);

#define GL_SET(s, slot, ...) fski_gl_set(s, slot, (const GLint[]){__VA_ARGS__})

/* Valid until the next handover. */
const GLint *fski_gl_host_value(gl_state *s, gl_slot slot);

/* The slots set between these two stay as they are. All others go back to the host's values. */
void fski_gl_begin_handover(gl_state *s);
void fski_gl_end_handover(gl_state *s);

/* Call after the host has run. Returns the held slots that it changed, whose new values are now
 * taken for its own. */
uint32_t fski_gl_reclaim(gl_state *s);

/* For when a promise about the host's state no longer covers what was read. */
void fski_gl_forget_host(gl_state *s);

static inline uint32_t slot_bit(gl_slot slot)
{
    return (uint32_t)1 << slot;
}

#endif
