/* What a mask costs on the CPU: shapes, planning and vertices, with a back end that draws nothing.
 */
#include "race.h"

#include <frisket/backend.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void begin_frame(void *self, const fsk_frame *frame, fsk_target_info *info)
{
    (void)self, (void)frame;
    *info = (fsk_target_info){.stencil_bits = 255, .samples = 1, .snapshot_bytes = 4};
}

static void ignore(void *self)
{
    (void)self;
}

static void ignore_commands(void *self, const fsk_command_list *list)
{
    (void)self, (void)list;
}

static fsk_scratch *create_scratch(void *self, fsk_format format, int width, int height)
{
    (void)self, (void)format, (void)width, (void)height;
    return allocate(1, 1);
}

static void destroy_scratch(void *self, fsk_scratch *image)
{
    (void)self;
    free(image);
}

static void count_call(void *user, const fsk_call *call)
{
    (void)call;
    ++*(int *)user;
}

/* Cards on a target that grows with their count, or all inside each other. */
static double plan_once(fsk_context *k, int count, bool nested, bool batched, double edge)
{
    const int columns = nested ? 1 : (int)ceil(sqrt(count));
    int calls = 0;
    const double start = now_ms();
    fsk_begin(k, &(fsk_frame){38 * columns, 26 * columns, .stencil_cleared = true, .flat = true});
    if (batched)
        fsk_begin_batch(k);
    for (int i = 0; i < count; i++) {
        const int row = nested ? 0 : i / columns;
        const fsk_bounds b = {38.0 * (i % columns), 26.0 * row, 36, 22};
        fsk_push(k, fsk_rounded_rect(k, b, 6), edge);
        fsk_draw(k, &(fsk_drawable){count_call, &calls, .bounds = b});
        if (!nested)
            fsk_pop(k);
    }
    for (int i = 0; nested && i < count; i++)
        fsk_pop(k);
    if (batched)
        fsk_end_batch(k);
    return fsk_end(k) == FSK_OK && calls == count ? (now_ms() - start) * 1e6 / count : NAN;
}

static void run_row(track *t, const char *name, bool nested, bool batched, double edge)
{
    fsk_context *k =
        fsk_create(&(fsk_backend){NULL, begin_frame, ignore, create_scratch, destroy_scratch,
                                  ignore_commands, .destroy = ignore},
                   &(fsk_host){.leaves_scissor_alone = true, .scratch_limit = (size_t)1 << 31});
    double *times = allocate((size_t)t->rounds, sizeof *times);
    printf("| %-18s |", name);
    for (int count = 100; count <= 100000; count *= 10) {
        plan_once(k, count, nested, batched, edge);
        for (int i = 0; i < t->rounds; i++)
            times[i] = plan_once(k, count, nested, batched, edge);
        t->failed |= isnan(times[0]);
        printf(" %7.0f |", median(times, (size_t)t->rounds));
    }
    printf("\n");
    free(times);
    fsk_destroy(k);
}

void bench_planning(track *t)
{
    const table title = {"Planning on the CPU"};
    if (!is_wanted(t, &title, ""))
        return;
    printf("\n### %s\n\n| ns a mask, at      |     100 |   1,000 |  10,000 | 100,000 |\n"
           "|---|--:|--:|--:|--:|\n",
           title.title);
    run_row(t, "hard, immediate", false, false, FSK_HARD);
    run_row(t, "hard, batched", false, true, FSK_HARD);
    run_row(t, "smooth, batched", false, true, FSK_SMOOTH);
    run_row(t, "hard, all nested", true, false, FSK_HARD);
}
