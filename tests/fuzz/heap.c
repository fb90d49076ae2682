#include "heap.h"

#include <stdlib.h>

void *heap_reallocate(void *user, void *block, size_t size)
{
    heap *h = user;
    if (size == 0) {
        h->live_blocks--;
        free(block);
        return NULL;
    }
    if (++h->allocations == h->failing)
        return NULL;
    h->live_blocks += !block;
    return realloc(block, size);
}
