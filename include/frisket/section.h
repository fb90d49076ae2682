/* Cross-sections: planes that cut the world open, and caps that make what they cut look solid. */
#ifndef FRISKET_SECTION_H
#define FRISKET_SECTION_H

#include <frisket/context.h>

typedef struct fsk_section_desc {
    float point[3];
    float normal[3]; /* points to the side that is removed */
    fsk_color cap;   /* grey if zero */
} fsk_section_desc;

/* Adds a plane to the view, until fsk_pop. The host applies fsk_view.planes as it draws, by clip
 * distances or by discarding. Sections nest with masks, and up to FSK_MAX_CLIP_PLANES with each
 * other. Returns false if the masks leave nothing; it needs its pop either way. */
FSK_API bool fsk_push_section(fsk_context *k, const fsk_section_desc *section);

typedef struct fsk_solid {
    /* In FSK_ROLE_SECTION_COUNT, draws closed surfaces with both faces and no cut-outs. They may
     * overlap. fsk_closed_triangles finds them in a mesh. */
    fsk_drawable object;

    /* Required: a box round the object, and the matrix that takes it to the world (default: none).
     * Even an open mesh gets no cap outside it. */
    fsk_box box;
    const float *world_from_box;

    fsk_color cap; /* if zero, that of each section */
} fsk_solid;

/* Draws the caps where the current sections cut these solids, with depth, later ones on top.
 * Needs a camera. Without a section it does nothing. */
FSK_API void fsk_cap(fsk_context *k, const fsk_solid *solids, size_t count);

#endif
