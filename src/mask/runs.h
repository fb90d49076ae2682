/* How a triangle stands for a run of pixels in each of eight rows; in_run, in the shaders, reads
 * it. */
#ifndef FSKI_RUNS_H
#define FSKI_RUNS_H

#include "command/encoder.h"

enum { STRIP_ROWS = 8, STRIP_COLUMNS = 255 }; /* a run's ends are bytes */

static inline void set_run(attributes *a, int row, int from, int to)
{
    a->data[row / 2] |= (uint32_t)(from | to << 8) << (row % 2 * 16);
}

/* Of the strip that starts at row y. Rasterisers shade in blocks, whose rows it keeps to. */
static inline int strip_end(int y)
{
    return (y + STRIP_ROWS) & ~3;
}

#endif
