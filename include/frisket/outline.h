/* Outlines round anything that the host can draw. */
#ifndef FRISKET_OUTLINE_H
#define FRISKET_OUTLINE_H

#include <frisket/context.h>

enum { FSK_MAX_OUTLINE_WIDTH = 256 }; /* pixels */

typedef enum fsk_outline_method {
    /* Every pixel within `width` of the silhouette. Right on any object. */
    FSK_OUTLINE_EXACT,

    /* The classic methods draw a larger copy and take the object away. They use the stencil alone,
     * have hard edges unless the target is multisampled, and need a camera and a `box`. Inside a
     * section, which would cut the copy in the wrong place, they give the exact outline. */
    FSK_OUTLINE_SCALE,   /* the view's matrices enlarge the object about the centre of `box` */
    FSK_OUTLINE_NORMALS, /* in FSK_ROLE_GROWN the host moves vertices along their normals */
    FSK_OUTLINE_HULL,    /* in FSK_ROLE_GROWN it draws another mesh, such as an fsk_hull */
} fsk_outline_method;

typedef struct fsk_outline_desc {
    /* Inside a section it is also called as an fsk_solid is, so that the ring goes round its caps.
     */
    fsk_drawable object;

    /* With a camera, these may stand in for object.bounds: a box round the object (and its
     * hull, if that is a larger mesh), and the matrix that takes it to the world (default: none).
     */
    fsk_box box;
    const float *world_from_box;

    double width;    /* units; default 4 */
    fsk_color color; /* orange if all four colours are zero */
    fsk_color tint;  /* blended over the object itself */

    /* With `occluded`, these replace the two above where the nearest part of the object is behind
     * something in the target's depth buffer. A transparent hidden_color hides that part of the
     * outline, and a hidden_tint shows a unit through a wall. Giving either implies `occluded`. */
    bool occluded;
    fsk_color hidden_color;
    fsk_color hidden_tint;

    /* Objects with the same group, other than 0, share one silhouette, which takes the style of
     * the first of them and the place in the order of the last. */
    uint32_t group;

    bool hard; /* whole pixels only */

    fsk_outline_method method;
    float grow; /* classic methods, in place of `width`: a factor for scale, else world units */
} fsk_outline_desc;

/* Draws the outlines now, later ones on top, inside the current masks. Call it after the objects
 * and whatever may hide them, mirrors included. Objects given in one call share their work where
 * their bounds do not overlap. */
FSK_API void fsk_outline(fsk_context *k, const fsk_outline_desc *outlines, size_t count);

#endif
