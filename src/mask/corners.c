#include "mask/corners.h"

/* `first` is how far the first pixel centre is inside the corner's two sides. */
static bool measure_corner(const box *b, int corner, const double first[2], corner_cut *cut,
                           fsk_vertex triangle[3])
{
    const int dx = corner & CORNER_X1 ? -1 : 1, dy = corner & CORNER_Y1 ? -1 : 1;
    int widths[STRIP_ROWS] = {0}, rows = 0;
    *cut = (corner_cut){{.du = (float)dx, .dv = (float)dy}};
    for (int width; (width = ceil_int(box_inset(b, corner, first[1] + rows) - first[0])) > 0;
         rows++) {
        if (rows == STRIP_ROWS || width > STRIP_COLUMNS)
            return false;
        set_run(&cut->runs, rows, 0, widths[rows] = width);
    }
    const int x = dx < 0 ? -widths[0] : 0, y = dy < 0 ? -rows : 0;
    cut->zone = (fsk_area){x, y, x + widths[0], y + rows};

    const int leg_x = widths[0] + 1, leg_y = rows + 1;
    cut->triangular = rows > 0;
    for (int row = 0; row < rows; row++)
        cut->triangular &=
            (2 * widths[row] - 1) * leg_y + (2 * row + 1) * leg_x < 2 * leg_x * leg_y;
    set_corner(triangle, dx * leg_x, dy * leg_y, &cut->runs);
    return true;
}

static void remember(corner_memo *memo, const box *b, fsk_area centers)
{
    const double xs[2] = {centers.x0 + 0.5 - b->x0, b->x1 - (centers.x1 - 0.5)};
    const double ys[2] = {centers.y0 + 0.5 - b->y0, b->y1 - (centers.y1 - 0.5)};
    const double key[] = {b->radius[0], b->radius[1], b->radius[2], b->radius[3], b->aspect,
                          xs[0],        xs[1],        ys[0],        ys[1]};
    bool same = true;
    for (size_t i = 0; i < COUNT_OF(key); i++)
        same &= key[i] == memo->key[i];
    if (same)
        return;
    memcpy(memo->key, key, sizeof key);
    memo->small = memo->all_triangular = true;
    for (int corner = 0; corner < 4 && memo->small; corner++) {
        memo->small = measure_corner(b, corner, (double[]){xs[corner & 1], ys[corner >> 1]},
                                     &memo->cuts[corner], memo->triangles[corner]);
        memo->all_triangular &= memo->cuts[corner].triangular;
    }
}

static inline void place_triangle(fsk_vertex *to, const fsk_vertex from[3], int x, int y)
{
    memcpy(to, from, 3 * sizeof *to);
    for (int i = 0; i < 3; i++) {
        to[i].x = (int16_t)(from[i].x + x);
        to[i].y = (int16_t)(from[i].y + y);
    }
}

bool fski_add_small_corners(encoder *e, corner_memo *memo, const box *b, fsk_area window)
{
    const fsk_area c = box_centers(b);
    remember(memo, b, c);
    const bool whole = memo->all_triangular && area_contains(window, c);
    for (int corner = 0; memo->small && corner < 4; corner++) {
        const corner_cut *cut = &memo->cuts[corner];
        const int x = corner & CORNER_X1 ? c.x1 : c.x0, y = corner & CORNER_Y1 ? c.y1 : c.y0;
        if (!memo->multisampled &&
            (whole || (cut->triangular && area_contains(window, area_shift(cut->zone, x, y))))) {
            place_triangle(add_vertices(e, 3), memo->triangles[corner], x, y);
            continue;
        }
        attributes runs = cut->runs;
        runs.x = x;
        runs.y = y;
        add_quad(e, area_intersect(area_shift(cut->zone, x, y), window), &runs);
    }
    return memo->small;
}
