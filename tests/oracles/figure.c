#include "oracles/figure.h"

#include <math.h>

bool bounds_hold(fsk_bounds b, fsk_point p)
{
    return p.x >= b.x && p.x < b.x + b.width && p.y >= b.y && p.y < b.y + b.height;
}

static bool rounded_rect_holds(const figure *f, fsk_point p)
{
    const fsk_bounds b = f->bounds;
    if (!bounds_hold(b, p))
        return false;
    for (int corner = 0; corner < 4; corner++) {
        const double r = f->radii[corner];
        const double dx = r - (corner == 1 || corner == 2 ? b.x + b.width - p.x : p.x - b.x);
        const double dy = r - (corner >= 2 ? b.y + b.height - p.y : p.y - b.y);
        if (dx > 0 && dy > 0 && dx * dx + dy * dy > r * r)
            return false;
    }
    return true;
}

bool polygon_holds(const fsk_point *points, size_t count, fsk_fill_rule rule, fsk_point p)
{
    int winding = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const fsk_point a = points[before], b = points[i];
        if ((a.y <= p.y) != (b.y <= p.y) && a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y) <= p.x)
            winding += a.y < b.y ? 1 : -1;
    }
    return (rule == FSK_EVEN_ODD ? winding % 2 : winding) != 0;
}

static bool contours_hold(const figure *f, fsk_point p)
{
    const size_t size = (size_t)f->point_count;
    bool inside = false;
    for (size_t i = 0; i < (size_t)f->contour_count; i++)
        inside ^= polygon_holds(f->contours + i * size, size, FSK_EVEN_ODD, p);
    return inside;
}

bool figure_holds(const figure *f, fsk_point p)
{
    if (f->transformed) {
        const fsk_affine t = f->transform;
        const double x = p.x - t.e, y = p.y - t.f, determinant = t.a * t.d - t.b * t.c;
        p = (fsk_point){(t.d * x - t.c * y) / determinant, (t.a * y - t.b * x) / determinant};
    }
    const fsk_bounds b = f->bounds;
    switch (f->kind) {
    case FIGURE_RECT: return rounded_rect_holds(f, p);
    case FIGURE_ELLIPSE: {
        const double u = 2 * (p.x - b.x) / b.width - 1, v = 2 * (p.y - b.y) / b.height - 1;
        return u * u + v * v < 1;
    }
    case FIGURE_POLYGON: return polygon_holds(f->points, (size_t)f->point_count, f->rule, p);
    case FIGURE_CONTOURS: return contours_hold(f, p);
    case FIGURE_DRAWN: return bounds_hold(b, p) || bounds_hold(f->second, p);
    case FIGURE_IMAGE: return bounds_hold((fsk_bounds){b.x, b.y, b.width / 2, b.height}, p);
    case FIGURE_AND: return figure_holds(f->a, p) && figure_holds(f->b, p);
    case FIGURE_OR: return figure_holds(f->a, p) || figure_holds(f->b, p);
    case FIGURE_XOR: return figure_holds(f->a, p) != figure_holds(f->b, p);
    case FIGURE_MINUS: return figure_holds(f->a, p) && !figure_holds(f->b, p);
    case FIGURE_NOT: return !figure_holds(f->a, p);
    }
    return false;
}

/* Leaf by leaf, since a sliver between two edges can slip between any samples of the whole. */
static bool is_near_an_edge(const figure *f, const figure **chain, int depth, fsk_point p,
                            double tolerance)
{
    chain[depth++] = f;
    if (f->kind >= FIGURE_AND)
        return is_near_an_edge(f->a, chain, depth, p, tolerance) ||
               (f->b && is_near_an_edge(f->b, chain, depth, p, tolerance));

    figure wrappers[16];
    const figure *placed = f;
    for (int i = depth - 2; i >= 0; i--) {
        if (!chain[i]->transformed)
            continue;
        wrappers[i] = (figure){FIGURE_NOT, .a = placed, .transformed = true, chain[i]->transform};
        placed = &wrappers[i];
    }
    const bool center = figure_holds(placed, p);
    for (int i = 0; i < 4; i++)
        if (center != figure_holds(placed, (fsk_point){p.x + (i & 1 ? tolerance : -tolerance),
                                                       p.y + (i & 2 ? tolerance : -tolerance)}))
            return true;
    return false;
}

int figure_surely_holds(const figure *f, fsk_point p, double tolerance)
{
    const figure *chain[16];
    return is_near_an_edge(f, chain, 0, p, tolerance) ? -1 : figure_holds(f, p);
}

fsk_point pixel_sample(int x, int y, int i, int count)
{
    const double turns = (i + 0.5) * 0.6180339887498949;
    return (fsk_point){x + (i + 0.5) / count, y + turns - (int)turns};
}

static fsk_shape untransformed_shape(fsk_context *k, const figure *f, const figure_host *host)
{
    const fsk_bounds b = f->bounds;
    const fsk_shape first = f->a ? figure_shape(k, f->a, host) : (fsk_shape){0};
    const fsk_shape second = f->b ? figure_shape(k, f->b, host) : (fsk_shape){0};
    switch (f->kind) {
    case FIGURE_RECT: return fsk_rounded_corners(k, b, f->radii);
    case FIGURE_ELLIPSE:
        return fsk_ellipse(k, (fsk_point){b.x + b.width / 2, b.y + b.height / 2}, b.width / 2,
                           b.height / 2);
    case FIGURE_POLYGON: return fsk_polygon(k, f->points, (size_t)f->point_count, f->rule);
    case FIGURE_CONTOURS:
        for (int i = 0; i < f->contour_count * f->point_count; i++)
            (i % f->point_count ? fsk_line_to : fsk_move_to)(k, f->contours[i]);
        return fsk_path(k, FSK_EVEN_ODD);
    case FIGURE_DRAWN: {
        const bool bounded = f->second.width == 0;
        return fsk_drawn(
            k, &(fsk_drawable){host->draw, host->user, (uintptr_t)f, bounded ? b : (fsk_bounds){0}},
            FSK_BY_GEOMETRY);
    }
    case FIGURE_IMAGE:
        return fsk_image(k, &(fsk_image_desc){host->half_texture, b, .cutoff = 0.5f});
    case FIGURE_AND: return fsk_and(k, first, second);
    case FIGURE_OR: return fsk_or(k, first, second);
    case FIGURE_XOR: return fsk_xor(k, first, second);
    case FIGURE_MINUS: return fsk_minus(k, first, second);
    case FIGURE_NOT: break;
    }
    return fsk_not(k, first);
}

fsk_shape figure_shape(fsk_context *k, const figure *f, const figure_host *host)
{
    const fsk_shape own = untransformed_shape(k, f, host);
    return f->transformed ? fsk_transformed(k, own, f->transform) : own;
}

fsk_affine turn_about(fsk_point center, double degrees, double scale_x, double scale_y)
{
    const double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    fsk_affine t = {c * scale_x, s * scale_x, -s * scale_y, c * scale_y};
    t.e = center.x - t.a * center.x - t.c * center.y;
    t.f = center.y - t.b * center.x - t.d * center.y;
    return t;
}
