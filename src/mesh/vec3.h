/* Vectors in three dimensions. */
#ifndef FSKI_VEC3_H
#define FSKI_VEC3_H

#include <math.h>

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 add_scaled(vec3 a, vec3 b, double scale)
{
    return (vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline vec3 scaled(vec3 a, double scale)
{
    return add_scaled((vec3){0}, a, scale);
}

static inline double dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero stays zero. */
static inline vec3 unit(vec3 a)
{
    const double squared = dot(a, a);
    return squared > 0 ? scaled(a, 1 / sqrt(squared)) : a;
}

static inline vec3 from_floats(const float v[3])
{
    return (vec3){v[0], v[1], v[2]};
}

#endif
