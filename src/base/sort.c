#include "base/sort.h"

#include <string.h>

enum { FEW = 32 };

static void insertion_sort(keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const keyed item = items[i];
        size_t j = i;
        for (; j > 0 && items[j - 1].key > item.key; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

/* By the bits of one byte that are in `most`, which holds all that vary. */
static void sort_by_byte(const keyed *from, keyed *to, size_t count, int shift, uint32_t most)
{
    uint32_t starts[256];
    memset(starts, 0, (most + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[from[i].key >> shift & most]++;
    for (uint32_t byte = 0, total = 0; byte <= most; byte++) {
        const uint32_t size = starts[byte];
        starts[byte] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & most]++] = from[i];
}

bool fski_sort(keyed *items, size_t count, arena *spare)
{
    if (count <= FEW) {
        insertion_sort(items, count);
        return true;
    }
    uint32_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;

    const arena_mark mark = fski_mark(spare);
    keyed *from = items, *to = TAKE(spare, keyed, count);
    if (!to)
        return false;
    for (int shift = 0; shift < 32; shift += 8) {
        if ((varying >> shift & 255) == 0)
            continue;
        sort_by_byte(from, to, count, shift, varying >> shift & 255);
        keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    fski_rewind(spare, mark);
    return true;
}
