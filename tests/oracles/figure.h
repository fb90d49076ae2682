/* Shapes as the tests know them: a tree that can say whether it holds a point, by nothing more than
 * the definitions, and that can be handed to frisket. */
#ifndef FIGURE_H
#define FIGURE_H

#include "oracles/random.h"

#include <frisket/frisket.h>

enum { MOST_FIGURE_POINTS = 9 };

typedef enum figure_kind {
    FIGURE_RECT,
    FIGURE_ELLIPSE,
    FIGURE_POLYGON,
    FIGURE_CONTOURS, /* `contour_count` polygons of `point_count` points, under the even-odd rule */
    FIGURE_DRAWN,    /* two overlapping rectangles that the host draws: `bounds` and `second` */
    FIGURE_IMAGE,    /* the opaque left half of a texture over `bounds` */
    FIGURE_AND,
    FIGURE_OR,
    FIGURE_XOR,
    FIGURE_MINUS,
    FIGURE_NOT,
} figure_kind;

typedef struct figure {
    figure_kind kind;
    fsk_bounds bounds, second;
    double radii[4]; /* which must fit */
    fsk_point points[MOST_FIGURE_POINTS];
    int point_count;
    fsk_fill_rule rule;
    const struct figure *a, *b;
    bool transformed;
    fsk_affine transform;
    const fsk_point *contours;
    int contour_count;
} figure;

bool figure_holds(const figure *f, fsk_point p);
bool bounds_hold(fsk_bounds b, fsk_point p);
bool polygon_holds(const fsk_point *points, size_t count, fsk_fill_rule rule, fsk_point p);

/* 1 or 0 if everything within `tolerance` of the point agrees, else -1. */
int figure_surely_holds(const figure *f, fsk_point p, double tolerance);

/* Sample i of `count` in a pixel, on a golden-ratio lattice. */
fsk_point pixel_sample(int x, int y, int i, int count);

/* What the shapes that only the GPU knows need. `draw` gets the figure as its index. */
typedef struct figure_host {
    void (*draw)(void *user, const fsk_call *call);
    void *user;
    uint64_t half_texture;
} figure_host;

fsk_shape figure_shape(fsk_context *k, const figure *f, const figure_host *host);

/* Turns by `degrees` and scales about a point. */
fsk_affine turn_about(fsk_point center, double degrees, double scale_x, double scale_y);

#endif
