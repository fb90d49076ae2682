/* One quad carries a run of pixels for each of eight rows, and the fragment shader discards the
 * rest. So the GPU sets exactly the pixels that the CPU worked out, whatever its rasteriser does at
 * a slanted edge, and nothing is uploaded but vertices. */
#include "mask/region.h"

enum {
    STRIP_ROWS = 8,
    STRIP_COLUMNS = 255, /* a run's ends are bytes */
    JOINING_GAP = 16,    /* idle pixels cost less than another quad up to about here */
};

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
    if (r->set && size > 0)
        return size * fski_count_pixels(r->set) / area_size(r->set->bounds);
    return size;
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

static void set_run(attributes *a, int row, int from, int to)
{
    a->data[row / 2] |= (uint32_t)(from | to << 8) << (row % 2 * 16);
}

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
        for (; count < STRIP_ROWS && b != end && b->y0 <= y + count; count++) {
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

/* ---- The corners of a box -------------------------------------------------------------------- */

/* The pixels that a corner cuts off, counted from the corner inwards. */
typedef struct cut_corner {
    attributes a;
    int columns, rows;
    int leg_x, leg_y; /* of a triangle round their centres; 0 if it takes a quad */
} cut_corner;

/* False if the corner is too large for one strip. */
static bool cut_corner_of(const box *b, fsk_area centers, int corner, cut_corner *cut)
{
    const bool far_x = corner & CORNER_X1, far_y = corner & CORNER_Y1;
    *cut = (cut_corner){{far_x ? centers.x1 : centers.x0, far_y ? centers.y1 : centers.y0, 0, 0,
                         far_x ? -1.0f : 1.0f, far_y ? -1.0f : 1.0f}};
    int cuts[STRIP_ROWS];
    for (;; cut->rows++) {
        const double depth = far_y ? b->y1 - (centers.y1 - cut->rows - 0.5)
                                   : centers.y0 + cut->rows + 0.5 - b->y0;
        const double inset = box_inset(b, corner, depth);
        const int pixels = far_x ? centers.x1 - first_pixel_from(b->x1 - inset)
                                 : first_pixel_from(b->x0 + inset) - centers.x0;
        if (pixels == 0)
            break;
        if (cut->rows == STRIP_ROWS || pixels > STRIP_COLUMNS)
            return false;
        cuts[cut->rows] = pixels;
        set_run(&cut->a, cut->rows, 0, pixels);
    }
    cut->columns = cut->rows ? cuts[0] : 0;

    const int leg_x = cut->columns + 1, leg_y = cut->rows + 1;
    for (int row = 0; row < cut->rows; row++)
        if ((2 * cuts[row] - 1) * leg_y + (2 * row + 1) * leg_x >= 2 * leg_x * leg_y)
            return true;
    cut->leg_x = far_x ? -leg_x : leg_x;
    cut->leg_y = far_y ? -leg_y : leg_y;
    return true;
}

static fsk_area zone_of(const cut_corner *cut)
{
    const int x = cut->a.du < 0 ? cut->a.x - cut->columns : cut->a.x;
    const int y = cut->a.dv < 0 ? cut->a.y - cut->rows : cut->a.y;
    return (fsk_area){x, y, x + cut->columns, y + cut->rows};
}

/* The common case, in one triangle a corner. False, with nothing added, if it does not apply. */
static bool add_small_corners(encoder *e, const box *b, fsk_area window, bool multisampled)
{
    const fsk_area centers = box_centers(b);
    cut_corner cuts[4];
    int count = 0;
    for (int corner = 0; corner < 4; corner++) {
        if (!cut_corner_of(b, centers, corner, &cuts[count]))
            return false;
        const fsk_area zone = zone_of(&cuts[count]);
        if (!area_contains(window, zone))
            cuts[count].leg_x = 0;
        count += !area_empty(area_intersect(zone, window));
    }
    for (int i = 0; i < count; i++) {
        if (cuts[i].leg_x && !multisampled)
            add_corner(e, cuts[i].leg_x, cuts[i].leg_y, &cuts[i].a);
        else
            add_quad(e, area_intersect(zone_of(&cuts[i]), window), &cuts[i].a);
    }
    return true;
}

void fski_add_outside(encoder *e, workspace *work, const region *r, fsk_area window,
                      bool multisampled)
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
    if (r->box ? add_small_corners(e, r->box, inner, multisampled) : !r->set)
        return;

    const arena_mark mark = fski_mark(&work->spare);
    pixel_set all, inside, outside;
    if (fski_area_pixels(&work->spare, inner, &all) && fski_region_pixels(work, r, inner, &inside) &&
        fski_combine_pixels(work, &work->spare, &all, &inside, TRUTH_A_MINUS_B, &outside))
        add_pixel_set(e, &outside);
    else
        add_cover(e, inner); /* out of memory: hide it all */
    fski_rewind(&work->spare, mark);
}
