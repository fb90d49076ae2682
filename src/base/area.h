/* Rectangles of whole pixels, and the small arithmetic that goes with them. */
#ifndef FSKI_AREA_H
#define FSKI_AREA_H

#include <frisket/backend.h>

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double min_real(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_real(double a, double b)
{
    return a > b ? a : b;
}

/* A NaN becomes `low`. */
static inline double clamp_real(double value, double low, double high)
{
    return min_real(max_real(value, low), high);
}

/* Coordinates saturate here, far outside any target, so that every conversion is defined. */
enum { FAR_AWAY = 1 << 24 };
#define EVERYWHERE ((fsk_area){-FAR_AWAY, -FAR_AWAY, FAR_AWAY, FAR_AWAY})

static inline int floor_int(double value)
{
    value = clamp_real(value, -FAR_AWAY, FAR_AWAY);
    const int truncated = (int)value;
    return truncated - (truncated > value);
}

static inline int ceil_int(double value)
{
    value = clamp_real(value, -FAR_AWAY, FAR_AWAY);
    const int truncated = (int)value;
    return truncated + (truncated < value);
}

/* The first pixel whose centre is at or after a coordinate. */
static inline int first_pixel_from(double coordinate)
{
    return ceil_int(coordinate - 0.5);
}

static inline bool area_empty(fsk_area a)
{
    return a.x0 >= a.x1 || a.y0 >= a.y1;
}

static inline int64_t area_size(fsk_area a)
{
    return area_empty(a) ? 0 : (int64_t)(a.x1 - a.x0) * (a.y1 - a.y0);
}

static inline fsk_area area_intersect(fsk_area a, fsk_area b)
{
    return (fsk_area){max_int(a.x0, b.x0), max_int(a.y0, b.y0), min_int(a.x1, b.x1),
                      min_int(a.y1, b.y1)};
}

static inline fsk_area area_union(fsk_area a, fsk_area b)
{
    if (area_empty(a))
        return b;
    if (area_empty(b))
        return a;
    return (fsk_area){min_int(a.x0, b.x0), min_int(a.y0, b.y0), max_int(a.x1, b.x1),
                      max_int(a.y1, b.y1)};
}

/* For areas that are not empty. */
static inline bool area_overlaps(fsk_area a, fsk_area b)
{
    return (a.x0 < b.x1) & (b.x0 < a.x1) & (a.y0 < b.y1) & (b.y0 < a.y1);
}

static inline bool area_contains(fsk_area outer, fsk_area inner)
{
    return (outer.x0 <= inner.x0) & (outer.y0 <= inner.y0) & (inner.x1 <= outer.x1) &
           (inner.y1 <= outer.y1);
}

static inline bool area_equal(fsk_area a, fsk_area b)
{
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline fsk_area area_grow(fsk_area a, int margin)
{
    return (fsk_area){a.x0 - margin, a.y0 - margin, a.x1 + margin, a.y1 + margin};
}

static inline fsk_area area_shift(fsk_area a, int dx, int dy)
{
    return (fsk_area){a.x0 + dx, a.y0 + dy, a.x1 + dx, a.y1 + dy};
}

/* The pixel lines on either side of a coordinate, short of rounding noise. */
static inline int line_before(double coordinate)
{
    return floor_int(coordinate + 1.0 / 1024);
}

static inline int line_after(double coordinate)
{
    return ceil_int(coordinate - 1.0 / 1024);
}

/* Every pixel that a rectangle touches. */
static inline fsk_area area_touched(double x0, double y0, double x1, double y1)
{
    return (fsk_area){line_before(x0), line_before(y0), line_after(x1), line_after(y1)};
}

#endif
