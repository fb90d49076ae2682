/* Puts pieces of work, given in order, into as few steps as their overlaps allow. */
#ifndef FSKI_SCHEDULE_H
#define FSKI_SCHEDULE_H

#include "base/area.h"
#include "base/memory.h"

/* Work keeps its order where `visible` areas overlap. It stays out of the same step where one's
 * `reach` overlaps the other's `visible`, since the stencil that lets one through would let the
 * other through too. Neither rule parts work that needs the same stencil. */
typedef struct claim {
    fsk_area visible, reach; /* reach contains visible */
    const void *stencil;     /* names what it needs; NULL shares with nothing */
    bool unclipped;          /* needs nothing cut away, so it shares with others that do not */
    bool unordered; /* keeps out of the steps of what it overlaps, and may go before them */
    int step;
} claim;

typedef struct schedule {
    arena *memory;
    fsk_area window;
    int cell_shift, columns;
    struct cell *cells;
} schedule;

/* `count` and `total_size` describe the claims to come, which must lie in `window`. */
bool fski_begin_schedule(schedule *s, arena *memory, fsk_area window, size_t count,
                         int64_t total_size);

/* The first step from `earliest` on at which the work could go. */
int fski_find_step(const schedule *s, const claim *work, int earliest);

/* *work must last as long as the schedule. */
bool fski_claim(schedule *s, const claim *work);

#endif
