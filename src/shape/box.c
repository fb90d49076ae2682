#include "shape/box.h"

bool fski_map_box(const box *source, const plane_map *map, box *mapped)
{
    const double(*m)[3] = map->m;
    if (m[0][1] != 0 || m[1][0] != 0 || !map_is_affine(map))
        return false;
    const double sx = m[0][0], sy = m[1][1];
    const double xa = sx * source->x0 + m[0][2], xb = sx * source->x1 + m[0][2];
    const double ya = sy * source->y0 + m[1][2], yb = sy * source->y1 + m[1][2];
    mapped->x0 = min_real(xa, xb);
    mapped->y0 = min_real(ya, yb);
    mapped->x1 = max_real(xa, xb);
    mapped->y1 = max_real(ya, yb);

    const int mirror = (sx < 0 ? CORNER_X1 : 0) | (sy < 0 ? CORNER_Y1 : 0);
    for (int corner = 0; corner < 4; corner++)
        mapped->radius[corner] = source->radius[corner ^ mirror] * fabs(sx);
    mapped->aspect = sx == 0 || sy == 0     ? 1
                     : fabs(sx) == fabs(sy) ? source->aspect
                                            : source->aspect * fabs(sy / sx);
    return true;
}

/* A box is convex, so it is enough to try each corner of the rectangle against its own. */
bool fski_box_contains(const box *b, double x0, double y0, double x1, double y1)
{
    const double margin_x[2] = {x0 - b->x0, b->x1 - x1}, margin_y[2] = {y0 - b->y0, b->y1 - y1};
    if (margin_x[0] < 0 || margin_x[1] < 0 || margin_y[0] < 0 || margin_y[1] < 0)
        return false;
    for (int corner = 0; corner < 4; corner++) {
        const double margin = margin_x[corner & 1];
        if (margin < b->radius[corner] && margin < box_inset(b, corner, margin_y[corner >> 1]))
            return false;
    }
    return true;
}

/* How far inside a box with round corners a point is. */
static double depth_in(const box *b, double x, double y)
{
    const int corner =
        (2 * x > b->x0 + b->x1 ? CORNER_X1 : 0) | (2 * y > b->y0 + b->y1 ? CORNER_Y1 : 0);
    const double radius = b->radius[corner];
    const double dx = radius - min_real(x - b->x0, b->x1 - x);
    const double dy = radius - min_real(y - b->y0, b->y1 - y);
    return radius - (dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : max_real(dx, dy));
}

/* The inner box's pixels lie in the hull of one point or one disc for each corner. */
bool fski_box_clears(const box *outer, const box *inner)
{
    const fsk_area pixels = area_touched(inner->x0, inner->y0, inner->x1, inner->y1);
    for (int corner = 0; corner < 4; corner++) {
        const bool far_x = corner & CORNER_X1, far_y = corner & CORNER_Y1;
        const double r = inner->radius[corner];
        if (depth_in(outer, far_x ? pixels.x1 : pixels.x0, far_y ? pixels.y1 : pixels.y0) < 0 &&
            depth_in(outer, far_x ? inner->x1 - r : inner->x0 + r,
                     far_y ? inner->y1 - r : inner->y0 + r) < r + sqrt(2))
            return false;
    }
    return true;
}
