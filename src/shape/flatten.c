/* Turns boxes and paths into line segments inside a window, under any projective map. */
#include "shape/geometry.h"

enum {
    MOST_STEPS = 32,   /* a curve that needs more is halved, so that far parts can be skipped */
    MOST_HALVINGS = 48 /* enough to come down from any size that doubles can place */
};

/* Pixels. A chord lies a quarter of this from its arc on average, which must stay near 1/255. */
static const double SMOOTH_TOLERANCE = 0.025;
static const double HARD_TOLERANCE = 0.03;

/* Points with a smaller w are behind the camera. */
static const double NEAREST_W = 1e-7;

typedef struct pen {
    workspace *work;
    double left, top, right, bottom;
    flattening purpose;
    homogeneous at;        /* before the cut at the camera */
    fsk_point last, first; /* after it */
    bool down;             /* `first` and `last` are set */
    bool ok;
} pen;

static pen new_pen(workspace *work, fsk_area window, flattening purpose)
{
    work->segments.count = 0;
    return (pen){work, window.x0, window.y0, window.x1, window.y1, purpose, .ok = true};
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static void emit(pen *p, double x0, double y0, double x1, double y1, int winding)
{
    if (y0 < y1)
        p->ok = p->ok && APPEND(p->work->lib, p->work->segments,
                                (segment){clamp_real(x0, p->left, p->right), y0,
                                          clamp_real(x1, p->left, p->right), y1, winding});
}

/* Interpolates from the nearer end, which keeps the precision when the other is far away. */
static double interpolate(double at, double a0, double a1, double b0, double b1)
{
    const double slope = (b1 - b0) / (a1 - a0);
    return fabs(at - a0) < fabs(at - a1) ? b0 + (at - a0) * slope : b1 + (at - a1) * slope;
}

/* Parts beside the window become upright pieces of its sides, so winding numbers inside hold. */
static void add_segment(pen *p, segment s)
{
    if (!(s.y0 < p->bottom && s.y1 > p->top))
        return;
    const segment whole = s;
    if (s.y0 < p->top)
        s.x0 = interpolate(s.y0 = p->top, whole.y0, whole.y1, whole.x0, whole.x1);
    if (s.y1 > p->bottom)
        s.x1 = interpolate(s.y1 = p->bottom, whole.y0, whole.y1, whole.x0, whole.x1);

    const double sides[2] = {s.x0 < s.x1 ? p->left : p->right, s.x0 < s.x1 ? p->right : p->left};
    for (int i = 0; i < 2; i++) {
        if ((s.x0 < sides[i]) == (s.x1 < sides[i]))
            continue;
        const double y = clamp_real(interpolate(sides[i], s.x0, s.x1, s.y0, s.y1), s.y0, s.y1);
        emit(p, s.x0, s.y0, sides[i], y, s.winding);
        s.x0 = sides[i];
        s.y0 = y;
    }
    emit(p, s.x0, s.y0, s.x1, s.y1, s.winding);
}

static void draw_to(pen *p, fsk_point to)
{
    if (!all_finite((double[]){to.x, to.y}, 2))
        p->ok = fski_fail(p->work->lib, FSK_ERROR_NOT_FINITE,
                          "a shape overflows under its transform; use smaller numbers");
    else if (!p->down)
        p->first = to;
    else if (p->last.y < to.y)
        add_segment(p, (segment){p->last.x, p->last.y, to.x, to.y, 1});
    else if (p->last.y > to.y)
        add_segment(p, (segment){to.x, to.y, p->last.x, p->last.y, -1});
    p->last = to;
    p->down = true;
}

static fsk_point project(homogeneous h)
{
    return h.w == 1 ? (fsk_point){h.x, h.y} : (fsk_point){h.x / h.w, h.y / h.w};
}

static homogeneous mix(homogeneous a, homogeneous b, double t)
{
    return (homogeneous){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.w + (b.w - a.w) * t};
}

/* One step of Sutherland and Hodgman's clipper, against the plane just in front of the camera. */
static void line_to(pen *p, homogeneous to)
{
    if ((p->at.w < NEAREST_W) != (to.w < NEAREST_W)) {
        homogeneous crossing = mix(p->at, to, (NEAREST_W - p->at.w) / (to.w - p->at.w));
        crossing.w = NEAREST_W;
        draw_to(p, project(crossing));
    }
    if (!(to.w < NEAREST_W))
        draw_to(p, project(to));
    p->at = to;
}

/* ---- Curves ---------------------------------------------------------------------------------- */

/* A curve stays inside the hull of its control points, so its chord can stand in for it if they
 * are all beyond one side of the window. */
static bool is_out_of_sight(const pen *p, const homogeneous c[4])
{
    unsigned beyond = 31;
    for (int i = 0; i < 4; i++)
        beyond &= (unsigned)(c[i].x < p->left * c[i].w) | (c[i].x > p->right * c[i].w) << 1 |
                  (c[i].y < p->top * c[i].w) << 2 | (c[i].y > p->bottom * c[i].w) << 3 |
                  (c[i].w < NEAREST_W) << 4;
    return beyond != 0;
}

/* A curve between its own ends reaches as far as its chord does, unless the window cuts it. */
static bool chord_has_same_extent(const pen *p, const fsk_point q[4])
{
    const double x0 = min_real(q[0].x, q[3].x), x1 = max_real(q[0].x, q[3].x);
    const double y0 = min_real(q[0].y, q[3].y), y1 = max_real(q[0].y, q[3].y);
    const double slack = SMOOTH_TOLERANCE / 1000;
    bool same = y0 < y1 && y0 >= p->top && y1 <= p->bottom;
    for (int i = 1; i < 3; i++)
        same = same && q[i].x > x0 - slack && q[i].x < x1 + slack && q[i].y > y0 - slack &&
               q[i].y < y1 + slack;
    return same;
}

/* Wang's bound on the steps that a cubic needs, which holds nearly enough for even weights. */
static double steps_needed(const pen *p, const homogeneous c[4])
{
    fsk_point q[4];
    double least_w = c[0].w, most_w = c[0].w, bend = 0;
    for (int i = 0; i < 4; i++) {
        least_w = min_real(least_w, c[i].w);
        most_w = max_real(most_w, c[i].w);
        q[i] = project(c[i]);
    }
    if (least_w < NEAREST_W || most_w > 1.5 * least_w)
        return INFINITY;
    if (p->purpose == FOR_EXTENT && chord_has_same_extent(p, q))
        return 1;
    for (int i = 0; i < 2; i++) {
        const double x = q[i].x - 2 * q[i + 1].x + q[i + 2].x;
        const double y = q[i].y - 2 * q[i + 1].y + q[i + 2].y;
        bend = max_real(bend, x * x + y * y);
    }
    const double tolerance = p->purpose == FOR_HARD_EDGE ? HARD_TOLERANCE : SMOOTH_TOLERANCE;
    return sqrt(0.75 * sqrt(bend) / tolerance);
}

static void halve_curve(const homogeneous c[4], homogeneous halves[7])
{
    const double t = 0.5;
    const homogeneous middle = mix(c[1], c[2], t);
    halves[0] = c[0];
    halves[1] = mix(c[0], c[1], t);
    halves[2] = mix(halves[1], middle, t);
    halves[6] = c[3];
    halves[5] = mix(c[2], c[3], t);
    halves[4] = mix(middle, halves[5], t);
    halves[3] = mix(halves[2], halves[4], t);
}

static homogeneous point_on_curve(const homogeneous c[4], double t)
{
    const double s = 1 - t, b0 = s * s * s, b1 = 3 * s * s * t, b2 = 3 * s * t * t, b3 = t * t * t;
    return (homogeneous){b0 * c[0].x + b1 * c[1].x + b2 * c[2].x + b3 * c[3].x,
                         b0 * c[0].y + b1 * c[1].y + b2 * c[2].y + b3 * c[3].y,
                         b0 * c[0].w + b1 * c[1].w + b2 * c[2].w + b3 * c[3].w};
}

static void curve_to(pen *p, const homogeneous c[4], int halvings)
{
    homogeneous halves[7];
    const double needed = is_out_of_sight(p, c) || !p->ok ? 1 : steps_needed(p, c);
    if (needed > MOST_STEPS && halvings < MOST_HALVINGS) {
        halve_curve(c, halves);
        curve_to(p, halves, halvings + 1);
        curve_to(p, halves + 3, halvings + 1);
        return;
    }
    const int steps = ceil_int(clamp_real(needed, 1, MOST_STEPS));
    homogeneous points[MOST_STEPS + 1];
    for (int i = 0; i <= steps; i++)
        points[i] = point_on_curve(c, (double)i / steps);

    /* Chords cut inside a curve. Moving their ends out by two thirds of that keeps the area. */
    for (int i = 1; i < steps; i++)
        line_to(p, mix(points[i], mix(points[i - 1], points[i + 1], 0.5), -1.0 / 6));
    line_to(p, c[3]);
}

/* ---- Whole shapes ---------------------------------------------------------------------------- */

/* Returns how many points the contour had. */
static size_t trace_contour(pen *p, const path_point *points, size_t count, const plane_map *map)
{
    const homogeneous start = map_point(map, points[0].at);
    p->down = false;
    p->at = start;
    line_to(p, start);

    size_t i = 1;
    while (i < count && points[i].verb != PATH_MOVE) {
        if (points[i].verb == PATH_LINE) {
            line_to(p, map_point(map, points[i++].at));
            continue;
        }
        const homogeneous c[4] = {p->at, map_point(map, points[i].at),
                                  map_point(map, points[i + 1].at),
                                  map_point(map, points[i + 2].at)};
        curve_to(p, c, 0);
        i += 3;
    }
    line_to(p, start);
    if (p->down)
        draw_to(p, p->first);
    return i;
}

box fski_segments_extent(const segment *segments, size_t count)
{
    box b = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const segment *s = &segments[i];
        b.x0 = min_real(b.x0, min_real(s->x0, s->x1));
        b.x1 = max_real(b.x1, max_real(s->x0, s->x1));
        b.y0 = min_real(b.y0, s->y0);
        b.y1 = max_real(b.y1, s->y1);
    }
    return b;
}

bool fski_finish_boundary(workspace *work, arena *out, boundary *result)
{
    const box b = fski_segments_extent(work->segments.items, work->segments.count);
    const fsk_area bounds = {floor_int(b.x0), floor_int(b.y0), ceil_int(b.x1), ceil_int(b.y1)};
    result->count = area_empty(bounds) ? 0 : work->segments.count;
    result->bounds = result->count ? bounds : (fsk_area){0};
    result->segments = fski_take_copy(out, work->segments.items, result->count * sizeof(segment));
    work->segments.count = 0;
    return result->segments;
}

bool fski_flatten_path(workspace *work, arena *out, const shape_node *path, const plane_map *map,
                       fsk_area window, flattening purpose, boundary *result)
{
    pen p = new_pen(work, window, purpose);
    for (size_t i = 0; i < path->as.path.count && p.ok;)
        i += trace_contour(&p, path->as.path.points + i, path->as.path.count - i, map);
    *result = (boundary){.rule = path->as.path.rule};
    return p.ok && fski_finish_boundary(work, out, result);
}

bool fski_flatten_box(workspace *work, arena *out, const box *b, const plane_map *map,
                      fsk_area window, flattening purpose, boundary *result)
{
    static const int clockwise[4] = {0, CORNER_X1, CORNER_X1 | CORNER_Y1, CORNER_Y1};
    path_point points[16];
    size_t count = 0;
    for (int i = 0; i < 4; i++) {
        const int corner = clockwise[i];
        const double rx = b->radius[corner], ry = rx * b->aspect;
        const fsk_point apex = {corner & CORNER_X1 ? b->x1 : b->x0,
                                corner & CORNER_Y1 ? b->y1 : b->y0};
        const fsk_point on_level = {apex.x + (corner & CORNER_X1 ? -rx : rx), apex.y};
        const fsk_point on_upright = {apex.x, apex.y + (corner & CORNER_Y1 ? -ry : ry)};
        const fsk_point from = i % 2 ? on_level : on_upright, to = i % 2 ? on_upright : on_level;
        points[count++] = (path_point){{from.x, from.y, 1}, i == 0 ? PATH_MOVE : PATH_LINE};
        if (rx > 0) {
            fski_conic(from, apex, to, sqrt(0.5), points + count);
            count += 3;
        }
    }
    pen p = new_pen(work, window, purpose);
    trace_contour(&p, points, count, map);
    *result = (boundary){.simple = true, .convex = true};
    return p.ok && fski_finish_boundary(work, out, result);
}

bool fski_move_boundary(workspace *work, arena *out, const boundary *source, int dx, int dy,
                        fsk_area window, boundary *result)
{
    if (dx == 0 && dy == 0 && area_contains(window, source->bounds)) {
        *result = *source;
        result->segments = fski_take_copy(out, source->segments, source->count * sizeof(segment));
        return result->segments;
    }
    pen p = new_pen(work, window, FOR_SMOOTH_EDGE);
    for (size_t i = 0; i < source->count; i++) {
        const segment *s = &source->segments[i];
        add_segment(&p, (segment){s->x0 + dx, s->y0 + dy, s->x1 + dx, s->y1 + dy, s->winding});
    }
    *result = *source;
    return p.ok && fski_finish_boundary(work, out, result);
}
