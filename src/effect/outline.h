/* What the outline methods share. */
#ifndef FSKI_OUTLINE_H
#define FSKI_OUTLINE_H

#include "base/color.h"
#include "base/sort.h"
#include "effect/space.h"

#include <frisket/outline.h>

/* One silhouette: an object, or a group of them. */
typedef struct subject {
    const fsk_outline_desc *all; /* the caller's array */
    const keyed *members;        /* indices into it */
    size_t member_count;

    /* The first member's style, with the defaults filled in. */
    fsk_outline_method method;
    float width;                /* pixels */
    fsk_color ring[2], tint[2]; /* where visible, and where hidden */
    bool occluded, smooth;

    fsk_area bounds; /* may lie beyond the viewport */
} subject;

static inline const fsk_outline_desc *member_of(const subject *s, size_t i)
{
    return &s->all[s->members[i].index];
}

static inline bool is_cut(const frame *f)
{
    return f->current->section && f->has_camera;
}

static inline bool shows(const fsk_color colors[2])
{
    return colors[0].a > 0 || colors[1].a > 0;
}

/* Calls an object back from inside one of frisket's own callbacks, with the call changed to suit.
 */
void fski_draw_object(const fsk_outline_desc *object, fsk_call call);

/* Adds the solids' caps in `area` of the target to the canvas that is being drawn to, which lies
 * `margin` pixels off. Its stencil goes from 0 to 255 where they are visible, and to less where
 * they are hidden. */
void fski_add_caps(fsk_context *k, const fsk_drawable *solids, fsk_area area, fsk_area viewport,
                   int margin);

/* The width in pixels that comes nearest to a classic method's `grow`. */
float fski_width_of_growth(const frame *f, const fsk_outline_desc *d);

void fski_outline_exactly(fsk_context *k, const subject *subjects, size_t count);
void fski_outline_classically(fsk_context *k, const subject *s);

#endif
