#include "effect/surface.h"

/* A row of a matrix, as a function of the surface's own x and y, and 1. */
static homogeneous on_surface(const surface *s, vec4 row)
{
    return (homogeneous){dot4(row, s->frame[0]), dot4(row, s->frame[1]), dot4(row, s->frame[2])};
}

/* The same over w, which is linear in the position on the screen. */
static homogeneous on_screen(const plane_map *from_screen, homogeneous h)
{
    const double(*m)[3] = from_screen->m;
    return (homogeneous){h.x * m[0][0] + h.y * m[1][0] + h.w * m[2][0],
                         h.x * m[0][1] + h.y * m[1][1] + h.w * m[2][1],
                         h.x * m[0][2] + h.y * m[1][2] + h.w * m[2][2]};
}

/* Biased towards the eye, so that a mirror wins against the wall that it lies on. The wall's
 * corners are rounded to the rasteriser's grid, and its samples lie off the pixel's centre. */
static depth_plane depth_of(const frame *f, const surface *s)
{
    const fsk_camera *camera = &f->view.camera;
    const vec4 z = row_of(f->view.clip_from_world, 2), w = row_of(f->view.clip_from_world, 3);
    plane_map to_units;
    fski_map_invert(&f->to_pixels, &to_units);
    const plane_map from_pixels = fski_map_compose(&s->from_units, &to_units);
    const homogeneous d = on_screen(
        &from_pixels, on_surface(s, camera->depth_zero_to_one ? z : blend4(z, 0.5, w, 0.5)));

    const fsk_area a = visible_area(f);
    const double x = (a.x0 + a.x1) / 2.0, y = (a.y0 + a.y1) / 2.0, depth = d.x * x + d.y * y + d.w;
    const double unit = f->target.depth_bits > 24 ? fabs(depth) / (1 << 24)
                                                  : 1.0 / (1 << max_int(f->target.depth_bits, 16));
    const double bias =
        (fabs(d.x) + fabs(d.y)) * (f->target.samples > 1 ? 0.6 : 1.0 / 16) + 4 * unit;
    return (depth_plane){(float)d.x, (float)d.y, (float)x, (float)y,
                         (float)(camera->depth_reversed ? depth + bias : depth - bias)};
}

void fski_frame_on_plane(vec4 plane, vec4 point, double size, vec4 axes_and_origin[3])
{
    const vec4 normal = {plane.x, plane.y, plane.z, 0}, origin = {0, 0, 0, 1};
    const vec4 other = fabs(plane.x) < 0.5 ? (vec4){1, 0, 0, 0} : (vec4){0, 1, 0, 0};
    axes_and_origin[0] = scale4(fski_meet(normal, other, origin), size);
    axes_and_origin[1] = fski_meet(normal, axes_and_origin[0], origin);
    axes_and_origin[2] = blend4(point, 1, normal, -dot4(plane, point));
}

bool fski_view_surface(const frame *f, const vec4 axes_and_origin[3], int tie, surface *out)
{
    const float *m = f->view.clip_from_world;
    const vec4 eye = fski_eye_of(&f->view.camera, m);
    memcpy(out->frame, axes_and_origin, sizeof out->frame);
    vec4 plane = fski_meet(out->frame[0], out->frame[1], out->frame[2]);
    plane = scale4(plane, 1 / length3(plane));

    /* The matrix's floats place the eye no better than this. */
    const double noise = eye.w * 1e-6 * (length3(eye) + length3(out->frame[0]));
    double distance = dot4(plane, eye);
    if (fabs(distance) < noise) {
        out->frame[2] =
            blend4(out->frame[2], 1, (vec4){plane.x, plane.y, plane.z, 0}, distance - tie * noise);
        distance = tie * noise;
    }
    out->faces_eye = distance > 0;

    /* Scaled so that w is never small in front of the eye, where shapes are cut. */
    const double scale = eye.w != 0 ? 1 / (fabs(distance) * length3(row_of(m, 3))) : 1;
    plane_map to_clip;
    for (int i = 0; i < 3; i++) {
        const homogeneous row = on_surface(out, row_of(m, i == 2 ? 3 : i));
        memcpy(to_clip.m[i], (double[]){row.x, row.y, row.w}, sizeof to_clip.m[i]);
    }
    const plane_map to_units = fski_map_compose(&f->units_from_clip, &to_clip);
    out->to_units = fski_map_compose(&(plane_map){{{scale}, {0, scale}, {0, 0, scale}}}, &to_units);
    if (!(fabs(distance) > 1e-9 * (1 - eye.w)) || !fski_map_invert(&to_units, &out->from_units))
        return false;
    out->depth = depth_of(f, out);
    return fski_floats_finite((float[]){out->depth.slope_x, out->depth.slope_y, out->depth.depth},
                              3);
}

/* ---- Windows --------------------------------------------------------------------------------- */

static void cut_by_line(window *w, homogeneous line)
{
    const window old = *w;
    w->count = 0;
    for (size_t i = 0; i < old.count; i++) {
        const fsk_point a = old.corners[i], b = old.corners[(i + 1) % old.count];
        const double at_a = line.x * a.x + line.y * a.y + line.w;
        const double at_b = line.x * b.x + line.y * b.y + line.w, t = at_a / (at_a - at_b);
        w->was_cut |= !(at_a >= 0);
        if (at_a >= 0 && w->count < COUNT_OF(w->corners))
            w->corners[w->count++] = a;
        if ((at_a >= 0) != (at_b >= 0) && isfinite(t) && w->count < COUNT_OF(w->corners))
            w->corners[w->count++] = (fsk_point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
    }
}

void fski_cut_window(window *w, const surface *s, vec4 plane)
{
    cut_by_line(w, on_screen(&s->from_units, on_surface(s, plane)));
}

window fski_surface_window(const frame *f, const surface *s, fsk_area area, const section *except)
{
    const fsk_bounds b = fski_area_in_units(f, area_grow(area, 1));
    window w = {
        {{b.x, b.y}, {b.x + b.width, b.y}, {b.x + b.width, b.y + b.height}, {b.x, b.y + b.height}},
        4};
    const vec4 nearness = fski_nearness_row(&f->view.camera, f->view.clip_from_world);
    const vec4 w_row = row_of(f->view.clip_from_world, 3);
    fski_cut_window(&w, s, (vec4){0, 0, 0, 1}); /* in front of the eye */
    fski_cut_window(&w, s, blend4(w_row, 1, nearness, -1));

    /* The camera's own near plane is only a limit of the depth buffer. Were it to cut a portal, the
     * world behind would flash up as the camera passed through. */
    if (f->view.recursion > 0 || length3(w_row) == 0)
        fski_cut_window(&w, s, nearness);
    for (const section *cut = f->current->section; cut; cut = cut->outer)
        if (cut != except)
            fski_cut_window(&w, s, from_floats4(cut->plane));
    return w;
}

/* ---- Counting faces -------------------------------------------------------------------------- */

static void draw_counted(void *user, const fsk_call *call)
{
    const counting *c = user;
    c->object->draw(c->object->user,
                    &(fsk_call){call->role, c->object->index, &c->view, call->stencil});
}

fsk_drawable fski_counted(counting *c, const frame *f, const surface *s)
{
    c->view = f->view;
    c->view.plane_count = 0;
    fski_set_near_plane(&c->view, s->frame, f->view.camera.view, (near_plane){.stretch = 1});
    return (fsk_drawable){draw_counted, c};
}

/* ---- Shapes ---------------------------------------------------------------------------------- */

static fsk_shape plane_shape(fsk_context *k, const depth_plane *plane)
{
    fsk_shape handle;
    if (!k->frame->target.depth_bits)
        return fsk_not(k, fsk_rect(k, (fsk_bounds){0}));
    shape_node *node = fski_new_node(&k->shapes, SHAPE_PLANE, &handle);
    if (node) {
        node->on_gpu = node->by_depth = true;
        node->as.plane = *plane;
    }
    return handle;
}

bool fski_place_masks(fsk_context *k, const char *caller, fsk_shape shape, const float *m,
                      placed_masks *out)
{
    const frame *f = k->frame;
    placed_shape placed = {.from_units = &f->to_pixels};
    if (!fski_require_camera(k, caller) ||
        !fski_find_shape(&k->shapes, shape, caller, &placed.shape))
        return false;
    if (!m || !fski_floats_finite(m, 16))
        return fski_fail(&k->lib, m ? FSK_ERROR_NOT_FINITE : FSK_ERROR_ARGUMENT,
                         "%s needs a world_from_shape with no NaN or infinity in it", caller);
    const vec4 frame_of_shape[3] = {from_floats4(m), from_floats4(m + 4), from_floats4(m + 12)};
    const int front = fski_mat4_determinant(m) < 0 ? -1 : 1;
    if (!fski_view_surface(f, frame_of_shape, front, &out->surface))
        return false;
    out->shows_front = out->surface.faces_eye == (front > 0);

    placed.map = fski_map_compose(&f->to_pixels, &out->surface.to_units);
    const fsk_area area = fski_shape_bounds(&k->work, &placed, f->viewport);
    const window w = fski_surface_window(f, &out->surface, area, NULL);
    if (area_empty(area) || w.count < 3)
        return false;
    out->outline = fski_mapped(&k->shapes, shape, &out->surface.to_units);
    if (w.was_cut)
        out->outline = fsk_and(k, out->outline, fsk_polygon(k, w.corners, w.count, FSK_NONZERO));
    out->in_front = plane_shape(k, &out->surface.depth);
    return !has_failed(k);
}

fsk_shape fsk_placed(fsk_context *k, fsk_shape shape, const float world_from_shape[16])
{
    placed_masks masks = {0};
    if (!fski_frame_for(k, "fsk_placed"))
        return (fsk_shape){0};
    if (fski_place_masks(k, "fsk_placed", shape, world_from_shape, &masks))
        return fsk_and(k, masks.outline, masks.in_front);
    return has_failed(k) ? (fsk_shape){0} : fsk_rect(k, (fsk_bounds){0});
}
