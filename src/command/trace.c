#include "command/trace.h"

#include "base/area.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct line {
    char text[300];
} line;

static void PRINTF_LIKE(2) add(line *l, const char *format, ...)
{
    const size_t used = strlen(l->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(l->text + used, sizeof l->text - used, format, arguments);
    va_end(arguments);
}

static void add_area(line *l, const char *before, fsk_area a)
{
    add(l, "%s%dx%d at %d,%d", before, a.x1 - a.x0, a.y1 - a.y0, a.x0, a.y0);
}

static void add_stencil(line *l, fsk_stencil s)
{
    if (!s.enabled)
        return;
    add(l, "; stencil: %d %s stored (read 0x%02X)", s.ref, fsk_compare_name(s.front.compare),
        s.read_mask);
    if (fsk_stencil_writes(&s))
        add(l, ", then %s (write 0x%02X)", fsk_stencil_op_name(s.front.pass), s.write_mask);
}

static void add_draw(line *l, const fsk_draw_command *draw, const fsk_vertex *vertices)
{
    fsk_area bounds = {FAR_AWAY, FAR_AWAY, -FAR_AWAY, -FAR_AWAY};
    for (const fsk_vertex *v = vertices + draw->first; v < vertices + draw->first + draw->count;
         v++)
        bounds = (fsk_area){min_int(bounds.x0, v->x), min_int(bounds.y0, v->y),
                            max_int(bounds.x1, v->x), max_int(bounds.y1, v->y)};
    add(l, "draw %s: %u triangles", fsk_describe_pipeline(draw->pipeline)->name,
        (unsigned)draw->count / 3);
    add_area(l, " in ", bounds);
    add_stencil(l, fsk_stencil_of(draw->stencil));
}

static void add_host(line *l, const fsk_host_command *host)
{
    static const char *const roles[] = {"content",      "a silhouette",   "a grown copy",
                                        "a mask shape", "a mask's alpha", "a solid's faces"};
    add(l, "host draws %s", roles[host->role]);
    add_stencil(l, fsk_host_stencil(host));
    if (host->scissored)
        add_area(l, "; scissor: ", host->scissor);
}

void fski_trace(library *lib, const fsk_command_list *list)
{
    for (size_t i = 0; lib->host.log && i < list->command_count; i++) {
        const fsk_command *c = &list->commands[i];
        line l = {""};
        switch (c->kind) {
        case FSK_COMMAND_DRAW: add_draw(&l, &c->as.draw, list->vertices); break;
        case FSK_COMMAND_HOST: add_host(&l, &c->as.host); break;
        case FSK_COMMAND_CLEAR_STENCIL: add(&l, "clear the stencil"); break;
        case FSK_COMMAND_TARGET:
            add(&l, "switch to %s", c->as.target ? "a scratch image" : "the host's target");
            break;
        case FSK_COMMAND_COPY:
            add_area(&l, c->as.copy.depth ? "copy depth: " : "copy colour: ", c->as.copy.area);
            break;
        case FSK_COMMAND_UPLOAD:
            add(&l, "upload coverage: %dx%d", c->as.upload.width, c->as.upload.height);
            break;
        }
        lib->host.log(lib->host.user, FSK_LOG_TRACE, l.text);
    }
}
