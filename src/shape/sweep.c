/* Boolean operations on boundaries.
 *
 * A line sweeps towards greater y with the segments that it meets kept in order of x. Between two
 * events (a segment starts or ends, or two cross) that order holds, and one walk along it finds the
 * segments that separate the result's inside from its outside.
 *
 * Exact sweeps are fragile where events coincide. This one never steps less than a small fraction
 * of a pixel, and sorts afresh in the middle of that step. So no degenerate case exists, time is
 * bounded by the picture's height, and an edge moves by half a step at most. */
#include "base/sort.h"
#include "shape/geometry.h"

enum {
    STEPS_PER_PIXEL = 512,
    MOST_SEGMENTS = 1 << 23, /* in a result */
    MOST_CROSSINGS = 1 << 27,
};

/* A segment that the line meets. */
typedef struct active {
    double x; /* where it was last sorted */
    double slope;
    double since; /* the y at which it took on `role` */
    const segment *source;
    int operand;
    int role; /* its winding in the result, 0 if it is not part of it */
} active;

typedef struct sweep {
    workspace *work;
    const boundary *operands[2];
    truth_table table;
    keyed *starts; /* indices run on from operand 0 into operand 1 */
    size_t start_count, next_start;
    active *line;
    size_t line_count;
    size_t crossings;
    bool ok;
} sweep;

static double x_at(const active *a, double y)
{
    return a->source->x0 + (clamp_real(y, a->source->y0, a->source->y1) - a->source->y0) * a->slope;
}

static const segment *segment_number(const sweep *s, size_t index, int *operand)
{
    *operand = index >= s->operands[0]->count;
    return &s->operands[*operand]->segments[*operand ? index - s->operands[0]->count : index];
}

static double next_start_y(const sweep *s)
{
    int operand;
    return s->next_start < s->start_count
               ? segment_number(s, s->starts[s->next_start].index, &operand)->y0
               : INFINITY;
}

static void change_role(sweep *s, active *a, int role, double y)
{
    if (a->role && a->since < y)
        s->ok = s->ok && APPEND(s->work->lib, s->work->segments,
                                (segment){x_at(a, a->since), a->since, x_at(a, y), y, a->role});
    a->role = role;
    a->since = y;
}

/* Crowded lines take longer steps, at most an eighth of a pixel. */
static double shortest_step(size_t line_count)
{
    if (line_count > 2048)
        return line_count > 8192 ? 1.0 / 8 : 1.0 / 16;
    return (1.0 + (double)min_int((int)line_count / 8, 15)) / STEPS_PER_PIXEL;
}

static void insert_in_order(sweep *s, size_t sorted_count, active a)
{
    size_t i = sorted_count;
    for (; i > 0 && s->line[i - 1].x > a.x; i--)
        s->line[i] = s->line[i - 1];
    s->line[i] = a;
    s->crossings += sorted_count - i;
}

static void advance_line(sweep *s, double y, double sample_y)
{
    size_t kept = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        active *a = &s->line[i];
        if (a->source->y1 <= sample_y) {
            change_role(s, a, 0, y);
            continue;
        }
        a->x = a->source->x0 + (sample_y - a->source->y0) * a->slope;
        if (kept != i || (i > 0 && a[-1].x > a->x))
            insert_in_order(s, kept, *a);
        kept++;
    }
    s->line_count = kept;
}

/* Sorts the newcomers among themselves and merges them in from the far end, since inserting them
 * one by one would be quadratic for a row of text or the teeth of a comb. */
static void admit_segments(sweep *s, double sample_y)
{
    size_t last = s->next_start;
    for (int operand; last < s->start_count; last++)
        if (segment_number(s, s->starts[last].index, &operand)->y0 > sample_y)
            break;

    keyed *newcomers = s->starts + s->next_start;
    size_t count = 0;
    for (int operand; s->next_start < last; s->next_start++) {
        const uint32_t index = s->starts[s->next_start].index;
        const segment *source = segment_number(s, index, &operand);
        if (source->y1 <= sample_y)
            continue;
        const double x = source->x0 + (sample_y - source->y0) * segment_slope(source);
        newcomers[count++] = (keyed){(uint32_t)(max_real(x, 0) * 65536), index};
    }
    s->ok = s->ok && (count < 2 || fski_sort(newcomers, count, &s->work->spare));

    size_t old = s->line_count;
    s->line_count += count;
    while (count > 0) {
        active a = {0};
        a.source = segment_number(s, newcomers[--count].index, &a.operand);
        a.slope = segment_slope(a.source);
        a.x = x_at(&a, sample_y);
        for (; old > 0 && s->line[old - 1].x > a.x; old--)
            s->line[old + count] = s->line[old - 1];
        s->line[old + count] = a;
    }
}

/* Gives each segment its role from y on, and returns the y of the next event. */
static double walk_line(sweep *s, double y, double sample_y)
{
    double event = next_start_y(s);
    int windings[2] = {0, 0};
    bool was_inside = false;
    for (size_t i = 0; i < s->line_count; i++) {
        active *a = &s->line[i];
        windings[a->operand] += a->source->winding;

        /* Coincident segments act together, so a seam leaves nothing behind. */
        const bool shadowed = i + 1 < s->line_count && a[1].x == a->x && a[1].slope == a->slope;
        const bool inside = shadowed
                                ? was_inside
                                : truth_of(s->table, rule_holds(s->operands[0]->rule, windings[0]),
                                           rule_holds(s->operands[1]->rule, windings[1]));
        if (a->role != inside - was_inside)
            change_role(s, a, inside - was_inside, y);
        was_inside = inside;

        event = min_real(event, a->source->y1);
        const double closing = i > 0 ? a[-1].slope - a->slope : 0;
        if (closing > 1e-9 && a->x - a[-1].x < closing * (event - sample_y))
            event = sample_y + (a->x - a[-1].x) / closing;
    }
    return event;
}

static bool run_sweep(sweep *s)
{
    for (double y = next_start_y(s); isfinite(y) && s->ok;) {
        const double step = shortest_step(s->line_count), sample_y = y + step / 2;
        advance_line(s, y, sample_y);
        admit_segments(s, sample_y);
        const double event = walk_line(s, y, sample_y);
        y = max_real(event, y + step);
        if (s->work->segments.count > MOST_SEGMENTS || s->crossings > MOST_CROSSINGS)
            return fski_fail(s->work->lib, FSK_ERROR_LIMIT,
                             "a smooth shape crosses itself millions of times; simplify it, or "
                             "give it a hard edge");
    }
    return s->ok;
}

bool fski_combine_boundaries(workspace *work, arena *out, const boundary *a, const boundary *b,
                             truth_table table, boundary *result)
{
    const arena_mark mark = fski_mark(&work->spare);
    sweep s = {work, {a, b}, table, .ok = true};
    s.starts = TAKE(&work->spare, keyed, a->count + b->count);
    s.line = TAKE(&work->spare, active, a->count + b->count);
    if (!s.starts || !s.line)
        return false;

    for (size_t i = 0; i < a->count + b->count; i++) {
        int operand;
        const double y = segment_number(&s, i, &operand)->y0;
        /* Floats that are not negative sort as their bits do. */
        const union {
            float real;
            uint32_t bits;
        } key = {(float)max_real(y, 0)};
        s.starts[s.start_count++] = (keyed){key.bits, (uint32_t)i};
    }
    work->segments.count = 0;
    const bool ok = fski_sort(s.starts, s.start_count, &work->spare) && run_sweep(&s);
    fski_rewind(&work->spare, mark);

    /* A last step may end just past the operands, and so past their window. */
    const double last_y = area_union(a->bounds, b->bounds).y1;
    size_t kept = 0;
    for (size_t i = 0; i < work->segments.count; i++) {
        segment piece = work->segments.items[i];
        piece.y1 = min_real(piece.y1, last_y);
        if (piece.y0 < piece.y1)
            work->segments.items[kept++] = piece;
    }
    work->segments.count = kept;
    *result = (boundary){.simple = true};
    return ok && fski_finish_boundary(work, out, result);
}

/* With no segment in the area, the segments before it must wind once over its whole height. */
bool fski_boundary_contains(const boundary *b, fsk_area area)
{
    if (!area_contains(b->bounds, area))
        return false;
    double wound = 0;
    for (size_t i = 0; i < b->count; i++) {
        const segment *s = &b->segments[i];
        if (s->y1 <= area.y0 || s->y0 >= area.y1)
            continue;
        const double y0 = max_real(s->y0, area.y0), y1 = min_real(s->y1, area.y1);
        const double slope = segment_slope(s);
        const double xa = s->x0 + (y0 - s->y0) * slope, xb = s->x0 + (y1 - s->y0) * slope;
        if (max_real(xa, xb) <= area.x0)
            wound += s->winding * (y1 - y0);
        else if (min_real(xa, xb) < area.x1)
            return false;
    }
    return fabs(wound) > area.y1 - area.y0 - 1e-3;
}
