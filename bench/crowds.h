/* The scenes that outlines are timed on: copies of one mesh, spread over the screen. */
#ifndef CROWDS_H
#define CROWDS_H

#include "meshes.h"

enum { CROWD_WIDTH = 1920, CROWD_HEIGHT = 1080 };

/* The view is orthographic, a unit to a pixel, with the origin at the bottom left. */
typedef struct crowd {
    gpu *gpu;
    bench_mesh mesh;
    size_t count;
    float (*worlds)[16];
    fsk_outline_desc *outlines;
    float width; /* of the outlines */
    fsk_view view;
    bool *inside; /* the silhouette */
} crowd;

typedef struct knot_crowd {
    const char *name;
    int rings, sides, columns, rows;
    float radius, jitter;
} knot_crowd;

extern const knot_crowd CORE_CROWDS[2];
extern const float CORE_WIDTHS[3];

/* On a grid, jittered by as much as keeps the widest outlines apart. It takes over the mesh. */
crowd make_crowd(gpu *g, bench_mesh mesh, int columns, int rows, float radius, float jitter);
crowd make_knot_crowd(gpu *g, const knot_crowd *knots);
void free_crowd(crowd *c);

/* Between the gpu's `begin` and `finish`. `all_on` adds a tint and a colour for hidden parts. */
void draw_crowd(crowd *c);
void outline_crowd(crowd *c, fsk_context *k, bool all_on);

/* A picture from `draw_crowd` is the oracle for the outlines that are checked after it. */
void keep_silhouette(crowd *c, const uint8_t *pixels);

/* `tolerance` is the share of the outline's pixels that may be wrong. */
bool check_outline(const crowd *c, const uint8_t *pixels, double tolerance);

#endif
