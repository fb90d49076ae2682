#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK = 1 << 10, LARGEST_CHUNK = 1 << 22 };

struct chunk {
    chunk *next;
    size_t size;
    double bytes[]; /* for the alignment */
};

void *fsk_reallocate(const fsk_host *host, void *block, size_t size)
{
    if (!block && size == 0)
        return NULL;
    if (host && host->reallocate)
        return host->reallocate(host->user, block, size);
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void *resize(library *lib, void *block, size_t size)
{
    void *resized = fsk_reallocate(&lib->host, block, size);
    if (!resized)
        fski_fail(lib, FSK_ERROR_MEMORY,
                  "could not allocate %zu bytes; free some memory, or draw fewer masks at once",
                  size);
    return resized;
}

void *fski_allocate(library *lib, size_t size)
{
    return resize(lib, NULL, size);
}

void fski_free(library *lib, void *block)
{
    fsk_reallocate(&lib->host, block, 0);
}

bool fski_grow(library *lib, void *items_address, size_t *capacity, size_t needed, size_t size)
{
    if (needed > SIZE_MAX / 4 / size)
        return fski_fail(lib, FSK_ERROR_MEMORY, "%zu items do not fit in memory", needed);
    const size_t grown = needed + needed / 2 + 16;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = resize(lib, items, grown * size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

void *fski_take_from_next_chunk(arena *memory, size_t size)
{
    chunk **link = memory->current ? &memory->current->next : &memory->first;
    if (!*link || (*link)->size < size) {
        size_t chunk_size = memory->current ? 2 * memory->current->size : FIRST_CHUNK;
        if (chunk_size > LARGEST_CHUNK)
            chunk_size = LARGEST_CHUNK;
        if (chunk_size < size)
            chunk_size = size + size / 4;

        /* Spare chunks that are too small stay in the chain, since the same frame would need them
         * again. A new one goes in only when none of them fits. */
        chunk **spare = link;
        while (*spare && (*spare)->size < size)
            spare = &(*spare)->next;
        chunk *fitting = *spare;
        if (fitting) {
            *spare = fitting->next;
        } else {
            fitting = fski_allocate(memory->lib, sizeof(chunk) + chunk_size);
            if (!fitting)
                return NULL;
            fitting->size = chunk_size;
        }
        fitting->next = *link;
        *link = fitting;
    }
    memory->current = *link;
    char *start = (char *)memory->current->bytes;
    memory->next = start + size;
    memory->end = start + memory->current->size;
    return start;
}

void *fski_take_copy(arena *memory, const void *source, size_t size)
{
    void *block = fski_take(memory, size);
    return block && size ? memcpy(block, source, size) : block;
}

void *fski_take_zeroed(arena *memory, size_t size)
{
    void *block = fski_take(memory, size);
    return block ? memset(block, 0, size) : NULL;
}

void fski_free_arena(arena *memory)
{
    for (chunk *c = memory->first, *next; c; c = next) {
        next = c->next;
        fski_free(memory->lib, c);
    }
    *memory = (arena){.lib = memory->lib};
}
