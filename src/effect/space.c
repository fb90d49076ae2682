#include "effect/space.h"

static double minor_of(double a0, double a1, double a2, double b0, double b1, double b2, double c0,
                       double c1, double c2)
{
    return a0 * (b1 * c2 - b2 * c1) - a1 * (b0 * c2 - b2 * c0) + a2 * (b0 * c1 - b1 * c0);
}

vec4 fski_meet(vec4 a, vec4 b, vec4 c)
{
    return (vec4){minor_of(a.y, a.z, a.w, b.y, b.z, b.w, c.y, c.z, c.w),
                  -minor_of(a.x, a.z, a.w, b.x, b.z, b.w, c.x, c.z, c.w),
                  minor_of(a.x, a.y, a.w, b.x, b.y, b.w, c.x, c.y, c.w),
                  -minor_of(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z)};
}

vec4 fski_transform(const float m[16], vec4 p)
{
    return (vec4){dot4(row_of(m, 0), p), dot4(row_of(m, 1), p), dot4(row_of(m, 2), p),
                  dot4(row_of(m, 3), p)};
}

double fski_mat4_determinant(const float m[16])
{
    return dot4(row_of(m, 0), fski_meet(row_of(m, 1), row_of(m, 2), row_of(m, 3)));
}

/* Each column of the inverse is the point on the planes that the other three rows are. */
bool fski_mat4_invert(const float m[16], float out[16])
{
    for (int i = 0; i < 4; i++) {
        const vec4 point =
            fski_meet(row_of(m, (i + 1) % 4), row_of(m, (i + 2) % 4), row_of(m, (i + 3) % 4));
        const vec4 column = scale4(point, 1 / dot4(point, row_of(m, i)));
        const double values[4] = {column.x, column.y, column.z, column.w};
        for (int j = 0; j < 4; j++)
            out[4 * i + j] = (float)values[j];
    }
    return fski_floats_finite(out, 16);
}

/* ---- Projections ----------------------------------------------------------------------------- */

vec4 fski_nearness_row(const fsk_camera *camera, const float matrix[16])
{
    const vec4 z = row_of(matrix, 2), w = row_of(matrix, 3);
    const vec4 depth = camera->depth_zero_to_one ? z : blend4(z, 0.5, w, 0.5);
    return camera->depth_reversed ? blend4(w, 1, depth, -1) : depth;
}

vec4 fski_eye_of(const fsk_camera *camera, const float matrix[16])
{
    const vec4 w = row_of(matrix, 3), eye = fski_meet(row_of(matrix, 0), row_of(matrix, 1), w);
    if (length3(w) > 0)
        return scale4(eye, 1 / eye.w);
    return scale4(eye, (dot4(fski_nearness_row(camera, matrix), eye) > 0 ? -1 : 1) / length3(eye));
}

/* The greatest that the plane's value over w becomes, infinitely far away, in a view half as wide
 * again as the projection's. Outlines look a little beyond its sides. */
static double most_at_infinity(const float projection[16], vec4 plane)
{
    plane_map linear, inverse;
    for (int i = 0; i < 3; i++) {
        const vec4 row = row_of(projection, i == 2 ? 3 : i);
        memcpy(linear.m[i], (double[]){row.x, row.y, row.z}, sizeof linear.m[i]);
    }
    if (!fski_map_invert(&linear, &inverse))
        return 1;
    double along[3];
    for (int i = 0; i < 3; i++)
        along[i] =
            plane.x * inverse.m[0][i] + plane.y * inverse.m[1][i] + plane.z * inverse.m[2][i];
    return 1.5 * (fabs(along[0]) + fabs(along[1])) + 1.01 * fabs(along[2]);
}

/* After Lengyel's "Oblique view frustum depth projection and clipping", with the far plane moved
 * to infinity, since each portal takes the eye further from what it sees. */
void fski_set_near_plane(fsk_view *view, const vec4 through[3], const float to_view[16],
                         near_plane how)
{
    vec4 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = fski_transform(to_view, through[i]);
    fsk_camera *camera = &view->camera;
    const vec4 eye = fski_eye_of(camera, camera->projection), w = row_of(camera->projection, 3);
    vec4 plane = fski_meet(points[0], points[1], points[2]);
    plane = scale4(plane, (dot4(plane, eye) > 0 ? -1 : 1) / length3(plane));

    vec4 nearness;
    if (eye.w != 0) {
        const double distance = -dot4(plane, eye);
        const double reach = length3(blend4(points[2], 1, eye, -1));
        plane.w -=
            max_real(how.least_distance - distance, how.margin * max_real(distance, reach / 8));
        nearness = scale4(plane, 1 / most_at_infinity(camera->projection, plane));
    } else {
        const double rate = dot4(fski_nearness_row(camera, camera->projection), eye);
        nearness = blend4(plane, rate / dot4(plane, eye) / how.stretch, w, -how.margin / 16);
    }
    vec4 depth = camera->depth_reversed ? blend4(w, 1, nearness, -1) : nearness;
    if (!camera->depth_zero_to_one)
        depth = blend4(depth, 2, w, -1);
    const double values[4] = {depth.x, depth.y, depth.z, depth.w};
    for (size_t i = 0; i < 4; i++)
        camera->projection[4 * i + 2] = (float)values[i];
    fski_mat4_multiply(camera->projection, camera->view, view->clip_from_world);
}

bool fski_require_camera(fsk_context *k, const char *caller)
{
    return k->frame->has_camera ||
           fski_fail(&k->lib, FSK_ERROR_CALL_ORDER, "%s needs a camera; call fsk_set_camera first",
                     caller);
}

/* ---- Boxes ----------------------------------------------------------------------------------- */

bool fski_box_given(const fsk_box *b)
{
    return b->min[0] < b->max[0] || b->min[1] < b->max[1] || b->min[2] < b->max[2];
}

bool fski_box_finite(const fsk_box *b, const float *world_from_box)
{
    return fski_floats_finite(b->min, 3) && fski_floats_finite(b->max, 3) &&
           (!world_from_box || fski_floats_finite(world_from_box, 16));
}

vec4 fski_box_corner(const fsk_box *b, const float *world_from_box, int corner)
{
    const vec4 point = {(corner & 1 ? b->max : b->min)[0], (corner & 2 ? b->max : b->min)[1],
                        (corner & 4 ? b->max : b->min)[2], 1};
    return world_from_box ? fski_transform(world_from_box, point) : point;
}

fsk_area fski_project_box(const frame *f, const fsk_box *b, const float *world_from_box)
{
    box extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    int behind = 0;
    for (int corner = 0; corner < 8; corner++) {
        const vec4 p =
            fski_transform(f->view.clip_from_world, fski_box_corner(b, world_from_box, corner));
        const homogeneous at =
            map_point(&f->pixels_from_clip, (homogeneous){p.x / p.w, p.y / p.w, 1});
        behind += !(p.w > 0);
        extent = (box){min_real(extent.x0, at.x), min_real(extent.y0, at.y),
                       max_real(extent.x1, at.x), max_real(extent.y1, at.y)};
    }
    if (behind > 0)
        return behind == 8 ? (fsk_area){0} : EVERYWHERE;
    return area_grow(area_touched(extent.x0, extent.y0, extent.x1, extent.y1), 1);
}

bool fsk_box_shows(fsk_context *k, const fsk_box *b, const float *world_from_box)
{
    const frame *f = k->frame;
    if (!f || !b || !f->has_camera || f->role != FSK_ROLE_CONTENT)
        return true;
    const fsk_view *view = fsk_get_view(k);
    const fsk_area visible = visible_area(f);
    const double(*m)[3] = f->pixels_from_clip.m;
    const vec4 w = row_of(view->clip_from_world, 3);
    const vec4 x = blend4(row_of(view->clip_from_world, 0), m[0][0], w, m[0][2]);
    const vec4 y = blend4(row_of(view->clip_from_world, 1), m[1][1], w, m[1][2]);
    vec4 planes[5 + FSK_MAX_CLIP_PLANES] = {
        blend4(x, 1, w, -visible.x0), blend4(x, -1, w, visible.x1), blend4(y, 1, w, -visible.y0),
        blend4(y, -1, w, visible.y1), fski_nearness_row(&view->camera, view->clip_from_world)};
    for (int i = 0; i < view->plane_count; i++)
        planes[5 + i] = from_floats4(view->planes[i]);

    unsigned outside = ~0u;
    for (int corner = 0; corner < 8; corner++) {
        const vec4 p = fski_box_corner(b, world_from_box, corner);
        unsigned own = 0;
        for (int i = 0; i < 5 + view->plane_count; i++)
            own |= (unsigned)(dot4(planes[i], p) < 0) << i;
        outside &= own;
    }
    return !outside && !area_empty(visible);
}
