/* Growing arrays and arenas. Both keep their memory when emptied, which is why a steady frame
 * allocates nothing. Every failure is reported, so callers only have to stop. */
#ifndef FSKI_MEMORY_H
#define FSKI_MEMORY_H

#include "base/library.h"

void *fski_allocate(library *lib, size_t size);
void fski_free(library *lib, void *block);

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

bool fski_grow(library *lib, void *items_address, size_t *capacity, size_t needed, size_t size);

/* Makes room for `extra` more items. */
#define RESERVE(lib, array, extra)                                                                 \
    ((array).count + (extra) <= (array).capacity ||                                                \
     fski_grow(lib, &(array).items, &(array).capacity, (array).count + (extra),                    \
               sizeof(*(array).items)))

#define APPEND(lib, array, ...)                                                                    \
    (RESERVE(lib, array, 1) && ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

typedef struct chunk chunk;

/* Allocations never move, and are given back by rewinding. */
typedef struct arena {
    library *lib;
    chunk *first, *current;
    char *next, *end;
} arena;

typedef struct arena_mark {
    chunk *current;
    char *next, *end;
} arena_mark;

void *fski_take_from_next_chunk(arena *memory, size_t size);

/* Uninitialised, aligned for a double or a pointer. */
static inline void *fski_take(arena *memory, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (!memory->next || size > (size_t)(memory->end - memory->next))
        return fski_take_from_next_chunk(memory, size);
    void *block = memory->next;
    memory->next += size;
    return block;
}

#define TAKE(memory, type, count) ((type *)fski_take(memory, sizeof(type) * (count)))

void *fski_take_copy(arena *memory, const void *source, size_t size);
void *fski_take_zeroed(arena *memory, size_t size);

static inline arena_mark fski_mark(const arena *memory)
{
    return (arena_mark){memory->current, memory->next, memory->end};
}

/* A zero mark is the start. */
static inline void fski_rewind(arena *memory, arena_mark mark)
{
    memory->current = mark.current;
    memory->next = mark.next;
    memory->end = mark.end;
}

void fski_free_arena(arena *memory);

#endif
