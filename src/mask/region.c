/* One quad carries a run of pixels for each of eight rows, and the fragment shader discards the
 * rest. So the GPU sets exactly the pixels that the CPU worked out, whatever its rasteriser does at
 * a slanted edge, and nothing is uploaded but vertices. */
#include "mask/region.h"

enum { JOINING_GAP = 16 }; /* idle pixels cost less than another quad up to about here */

static bool box_holds_centers(const box *b, fsk_area a)
{
    return fski_box_contains(b, a.x0 + 0.5, a.y0 + 0.5, a.x1 - 0.5, a.y1 - 0.5);
}

bool fski_region_contains(const region *r, fsk_area area)
{
    return area_contains(r->bounds, area) && (!r->box || box_holds_centers(r->box, area)) &&
           (!r->set || fski_pixels_contain(r->set, area));
}

int64_t fski_region_size(const region *r, fsk_area area)
{
    const int64_t size = area_size(area_intersect(r->bounds, area));
    if (r->box) {
        const box *b = r->box;
        const double corners = (4 - PI) * b->radius[0] * b->radius[0] * b->aspect;
        return (int64_t)max_real((double)size - corners, (double)size * PI / 4);
    }
    const int64_t set_size = r->set ? area_size(r->set->bounds) : 0;
    return set_size > 0 ? size * fski_count_pixels(r->set) / set_size : size;
}

bool fski_region_pixels(workspace *work, const region *r, fsk_area window, pixel_set *result)
{
    window = area_intersect(window, r->bounds);
    if (r->box && !area_empty(window))
        return fski_box_pixels(work, &work->spare, r->box, window, result);
    if (r->set && !area_contains(window, r->set->bounds))
        return fski_move_pixels(work, &work->spare, r->set, 0, 0, window, result);
    if (r->set)
        *result = *r->set;
    return r->set || fski_area_pixels(&work->spare, window, result);
}

/* ---- Any set --------------------------------------------------------------------------------- */

/* One run, perhaps empty, for each row from y on. `solid` is what all of them share. */
static void add_strip_runs(encoder *e, const run runs[STRIP_ROWS], int y, int rows, run extent,
                           run solid)
{
    for (int x = extent.x0, end; x < extent.x1; x = end) {
        if (x >= solid.x0 && solid.x1 - x > STRIP_COLUMNS) {
            end = solid.x1;
            add_cover(e, (fsk_area){x, y, end, y + rows});
            continue;
        }
        end = min_int(x + STRIP_COLUMNS, extent.x1);
        attributes a = {x, y, 0, 0, 1, 1};
        int first_row = rows, last_row = 0;
        for (int row = 0; row < rows; row++) {
            const int from = max_int(runs[row].x0, x), to = min_int(runs[row].x1, end);
            if (from >= to)
                continue;
            set_run(&a, row, from - x, to - x);
            first_row = min_int(first_row, row);
            last_row = row + 1;
        }
        add_quad(e, (fsk_area){x, y + first_row, end, y + last_row}, &a);
    }
}

typedef struct row_runs {
    const run *next, *end;
} row_runs;

/* Takes the leftmost run that is left, with the next run of each other row that comes near. */
static bool add_next_in_strip(encoder *e, row_runs *rows, int y, int count)
{
    run extent = {INT32_MAX, 0};
    for (int row = 0; row < count; row++)
        if (rows[row].next < rows[row].end && rows[row].next->x0 < extent.x0)
            extent = *rows[row].next;
    if (extent.x0 == INT32_MAX)
        return false;

    run taken[STRIP_ROWS] = {{0}}, solid = {INT32_MIN, INT32_MAX};
    for (int i = 0; i < 2 * count; i++) {
        const int row = i < count ? i : 2 * count - 1 - i; /* down and up, for either slant */
        if (taken[row].x1 > taken[row].x0 || rows[row].next == rows[row].end ||
            rows[row].next->x0 > extent.x1 + JOINING_GAP)
            continue;
        taken[row] = *rows[row].next++;
        extent.x1 = max_int(extent.x1, taken[row].x1);
    }
    for (int row = 0; row < count; row++)
        solid = (run){max_int(solid.x0, taken[row].x0), min_int(solid.x1, taken[row].x1)};
    add_strip_runs(e, taken, y, count, extent, solid);
    return true;
}

static void add_pixel_set(encoder *e, const pixel_set *set)
{
    const band *b = set->bands, *end = set->band_count ? b + set->band_count : b;
    for (int y = -FAR_AWAY; b != end;) {
        y = max_int(y, b->y0);
        if (b->y1 - y >= STRIP_ROWS) {
            for (const run *r = set->runs + b->first; r < set->runs + b->first + b->count; r++)
                add_cover(e, (fsk_area){r->x0, y, r->x1, b->y1});
            b++;
            continue;
        }
        row_runs rows[STRIP_ROWS];
        int count = 0;
        for (; count < strip_end(y) - y && b != end && b->y0 <= y + count; count++) {
            rows[count] = (row_runs){set->runs + b->first, set->runs + b->first + b->count};
            b += b->y1 == y + count + 1;
        }
        while (add_next_in_strip(e, rows, y, count)) {
        }
        y += count;
    }
}

void fski_add_inside(encoder *e, workspace *work, const region *r, fsk_area window)
{
    window = area_intersect(window, r->bounds);
    if (area_empty(window) || fski_region_contains(r, window)) {
        add_cover(e, window);
        return;
    }
    const arena_mark mark = fski_mark(&work->spare);
    pixel_set inside;
    if (fski_region_pixels(work, r, window, &inside))
        add_pixel_set(e, &inside);
    fski_rewind(&work->spare, mark);
}

void fski_add_between(encoder *e, workspace *work, const region *outer, const region *inner,
                      fsk_area window)
{
    const arena_mark mark = fski_mark(&work->spare);
    pixel_set all, inside, between;
    if (fski_region_pixels(work, outer, window, &all) &&
        fski_region_pixels(work, inner, window, &inside) &&
        fski_combine_pixels(work, &work->spare, &all, &inside, TRUTH_A_MINUS_B, &between))
        add_pixel_set(e, &between);
    else
        add_cover(e, window); /* out of memory: hide it all */
    fski_rewind(&work->spare, mark);
}

void fski_add_outside(encoder *e, workspace *work, const region *r, fsk_area window,
                      corner_memo *corners)
{
    const fsk_area inner = area_intersect(window, r->bounds);
    if (area_empty(inner)) {
        add_cover(e, window);
        return;
    }
    if (!area_equal(inner, window)) {
        add_cover(e, (fsk_area){window.x0, window.y0, window.x1, inner.y0});
        add_cover(e, (fsk_area){window.x0, inner.y0, inner.x0, inner.y1});
        add_cover(e, (fsk_area){inner.x1, inner.y0, window.x1, inner.y1});
        add_cover(e, (fsk_area){window.x0, inner.y1, window.x1, window.y1});
    }
    if (r->box ? !fski_add_small_corners(e, corners, r->box, inner) : r->set != NULL)
        fski_add_between(e, work, &(region){inner}, r, inner);
}
