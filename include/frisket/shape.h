/* Shapes: the areas that masks are made of.
 *
 * A shape is a small handle, cheap to make and to copy. It can be made at any time, and lasts until
 * the outermost fsk_end unless it is retained. On bad input these functions report an error and
 * return the zero handle, which every other function accepts and treats as an error too. */
#ifndef FRISKET_SHAPE_H
#define FRISKET_SHAPE_H

#include <frisket/context.h>

typedef struct fsk_shape {
    uint32_t index, generation;
} fsk_shape;

enum {
    FSK_MAX_SHAPE_LEAVES = 1 << 20, /* simple shapes in one expression, counted at each use */
    FSK_MAX_SHAPE_NESTING = 500, /* transforms and changes of operator; a long chain counts once */
    FSK_MAX_PATH_POINTS = 1 << 24,
};

/* ---- Simple shapes. A negative or zero size is empty. ---------------------------------------- */

FSK_API fsk_shape fsk_rect(fsk_context *k, fsk_bounds bounds);

/* Radii that are too large for a side shrink together until they fit, as in CSS. */
FSK_API fsk_shape fsk_rounded_rect(fsk_context *k, fsk_bounds bounds, double radius);

/* `radii` go clockwise from the top left. */
FSK_API fsk_shape fsk_rounded_corners(fsk_context *k, fsk_bounds bounds, const double radii[4]);

FSK_API fsk_shape fsk_ellipse(fsk_context *k, fsk_point center, double radius_x, double radius_y);

typedef enum fsk_fill_rule {
    FSK_NONZERO,
    FSK_EVEN_ODD,
} fsk_fill_rule;

/* May be concave and may cross itself. The points are copied. */
FSK_API fsk_shape fsk_polygon(fsk_context *k, const fsk_point *points, size_t count,
                              fsk_fill_rule rule);

/* ---- Paths ----------------------------------------------------------------------------------- */

/* These add to the context's open path, which fsk_path turns into a shape. Each contour starts
 * with fsk_move_to, and closes by itself. */
FSK_API void fsk_move_to(fsk_context *k, fsk_point to);
FSK_API void fsk_line_to(fsk_context *k, fsk_point to);
FSK_API void fsk_quadratic_to(fsk_context *k, fsk_point control, fsk_point to);
FSK_API void fsk_cubic_to(fsk_context *k, fsk_point first, fsk_point second, fsk_point to);

/* An elliptical arc, with the parameters of SVG's A command. */
typedef struct fsk_arc {
    double radius_x, radius_y;
    double rotation; /* degrees */
    bool large, clockwise;
} fsk_arc;

FSK_API void fsk_arc_to(fsk_context *k, fsk_arc arc, fsk_point to);

FSK_API fsk_shape fsk_path(fsk_context *k, fsk_fill_rule rule);

/* SVG path data, such as "M0 0 h10 a5 5 0 0 1 0 10 z". Independent of the locale. */
FSK_API fsk_shape fsk_svg_path(fsk_context *k, const char *data, fsk_fill_rule rule);

/* ---- Shapes that only the GPU knows ---------------------------------------------------------- */

typedef struct fsk_image_desc {
    /* The back end's handle of a 2D texture with alpha: on OpenGL, its name. It is sampled
     * bilinearly, and must last until the mask is popped or its batch ends. */
    uint64_t texture;
    fsk_bounds bounds; /* where it goes; nothing outside is in the shape */
    fsk_bounds source; /* the part to use, in texture coordinates; default 0, 0, 1, 1 */

    /* Inside is where alpha reaches this. With 0, alpha is the coverage itself in a smooth or
     * feathered mask, and is cut at a half in a hard one. */
    float cutoff;
} fsk_image_desc;

FSK_API fsk_shape fsk_image(fsk_context *k, const fsk_image_desc *desc);

typedef enum fsk_drawn_by {
    FSK_BY_GEOMETRY,         /* every pixel that the draws reach and do not discard */
    FSK_BY_VISIBLE_GEOMETRY, /* those that also pass the depth test */
    FSK_BY_ALPHA,            /* their opacity, so that text masks as glyphs and not as boxes */
} fsk_drawn_by;

/* Whatever the host draws. The callback may run several times, or never, until the mask is popped
 * or its batch ends, and must draw the same each time. Transforms do not move it. */
FSK_API fsk_shape fsk_drawn(fsk_context *k, const fsk_drawable *drawable, fsk_drawn_by by);

/* ---- Combining and moving -------------------------------------------------------------------- */

FSK_API fsk_shape fsk_and(fsk_context *k, fsk_shape a, fsk_shape b);
FSK_API fsk_shape fsk_or(fsk_context *k, fsk_shape a, fsk_shape b);
FSK_API fsk_shape fsk_xor(fsk_context *k, fsk_shape a, fsk_shape b);
FSK_API fsk_shape fsk_minus(fsk_context *k, fsk_shape a, fsk_shape b);
FSK_API fsk_shape fsk_not(fsk_context *k, fsk_shape shape);

/* As in SVG: (x, y) goes to (a x + c y + e, b x + d y + f). A singular one flattens to nothing. */
typedef struct fsk_affine {
    double a, b, c, d, e, f;
} fsk_affine;

FSK_API fsk_shape fsk_transformed(fsk_context *k, fsk_shape shape, fsk_affine transform);

/* Puts a shape on a plane in a 3D world: `clip_from_shape` takes (x, y, 0, 1) to clip space, as the
 * host's vertex shader does. What lies behind the camera is cut away. Needs an open frame. */
FSK_API fsk_shape fsk_projected(fsk_context *k, fsk_shape shape, const float clip_from_shape[16]);

/* The same for a shape on the plane z = 0 of `world_from_shape`, as the current view sees it: only
 * the part that is not cut away, and not behind what is in the depth buffer when the mask is
 * pushed. Needs a camera. */
FSK_API fsk_shape fsk_placed(fsk_context *k, fsk_shape shape, const float world_from_shape[16]);

/* A rectangle round the shape, tight for simple shapes and unions. An unbounded shape, such as a
 * negation, reaches 2^24 units each way. All zero if it is empty. */
FSK_API fsk_bounds fsk_shape_bounds(fsk_context *k, fsk_shape shape);

/* ---- Keeping --------------------------------------------------------------------------------- */

/* A copy that lasts until fsk_release or fsk_destroy, and remembers the pixels that it last
 * covered. Textures and callbacks in it must last as long. */
FSK_API fsk_shape fsk_retain(fsk_context *k, fsk_shape shape);

/* Masks and shapes of the current frame that use the shape stay valid. */
FSK_API void fsk_release(fsk_context *k, fsk_shape shape);

#endif
