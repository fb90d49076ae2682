/* Writes clips into the stencil.
 *
 * Each mark takes a value higher than any before it, so old marks never need erasing. A mark either
 * sets the pixels inside its clip, which content finds with "at least", or those outside, which it
 * avoids with "except": whichever is less work. A child's marks lie inside its parent and only
 * raise values, so the parent's test still holds after a pop, which therefore draws nothing.
 *
 * A large child that differs little from its parent marks just the difference, and unmarks it. */
#ifndef FSKI_MARKS_H
#define FSKI_MARKS_H

#include "mask/edges.h"

enum { STENCIL_VALUES = 256 };

/* Content that may touch `reach`, of which only `pixels` must show. */
typedef struct cutout {
    const region *pixels;
    fsk_area reach;
    bool unclipped; /* all of the reach is in the pixels */
} cutout;

/* A mark that the stencil still holds. */
typedef struct live_mark {
    const clip *clip;
    const region *pixels;
    fsk_area reach;
    int value;
    bool outside;
    bool extends; /* the mark before it, with the same value; its pop must undo that */
} live_mark;

typedef struct marks {
    uint8_t bits;                     /* frisket's */
    int top;                          /* the highest value that they can hold */
    uint8_t patterns[STENCIL_VALUES]; /* each value spread over those bits, which keeps its order */

    bool zeroed;                    /* the host's leftovers are gone */
    int last;                       /* no pixel holds more */
    fsk_area dirty[STENCIL_VALUES]; /* where each value up to `last` was written */

    /* Ancestors of the current clip, outermost first. Only those that extend share a value. */
    live_mark live[2 * STENCIL_VALUES];
    int live_count;

    corner_memo corners;

    /* Without a stencil, the pixels that content must not change are saved and put back. */
    struct {
        const cutout *cutouts;
        size_t count;
        cutout only;
        snapshot saved;
    } stand_in;
} marks;

void fski_begin_marks(frame *f);

/* Leaves frisket's bits zero, if the host wants that. */
void fski_end_marks(fsk_context *k);

/* These prepare the stencil, and return the state in which to draw content: one clip's, or that of
 * several at once whose reaches keep off each other's pixels. The cutouts must last until
 * fski_finish_content. `spare_stencil` saves and restores pixels instead, if that will do. */
fsk_host_command fski_mark_clip(fsk_context *k, clip *c, bool spare_stencil);
fsk_host_command fski_mark_cutouts(fsk_context *k, clip *anchor, const cutout *cutouts,
                                   size_t count);

/* The state in which nothing shows. */
fsk_host_command fski_hide_all(const frame *f);

/* Call when that content has been drawn, before anything else reads the target. */
void fski_finish_content(fsk_context *k);

/* Call when a clip is popped. */
void fski_forget_marks(fsk_context *k, const clip *c);

/* ---- For levels.c ---------------------------------------------------------------------------- */

/* Moves the pixels at `from` up or down by one. */
fsk_stencil_use fski_move_level(const marks *m, int from, int step);

/* Brings every value above `level` down to it. */
void fski_flatten_to(fsk_context *k, int level);

/* Notes that `area` may now hold `value`, the highest so far. */
void fski_note_value(marks *m, int value, fsk_area area);

fsk_stencil_use fski_stencil_use(const marks *m, fsk_stencil_mode mode, int value);

#endif
