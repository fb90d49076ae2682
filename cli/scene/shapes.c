/* Reads shapes. */
#include "scene/fields.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, "transform", NULL})

const char *const *const SHAPE_KEYS[] = {
    [SHAPE_RECT] = KEYS("rect", "radius"),
    [SHAPE_ELLIPSE] = KEYS("ellipse"),
    [SHAPE_POLYGON] = KEYS("polygon", "rule"),
    [SHAPE_PATH] = KEYS("path", "rule"),
    [SHAPE_TEXT] = KEYS("text", "at", "size", "font"),
    [SHAPE_IMAGE] = KEYS("image", "box", "cutoff"),
    [SHAPE_AND] = KEYS("and"),
    [SHAPE_OR] = KEYS("or"),
    [SHAPE_XOR] = KEYS("xor"),
    [SHAPE_MINUS] = KEYS("minus"),
    [SHAPE_NOT] = KEYS("not"),
};

/* Two coordinates, then two sizes. */
static bool get_extent(const field *f, const char *key, double out[4])
{
    const field extent = member(f, key);
    return get_numbers(f, key, 4, ANY_NUMBER, out) &&
           ((out[2] >= 0 && out[3] >= 0) ||
            fail_at(&extent, "the last two numbers are sizes, and cannot be negative"));
}

static bool read_polygon(const reader *r, const field *f, shape *out)
{
    const field list = member(f, "polygon");
    if (!json_is_array(list.json))
        return fail_at(&list, "expected an array of points, as in [[0, 0], [10, 0], [0, 10]]");
    out->count = json_array_size(list.json);
    fsk_point *points = scene_allocate(r->scene, out->count, sizeof *points);
    out->points = points;
    for (size_t i = 0; i < out->count; i++) {
        const field point = element(&list, i);
        double xy[2];
        if (!read_numbers(&point, 2, ANY_NUMBER, xy))
            return false;
        points[i] = (fsk_point){xy[0], xy[1]};
    }
    return true;
}

static bool read_text(const reader *r, const field *f, shape *out)
{
    const char *text = "", *font = "DejaVu Sans";
    double at[2] = {0}, size = 16;
    if (!require(f, "at", "[x, baseline]") || !get_text(f, "text", &text) ||
        !get_numbers(f, "at", 2, ANY_NUMBER, at) || !get_number(f, "size", NOT_NEGATIVE, &size) ||
        !get_text(f, "font", &font))
        return false;
    stroke_list strokes = {0};
    const bool ok = text_outline(text, font, size, (fsk_point){at[0], at[1]}, &strokes) ||
                    fail_at(f, "%s", failure());
    LIST_ADD(r->scene->blocks, strokes.items);
    out->strokes = strokes.items;
    out->count = strokes.count;
    return ok;
}

static bool read_image(const reader *r, const field *f, shape *out)
{
    if (!get_asset(r, f, "image", false, &out->image))
        return false;
    out->numbers[2] = out->image->image.width;
    out->numbers[3] = out->image->image.height;
    out->cutoff = -1;
    return get_extent(f, "box", out->numbers) &&
           get_number(f, "cutoff", (range){0, 1}, &out->cutoff);
}

static bool read_operands(const reader *r, const field *f, shape *out)
{
    const field *list = keep_field(r, member(f, SHAPE_KEYS[out->kind][0]));
    const bool single = out->kind == SHAPE_NOT;
    out->count = single ? 1 : json_array_size(list->json);
    if (out->count == 0)
        return fail_at(list, "expected an array of one or more shapes");
    shape *operands = scene_allocate(r->scene, out->count, sizeof *operands);
    out->operands = operands;
    for (size_t i = 0; i < out->count; i++)
        if (!read_shape(r, single ? *list : element(list, i), &operands[i]))
            return false;
    return true;
}

bool read_shape(const reader *r, field f, shape *out)
{
    static const char *const rules[] = {"nonzero", "evenodd", NULL};
    int kind, rule = FSK_NONZERO;
    double m[6] = {1, 0, 0, 1, 0, 0};
    if (!find_kind(&f, "shape", SHAPE_KEYS, COUNT_OF(SHAPE_KEYS), &kind) ||
        !get_numbers(&f, "transform", 6, ANY_NUMBER, m) || !get_choice(&f, "rule", rules, &rule))
        return false;
    *out = (shape){kind, f.where, member(&f, "transform").json,
                   .transform = {m[0], m[1], m[2], m[3], m[4], m[5]}, .rule = rule};

    switch (out->kind) {
    case SHAPE_RECT:
        return get_extent(&f, "rect", out->numbers) &&
               get_one_or_all(&f, "radius", 4, NOT_NEGATIVE, out->radii);
    case SHAPE_ELLIPSE: return get_extent(&f, "ellipse", out->numbers);
    case SHAPE_POLYGON: return read_polygon(r, &f, out);
    case SHAPE_PATH: LIST_ADD(r->scene->paths, out); return get_text(&f, "path", &out->path_data);
    case SHAPE_TEXT: return read_text(r, &f, out);
    case SHAPE_IMAGE: return read_image(r, &f, out);
    default: return read_operands(r, keep_field(r, f), out);
    }
}
