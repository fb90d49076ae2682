/* An allocator for fsk_host that counts, and fails on request. */
#ifndef HEAP_H
#define HEAP_H

#include <stddef.h>

typedef struct heap {
    size_t allocations, live_blocks;
    size_t failing; /* counted from 1; 0 for none */
} heap;

/* `user` points to a heap, or to a struct that starts with one. */
void *heap_reallocate(void *user, void *block, size_t size);

#endif
