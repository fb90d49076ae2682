/* Times several ways of drawing one picture against each other, and prints the table. */
#ifndef RACE_H
#define RACE_H

#include "gpu/gpu.h"

enum { MOST_RUNNERS = 10 };

/* What every table needs. */
typedef struct track {
    gpu *gpu;
    const char *only; /* run just the rows whose table or name holds this */
    int rounds;
    fsk_context *tidy, *cautious; /* with the host's promises, and without */
    bool failed;
} track;

typedef struct runner {
    const char *name;
    gpu_target *target;
    fsk_context *k; /* NULL for a baseline */
    int style;      /* for `draw` and `check` */

    /* Results: medians, and the last frame's count. */
    double ms, cpu_ms;
    size_t draws;
} runner;

typedef struct race {
    const char *name;
    void *user;
    void (*draw)(void *user, const runner *r, int frame);

    /* `pixels` is RGBA, bottom row first. Sets `failure` if the picture is wrong. */
    bool (*check)(void *user, const runner *r, int frame, const uint8_t *pixels);

    runner runners[MOST_RUNNERS];
    int count;
} race;

/* The runners take turns, so that a change in the machine's load falls on all alike. */
void run_race(track *t, race *r);

/* A table whose columns are each runner's time, then some ratios of those. */
typedef struct ratio {
    const char *name;
    int over, under; /* runners */
} ratio;

typedef struct table {
    const char *title;
    ratio ratios[MOST_RUNNERS];
    int counted[2]; /* the runners whose draws and CPU time are shown */

    int rows;
    double log_sums[MOST_RUNNERS];
    int runner_count;
} table;

bool is_wanted(const track *t, const table *in, const char *row);
void print_row(table *t, const race *r);
void print_means(const table *t);

/* The tables. */
void bench_masks(track *t);
void bench_planning(track *t);
void bench_outlines(track *t);
void bench_portals(track *t);

#endif
