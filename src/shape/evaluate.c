#include "shape/evaluate.h"

/* Values live in work->spare. */
typedef struct evaluation {
    workspace *work;
    const plane_map *from_units;
    fsk_area window;
    bool smooth, extent_only;
    bool uncached; /* a query must not evict what the frame's masks use */
} evaluation;

static bool evaluate(const evaluation *e, term shape, const plane_map *map, shape_value *value);

static box box_of(fsk_bounds b)
{
    return (box){b.x, b.y, b.x + max_real(b.width, 0), b.y + max_real(b.height, 0), {0}, 1};
}

static bool box_is_finite(const box *b)
{
    return all_finite((double[]){b->x0, b->y0, b->x1, b->y1, b->aspect}, 5) && b->aspect > 0;
}

/* ---- Leaves ---------------------------------------------------------------------------------- */

static bool scan_if_hard(const evaluation *e, shape_value *value)
{
    return e->smooth || fski_scan(e->work, &e->work->spare, &value->edges, &value->pixels);
}

static flattening purpose_of(const evaluation *e)
{
    return e->extent_only ? FOR_EXTENT : e->smooth ? FOR_SMOOTH_EDGE : FOR_HARD_EDGE;
}

static bool evaluate_box(const evaluation *e, const box *b, const plane_map *map,
                         shape_value *value)
{
    arena *spare = &e->work->spare;
    box upright;
    if (!e->smooth && fski_map_box(b, map, &upright) && box_is_finite(&upright))
        return fski_box_pixels(e->work, spare, &upright, e->window, &value->pixels);
    return fski_flatten_box(e->work, spare, b, map, e->window, purpose_of(e), &value->edges) &&
           scan_if_hard(e, value);
}

static bool evaluate_leaf(const evaluation *e, const shape_node *node, const plane_map *map,
                          shape_value *value)
{
    *value = (shape_value){0};
    if (node->kind == SHAPE_BOX)
        return evaluate_box(e, &node->as.box, map, value);
    if (node->kind == SHAPE_PATH)
        return fski_flatten_path(e->work, &e->work->spare, node, map, e->window, purpose_of(e),
                                 &value->edges) &&
               scan_if_hard(e, value);

    const bool drawn = node->kind == SHAPE_DRAWN;
    const fsk_bounds bounds = drawn                       ? node->as.drawn.drawable.bounds
                              : node->kind == SHAPE_IMAGE ? node->as.image.bounds
                                                          : (fsk_bounds){0};
    const box b = box_of(bounds);
    value->negated = !bounds_given(bounds);
    return evaluate_box(e, &b, drawn ? e->from_units : map, value);
}

/* ---- Operators ------------------------------------------------------------------------------- */

/* Folds the operands' negations into the table, and the table's into the result. */
static bool combine(const evaluation *e, arena *out, shape_value a, shape_value b,
                    truth_table operation, shape_value *result)
{
    unsigned table = 0;
    for (unsigned i = 0; i < 4; i++)
        table |= (unsigned)truth_of(operation, (i & 1) != a.negated, (i >> 1) != b.negated) << i;
    *result = (shape_value){.negated = table & 1};
    if (result->negated)
        table ^= 15;
    return e->smooth
               ? fski_combine_boundaries(e->work, out, &a.edges, &b.edges, table, &result->edges)
               : fski_combine_pixels(e->work, out, &a.pixels, &b.pixels, table, &result->pixels);
}

/* Pairs operands off in rounds, so that a union of n shapes costs n log n and not n squared. */
static bool evaluate_list(const evaluation *e, const shape_node *node, const plane_map *map,
                          shape_value *value)
{
    arena *spare = &e->work->spare;
    size_t count;
    const term *operands = fski_operands(node, spare, &count);
    shape_value *values = operands ? TAKE(spare, shape_value, count) : NULL;
    if (!values)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!evaluate(e, operands[i], map, &values[i]))
            return false;

    const truth_table operation = node->kind == SHAPE_AND ? TRUTH_AND : TRUTH_XOR;
    for (size_t gap = 1; gap < count; gap *= 2)
        for (size_t i = 0; i + gap < count; i += 2 * gap)
            if (!combine(e, spare, values[i], values[i + gap], operation, &values[i]))
                return false;
    *value = values[0];
    return true;
}

static bool make_simple(const evaluation *e, boundary *edges)
{
    const boundary raw = *edges;
    return raw.simple ||
           fski_combine_boundaries(e->work, &e->work->spare, &raw, &(boundary){0}, TRUTH_A, edges);
}

static bool move_value(const evaluation *e, arena *out, shape_value source, int dx, int dy,
                       shape_value *result)
{
    *result = (shape_value){.negated = source.negated};
    return e->smooth
               ? fski_move_boundary(e->work, out, &source.edges, dx, dy, e->window, &result->edges)
               : fski_move_pixels(e->work, out, &source.pixels, dx, dy, e->window, &result->pixels);
}

/* ---- Retained shapes ------------------------------------------------------------------------- */

/* A cached value serves if the map has only shifted it by whole pixels, and the old window saw
 * all that the new one needs. */
static bool cache_serves(const evaluation *e, const shape_cache *cache, const plane_map *map,
                         int *dx, int *dy)
{
    if (!cache->filled || cache->smooth != e->smooth)
        return false;
    *dx = floor_int(map->m[0][2] - cache->map.m[0][2] + 0.5);
    *dy = floor_int(map->m[1][2] - cache->map.m[1][2] + 0.5);
    const plane_map shift = map_scale_shift(1, 1, *dx, *dy);
    const plane_map shifted = fski_map_compose(&shift, &cache->map);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (fabs(shifted.m[row][column] - map->m[row][column]) > (column == 2 ? 1e-9 : 0))
                return false;
    return area_contains(area_shift(cache->window, *dx, *dy), e->window);
}

static bool evaluate_retained(const evaluation *e, const shape_node *node, const plane_map *map,
                              shape_value *value)
{
    const term inner = node->as.retained.inner;
    shape_cache *cache = node->as.retained.cache;
    int dx, dy;
    if (e->uncached || node->on_gpu)
        return evaluate(e, inner, map, value);
    if (cache_serves(e, cache, map, &dx, &dy))
        return move_value(e, &e->work->spare, cache->value, dx, dy, value);
    if (!evaluate(e, inner, map, value) || (e->smooth && !make_simple(e, &value->edges)))
        return false;

    fski_rewind(&cache->memory, (arena_mark){0});
    cache->filled = move_value(e, &cache->memory, *value, 0, 0, &cache->value);
    cache->smooth = e->smooth;
    cache->map = *map;

    /* If the window cut nothing off, the value is good anywhere. */
    const placed_shape bounded = {negate_if(inner, value->negated), *map, e->from_units};
    const fsk_area extent = fski_shape_bounds(e->work, &bounded, EVERYWHERE);
    cache->window =
        !area_empty(extent) && area_contains(e->window, extent) ? EVERYWHERE : e->window;
    return cache->filled;
}

static bool evaluate(const evaluation *e, term shape, const plane_map *map, shape_value *value)
{
    const shape_node *node = shape.node;
    bool ok;
    if (node->kind == SHAPE_MAPPED) {
        const plane_map inner_map = fski_map_compose(map, node->as.mapped.map);
        ok = evaluate(e, node->as.mapped.inner, &inner_map, value);
    } else if (node->kind == SHAPE_RETAINED) {
        ok = evaluate_retained(e, node, map, value);
    } else if (node->kind == SHAPE_AND || node->kind == SHAPE_XOR) {
        ok = evaluate_list(e, node, map, value);
    } else {
        ok = evaluate_leaf(e, node, map, value);
    }
    if (ok)
        value->negated ^= shape.negated;
    return ok;
}

/* ---- Entry points ---------------------------------------------------------------------------- */

/* Copies the value to `out`, with any negation worked into it. */
static bool evaluate_whole(const evaluation *e, arena *out, const placed_shape *placed,
                           shape_value *result)
{
    const arena_mark mark = fski_mark(&e->work->spare);
    shape_value value, window = {0};
    bool ok = evaluate(e, placed->shape, &placed->map, &value);
    if (ok && value.negated) {
        const fsk_area w = e->window;
        const plane_map identity = map_scale_shift(1, 1, 0, 0);
        ok = evaluate_box(e, &(box){w.x0, w.y0, w.x1, w.y1, {0}, 1}, &identity, &window) &&
             combine(e, out, value, window, TRUTH_AND, result);
    } else if (ok) {
        ok =
            (!e->smooth || make_simple(e, &value.edges)) && move_value(e, out, value, 0, 0, result);
    }
    fski_rewind(&e->work->spare, mark);
    return ok;
}

bool fski_evaluate_hard(workspace *work, arena *out, const placed_shape *placed, fsk_area window,
                        pixel_set *result)
{
    const evaluation e = {work, placed->from_units, window, .smooth = false};
    shape_value value = {0};
    const bool ok = evaluate_whole(&e, out, placed, &value);
    *result = value.pixels;
    return ok;
}

bool fski_evaluate_smooth(workspace *work, arena *out, const placed_shape *placed, fsk_area window,
                          boundary *result)
{
    const evaluation e = {work, placed->from_units, window, .smooth = true};
    shape_value value = {0};
    const bool ok = evaluate_whole(&e, out, placed, &value);
    *result = value.edges;
    return ok;
}

/* Moves the point to the centre of a one-pixel window. */
bool fski_shape_contains(workspace *work, const placed_shape *placed, fsk_point point)
{
    const plane_map shift = map_scale_shift(1, 1, 0.5 - point.x, 0.5 - point.y);
    const plane_map map = fski_map_compose(&shift, &placed->map);
    const plane_map from_units = fski_map_compose(&shift, placed->from_units);
    const evaluation e = {work, &from_units, {0, 0, 1, 1}, .uncached = true};

    const arena_mark mark = fski_mark(&work->spare);
    shape_value value;
    const bool inside =
        evaluate(&e, placed->shape, &map, &value) && (value.pixels.band_count > 0) != value.negated;
    fski_rewind(&work->spare, mark);
    return inside;
}

/* Only its sides count, and it is empty if they are crossed. */
static box extent_of(const evaluation *e, term shape, plane_map map)
{
    const fsk_area w = e->window;
    const box window = {w.x0, w.y0, w.x1, w.y1};
    box extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    shape = fski_unwrap(shape, &map);
    const shape_node *node = shape.node;
    if (node->kind != SHAPE_AND && node->kind != SHAPE_XOR) {
        shape_value value;
        if (shape.negated || !evaluate_leaf(e, node, &map, &value) || value.negated)
            return window;
        return fski_segments_extent(value.edges.segments, value.edges.count);
    }

    size_t count = 0;
    const term *operands = fski_operands(node, &e->work->spare, &count);
    const bool intersects = node->kind == SHAPE_AND && !shape.negated;
    double (*const low)(double, double) = intersects ? max_real : min_real;
    double (*const high)(double, double) = intersects ? min_real : max_real;
    if (intersects)
        extent = window;
    for (size_t i = 0; i < count; i++) {
        /* De Morgan turns a negated `and` into a union. A negated `xor` negates one operand. */
        const bool negate = shape.negated && (node->kind == SHAPE_AND || i == 0);
        const arena_mark mark = fski_mark(&e->work->spare);
        const box part = extent_of(e, negate_if(operands[i], negate), map);
        fski_rewind(&e->work->spare, mark);
        if (intersects || (part.x0 < part.x1 && part.y0 < part.y1))
            extent = (box){low(extent.x0, part.x0), low(extent.y0, part.y0),
                           high(extent.x1, part.x1), high(extent.y1, part.y1)};
    }
    return extent;
}

box fski_shape_extent(workspace *work, const placed_shape *placed, fsk_area window)
{
    const arena_mark mark = fski_mark(&work->spare);
    const evaluation e = {work, placed->from_units, window, .smooth = true, .extent_only = true};
    const box extent = extent_of(&e, placed->shape, placed->map);
    fski_rewind(&work->spare, mark);
    return extent.x0 < extent.x1 && extent.y0 < extent.y1 ? extent : (box){0};
}

fsk_area fski_shape_bounds(workspace *work, const placed_shape *placed, fsk_area window)
{
    const box b = fski_shape_extent(work, placed, window);
    return area_touched(b.x0, b.y0, b.x1, b.y1);
}

bool fski_box_boundary(workspace *work, arena *out, const box *b, fsk_area window, boundary *result)
{
    const plane_map identity = map_scale_shift(1, 1, 0, 0);
    return fski_flatten_box(work, out, b, &identity, window, FOR_SMOOTH_EDGE, result);
}

bool fski_as_box(const placed_shape *placed, box *result)
{
    plane_map map = placed->map;
    const term shape = fski_unwrap(placed->shape, &map);
    return shape.node->kind == SHAPE_BOX && !shape.negated &&
           fski_map_box(&shape.node->as.box, &map, result) && box_is_finite(result);
}

void fski_free_workspace(workspace *work)
{
    fski_free_arena(&work->spare);
    fski_free(work->lib, work->segments.items);
    fski_free(work->lib, work->bands.items);
    fski_free(work->lib, work->runs.items);
    fski_free(work->lib, work->shades.items);
}
