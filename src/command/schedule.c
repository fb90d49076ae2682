/* A uniform grid, with cells about as large as the average claim. A crowded cell forgets its claims
 * and keeps only the step after them, so time stays linear however the work piles up. */
#include "command/schedule.h"

enum { MOST_PER_CELL = 32, MOST_BLOCKED = 128 };

typedef struct link {
    const claim *work;
    const struct link *next;
} link;

typedef struct cell {
    const link *first;
    int count;
    int floor;
} cell;

bool fski_begin_schedule(schedule *s, arena *memory, fsk_area window, size_t count,
                         int64_t total_size)
{
    const int64_t claims = (int64_t)count + 1;
    int shift = 2;
    while (claims << 2 * shift < total_size || claims << (2 * shift + 3) < area_size(window))
        shift++;
    const int columns = ((window.x1 - window.x0) >> shift) + 1;
    const int rows = ((window.y1 - window.y0) >> shift) + 1;
    *s = (schedule){memory, window, shift, columns,
                    fski_take_zeroed(memory, (size_t)columns * (size_t)rows * sizeof(cell))};
    return s->cells;
}

/* Inclusive. */
static fsk_area cells_under(const schedule *s, fsk_area a)
{
    a = area_shift(a, -s->window.x0, -s->window.y0);
    return (fsk_area){a.x0 >> s->cell_shift, a.y0 >> s->cell_shift, (a.x1 - 1) >> s->cell_shift,
                      (a.y1 - 1) >> s->cell_shift};
}

static bool can_share(const claim *a, const claim *b)
{
    return (a->unclipped && b->unclipped) || (a->stencil && a->stencil == b->stencil);
}

static int first_unblocked(int step, const int *blocked, int count)
{
    for (int i = 0; i < count; i++) {
        if (blocked[i] == step) {
            step++;
            i = -1;
        }
    }
    return step;
}

int fski_find_step(const schedule *s, const claim *work, int earliest)
{
    int blocked[MOST_BLOCKED], blocked_count = 0;
    const fsk_area range = cells_under(s, work->reach);
    for (int y = range.y0; y <= range.y1; y++) {
        for (int x = range.x0; x <= range.x1; x++) {
            const cell *c = &s->cells[y * s->columns + x];
            earliest = max_int(earliest, c->floor);
            for (const link *l = c->first; l; l = l->next) {
                const claim *other = l->work;
                if (!area_overlaps(work->reach, other->reach) || other->step < earliest)
                    continue;
                const bool shares = can_share(work, other);
                if (!work->unordered && area_overlaps(work->visible, other->visible))
                    earliest = other->step + !shares;
                else if (shares || (!area_overlaps(work->reach, other->visible) &&
                                    !area_overlaps(work->visible, other->reach)))
                    continue;
                else if (blocked_count < MOST_BLOCKED)
                    blocked[blocked_count++] = other->step;
                else
                    earliest = other->step + 1;
            }
        }
    }
    return first_unblocked(earliest, blocked, blocked_count);
}

bool fski_claim(schedule *s, const claim *work)
{
    const fsk_area range = cells_under(s, work->reach);
    link *links = TAKE(s->memory, link,
                       (size_t)(range.x1 - range.x0 + 1) * (size_t)(range.y1 - range.y0 + 1));
    if (!links)
        return false;
    for (int y = range.y0; y <= range.y1; y++) {
        for (int x = range.x0; x <= range.x1; x++) {
            cell *c = &s->cells[y * s->columns + x];
            if (c->count == MOST_PER_CELL) {
                for (const link *l = c->first; l; l = l->next)
                    c->floor = max_int(c->floor, l->work->step + 1);
                *c = (cell){.floor = c->floor};
            }
            *links = (link){work, c->first};
            c->first = links++;
            c->count++;
        }
    }
    return true;
}
