/* A small ray caster for scenes of unlit solids, masks, outlines, lenses, mirrors, portals and
 * sections. It follows one line of sight by the definitions, with no projection and no stencil. */
#ifndef RAYS_H
#define RAYS_H

#include "oracles/figure.h"

typedef enum thing_kind {
    THING_MASK,
    THING_OUTLINE, /* only ever an effect that a pixel is under; solids carry `outline_width` */
    THING_LENS,
    THING_MIRROR,
    THING_PORTAL,
    THING_SECTION,
    EFFECT_COUNT,
    THING_BOX = EFFECT_COUNT,
    THING_SPHERE,
    THING_QUAD,
} thing_kind;

typedef struct placement {
    double scale[3], degrees[3], translate[3];
} placement;

typedef struct thing {
    thing_kind kind;
    placement place, exit;
    uint32_t color; /* 0xRRGGBB; of a section, its cap's */
    double outline_width;
    uint32_t outline_color;
    const figure *shape; /* of a mask, or of a lens that lies on the screen */
    const char *edge;    /* as JSON */
    int depth;
    double point[3], normal[3];
    const struct thing *inside, *outside, *next;
} thing;

/* The camera looks along -z. */
typedef struct world {
    int width, height;
    double eye[3];
    double fov, view_height; /* degrees, or orthographic if the latter is set */
    uint32_t background;
    const thing *things;
} world;

typedef struct sighting {
    uint32_t color;
    uint64_t pairs;  /* bit EFFECT_COUNT * a + b: the colour came through effect b, within a */
    int depth;       /* of mirrors and portals */
    uintptr_t route; /* differs between pixels that are seen through different effects */
} sighting;

sighting cast_ray(const world *w, fsk_point pixel);

#endif
