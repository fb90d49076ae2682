/* The public constructors of shapes, other than paths. */
#include "shape/store.h"

static fsk_shape not_finite(shape_store *store, const char *what)
{
    fski_fail(store->lib, FSK_ERROR_NOT_FINITE,
              "%s has a NaN or an infinity in it; check the arithmetic that produced it", what);
    return (fsk_shape){0};
}

static fsk_shape bad_argument(shape_store *store, const char *message)
{
    fski_fail(store->lib, FSK_ERROR_ARGUMENT, "%s", message);
    return (fsk_shape){0};
}

/* ---- Boxes ----------------------------------------------------------------------------------- */

static fsk_shape add_box(shape_store *store, const box *b)
{
    fsk_shape handle;
    shape_node *node = fski_new_node(store, SHAPE_BOX, &handle);
    if (node)
        node->as.box = *b;
    return handle;
}

static double shrink_to_fit(double factor, double side, double first, double second)
{
    return first + second > side ? min_real(factor, side / (first + second)) : factor;
}

fsk_shape fsk_rounded_corners(fsk_context *k, fsk_bounds bounds, const double radii[4])
{
    shape_store *store = store_of(k);
    if (!radii)
        return bad_argument(store, "fsk_rounded_corners needs four radii, not NULL");
    if (!bounds_finite(bounds) || !all_finite(radii, 4))
        return not_finite(store, "a rectangle");

    const double width = max_real(bounds.width, 0), height = max_real(bounds.height, 0);
    box b = {bounds.x,
             bounds.y,
             bounds.x + width,
             bounds.y + height,
             {max_real(radii[0], 0), max_real(radii[1], 0), max_real(radii[3], 0),
              max_real(radii[2], 0)},
             1};
    double factor = shrink_to_fit(1, width, b.radius[0], b.radius[1]);
    factor = shrink_to_fit(factor, width, b.radius[2], b.radius[3]);
    factor = shrink_to_fit(factor, height, b.radius[0], b.radius[2]);
    factor = shrink_to_fit(factor, height, b.radius[1], b.radius[3]);
    for (int corner = 0; corner < 4; corner++)
        b.radius[corner] *= factor;
    return add_box(store, &b);
}

fsk_shape fsk_rounded_rect(fsk_context *k, fsk_bounds bounds, double radius)
{
    const double r = radius, x1 = bounds.x + bounds.width, y1 = bounds.y + bounds.height;
    const bool fits =
        r >= 0 && 2 * r <= bounds.width && 2 * r <= bounds.height && isfinite(x1 + y1);
    return fits ? add_box(store_of(k), &(box){bounds.x, bounds.y, x1, y1, {r, r, r, r}, 1})
                : fsk_rounded_corners(k, bounds, (double[]){r, r, r, r});
}

fsk_shape fsk_rect(fsk_context *k, fsk_bounds bounds)
{
    return fsk_rounded_rect(k, bounds, 0);
}

fsk_shape fsk_ellipse(fsk_context *k, fsk_point center, double radius_x, double radius_y)
{
    if (!all_finite((double[]){center.x, center.y, radius_x, radius_y}, 4))
        return not_finite(store_of(k), "an ellipse");
    if (radius_x <= 0 || radius_y <= 0)
        return fsk_rect(k, (fsk_bounds){0});
    return add_box(store_of(k), &(box){center.x - radius_x,
                                       center.y - radius_y,
                                       center.x + radius_x,
                                       center.y + radius_y,
                                       {radius_x, radius_x, radius_x, radius_x},
                                       radius_y / radius_x});
}

/* ---- Shapes that only the GPU knows ---------------------------------------------------------- */

fsk_shape fsk_image(fsk_context *k, const fsk_image_desc *desc)
{
    shape_store *store = store_of(k);
    if (!desc || !desc->texture)
        return bad_argument(store, "fsk_image needs a descriptor with a texture");
    if (!bounds_finite(desc->bounds) || !bounds_finite(desc->source) || !isfinite(desc->cutoff))
        return not_finite(store, "an image shape");
    if (desc->cutoff < 0 || desc->cutoff > 1)
        return bad_argument(store, "an image's cutoff must be from 0 to 1");
    if (desc->bounds.width <= 0 || desc->bounds.height <= 0)
        return fsk_rect(k, (fsk_bounds){0});

    fsk_shape handle;
    shape_node *node = fski_new_node(store, SHAPE_IMAGE, &handle);
    if (node) {
        node->on_gpu = true;
        node->as.image = *desc;
        if (!bounds_given(desc->source))
            node->as.image.source = (fsk_bounds){0, 0, 1, 1};
    }
    return handle;
}

fsk_shape fsk_drawn(fsk_context *k, const fsk_drawable *drawable, fsk_drawn_by by)
{
    shape_store *store = store_of(k);
    if (!drawable || !drawable->draw || (unsigned)by > FSK_BY_ALPHA)
        return bad_argument(store, "fsk_drawn needs a draw callback and one of fsk_drawn_by");
    if (!bounds_finite(drawable->bounds))
        return not_finite(store, "a drawn shape's bounds");

    fsk_shape handle;
    shape_node *node = fski_new_node(store, SHAPE_DRAWN, &handle);
    if (node) {
        node->on_gpu = true;
        node->by_alpha = by == FSK_BY_ALPHA;
        node->by_depth = by == FSK_BY_VISIBLE_GEOMETRY;
        node->as.drawn.drawable = *drawable;
        node->as.drawn.by = by;
    }
    return handle;
}

/* ---- Combining and moving -------------------------------------------------------------------- */

/* Adds what `operand` brings to its new parent. False past a limit. */
static bool adopt(shape_store *store, shape_node *parent, term operand)
{
    const shape_node *child = operand.node;
    const bool chained = child->kind == parent->kind && parent->kind != SHAPE_MAPPED &&
                         (parent->kind == SHAPE_XOR || !operand.negated);
    parent->nesting = (uint16_t)max_int(parent->nesting, child->nesting + !chained);
    parent->leaves += child->leaves;
    parent->on_gpu |= child->on_gpu;
    parent->by_alpha |= child->by_alpha;
    parent->by_depth |= child->by_depth;
    if (parent->nesting > FSK_MAX_SHAPE_NESTING)
        return fski_fail(store->lib, FSK_ERROR_LIMIT,
                         "a shape nests more than %d operators and transforms; flatten the "
                         "expression, or push its parts as separate masks",
                         FSK_MAX_SHAPE_NESTING);
    if (parent->leaves > FSK_MAX_SHAPE_LEAVES)
        return fski_fail(store->lib, FSK_ERROR_LIMIT,
                         "a shape combines more than %d simple shapes; join them into one path",
                         FSK_MAX_SHAPE_LEAVES);
    return true;
}

static fsk_shape combine(fsk_context *k, shape_kind kind, fsk_shape a, fsk_shape b)
{
    shape_store *store = store_of(k);
    term *operands = TAKE(&store->memory, term, 2);
    if (!operands || !fski_find_shape(store, a, "a Boolean operator", &operands[0]) ||
        !fski_find_shape(store, b, "a Boolean operator", &operands[1]))
        return (fsk_shape){0};

    fsk_shape handle;
    shape_node *node = fski_new_node(store, kind, &handle);
    if (!node)
        return handle;
    node->leaves = 0;
    node->as.list.operands = operands;
    node->as.list.count = 2;
    return adopt(store, node, operands[0]) && adopt(store, node, operands[1]) ? handle
                                                                              : (fsk_shape){0};
}

fsk_shape fsk_not(fsk_context *k, fsk_shape shape)
{
    term found;
    return fski_find_shape(store_of(k), shape, "a Boolean operator", &found)
               ? fski_negated_handle(shape)
               : (fsk_shape){0};
}

fsk_shape fsk_and(fsk_context *k, fsk_shape a, fsk_shape b)
{
    return combine(k, SHAPE_AND, a, b);
}

fsk_shape fsk_or(fsk_context *k, fsk_shape a, fsk_shape b)
{
    return fsk_not(k, fsk_and(k, fsk_not(k, a), fsk_not(k, b)));
}

fsk_shape fsk_xor(fsk_context *k, fsk_shape a, fsk_shape b)
{
    return combine(k, SHAPE_XOR, a, b);
}

fsk_shape fsk_minus(fsk_context *k, fsk_shape a, fsk_shape b)
{
    return fsk_and(k, a, fsk_not(k, b));
}

fsk_shape fski_mapped(shape_store *store, fsk_shape shape, const plane_map *map)
{
    term inner;
    if (!fski_find_shape(store, shape, "a transform", &inner))
        return (fsk_shape){0};
    for (int row = 0; row < 3; row++)
        if (!all_finite(map->m[row], 3))
            return not_finite(store, "a transform");

    fsk_shape handle;
    const plane_map *kept = fski_take_copy(&store->memory, map, sizeof *map);
    shape_node *node = kept ? fski_new_node(store, SHAPE_MAPPED, &handle) : NULL;
    if (!node)
        return (fsk_shape){0};
    node->leaves = 0;
    node->as.mapped.inner = inner;
    node->as.mapped.map = kept;
    return adopt(store, node, inner) ? handle : (fsk_shape){0};
}

fsk_shape fsk_transformed(fsk_context *k, fsk_shape shape, fsk_affine t)
{
    return fski_mapped(store_of(k), shape,
                       &(plane_map){{{t.a, t.c, t.e}, {t.b, t.d, t.f}, {0, 0, 1}}});
}

fsk_shape fsk_projected(fsk_context *k, fsk_shape shape, const float clip_from_shape[16])
{
    shape_store *store = store_of(k);
    const float *m = clip_from_shape;
    if (!m)
        return bad_argument(store, "fsk_projected needs a matrix, not NULL");
    if (!store->units_from_clip) {
        fski_fail(store->lib, FSK_ERROR_CALL_ORDER,
                  "fsk_projected needs the viewport; call it between fsk_begin and fsk_end");
        return (fsk_shape){0};
    }
    const plane_map without_z = {{{m[0], m[4], m[12]}, {m[1], m[5], m[13]}, {m[3], m[7], m[15]}}};
    const plane_map map = fski_map_compose(store->units_from_clip, &without_z);
    return fski_mapped(store, shape, &map);
}
