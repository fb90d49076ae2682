/* Takes an expression apart into what the GPU draws in one go: an image, a drawn shape, or any
 * amount of geometry, which the CPU combines first. */
#ifndef FSKI_PARTS_H
#define FSKI_PARTS_H

#include "mask/clip.h"

/* Its node is never a transform or a retained shape, unless it is all geometry. */
typedef struct part {
    term shape;
    plane_map map;
} part;

part fski_part(term shape, plane_map map);

static inline bool part_is_leaf(part p)
{
    const shape_node *node = p.shape.node;
    return !node->on_gpu || node->kind == SHAPE_IMAGE || node->kind == SHAPE_DRAWN ||
           node->kind == SHAPE_PLANE;
}

static inline part negate_part(part p)
{
    p.shape.negated = !p.shape.negated;
    return p;
}

/* The operands of an `and` or `xor`, ignoring its own negation. None if memory runs out. */
part *fski_parts_of(arena *memory, part list, size_t *count);

/* The same shape as a union of two intersections. */
part fski_expand_xor(arena *memory, part list);

/* Draws an image part over `area` with one of the image pipelines. */
void fski_draw_image(fsk_context *k, part image, fsk_draw_command draw, fsk_area area, bool smooth);

/* A draw with one of the plane pipelines. Its colour is params[0]. */
fsk_draw_command fski_plane_draw(const frame *f, fsk_pipeline pipeline, const depth_plane *plane,
                                 fsk_stencil_use stencil);

/* The state in which the host draws a shape by its geometry. */
fsk_host_command fski_shape_role(const frame *f, const shape_node *drawn, fsk_stencil_use stencil);

#endif
