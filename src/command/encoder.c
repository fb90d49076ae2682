#include "command/encoder.h"

#include "command/trace.h"

void fski_take_control(encoder *e)
{
    if (!e->host_in_control)
        return;
    e->host_in_control = false;
    if (e->lib->host.flush)
        e->lib->host.flush(e->lib->host.user);
    if (e->backend.check_host && !e->host_state_forgiven)
        e->backend.check_host(e->backend.self);
}

/* Leaves the vertices, which later commands may still refer to. */
static void run_commands(encoder *e)
{
    const fsk_command_list list = {e->commands, e->command_count, e->vertices, e->vertex_count};
    if (e->traces)
        fski_trace(e->lib, &list);
    if (e->command_count > 0)
        e->backend.run(e->backend.self, &list);
    e->command_count = 0;
}

static void set_suspended(encoder *e, bool suspended)
{
    if (e->suspended == suspended)
        return;
    e->suspended = suspended;
    e->counters.pass_breaks += suspended;
    void (*hook)(void *) = suspended ? e->lib->host.suspend : e->lib->host.resume;
    if (hook) {
        run_commands(e);
        hook(e->lib->host.user);
    }
}

static fsk_command *add_command(encoder *e, fsk_command_kind kind)
{
    const bool draws =
        kind == FSK_COMMAND_DRAW || kind == FSK_COMMAND_CLEAR_STENCIL || kind == FSK_COMMAND_HOST;
    fski_take_control(e);
    if (kind != FSK_COMMAND_TARGET || e->target)
        set_suspended(e, !draws || e->target);
    if (e->command_count == COMMAND_CAPACITY)
        run_commands(e);
    fsk_command *command = &e->commands[e->command_count++];
    command->kind = kind;
    return command;
}

static void draw_pending(encoder *e)
{
    const size_t count = e->vertex_count - e->first_pending;
    for (int i = 0; count > 0 && i < e->pass_count; i++) {
        fsk_draw_command *draw = &add_command(e, FSK_COMMAND_DRAW)->as.draw;
        *draw = e->passes[i];
        draw->first = (uint32_t)e->first_pending;
        draw->count = (uint32_t)count;
        e->counters.draws++;
        e->counters.triangles += count / 3;
    }
    e->first_pending = e->vertex_count;
}

void fski_submit(encoder *e)
{
    draw_pending(e);
    run_commands(e);
    e->vertex_count = e->first_pending = 0;
}

void fski_hand_over(encoder *e, fsk_host_command state)
{
    draw_pending(e);
    add_command(e, FSK_COMMAND_HOST)->as.host = state;
    fski_submit(e);
    e->host_state = state;
    e->host_stencil = fsk_host_stencil(&state);
    e->host_in_control = true;
    e->host_state_forgiven = false;
}

void fski_begin_draws(encoder *e, const fsk_draw_command *passes, int count)
{
    draw_pending(e);
    memcpy(e->passes, passes, (size_t)count * sizeof *passes);
    e->pass_count = count;
}

void fski_set_target(encoder *e, fsk_scratch *target)
{
    draw_pending(e);
    if (e->target == target)
        return;
    e->target = target;
    e->counters.passes += target != NULL;
    add_command(e, FSK_COMMAND_TARGET)->as.target = target;
}

void fski_clear_stencil(encoder *e)
{
    draw_pending(e);
    add_command(e, FSK_COMMAND_CLEAR_STENCIL);
    e->counters.draws++;
}

static void add_copy(encoder *e, fsk_copy_command copy)
{
    draw_pending(e);
    if (area_empty(copy.area))
        return;
    add_command(e, FSK_COMMAND_COPY)->as.copy = copy;
    e->counters.copies++;
}

void fski_copy(encoder *e, fsk_scratch *from, fsk_scratch *to, fsk_area area)
{
    add_copy(e, (fsk_copy_command){from, to, area});
}

void fski_copy_depth(encoder *e, fsk_scratch *to, fsk_area area, int shift)
{
    add_copy(e, (fsk_copy_command){NULL, to, area, shift, .depth = true});
}

void fski_upload(encoder *e, fsk_scratch *to, const uint8_t *bytes, int width, int height)
{
    fsk_command *command = add_command(e, FSK_COMMAND_UPLOAD);
    command->as.upload.to = to;
    command->as.upload.bytes = bytes;
    command->as.upload.width = width;
    command->as.upload.height = height;
    fski_submit(e);
}
