/* The library's one sort. qsort would be slower, unstable, and free to call malloc. */
#ifndef FSKI_SORT_H
#define FSKI_SORT_H

#include "base/memory.h"

typedef struct keyed {
    uint32_t key, index;
} keyed;

/* Stable, by key. Borrows from `spare`, and gives it back. */
bool fski_sort(keyed *items, size_t count, arena *spare);

#endif
