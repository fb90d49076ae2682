#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP_FRAMES = 2 };

/* A frame takes as long as the slower of the CPU and the GPU. On a GPU, waiting for it would add
 * the driver's latency to every runner, so there the GPU's own timer stands in for the wait. */
static bool time_frame(gpu *g, const race *r, const runner *who, int frame, double *ms,
                       double *cpu_ms)
{
    const double start = now_ms();
    g->calls->begin(g, who->target, who->k, (fsk_color){0, 0, 0, 1});
    r->draw(r->user, who, frame);
    gpu_flush(g);
    *cpu_ms = now_ms() - start;
    const bool ok = g->calls->finish(g);
    *ms = g->timed ? fmax(*cpu_ms, g->gpu_ms) : now_ms() - start;
    return ok && (!who->k || fsk_error_code(who->k) == FSK_OK);
}

static bool check_picture(gpu *g, const race *r, const runner *who, int frame)
{
    uint8_t *pixels = allocate((size_t)g->width * (size_t)g->height, 4);
    g->calls->read(g, who->target, pixels);
    const bool ok = r->check(r->user, who, frame, pixels);
    free(pixels);
    return ok;
}

void run_race(track *t, race *r)
{
    const size_t frames = (size_t)t->rounds + WARM_UP_FRAMES;
    double *times = allocate(2 * frames * (size_t)r->count, sizeof *times);
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < (size_t)r->count; i++) {
            runner *who = &r->runners[i];
            double *at = times + 2 * frames * i + frame;
            bool ok = time_frame(t->gpu, r, who, (int)frame, at, at + frames);
            who->draws = t->gpu->draws + (who->k ? fsk_get_counters(who->k).draws : 0);
            if (ok && frame == 0)
                ok = check_picture(t->gpu, r, who, (int)frame);
            if (!ok && frame == 0)
                say("%s, %s: %s", r->name, who->name, failure());
            t->failed |= !ok;
        }
    }
    for (size_t i = 0; i < (size_t)r->count; i++) {
        double *own = times + 2 * frames * i + WARM_UP_FRAMES;
        r->runners[i].ms = median(own, (size_t)t->rounds);
        r->runners[i].cpu_ms = median(own + frames, (size_t)t->rounds);
    }
    free(times);
}

/* ---- Tables, in Markdown --------------------------------------------------------------------- */

bool is_wanted(const track *t, const table *in, const char *row)
{
    char *both = format_text("%s: %s", in->title, row);
    const bool wanted = strstr(both, t->only);
    free(both);
    return wanted;
}

static int ratio_count(const table *t)
{
    int count = 0;
    while (t->ratios[count].name)
        count++;
    return count;
}

static void print_heading(const table *t, const race *r)
{
    printf("\n### %s\n\n| %-16s |", t->title, "ms a frame");
    for (int i = 0; i < r->count; i++)
        printf(" %7s |", r->runners[i].name);
    for (int i = 0; i < ratio_count(t); i++)
        printf(" %7s |", t->ratios[i].name);
    printf(" draws: %s, %s | CPU ms |\n|---|", r->runners[t->counted[0]].name,
           r->runners[t->counted[1]].name);
    for (int i = 0; i < r->count + ratio_count(t) + 2; i++)
        printf("--:|");
    printf("\n");
}

static int width_of(const char *name)
{
    return strlen(name) > 7 ? (int)strlen(name) : 7;
}

void print_row(table *t, const race *r)
{
    if (t->rows++ == 0)
        print_heading(t, r);
    printf("| %-16s |", r->name);
    t->runner_count = r->count;
    for (int i = 0; i < r->count; i++)
        printf(" %*.2f |", width_of(r->runners[i].name), r->runners[i].ms);
    for (int i = 0; i < ratio_count(t); i++) {
        const double value = r->runners[t->ratios[i].over].ms / r->runners[t->ratios[i].under].ms;
        t->log_sums[i] += log(value);
        printf(" %*.2fx |", width_of(t->ratios[i].name) - 1, value);
    }
    const runner *a = &r->runners[t->counted[0]], *b = &r->runners[t->counted[1]];
    printf(" %zu, %zu | %.2f, %.2f |\n", a->draws, b->draws, a->cpu_ms, b->cpu_ms);
    fflush(stdout);
}

void print_means(const table *t)
{
    if (t->rows < 2)
        return;
    printf("| geometric mean   |");
    for (int i = 0; i < t->runner_count; i++)
        printf(" |");
    for (int i = 0; i < ratio_count(t); i++)
        printf(" **%.2fx** |", exp(t->log_sums[i] / t->rows));
    printf(" | |\n");
}
