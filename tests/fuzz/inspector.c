#include "inspector.h"

#include "fuzz.h"

struct fsk_scratch {
    fsk_format format;
    int width, height;
};

static const fsk_frame *open_frame(const inspector *i)
{
    expect(i->frame_count > 0);
    return &i->frames[i->frame_count - 1];
}

static void begin_frame(void *self, const fsk_frame *frame, fsk_target_info *info)
{
    inspector *i = self;
    expect(i->frame_count < FSK_MAX_NESTED_FRAMES);
    i->frames[i->frame_count++] = *frame;
    *info = i->next_target;
}

static void end_frame(void *self)
{
    inspector *i = self;
    expect(i->frame_count-- > 0 && !i->target && !i->suspended);
}

static fsk_scratch *create_scratch(void *self, fsk_format format, int width, int height)
{
    inspector *i = self;
    expect(width > 0 && height > 0);
    fsk_scratch *image = heap_reallocate(i, NULL, sizeof *image);
    if (image)
        *image = (fsk_scratch){format, width, height};
    else
        fsk_report(i->k, FSK_ERROR_MEMORY, "no image");
    return image;
}

static void destroy_scratch(void *self, fsk_scratch *image)
{
    expect(image != ((inspector *)self)->target);
    heap_reallocate(self, image, 0);
}

static void check_inside(const inspector *i, const fsk_scratch *image, fsk_area a, int shift)
{
    expect(a.x0 + shift >= 0 && a.x1 + shift <= (image ? image->width : open_frame(i)->width));
    expect(a.y0 + shift >= 0 && a.y1 + shift <= (image ? image->height : open_frame(i)->height));
}

static void check_spares_host_bits(const inspector *i, fsk_stencil_use use)
{
    const fsk_stencil state = fsk_stencil_of(use);
    expect(i->target || !(fsk_stencil_writes(&state) & open_frame(i)->host_stencil_bits));
}

/* Vulkan has made only the pipelines that are listed. */
static void check_listed(const inspector *i, const fsk_draw_command *draw)
{
    const fsk_pipeline_info *info = fsk_describe_pipeline(draw->pipeline);
    const fsk_format format = i->target ? i->target->format : FSK_FORMAT_CANVAS;
    const unsigned kind = format == FSK_FORMAT_RGBA8      ? FSK_ON_RGBA8
                          : format == FSK_FORMAT_RGBA32UI ? FSK_ON_RGBA32UI
                                                          : FSK_ON_TARGET;
    const unsigned stand_in =
        draw->stencil.mode == FSK_STENCIL_OFF ? 1u << FSK_STENCIL_AT_LEAST : 0;
    expect(info->targets & kind);
    expect(kind == FSK_ON_TARGET ? info->stencil_modes & (1u << draw->stencil.mode | stand_in)
                                 : draw->stencil.mode == FSK_STENCIL_OFF);
}

static void check_draw(const inspector *i, const fsk_draw_command *draw, size_t vertex_count)
{
    expect(draw->count > 0 && draw->count % 3 == 0 && draw->first + draw->count <= vertex_count);
    expect(i->suspended == (i->target != NULL));
    for (int unit = 0; unit < 2 && draw->images[unit]; unit++)
        expect(draw->images[unit] != i->target && draw->images[unit]->width > 0);
    check_listed(i, draw);
    check_spares_host_bits(i, draw->stencil);
}

static void run(void *self, const fsk_command_list *list)
{
    inspector *i = self;
    for (const fsk_command *c = list->commands, *end = c + list->command_count; c < end; c++) {
        switch (c->kind) {
        case FSK_COMMAND_DRAW: check_draw(i, &c->as.draw, list->vertex_count); break;
        case FSK_COMMAND_TARGET: i->target = c->as.target; break;
        case FSK_COMMAND_CLEAR_STENCIL: expect(!i->target && !i->suspended); break;
        case FSK_COMMAND_COPY:
            expect(i->suspended && c->as.copy.to);
            check_inside(i, c->as.copy.from, c->as.copy.area, 0);
            check_inside(i, c->as.copy.to, c->as.copy.area, c->as.copy.shift);
            break;
        case FSK_COMMAND_UPLOAD:
            expect(i->suspended && c->as.upload.to && c->as.upload.width % 8 == 0);
            check_inside(i, c->as.upload.to,
                         (fsk_area){0, 0, c->as.upload.width, c->as.upload.height}, 0);
            break;
        case FSK_COMMAND_HOST: expect(c + 1 == end && i->suspended == (i->target != NULL)); break;
        }
    }
}

static void suspend(void *user)
{
    expect(!((inspector *)user)->suspended);
    ((inspector *)user)->suspended = true;
}

static void resume(void *user)
{
    expect(((inspector *)user)->suspended);
    ((inspector *)user)->suspended = false;
}

static void check_message(void *user, fsk_log_level level, const char *message)
{
    (void)user;
    expect(level != FSK_LOG_ERROR || strncmp(message, "FSK_ERROR_", 10) == 0);
}

static void destroy(void *self)
{
    expect(((inspector *)self)->frame_count == 0);
}

void inspector_open(inspector *i, fsk_host host)
{
    i->next_target = (fsk_target_info){.stencil_bits = 255, .samples = 1, .snapshot_bytes = 4};
    host.user = i;
    host.suspend = suspend;
    host.resume = resume;
    host.log = check_message;
    host.reallocate = heap_reallocate;
    i->k = fsk_create(&(fsk_backend){i, begin_frame, end_frame, create_scratch, destroy_scratch,
                                     run, .destroy = destroy},
                      &host);
}

void inspector_close(inspector *i)
{
    fsk_destroy(i->k);
    expect(i->memory.live_blocks == 0);
}
