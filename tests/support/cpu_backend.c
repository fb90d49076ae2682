#include "support/cpu_backend.h"

#include "support/testing.h"

static bool test_sample(cpu_backend *cpu, const fsk_stencil *state, int x, int y)
{
    uint8_t *stored = &cpu->stencil[y * cpu->width + x];
    const fsk_stencil_outcome outcome = fsk_stencil_evaluate(state, *stored, true, true);
    *stored = outcome.value;
    return outcome.passed;
}

static int clamp_int(double value, int low, int high)
{
    return (int)fmin(fmax(value, low), high);
}

void cpu_fill(cpu_backend *cpu, fsk_bounds b, fsk_color c)
{
    const fsk_stencil state = fsk_host_stencil(&cpu->host);
    fsk_area limit = {0, 0, cpu->width, cpu->height};
    if (cpu->host.scissored)
        limit = cpu->host.scissor;
    const int x0 = clamp_int(ceil(b.x - 0.5), limit.x0, limit.x1);
    const int x1 = clamp_int(ceil(b.x + b.width - 0.5), limit.x0, limit.x1);
    const int y1 = clamp_int(ceil(b.y + b.height - 0.5), limit.y0, limit.y1);
    for (int y = clamp_int(ceil(b.y - 0.5), limit.y0, limit.y1); y < y1; y++) {
        for (int x = x0; x < x1; x++) {
            if (!test_sample(cpu, &state, x, y) || cpu->host.no_color)
                continue;
            fsk_color *d = &cpu->colors[y * cpu->width + x];
            *d = (fsk_color){c.r * c.a + d->r * (1 - c.a), c.g * c.a + d->g * (1 - c.a),
                             c.b * c.a + d->b * (1 - c.a), c.a + d->a * (1 - c.a)};
        }
    }
}

/* What in_run does in the shaders. */
static bool in_run(const uint32_t data[4], double u, double v)
{
    const int row = (int)v, column = (int)u;
    const uint32_t run = row < 8 ? data[row / 2] >> (row % 2 * 16) : 0;
    return column >= (int)(run & 255) && column < (int)(run >> 8 & 255);
}

static double side_of(const fsk_vertex *a, const fsk_vertex *b, double x, double y)
{
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static void draw_triangle(cpu_backend *cpu, const fsk_draw_command *draw, const fsk_vertex v[3])
{
    const fsk_stencil state = fsk_stencil_of(draw->stencil);
    const double whole = side_of(&v[0], &v[1], v[2].x, v[2].y);
    const int x0 = clamp_int(fmin(fmin(v[0].x, v[1].x), v[2].x), 0, cpu->width);
    const int x1 = clamp_int(fmax(fmax(v[0].x, v[1].x), v[2].x), 0, cpu->width);
    const int y1 = clamp_int(fmax(fmax(v[0].y, v[1].y), v[2].y), 0, cpu->height);
    for (int y = clamp_int(fmin(fmin(v[0].y, v[1].y), v[2].y), 0, cpu->height); y < y1; y++) {
        for (int x = x0; x < x1; x++) {
            double u = 0, row = 0, least = 1;
            for (int i = 0; i < 3; i++) {
                /* Just off the centre, so that no pixel lies on an edge that triangles share. */
                const double weight =
                    side_of(&v[(i + 1) % 3], &v[(i + 2) % 3], x + 0.5000001, y + 0.5) / whole;
                least = weight < least ? weight : least;
                u += weight * v[i].u;
                row += weight * v[i].v;
            }
            cpu->fragments += least > 0;
            if (least > 0 && (draw->pipeline == FSK_PIPELINE_MARK_COVER || in_run(v->data, u, row)))
                test_sample(cpu, &state, x, y);
        }
    }
}

static void run(void *self, const fsk_command_list *list)
{
    cpu_backend *cpu = self;
    for (const fsk_command *c = list->commands; c < list->commands + list->command_count; c++) {
        if (c->kind == FSK_COMMAND_HOST) {
            cpu->host = c->as.host;
            cpu->modes_used |= 1u << cpu->host.stencil.mode;
            if (cpu->host.role == FSK_ROLE_CONTENT)
                cpu->content_modes_used |= 1u << cpu->host.stencil.mode;
        } else if (c->kind == FSK_COMMAND_CLEAR_STENCIL) {
            memset(cpu->stencil, 0, (size_t)cpu->width * (size_t)cpu->height);
        } else {
            check(c->kind == FSK_COMMAND_DRAW && c->as.draw.pipeline <= FSK_PIPELINE_MARK_RUNS,
                  "a hard mask needed more than the stencil");
            cpu->modes_used |= 1u << c->as.draw.stencil.mode;
            for (uint32_t i = 0; i < c->as.draw.count; i += 3)
                draw_triangle(cpu, &c->as.draw, list->vertices + c->as.draw.first + i);
        }
    }
}

static void begin_frame(void *self, const fsk_frame *frame, fsk_target_info *info)
{
    (void)self, (void)frame;
    *info = (fsk_target_info){.stencil_bits = 255, .samples = 1};
}

static void end_frame(void *self)
{
    (void)self;
}

static fsk_scratch *create_scratch(void *self, fsk_format format, int width, int height)
{
    check(!self, "a hard mask asked for a %d by %d image of format %d", width, height, format);
    return NULL;
}

static void destroy(void *self)
{
    cpu_backend *cpu = self;
    free(cpu->stencil);
    free(cpu->colors);
}

fsk_context *cpu_create(cpu_backend *cpu, int width, int height, const fsk_host *host)
{
    const size_t size = (size_t)width * (size_t)height;
    *cpu = (cpu_backend){width, height, zeroed(size, 1), zeroed(size, sizeof(fsk_color))};
    return fsk_create(
        &(fsk_backend){cpu, begin_frame, end_frame, create_scratch, .run = run, .destroy = destroy},
        host);
}
