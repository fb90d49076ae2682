/* The life of a context, and of its frames. */
#include "mask/frame.h"
#include "mask/stack.h"

_Static_assert(offsetof(fsk_context, shapes) == 0, "store_of relies on this");

enum { DEFAULT_SCRATCH_LIMIT = 512 << 20 };

const char *fsk_version(void)
{
    return FSK_VERSION;
}

fsk_context *fsk_create(const fsk_backend *backend, const fsk_host *host)
{
    library lib = {.host = host ? *host : (fsk_host){0}};
    if (!lib.host.scratch_limit)
        lib.host.scratch_limit = DEFAULT_SCRATCH_LIMIT;
    fsk_context *k = fski_allocate(&lib, sizeof *k);
    if (!k)
        return NULL;

    /* The encoder's buffers are most of the context, and need no clearing. */
    memset(k, 0, offsetof(fsk_context, encoder.commands));
    k->lib = lib;
    k->work.lib = k->work.spare.lib = k->clips.lib = k->encoder.lib = &k->lib;
    k->encoder.backend = *backend;
    k->pool.encoder = &k->encoder;
    fski_init_store(&k->shapes, &k->lib);
    return k;
}

void fsk_destroy(fsk_context *k)
{
    if (!k)
        return;
    while (k->frame || k->refused_frames > 0)
        fsk_end(k);
    fski_free_pool(&k->pool);
    k->encoder.backend.destroy(k->encoder.backend.self);

    library lib = k->lib;
    fski_free_store(&k->shapes);
    fski_free_workspace(&k->work);
    fski_free_arena(&k->clips);
    fski_free(&lib, k->edges.items);
    fski_free(&lib, k->items.items);
    fski_free(&lib, k);
}

void *fsk_backend_self(const fsk_context *k)
{
    return k->encoder.backend.self;
}

void fsk_report(fsk_context *k, fsk_error error, const char *message)
{
    fski_fail(&k->lib, error, "%s", message);
}

fsk_error fsk_error_code(const fsk_context *k)
{
    return k->lib.error;
}

const char *fsk_error_message(const fsk_context *k)
{
    return k->lib.message;
}

fsk_counters fsk_get_counters(const fsk_context *k)
{
    return k->encoder.counters;
}

/* ---- Frames ---------------------------------------------------------------------------------- */

static bool check_size(library *lib, const char *what, int width, int height)
{
    return (min_int(width, height) >= 0 && max_int(width, height) <= FSK_MAX_TARGET_SIZE) ||
           fski_fail(lib, min_int(width, height) < 0 ? FSK_ERROR_ARGUMENT : FSK_ERROR_LIMIT,
                     "the %s is %d by %d pixels; each side must be from 0 to %d", what, width,
                     height, FSK_MAX_TARGET_SIZE);
}

/* Fills in the defaults. False if nothing can show, which need not be an error. */
static bool complete_frame(library *lib, const fsk_frame *given, fsk_frame *desc)
{
    if (!given)
        return fski_fail(lib, FSK_ERROR_ARGUMENT, "fsk_begin needs a frame with the target's size");
    *desc = *given;
    fsk_viewport *v = &desc->viewport;
    if (!v->x && !v->y && !v->width && !v->height)
        *v = (fsk_viewport){0, 0, desc->width, desc->height};
    if (desc->scale == 0)
        desc->scale = 1;
    if (!check_size(lib, "target", desc->width, desc->height) ||
        !check_size(lib, "viewport", v->width, v->height))
        return false;
    if (desc->width == 0 || desc->height == 0 || v->width == 0 || v->height == 0 ||
        v->x <= -v->width || v->x >= desc->width || v->y <= -v->height || v->y >= desc->height)
        return false;
    return (desc->scale > 1e-6 && desc->scale < 1e6) ||
           fski_fail(lib, isfinite(desc->scale) ? FSK_ERROR_ARGUMENT : FSK_ERROR_NOT_FINITE,
                     "the frame's scale is %g; give the pixels per unit, such as 1 or 2",
                     desc->scale);
}

static bool may_begin(fsk_context *k)
{
    if (k->refused_frames > 0 || (k->frame && !fski_frame_for(k, "fsk_begin")))
        return false;
    if (k->frame && k->frame->batch.open)
        return fski_fail(&k->lib, FSK_ERROR_CALL_ORDER,
                         "fsk_begin was called while a batch is recording; call it from content");
    return k->frame_count < FSK_MAX_NESTED_FRAMES ||
           fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                     "%d frames are open already; call fsk_end once for each fsk_begin",
                     FSK_MAX_NESTED_FRAMES);
}

/* An inner frame would overwrite the outer one's marks. */
static bool check_own_stencil(fsk_context *k)
{
    for (const frame *outer = k->frames; outer < k->frame; outer++)
        if (outer->target.stencil_id && outer->target.stencil_id == k->frame->target.stencil_id)
            return fski_fail(&k->lib, FSK_ERROR_CALL_ORDER,
                             "fsk_begin was called inside a frame that has the same stencil "
                             "buffer; call fsk_end first, or bind another target");
    return true;
}

static void set_up_maps(frame *f)
{
    const fsk_viewport v = f->desc.viewport;
    const double scale = f->desc.scale, down = f->target.bottom_up != f->desc.flipped ? -1 : 1;
    const double top = down > 0 ? v.y : v.y + v.height;
    f->to_pixels = map_scale_shift(scale, scale * down, v.x, top);

    /* A pixel centre on a shape's left or top edge is inside, whichever way up the target is. */
    const double nudge = 1e-6;
    f->to_hard_pixels = map_scale_shift(scale, scale * down, v.x - nudge, top - nudge * down);

    const double half_width = v.width / 2.0, half_height = v.height / 2.0;
    plane_map to_units;
    fski_map_invert(&f->to_pixels, &to_units);
    f->pixels_from_clip =
        map_scale_shift(half_width, f->target.flips_clip_y ? -half_height : half_height,
                        v.x + half_width, v.y + half_height);
    f->units_from_clip = fski_map_compose(&to_units, &f->pixels_from_clip);
}

static void forget_camera(frame *f)
{
    const fsk_viewport v = f->desc.viewport;
    f->has_camera = false;
    f->view = (fsk_view){.cull = {0, 0, v.width / f->desc.scale, v.height / f->desc.scale}};
    fski_mat4_identity(f->view.camera.view);
    fski_mat4_identity(f->view.camera.projection);
    fski_mat4_identity(f->view.clip_from_world);
}

void fsk_begin(fsk_context *k, const fsk_frame *description)
{
    encoder *e = &k->encoder;
    if (!k->frame && k->refused_frames == 0) {
        fski_clear_error(&k->lib);
        e->counters = (fsk_counters){.scratch_bytes = e->counters.scratch_bytes};
        e->host_state = (fsk_host_command){0};
        e->traces = false;
    }
    if (!may_begin(k)) {
        k->refused_frames++;
        return;
    }

    /* A frame that shows nothing is still open, since its masks must hide their content. */
    static const fsk_frame blind = {1, 1, {0, 0, 1, 1}, 1};
    frame *f = k->frame = &k->frames[k->frame_count++];
    const bool shows = complete_frame(&k->lib, description, &f->desc);
    if (!shows)
        f->desc = blind;
    const fsk_viewport v = f->desc.viewport;
    f->outer_state = e->host_state;
    e->backend.begin_frame(e->backend.self, &f->desc, &f->target);
    f->viewport = area_intersect((fsk_area){v.x, v.y, v.x + v.width, v.y + v.height},
                                 (fsk_area){0, 0, f->desc.width, f->desc.height});
    const bool intrudes = !check_own_stencil(k);
    if (intrudes || !shows) {
        f->viewport = (fsk_area){0};
        f->desc.host_stencil_bits = UINT8_MAX;
    }
    set_up_maps(f);
    forget_camera(f);
    k->shapes.units_from_clip = &f->units_from_clip;

    f->role = FSK_ROLE_CONTENT;
    f->root = (clip){.hard = {f->viewport}};
    f->current = &f->root;
    f->scope = (scope){&f->root, f->viewport};
    f->lost_pushes = intrudes && f[-1].current->parent; /* so nothing leaks from the outer masks */
    f->levels.count = 0;
    f->edges = (edge_stack){.floor = k->edges.count};
    f->batch = (recording){0};
    fski_begin_marks(f);

    /* The host has switched targets on purpose, and the outer frame's masks must let go. */
    e->host_in_control = true;
    e->host_state_forgiven = k->frame_count > 1;
    if (k->frame_count > 1)
        fski_show(k);
}

static void end_frame(fsk_context *k)
{
    frame *f = k->frame;
    encoder *e = &k->encoder;
    if (f->batch.open) {
        fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                  "fsk_end found a batch still open; call fsk_end_batch first");
        fsk_end_batch(k);
    }
    fski_unwind(k, &f->root, "the frame");
    fski_end_marks(k);
    fski_hand_over(e, f->outer_state);
    e->backend.end_frame(e->backend.self);

    k->frame = --k->frame_count > 0 ? f - 1 : NULL;
    k->shapes.units_from_clip = k->frame ? &k->frame->units_from_clip : NULL;
    e->host_in_control = k->frame;
}

fsk_error fsk_end(fsk_context *k)
{
    if (k->refused_frames > 0)
        k->refused_frames--;
    else if (k->frame_count == k->frame_floor)
        fski_fail(&k->lib, FSK_ERROR_UNBALANCED,
                  "fsk_end has no frame to end%s; call it once for each fsk_begin",
                  k->frame ? " in this callback" : "");
    else
        end_frame(k);

    if (!k->frame && k->refused_frames == 0) {
        k->lib.reported = true;
        fski_forget_frame_shapes(&k->shapes);
        fski_rewind(&k->clips, (arena_mark){0});
    }
    return k->lib.error;
}

void fsk_set_camera(fsk_context *k, const fsk_camera *camera)
{
    frame *f = fski_frame_for(k, "fsk_set_camera");
    if (f && f->view.recursion > 0)
        fski_fail(&k->lib, FSK_ERROR_CALL_ORDER,
                  "fsk_set_camera was called inside a portal; draw with the view that it gave");
    if (!f || f->view.recursion > 0)
        return;
    forget_camera(f);
    if (!camera)
        return;
    if (!fski_floats_finite(camera->view, 16) || !fski_floats_finite(camera->projection, 16)) {
        fski_fail(&k->lib, FSK_ERROR_NOT_FINITE,
                  "the camera's matrices have a NaN or an infinity in them; check that the eye is "
                  "not on its target, and that near and far differ");
        return;
    }
    f->has_camera = true;
    f->view.camera = *camera;
    fski_mat4_multiply(camera->projection, camera->view, f->view.clip_from_world);
}
