/* Projective maps of the plane, and the little 4x4 arithmetic that cameras need. */
#ifndef FSKI_MATRIX_H
#define FSKI_MATRIX_H

#include "base/area.h"

#define PI 3.14159265358979323846

/* The point (x / w, y / w). */
typedef struct homogeneous {
    double x, y, w;
} homogeneous;

/* Rows first: m[row][column]. */
typedef struct plane_map {
    double m[3][3];
} plane_map;

static inline plane_map map_scale_shift(double sx, double sy, double dx, double dy)
{
    return (plane_map){{{sx, 0, dx}, {0, sy, dy}, {0, 0, 1}}};
}

static inline bool map_is_affine(const plane_map *map)
{
    return map->m[2][0] == 0 && map->m[2][1] == 0 && map->m[2][2] == 1;
}

static inline homogeneous map_point(const plane_map *map, homogeneous p)
{
    const double(*m)[3] = map->m;
    return (homogeneous){m[0][0] * p.x + m[0][1] * p.y + m[0][2] * p.w,
                         m[1][0] * p.x + m[1][1] * p.y + m[1][2] * p.w,
                         m[2][0] * p.x + m[2][1] * p.y + m[2][2] * p.w};
}

/* `inner` applies first. */
plane_map fski_map_compose(const plane_map *outer, const plane_map *inner);

/* False if the map is singular. */
bool fski_map_invert(const plane_map *map, plane_map *inverse);

/* The pixels that `bounds` touches under a map that only scales and shifts, once it has shrunk by
 * `inset` pixels on each side. */
static inline fsk_area map_bounds(const plane_map *map, fsk_bounds bounds, double inset)
{
    const double x0 = map->m[0][0] * bounds.x + map->m[0][2], x1 = x0 + map->m[0][0] * bounds.width;
    const double y0 = map->m[1][1] * bounds.y + map->m[1][2],
                 y1 = y0 + map->m[1][1] * bounds.height;
    return area_touched(min_real(x0, x1) + inset, min_real(y0, y1) + inset,
                        max_real(x0, x1) - inset, max_real(y0, y1) - inset);
}

/* x * 0 is 0 for a finite x and NaN otherwise, and a sum keeps any NaN. */
static inline bool all_finite(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * 0;
    return sum == 0;
}

bool fski_floats_finite(const float *values, size_t count);

static inline bool bounds_finite(fsk_bounds b)
{
    return all_finite((double[]){b.x, b.y, b.width, b.height}, 4);
}

/* A drawable that promises no bounds leaves them all zero. */
static inline bool bounds_given(fsk_bounds b)
{
    return b.x != 0 || b.y != 0 || b.width != 0 || b.height != 0;
}

/* Column-major, as in GLSL. */
/* clang-format off */
#define MAT4_IDENTITY {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
/* clang-format on */
void fski_mat4_identity(float out[16]);
void fski_mat4_multiply(const float a[16], const float b[16], float out[16]); /* may alias */

#endif
