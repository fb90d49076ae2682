/* The OpenGL back end's table of functions, and its life. */
#include "backend/gl/backend.h"

void *fski_gl_allocate(gl_backend *b, size_t size)
{
    void *block = fsk_reallocate(&b->host, NULL, size);
    if (!block)
        fsk_report(b->k, FSK_ERROR_MEMORY,
                   "the OpenGL back end could not allocate; free some memory");
    return block;
}

static void switch_target(gl_backend *b, gl_target *target, bool same_state)
{
    b->target = target;
    b->state.draw_buffers = target ? target->buffer_count : 0;
    if (!same_state)
        fski_gl_forget_host(&b->state);
}

static void begin_frame(void *self, const fsk_frame *frame, fsk_target_info *info)
{
    gl_backend *b = self;
    gl_target *target = b->target ? b->target + 1 : b->targets;
    const bool known = !b->target && frame->target_id && frame->target_id == target->id;
    if (!known) {
        *target = (gl_target){0};
        fski_gl_describe_target(b, target, &target->info);
        target->id = fsk_error_code(b->k) == FSK_OK ? frame->target_id : 0;
    }
    target->width = frame->width;
    target->height = frame->height;
    *info = target->info;
    switch_target(b, target, known);
}

static void end_frame(void *self)
{
    gl_backend *b = self;
    const bool outermost = b->target == b->targets;
    if (fsk_error_code(b->k) != FSK_OK)
        b->target->id = 0;
    switch_target(b, outermost ? NULL : b->target - 1, outermost);
}

/* Of those that the last handover set, the ones whose change spoils the picture. */
static uint32_t needed_slots(const gl_backend *b)
{
    const fsk_host_command *state = &b->handed_over;
    uint32_t slots = slot_bit(SLOT_STENCIL_TEST) | slot_bit(SLOT_STENCIL) | slot_bit(SLOT_CULL);
    if (state->role == FSK_ROLE_CONTENT)
        return slots;
    if (state->stencil.mode != FSK_STENCIL_RECORD || state->depth != FSK_DEPTH_OFF)
        slots |= slot_bit(SLOT_DEPTH_TEST);
    if (!b->scratch)
        slots |= slot_bit(SLOT_COLOR_MASK) |
                 (state->depth != FSK_DEPTH_OFF ? slot_bit(SLOT_DEPTH_WRITE) : 0);
    return slots;
}

static void check_host(void *self)
{
    gl_backend *b = self;
    const uint32_t upset = fski_gl_reclaim(&b->state);
    const bool moved = b->scratch
                           ? upset & slot_bit(SLOT_DRAW_FRAMEBUFFER)
                           : (GLuint)fski_gl_host_value(&b->state, SLOT_DRAW_FRAMEBUFFER)[0] !=
                                 b->target->framebuffer;

    /* In this order, since each of these faults also looks like the next. */
    if (moved || upset)
        fski_gl_check_target(b);
    if (moved)
        fsk_report(b->k, FSK_ERROR_TARGET_CHANGED,
                   "the host bound another framebuffer and left it bound; give each target its own "
                   "fsk_begin and fsk_end, which nest, and bind the first again afterwards");
    if (upset & needed_slots(b))
        fsk_report(b->k, FSK_ERROR_STATE_CHANGED,
                   b->handed_over.role == FSK_ROLE_CONTENT
                       ? "the host disabled or changed the stencil test inside a mask, so what it "
                         "drew there was not clipped; leave the stencil state alone, or call "
                         "fsk_reapply after resetting it"
                       : "a callback changed the stencil, depth, culling or colour mask while it "
                         "drew a shape or a silhouette; set those only in FSK_ROLE_CONTENT");
}

static void destroy(void *self)
{
    gl_backend *b = self;
    const fsk_host host = b->host;
    fski_gl_destroy_programs(b);
    b->gl.DeleteVertexArrays(2, (GLuint[]){b->vertex_array, b->inline_array});
    b->gl.DeleteBuffers(2, (GLuint[]){b->vertex_buffer, b->unread_buffer});
    b->gl.DeleteSamplers(1, &b->linear_sampler);
    fsk_reallocate(&host, b, 0);
}

static fsk_context *refuse(const fsk_host *host, gl_backend *b, const char *reason)
{
    if (host->log)
        host->log(host->user, FSK_LOG_ERROR, reason);
    fsk_reallocate(host, b, 0);
    return NULL;
}

fsk_context *fsk_gl_create(const fsk_gl_desc *desc)
{
    if (!desc)
        return NULL;
    if (!desc->get_proc)
        return refuse(&desc->host, NULL, "fsk_gl_create needs get_proc, such as eglGetProcAddress");
    gl_backend *b = fsk_reallocate(&desc->host, NULL, sizeof *b);
    if (!b)
        return refuse(&desc->host, NULL, "fsk_gl_create could not allocate; free some memory");
    *b = (gl_backend){.host = desc->host, .state = {&b->gl, desc->host.sets_own_state}};
    const char *obstacle = fski_gl_load(&b->gl, desc->get_proc, desc->host.debug_labels);
    if (obstacle)
        return refuse(&desc->host, b, obstacle);

    b->k = fsk_create(&(fsk_backend){b, begin_frame, end_frame, fski_gl_create_scratch,
                                     fski_gl_destroy_scratch, fski_gl_run, check_host, destroy},
                      &desc->host);
    if (b->k)
        return b->k;
    fsk_reallocate(&desc->host, b, 0);
    return NULL;
}
