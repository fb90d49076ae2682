/* A portal is a depth-tested mask. Inside it the depth goes back to the far plane, the host draws
 * another view, and the portal's own depth then seals it. A mirror is one that reflects. */
#include "base/color.h"
#include "effect/surface.h"
#include "mask/parts.h"
#include "mask/stack.h"

#include <frisket/portal.h>

enum {
    DEFAULT_RECURSION = 4,
    DEFAULT_BUDGET = 1000,
    MOST_BUDGET = 1000000,
    KEPT_FOR_SIBLINGS = 8, /* views of the budget, or half if that is less */
};

/* How far the near plane lies beyond the exit, as a share of its distance. It clears the wall that
 * the exit is in, and any portal there. */
static const double NEAR_MARGIN = 2e-5;

static void reflect(const surface *s, float out[16])
{
    vec4 plane = fski_meet(s->frame[0], s->frame[1], s->frame[2]);
    plane = scale4(plane, 1 / length3(plane));
    const double n[4] = {plane.x, plane.y, plane.z, plane.w};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            out[4 * column + row] =
                (float)((row == column) - (row < 3 ? 2 * n[row] * n[column] : 0));
}

/* The matrix that brings the world beyond the exit to just behind the portal. */
static bool find_carry(fsk_context *k, const fsk_portal_desc *d, const surface *s, float out[16])
{
    if (!d->world_from_exit) {
        reflect(s, out);
        return true;
    }
    if (!fski_mat4_invert(d->world_from_exit, out) ||
        fski_mat4_determinant(d->world_from_shape) == 0)
        return fski_fail(
            &k->lib, FSK_ERROR_ARGUMENT,
            "a portal's frame or its exit's is singular or not finite; give each three "
            "axes that are not zero");
    fski_mat4_multiply(d->world_from_shape, out, out);
    return true;
}

/* A sixteenth of the distance to the camera's own near plane. */
static double least_eye_distance(const fsk_camera *camera)
{
    const vec4 nearness = fski_nearness_row(camera, camera->projection);
    return fabs(dot4(nearness, fski_eye_of(camera, camera->projection))) / length3(nearness) / 16;
}

static void look_through(frame *f, const surface *s, const float carry[16])
{
    fsk_view *view = &f->view;
    const fsk_camera outer = view->camera;
    double stretch = 1; /* a small exit magnifies the world beyond it */
    for (size_t axis = 0; axis < 3; axis++)
        stretch = max_real(stretch, length3(from_floats4(carry + 4 * axis)));
    if (view->recursion++ == 0)
        f->least_eye_distance = least_eye_distance(&outer);
    fski_mat4_multiply(outer.view, carry, view->camera.view);
    fski_set_near_plane(view, s->frame, outer.view,
                        (near_plane){f->least_eye_distance, NEAR_MARGIN, stretch});
    view->mirrored ^= fski_mat4_determinant(carry) < 0;
    view->cull = fski_area_in_units(f, visible_area(f));
    f->current->section = NULL;
}

static void draw_beyond(fsk_context *k, const fsk_portal_desc *d, const surface *s,
                        const float carry[16])
{
    frame *f = k->frame;
    const fsk_view outer = f->view;
    const int kept = min_int(f->views_left / 2, KEPT_FOR_SIBLINGS);
    const depth_plane far = {.depth = outer.camera.depth_reversed ? 0 : 1};
    fsk_draw_command clear =
        fski_plane_draw(f, FSK_PIPELINE_PLANE_PAINT, &far, (fsk_stencil_use){0});
    premultiply(d->background, clear.params[0]);
    fski_cover_masked(k, clear);

    look_through(f, s, carry);
    k->encoder.counters.views++;
    f->views_left -= 1 + kept;
    fski_show(k);
    fsk_draw(k, &d->world);
    f->views_left += kept;
    f->view = outer;

    fski_cover_masked(k,
                      fski_plane_draw(f, FSK_PIPELINE_PLANE_SEAL, &s->depth, (fsk_stencil_use){0}));
}

static void run_portal(fsk_context *k, const void *desc, size_t count)
{
    (void)count;
    const fsk_portal_desc *d = desc;
    frame *f = k->frame;
    placed_masks masks;
    float carry[16];
    if (f->view.recursion == 0)
        f->views_left = d->budget ? d->budget : DEFAULT_BUDGET;
    if (f->view.recursion >= (d->max_recursion ? d->max_recursion : DEFAULT_RECURSION) ||
        f->views_left == 0 ||
        !fski_place_masks(k, "fsk_portal", d->shape, d->world_from_shape, &masks) ||
        !masks.shows_front || !find_carry(k, d, &masks.surface, carry))
        return;

    const arena_mark start = fski_mark(&k->clips);
    clip *outline = fski_make_clip(k, "fsk_portal", masks.outline, d->edge);
    if (!outline || area_empty(outline->hard.bounds)) {
        give_back(k, start);
        return;
    }
    f->desc.flat = false;
    fski_push_clip(k, outline);
    if (push_unshown(k, masks.in_front, FSK_HARD))
        draw_beyond(k, d, &masks.surface, carry);
    fski_pop_clip(k);
    fski_pop_clip(k);
    fski_show(k);
}

static bool check_portal(fsk_context *k, const fsk_portal_desc *d)
{
    if (!d || !d->world.draw)
        return fski_fail(&k->lib, FSK_ERROR_ARGUMENT,
                         "fsk_portal needs a descriptor with world.draw");
    if (!color_finite(d->background))
        return fski_fail(&k->lib, FSK_ERROR_NOT_FINITE,
                         "a portal's background has a NaN or an infinity in it");
    if (d->max_recursion < 0 || d->max_recursion > FSK_MAX_RECURSION || d->budget < 0 ||
        d->budget > MOST_BUDGET)
        return fski_fail(&k->lib, FSK_ERROR_LIMIT,
                         "a portal has max_recursion %d and budget %d; they go up to %d and %d",
                         d->max_recursion, d->budget, FSK_MAX_RECURSION, MOST_BUDGET);
    return k->frame->target.depth_bits > 0 ||
           fski_fail(
               &k->lib, FSK_ERROR_ARGUMENT,
               "mirrors and portals need a depth buffer, and the target has none; ask for one");
}

void fsk_portal(fsk_context *k, const fsk_portal_desc *portal)
{
    if (fski_frame_for(k, "fsk_portal") && check_portal(k, portal) && !has_failed(k) &&
        !fski_defer(k, run_portal, portal, 1, sizeof *portal))
        run_portal(k, portal, 1);
}
