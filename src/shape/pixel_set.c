/* Sets of pixels as bands of runs, in the manner of X11's regions. All of it is integer
 * arithmetic, so hard masks combine exactly, however their edges coincide. */
#include "shape/geometry.h"

void fski_begin_pixels(workspace *work)
{
    work->bands.count = 0;
    work->runs.count = 0;
}

bool fski_finish_pixels(workspace *work, arena *out, pixel_set *result)
{
    *result = (pixel_set){.band_count = work->bands.count, .run_count = work->runs.count};
    if (result->band_count == 0)
        return true;
    const band *bands = work->bands.items;
    const run *runs = work->runs.items;
    fsk_area bounds = {FAR_AWAY, bands[0].y0, -FAR_AWAY, bands[result->band_count - 1].y1};
    for (size_t i = 0; i < result->band_count; i++) {
        bounds.x0 = min_int(bounds.x0, runs[bands[i].first].x0);
        bounds.x1 = max_int(bounds.x1, runs[bands[i].first + bands[i].count - 1].x1);
    }
    result->bounds = bounds;
    result->bands = fski_take_copy(out, bands, result->band_count * sizeof *bands);
    result->runs = fski_take_copy(out, runs, result->run_count * sizeof *runs);
    return result->bands && result->runs;
}

bool fski_area_pixels(arena *out, fsk_area area, pixel_set *result)
{
    *result = (pixel_set){0};
    if (area_empty(area))
        return true;
    *result = (pixel_set){fski_take_copy(out, &(band){area.y0, area.y1, 0, 1}, sizeof(band)),
                          fski_take_copy(out, &(run){area.x0, area.x1}, sizeof(run)), 1, 1, area};
    return result->bands && result->runs;
}

bool fski_box_pixels(workspace *work, arena *out, const box *b, fsk_area window, pixel_set *result)
{
    const fsk_area area = area_intersect(box_centers(b), window);
    const double near_radius = max_real(b->radius[0], b->radius[CORNER_X1]) * b->aspect;
    const double far_radius =
        max_real(b->radius[CORNER_Y1], b->radius[CORNER_Y1 | CORNER_X1]) * b->aspect;
    const int straight_start = first_pixel_from(b->y0 + near_radius);
    const int straight_end = min_int(first_pixel_from(b->y1 - far_radius), area.y1);

    fski_begin_pixels(work);
    for (int y = area.y0, end; y < area.y1; y = end) {
        end = y >= straight_start && y < straight_end ? straight_end : y + 1;
        double left, right;
        box_row(b, y + 0.5, &left, &right);
        if (!RESERVE(work->lib, work->runs, 1))
            return false;
        add_run(work, work->runs.count, max_int(first_pixel_from(left), area.x0),
                min_int(first_pixel_from(right), area.x1));
        if (!end_band(work, y, end))
            return false;
    }
    return fski_finish_pixels(work, out, result);
}

/* The first band that ends after row y. */
static size_t find_band(const pixel_set *set, int y)
{
    size_t low = 0;
    for (size_t high = set->band_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (set->bands[middle].y1 <= y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool fski_move_pixels(workspace *work, arena *out, const pixel_set *source, int dx, int dy,
                      fsk_area window, pixel_set *result)
{
    if (dx == 0 && dy == 0 && source->band_count > 0 && area_contains(window, source->bounds)) {
        *result = *source;
        result->bands = fski_take_copy(out, source->bands, source->band_count * sizeof(band));
        result->runs = fski_take_copy(out, source->runs, source->run_count * sizeof(run));
        return result->bands && result->runs;
    }
    fski_begin_pixels(work);
    for (size_t i = find_band(source, window.y0 - dy); i < source->band_count; i++) {
        const band *b = &source->bands[i];
        const int y0 = max_int(b->y0 + dy, window.y0), y1 = min_int(b->y1 + dy, window.y1);
        if (y0 >= y1)
            break;
        if (!RESERVE(work->lib, work->runs, b->count))
            return false;
        const size_t band_start = work->runs.count;
        for (const run *r = source->runs + b->first, *end = r + b->count; r < end; r++)
            add_run(work, band_start, max_int(r->x0 + dx, window.x0),
                    min_int(r->x1 + dx, window.x1));
        if (!end_band(work, y0, y1))
            return false;
    }
    return fski_finish_pixels(work, out, result);
}

/* One operand's runs in the rows at hand, read as a list of the places where it starts and ends. */
typedef struct run_reader {
    const run *next, *end;
    bool inside;
} run_reader;

static int next_change(const run_reader *r)
{
    return r->next == r->end ? INT32_MAX : r->inside ? r->next->x1 : r->next->x0;
}

static void pass_change(run_reader *r, int x)
{
    if (next_change(r) != x)
        return;
    r->next += r->inside;
    r->inside = !r->inside;
}

static bool is_one_run(run_reader r)
{
    return r.next != r.end && r.next + 1 == r.end;
}

static void combine_runs(workspace *work, run_reader a, run_reader b, truth_table table)
{
    const size_t band_start = work->runs.count;
    if (table == TRUTH_AND && is_one_run(a) && is_one_run(b)) {
        add_run(work, band_start, max_int(a.next->x0, b.next->x0), min_int(a.next->x1, b.next->x1));
        return;
    }
    if (!a.next || !b.next) {
        const run_reader alone = a.next ? a : b;
        if (truth_of(table, a.next, b.next))
            for (const run *r = alone.next; r && r != alone.end; r++)
                work->runs.items[work->runs.count++] = *r;
        return;
    }
    for (int x = min_int(next_change(&a), next_change(&b)), next; x != INT32_MAX; x = next) {
        pass_change(&a, x);
        pass_change(&b, x);
        next = min_int(next_change(&a), next_change(&b));
        if (truth_of(table, a.inside, b.inside))
            add_run(work, band_start, x, next);
    }
}

/* The runs of row y, moving *index on to its band. Lowers *end to where they next change. */
static inline run_reader read_row(const pixel_set *set, size_t *index, int y, int *end)
{
    while (*index < set->band_count && set->bands[*index].y1 <= y)
        ++*index;
    if (*index == set->band_count)
        return (run_reader){0};
    const band *b = &set->bands[*index];
    *end = min_int(*end, b->y0 > y ? b->y0 : b->y1);
    if (b->y0 > y)
        return (run_reader){0};
    return (run_reader){set->runs + b->first, set->runs + b->first + b->count, false};
}

bool fski_combine_pixels(workspace *work, arena *out, const pixel_set *a, const pixel_set *b,
                         truth_table table, pixel_set *result)
{
    fsk_area rows = area_union(a->bounds, b->bounds);
    if (!truth_of(table, false, true))
        rows = area_intersect(rows, a->bounds);
    if (!truth_of(table, true, false))
        rows = area_intersect(rows, b->bounds);

    fski_begin_pixels(work);
    size_t index_a = find_band(a, rows.y0), index_b = find_band(b, rows.y0);
    for (int y = rows.y0, end; y < rows.y1; y = end) {
        end = rows.y1;
        const run_reader from_a = read_row(a, &index_a, y, &end);
        const run_reader from_b = read_row(b, &index_b, y, &end);
        const size_t most = (from_a.next ? a->bands[index_a].count : 0) +
                            (from_b.next ? b->bands[index_b].count : 0);
        if (!RESERVE(work->lib, work->runs, most))
            return false;
        combine_runs(work, from_a, from_b, table);
        if (!end_band(work, y, end))
            return false;
    }
    return fski_finish_pixels(work, out, result);
}

bool fski_pixels_contain(const pixel_set *set, fsk_area area)
{
    if (!area_contains(set->bounds, area))
        return false;
    for (size_t i = find_band(set, area.y0); area.y0 < area.y1; i++) {
        const band *b = &set->bands[i];
        const run *r = set->runs + b->first, *end = r + b->count;
        while (r < end && r->x1 < area.x1)
            r++;
        if (b->y0 > area.y0 || r == end || r->x0 > area.x0)
            return false;
        area.y0 = b->y1;
    }
    return true;
}

int64_t fski_count_pixels(const pixel_set *set)
{
    int64_t total = 0;
    for (size_t i = 0; i < set->band_count; i++) {
        const band *b = &set->bands[i];
        for (const run *r = set->runs + b->first, *end = r + b->count; r < end; r++)
            total += (int64_t)(r->x1 - r->x0) * (b->y1 - b->y0);
    }
    return total;
}
