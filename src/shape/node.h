/* What a shape handle stands for: an immutable expression. */
#ifndef FSKI_NODE_H
#define FSKI_NODE_H

#include "base/memory.h"
#include "shape/box.h"

#include <frisket/shape.h>

typedef struct shape_node shape_node;

/* Negation lives in the reference, so `and` and `xor` are the only operators. */
typedef struct term {
    const shape_node *node;
    bool negated;
} term;

static inline term negate_if(term t, bool negate)
{
    return (term){t.node, t.negated != negate};
}

typedef enum path_verb { PATH_MOVE, PATH_LINE, PATH_CURVE } path_verb;

/* A curve is three PATH_CURVE points in a row. Every curve is a rational cubic, which holds
 * quadratics and arcs exactly, and stays one under perspective. */
typedef struct path_point {
    homogeneous at;
    path_verb verb;
} path_point;

typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_PATH,
    SHAPE_IMAGE,
    SHAPE_DRAWN,
    SHAPE_PLANE, /* the pixels in which a plane passes the depth test */
    SHAPE_AND,
    SHAPE_XOR,
    SHAPE_MAPPED,
    SHAPE_RETAINED,
} shape_kind;

/* One more fsk_drawn_by, for sections: where back faces and front faces differ in number. */
enum { BY_WINDING = FSK_BY_ALPHA + 1 };

/* A depth for each pixel, as plane.glsl takes it. */
typedef struct depth_plane {
    float slope_x, slope_y, x, y, depth;
} depth_plane;

struct shape_node {
    shape_kind kind;
    uint32_t leaves;
    uint16_t nesting;
    bool on_gpu;   /* holds an image or a drawn shape, whose pixels the CPU cannot know */
    bool by_alpha; /* holds a shape that is drawn FSK_BY_ALPHA */
    bool by_depth; /* holds one that is depth-tested, so cannot be drawn again later */
    union {
        box box;
        depth_plane plane;
        struct {
            const path_point *points;
            size_t count;
            fsk_fill_rule rule;
        } path;
        fsk_image_desc image;
        struct {
            fsk_drawable drawable;
            int by;
        } drawn;
        struct {
            const term *operands;
            size_t count;
        } list;
        struct {
            term inner;
            const plane_map *map;
        } mapped;
        struct {
            term inner;
            struct shape_cache *cache;
        } retained;
    } as;
};

/* Strips transforms and retention from the outside of a shape, folding the former into *map. */
term fski_unwrap(term shape, plane_map *map);

/* The operands of an `and` or `xor`, with chains of the same operator opened up, so that nothing
 * has to recurse along a long one. Returns NULL if memory runs out. */
term *fski_operands(const shape_node *node, arena *memory, size_t *count);

/* The three control points after `from` of an arc of at most a right angle. Its tangents meet at
 * `apex`, and `weight` is the cosine of half its angle. A weight of 1 makes a parabola. */
void fski_conic(fsk_point from, fsk_point apex, fsk_point to, double weight, path_point out[3]);

#endif
