/* The geometry that effects in a 3D world share: planes, boxes and where they fall on the screen.
 */
#ifndef FSKI_SPACE_H
#define FSKI_SPACE_H

#include "mask/frame.h"

/* A plane's coefficients, or a homogeneous point. */
typedef struct vec4 {
    double x, y, z, w;
} vec4;

static inline double dot4(vec4 a, vec4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* a s + b t */
static inline vec4 blend4(vec4 a, double s, vec4 b, double t)
{
    return (vec4){a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t};
}

static inline vec4 scale4(vec4 a, double s)
{
    return blend4(a, s, (vec4){0}, 0);
}

static inline double length3(vec4 a)
{
    return sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
}

static inline vec4 row_of(const float m[16], int row)
{
    return (vec4){m[row], m[4 + row], m[8 + row], m[12 + row]};
}

static inline vec4 from_floats4(const float v[4])
{
    return (vec4){v[0], v[1], v[2], v[3]};
}

/* The plane through three points, or the point on three planes. */
vec4 fski_meet(vec4 a, vec4 b, vec4 c);

vec4 fski_transform(const float m[16], vec4 point);

/* False if the matrix is singular. */
bool fski_mat4_invert(const float m[16], float out[16]);
double fski_mat4_determinant(const float m[16]);

/* Over w, this is 0 on the near plane of `matrix` and 1 on the far one, in any convention. */
vec4 fski_nearness_row(const fsk_camera *camera, const float matrix[16]);

/* The eye of a projection, with w = 1; or if it is orthographic, the way to it, with w = 0. */
vec4 fski_eye_of(const fsk_camera *camera, const float matrix[16]);

typedef struct near_plane {
    double least_distance; /* from the eye */
    double margin;         /* a share of its distance that it moves away by */
    double stretch; /* of an orthographic view's range; in perspective the range is endless */
} near_plane;

/* Replaces the view's near plane with the one through three points, which `to_view` takes to its
 * view space. */
void fski_set_near_plane(fsk_view *view, const vec4 through[3], const float to_view[16],
                         near_plane how);

bool fski_box_given(const fsk_box *b);

/* `world_from_box` may be NULL, here and below. */
bool fski_box_finite(const fsk_box *b, const float *world_from_box);

vec4 fski_box_corner(const fsk_box *b, const float *world_from_box, int corner);

/* The bounds, in pixels, of a box in the world. */
fsk_area fski_project_box(const frame *f, const fsk_box *b, const float *world_from_box);

/* Reports a frame without a camera, and returns false. */
bool fski_require_camera(fsk_context *k, const char *caller);

#endif
