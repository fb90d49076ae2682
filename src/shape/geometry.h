/* The three forms that a shape takes on the CPU, and the memory in which they are worked out.
 *
 *   boundary   directed line segments: exact, and what smooth masks are combined as
 *   pixel set  runs of whole pixels: what hard masks are combined as, and what the stencil gets
 *   coverage   runs of pixels with the share of each that is inside
 *
 * Functions that return false have reported an error. */
#ifndef FSKI_GEOMETRY_H
#define FSKI_GEOMETRY_H

#include "shape/node.h"

/* y0 < y1. Level segments change no winding number, so they are left out. */
typedef struct segment {
    double x0, y0, x1, y1;
    int winding; /* what crossing it towards greater x adds */
} segment;

typedef struct boundary {
    const segment *segments;
    size_t count;
    fsk_area bounds;
    fsk_fill_rule rule;
    bool simple; /* the winding number is the same, 1 or -1, throughout the inside */
    bool convex;
} boundary;

typedef struct run {
    int32_t x0, x1;
} run;

/* Rows that have the same runs, which are in order and do not touch. */
typedef struct band {
    int32_t y0, y1;
    uint32_t first, count;
} band;

typedef struct pixel_set {
    const band *bands;
    const run *runs;
    size_t band_count, run_count;
    fsk_area bounds;
} pixel_set;

/* Pixels with the same coverage, which is never 0. */
typedef struct shade {
    int16_t x0, x1;
    uint8_t value;
} shade;

/* Row y is shades[row_starts[y - bounds.y0]] up to the next row's start. */
typedef struct coverage {
    fsk_area bounds;
    const uint32_t *row_starts;
    const shade *shades;
} coverage;

/* Results grow in these arrays, and are then copied to the arena that the caller names. */
typedef struct workspace {
    library *lib;
    arena spare; /* rewound by whoever takes from it */
    ARRAY(segment) segments;
    ARRAY(band) bands;
    ARRAY(run) runs;
    ARRAY(shade) shades;
} workspace;

/* A Boolean operator as a table: bit (a + 2 b) is its result. Bit 0 is never set, so that results
 * stay bounded. */
typedef enum truth_table {
    TRUTH_A = 0xA,
    TRUTH_AND = 0x8,
    TRUTH_XOR = 0x6,
    TRUTH_A_MINUS_B = 0x2,
} truth_table;

static inline bool truth_of(truth_table table, bool a, bool b)
{
    return (unsigned)table >> (a + 2 * b) & 1;
}

static inline double segment_slope(const segment *s)
{
    return (s->x1 - s->x0) / (s->y1 - s->y0);
}

static inline bool rule_holds(fsk_fill_rule rule, int winding)
{
    return (rule == FSK_EVEN_ODD ? winding & 1 : winding) != 0;
}

/* ---- flatten.c: to boundaries ---------------------------------------------------------------- */

/* What segments are for, which decides how closely they follow a curve. */
typedef enum flattening { FOR_HARD_EDGE, FOR_SMOOTH_EDGE, FOR_EXTENT } flattening;

/* What lies outside `window` is pressed onto its sides. */
bool fski_flatten_path(workspace *work, arena *out, const shape_node *path, const plane_map *map,
                       fsk_area window, flattening purpose, boundary *result);
bool fski_flatten_box(workspace *work, arena *out, const box *b, const plane_map *map,
                      fsk_area window, flattening purpose, boundary *result);

/* Shifts a boundary, and cuts it to `window`. */
bool fski_move_boundary(workspace *work, arena *out, const boundary *source, int dx, int dy,
                        fsk_area window, boundary *result);

box fski_segments_extent(const segment *segments, size_t count);

/* Makes a boundary of work->segments, and empties them. Sets all but the rule and `simple`. */
bool fski_finish_boundary(workspace *work, arena *out, boundary *result);

/* ---- sweep.c --------------------------------------------------------------------------------- */

/* The result is simple. */
bool fski_combine_boundaries(workspace *work, arena *out, const boundary *a, const boundary *b,
                             truth_table table, boundary *result);

/* Whether `area` is wholly inside a simple boundary. May say no when its edge is near. */
bool fski_boundary_contains(const boundary *b, fsk_area area);

/* ---- raster.c: from boundaries --------------------------------------------------------------- */

/* The pixels whose centres are inside. */
bool fski_scan(workspace *work, arena *out, const boundary *source, pixel_set *result);

/* The exact area of a simple boundary in each pixel. */
bool fski_measure_coverage(workspace *work, arena *out, const boundary *source, coverage *result);

/* The pixels that have any coverage. */
bool fski_covered_pixels(workspace *work, arena *out, const coverage *source, pixel_set *result);

/* Writes pixels x0 to x1 of row y, 0 where there is no coverage. */
void fski_coverage_row(const coverage *source, int y, int x0, int x1, uint8_t *values);

/* ---- pixel_set.c ----------------------------------------------------------------------------- */

/* To build a set: begin; for each band, add its runs in order and end it; finish. */
void fski_begin_pixels(workspace *work);
bool fski_finish_pixels(workspace *work, arena *out, pixel_set *result);

/* Joins a run to the band's last if they touch. Needs room reserved in work->runs. */
static inline void add_run(workspace *work, size_t band_start, int x0, int x1)
{
    if (x0 >= x1)
        return;
    if (work->runs.count > band_start && work->runs.items[work->runs.count - 1].x1 >= x0)
        work->runs.items[work->runs.count - 1].x1 = x1;
    else
        work->runs.items[work->runs.count++] = (run){x0, x1};
}

static inline bool same_runs(const run *a, const run *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].x0 != b[i].x0 || a[i].x1 != b[i].x1)
            return false;
    return true;
}

static inline bool end_band(workspace *work, int y0, int y1)
{
    const bool follows = work->bands.count > 0;
    band *last = follows ? &work->bands.items[work->bands.count - 1] : NULL;
    const uint32_t first = follows ? last->first + last->count : 0;
    const uint32_t count = (uint32_t)work->runs.count - first;
    if (count == 0)
        return true;
    if (follows && last->y1 == y0 && last->count == count &&
        same_runs(work->runs.items + last->first, work->runs.items + first, count)) {
        last->y1 = y1;
        work->runs.count = first;
        return true;
    }
    return APPEND(work->lib, work->bands, (band){y0, y1, first, count});
}

bool fski_area_pixels(arena *out, fsk_area area, pixel_set *result);
bool fski_box_pixels(workspace *work, arena *out, const box *b, fsk_area window, pixel_set *result);

/* Shifts a set, and cuts it to `window`. */
bool fski_move_pixels(workspace *work, arena *out, const pixel_set *source, int dx, int dy,
                      fsk_area window, pixel_set *result);

bool fski_combine_pixels(workspace *work, arena *out, const pixel_set *a, const pixel_set *b,
                         truth_table table, pixel_set *result);

bool fski_pixels_contain(const pixel_set *set, fsk_area area);
int64_t fski_count_pixels(const pixel_set *set);

#endif
