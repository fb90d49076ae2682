/* Turns a boundary into pixels, a row at a time. */
#include "base/sort.h"
#include "shape/geometry.h"

#include <string.h>

/* A segment, ready to be followed down its rows. */
typedef struct crossing {
    double x0, y0, y1, slope;
    int winding;
    int end_row;
} crossing;

/* Hands out, for each row in turn, the segments that reach it. */
typedef struct row_walk {
    const boundary *source;
    bool by_centers; /* a segment must reach the middle of a row, and not just touch it */
    keyed *starts;
    size_t next_start;
    crossing *active;
    size_t count;
    keyed *order; /* scratch, one for each active segment */
} row_walk;

static bool begin_walk(row_walk *walk, arena *spare)
{
    const boundary *source = walk->source;
    walk->starts = TAKE(spare, keyed, source->count);
    walk->active = TAKE(spare, crossing, source->count);
    walk->order = TAKE(spare, keyed, source->count);
    if (!walk->starts || !walk->active || !walk->order)
        return false;
    for (size_t i = 0; i < source->count; i++) {
        const double y = source->segments[i].y0;
        const int row = walk->by_centers ? first_pixel_from(y) : floor_int(y);
        walk->starts[i] = (keyed){(uint32_t)(row - source->bounds.y0), (uint32_t)i};
    }
    return fski_sort(walk->starts, source->count, spare);
}

static void walk_to_row(row_walk *walk, int y)
{
    const boundary *source = walk->source;
    for (size_t i = 0; i < walk->count;)
        if (walk->active[i].end_row <= y)
            walk->active[i] = walk->active[--walk->count];
        else
            i++;
    for (; walk->next_start < source->count; walk->next_start++) {
        const keyed start = walk->starts[walk->next_start];
        if ((int)start.key + source->bounds.y0 > y)
            break;
        const segment *s = &source->segments[start.index];
        const int end_row = walk->by_centers ? first_pixel_from(s->y1) : ceil_int(s->y1);
        if (end_row > y)
            walk->active[walk->count++] =
                (crossing){s->x0, s->y0, s->y1, segment_slope(s), s->winding, end_row};
    }
}

/* ---- Pixel centres --------------------------------------------------------------------------- */

static bool scan_row(workspace *work, row_walk *walk, int y)
{
    const fsk_area bounds = walk->source->bounds;
    for (size_t i = 0; i < walk->count; i++) {
        const crossing *c = &walk->active[i];
        const double x = clamp_real(c->x0 + (y + 0.5 - c->y0) * c->slope, bounds.x0, bounds.x1);
        walk->order[i] = (keyed){(uint32_t)(first_pixel_from(x) - bounds.x0), c->winding > 0};
    }
    if (!fski_sort(walk->order, walk->count, &work->spare) ||
        !RESERVE(work->lib, work->runs, walk->count))
        return false;

    const size_t band_start = work->runs.count;
    int winding = 0;
    for (size_t i = 0; i + 1 < walk->count; i++) {
        winding += walk->order[i].index ? 1 : -1;
        if (rule_holds(walk->source->rule, winding))
            add_run(work, band_start, bounds.x0 + (int)walk->order[i].key,
                    bounds.x0 + (int)walk->order[i + 1].key);
    }
    return end_band(work, y, y + 1);
}

static bool scan_any(workspace *work, const boundary *source)
{
    row_walk walk = {source, .by_centers = true};
    bool ok = begin_walk(&walk, &work->spare);
    for (int y = source->bounds.y0; ok && y < source->bounds.y1; y++) {
        walk_to_row(&walk, y);
        ok = scan_row(work, &walk, y);
    }
    return ok;
}

/* Each row has one run, so segments can be taken in any order. */
static bool scan_convex(workspace *work, const boundary *source)
{
    const fsk_area bounds = source->bounds;
    const size_t height = (size_t)(bounds.y1 - bounds.y0);
    run *rows = TAKE(&work->spare, run, height);
    if (!rows || !RESERVE(work->lib, work->runs, height))
        return false;
    for (size_t i = 0; i < height; i++)
        rows[i] = (run){bounds.x1, bounds.x0};
    for (const segment *s = source->segments; s < source->segments + source->count; s++) {
        const double slope = segment_slope(s);
        for (int y = first_pixel_from(s->y0), end = first_pixel_from(s->y1); y < end; y++) {
            const int x = first_pixel_from(s->x0 + (y + 0.5 - s->y0) * slope);
            run *row = &rows[y - bounds.y0];
            *row = (run){min_int(row->x0, x), max_int(row->x1, x)};
        }
    }
    for (int y = bounds.y0; y < bounds.y1; y++) {
        const run row = rows[y - bounds.y0];
        add_run(work, work->runs.count, max_int(row.x0, bounds.x0), min_int(row.x1, bounds.x1));
        if (!end_band(work, y, y + 1))
            return false;
    }
    return true;
}

bool fski_scan(workspace *work, arena *out, const boundary *source, pixel_set *result)
{
    const arena_mark mark = fski_mark(&work->spare);
    fski_begin_pixels(work);
    const bool ok = (source->convex ? scan_convex : scan_any)(work, source);
    fski_rewind(&work->spare, mark);
    return ok && fski_finish_pixels(work, out, result);
}

/* ---- Areas ----------------------------------------------------------------------------------- */

/* changes[x] is how much more of pixel x is covered than of the pixel before it. A piece of a
 * segment inside one pixel covers the part to its right there, and all of every pixel after. */
static void add_piece(float *changes, int column, double middle_x, double height)
{
    const double part_before = middle_x - column;
    changes[column] += (float)(height * (1 - part_before));
    changes[column + 1] += (float)(height * part_before);
}

/* Returns the columns whose changes it touched, as key to index inclusive. */
static keyed add_crossing(float *changes, const crossing *c, int y, fsk_area bounds)
{
    const double top = max_real(c->y0, y), bottom = min_real(c->y1, y + 1);
    const double width = bounds.x1 - bounds.x0, height = (bottom - top) * c->winding;
    const double xa = clamp_real(c->x0 + (top - c->y0) * c->slope - bounds.x0, 0, width);
    const double xb = clamp_real(c->x0 + (bottom - c->y0) * c->slope - bounds.x0, 0, width);
    const double left = min_real(xa, xb), right = max_real(xa, xb);
    const int first = (int)left, last = (int)right;
    if (first == last) {
        add_piece(changes, first, (left + right) / 2, height);
    } else {
        const double rise = height / (right - left);
        for (int column = first; column <= last; column++) {
            const double from = max_real(left, column), to = min_real(right, column + 1);
            add_piece(changes, column, (from + to) / 2, rise * (to - from));
        }
    }
    return (keyed){(uint32_t)first, (uint32_t)last + 1};
}

/* Adds to a row whose shades go from `first` up to `end`, and returns the new end. */
static inline shade *add_shade(const shade *first, shade *end, int x0, int x1, float covered)
{
    const int value = min_int((int)(fabsf(covered) * 255 + 0.5f), 255);
    if (value == 0 || x0 >= x1)
        return end;
    if (end > first && end[-1].value == value && end[-1].x1 == x0) {
        end[-1].x1 = (int16_t)x1;
        return end;
    }
    *end = (shade){(int16_t)x0, (int16_t)x1, (uint8_t)value};
    return end + 1;
}

/* Visits only the columns near a segment, and leaves `changes` zero again. */
static bool measure_row(workspace *work, row_walk *walk, int y, float *changes)
{
    const fsk_area bounds = walk->source->bounds;
    const int width = bounds.x1 - bounds.x0;
    if (walk->count == 0)
        return true;
    for (size_t i = 0; i < walk->count; i++)
        walk->order[i] = add_crossing(changes, &walk->active[i], y, bounds);
    if (!fski_sort(walk->order, walk->count, &work->spare) ||
        !RESERVE(work->lib, work->shades, (size_t)width))
        return false;

    shade *const row = work->shades.items + work->shades.count, *end = row;
    float covered = 0;
    int column = 0;
    for (const keyed *near = walk->order, *stop = near + walk->count; near < stop; near++) {
        const int first = (int)near->key, last = min_int((int)near->index, width - 1);
        end = add_shade(row, end, bounds.x0 + column, bounds.x0 + first, covered);
        for (column = max_int(column, first); column <= last; column++) {
            covered += changes[column];
            changes[column] = 0;
            end = add_shade(row, end, bounds.x0 + column, bounds.x0 + column + 1, covered);
        }
    }
    work->shades.count += (size_t)(end - row);
    return true;
}

bool fski_measure_coverage(workspace *work, arena *out, const boundary *source, coverage *result)
{
    const fsk_area bounds = source->bounds;
    uint32_t *row_starts = TAKE(out, uint32_t, (size_t)(bounds.y1 - bounds.y0) + 1);
    const arena_mark mark = fski_mark(&work->spare);
    float *changes =
        fski_take_zeroed(&work->spare, ((size_t)(bounds.x1 - bounds.x0) + 2) * sizeof *changes);
    row_walk walk = {source, .by_centers = false};
    bool ok = row_starts && changes && begin_walk(&walk, &work->spare);

    work->shades.count = 0;
    for (int y = bounds.y0; ok && y < bounds.y1; y++) {
        row_starts[y - bounds.y0] = (uint32_t)work->shades.count;
        walk_to_row(&walk, y);
        ok = measure_row(work, &walk, y, changes);
    }
    fski_rewind(&work->spare, mark);
    if (!ok)
        return false;
    row_starts[bounds.y1 - bounds.y0] = (uint32_t)work->shades.count;
    *result =
        (coverage){bounds, row_starts,
                   fski_take_copy(out, work->shades.items, work->shades.count * sizeof(shade))};
    return result->shades;
}

bool fski_covered_pixels(workspace *work, arena *out, const coverage *source, pixel_set *result)
{
    fski_begin_pixels(work);
    for (int y = source->bounds.y0; y < source->bounds.y1; y++) {
        const uint32_t *row = &source->row_starts[y - source->bounds.y0];
        if (!RESERVE(work->lib, work->runs, row[1] - row[0]))
            return false;
        const size_t band_start = work->runs.count;
        for (uint32_t i = row[0]; i < row[1]; i++)
            add_run(work, band_start, source->shades[i].x0, source->shades[i].x1);
        if (!end_band(work, y, y + 1))
            return false;
    }
    return fski_finish_pixels(work, out, result);
}

void fski_coverage_row(const coverage *source, int y, int x0, int x1, uint8_t *values)
{
    memset(values, 0, (size_t)(x1 - x0));
    if (y < source->bounds.y0 || y >= source->bounds.y1)
        return;
    const uint32_t *row = &source->row_starts[y - source->bounds.y0];
    uint32_t i = row[0];
    for (uint32_t count = row[1] - i; x0 > source->bounds.x0 && count > 1; count -= count / 2)
        i += source->shades[i + count / 2].x0 <= x0 ? count / 2 : 0;
    for (const shade *at = source->shades + i, *end = source->shades + row[1];
         at < end && at->x0 < x1; at++) {
        const shade s = *at;
        const int from = max_int(s.x0, x0), width = min_int(s.x1, x1) - from;
        if (width == 1)
            values[from - x0] = s.value;
        else if (width > 1)
            memset(values + from - x0, s.value, (size_t)width);
    }
}
