/* The public constructors of paths and polygons. */
#include "shape/store.h"

static void add_point(shape_store *store, path_point point)
{
    library *lib = store->lib;
    bool added;
    if (!all_finite((double[]){point.at.x, point.at.y, point.at.w}, 3))
        added = fski_fail(lib, FSK_ERROR_NOT_FINITE,
                          "a path or polygon has a NaN or an infinity in it; check the arithmetic "
                          "that produced it");
    else if (point.verb != PATH_MOVE && store->open_path.count == 0)
        added = fski_fail(lib, FSK_ERROR_CALL_ORDER, "a path must start with fsk_move_to");
    else if (store->open_path.count >= FSK_MAX_PATH_POINTS)
        added = fski_fail(lib, FSK_ERROR_LIMIT, "a path has more than %d points; simplify it",
                          FSK_MAX_PATH_POINTS);
    else
        added = APPEND(lib, store->open_path, point);
    store->open_path_failed |= !added;
}

static void add_plain(fsk_context *k, fsk_point point, path_verb verb)
{
    add_point(store_of(k), (path_point){{point.x, point.y, 1}, verb});
}

static fsk_point pen_position(const shape_store *store)
{
    if (store->open_path.count == 0)
        return (fsk_point){0};
    const homogeneous last = store->open_path.items[store->open_path.count - 1].at;
    return (fsk_point){last.x, last.y};
}

static void add_conic(shape_store *store, fsk_point apex, fsk_point to, double weight)
{
    path_point points[3];
    fski_conic(pen_position(store), apex, to, weight, points);
    for (int i = 0; i < 3; i++)
        add_point(store, points[i]);
}

void fsk_move_to(fsk_context *k, fsk_point to)
{
    add_plain(k, to, PATH_MOVE);
}

void fsk_line_to(fsk_context *k, fsk_point to)
{
    add_plain(k, to, PATH_LINE);
}

void fsk_quadratic_to(fsk_context *k, fsk_point control, fsk_point to)
{
    add_conic(store_of(k), control, to, 1);
}

void fsk_cubic_to(fsk_context *k, fsk_point first, fsk_point second, fsk_point to)
{
    add_plain(k, first, PATH_CURVE);
    add_plain(k, second, PATH_CURVE);
    add_plain(k, to, PATH_CURVE);
}

/* The image of the unit circle: center + across cos(angle) + up sin(angle). */
typedef struct ellipse {
    fsk_point center, across, up;
} ellipse;

static fsk_point on_ellipse(const ellipse *e, double angle, double distance)
{
    const double c = cos(angle) * distance, s = sin(angle) * distance;
    return (fsk_point){e->center.x + e->across.x * c + e->up.x * s,
                       e->center.y + e->across.y * c + e->up.y * s};
}

/* Solved where the ellipse is a unit circle, and the arc's chord is centred on the origin. */
void fsk_arc_to(fsk_context *k, fsk_arc arc, fsk_point to)
{
    shape_store *store = store_of(k);
    const fsk_point from = pen_position(store);
    double rx = fabs(arc.radius_x), ry = fabs(arc.radius_y);
    if (!all_finite((double[]){rx, ry, arc.rotation, to.x, to.y}, 5)) {
        fsk_line_to(k, (fsk_point){NAN, NAN});
        return;
    }
    const double c = cos(arc.rotation * PI / 180), s = sin(arc.rotation * PI / 180);
    const double dx = (to.x - from.x) / 2, dy = (to.y - from.y) / 2;
    const double chord_x = (c * dx + s * dy) / rx, chord_y = (c * dy - s * dx) / ry;
    const double half_chord = hypot(chord_x, chord_y);
    if (!isnormal(half_chord)) {
        fsk_line_to(k, to);
        return;
    }
    if (half_chord > 1) { /* SVG grows radii that cannot span the chord */
        rx *= half_chord;
        ry *= half_chord;
    }
    const double small_half = asin(min_real(half_chord, 1)), turn = arc.clockwise ? 1 : -1;
    const double half_sweep = arc.large ? PI - small_half : small_half;
    const double middle = atan2(chord_y, chord_x) - turn * PI / 2;

    ellipse e = {{from.x + dx, from.y + dy}, {rx * c, rx * s}, {-ry * s, ry * c}};
    e.center = on_ellipse(&e, middle, -cos(half_sweep));

    const int pieces = max_int(ceil_int(half_sweep * 4 / PI - 1e-9), 1);
    const double start = middle - turn * half_sweep, step = turn * 2 * half_sweep / pieces;
    const double weight = cos(step / 2);
    for (int i = 1; i <= pieces; i++)
        add_conic(store, on_ellipse(&e, start + (i - 0.5) * step, 1 / weight),
                  i == pieces ? to : on_ellipse(&e, start + i * step, 1), weight);
}

/* Turns the open path's points from `first` on into a shape, and removes them. */
static fsk_shape finish_path(shape_store *store, size_t first, fsk_fill_rule rule)
{
    const size_t count = store->open_path.count - first;
    const bool failed = store->open_path_failed;
    store->open_path.count = first;
    store->open_path_failed = false;
    if ((unsigned)rule > FSK_EVEN_ODD)
        fski_fail(store->lib, FSK_ERROR_ARGUMENT, "a fill rule is FSK_NONZERO or FSK_EVEN_ODD");
    if (failed || (unsigned)rule > FSK_EVEN_ODD)
        return (fsk_shape){0};

    fsk_shape handle;
    const path_point *points = fski_take_copy(
        &store->memory, count ? store->open_path.items + first : NULL, count * sizeof *points);
    shape_node *node = points ? fski_new_node(store, SHAPE_PATH, &handle) : NULL;
    if (!node)
        return (fsk_shape){0};
    node->as.path.points = points;
    node->as.path.count = count;
    node->as.path.rule = rule;
    return handle;
}

fsk_shape fsk_path(fsk_context *k, fsk_fill_rule rule)
{
    return finish_path(store_of(k), 0, rule);
}

fsk_shape fsk_polygon(fsk_context *k, const fsk_point *points, size_t count, fsk_fill_rule rule)
{
    shape_store *store = store_of(k);
    if (!points && count > 0) {
        fski_fail(store->lib, FSK_ERROR_ARGUMENT, "fsk_polygon needs its points, not NULL");
        return (fsk_shape){0};
    }
    const size_t first = store->open_path.count;
    for (size_t i = 0; i < count && !store->open_path_failed; i++)
        add_plain(k, points[i], i == 0 ? PATH_MOVE : PATH_LINE);
    return finish_path(store, first, rule);
}
