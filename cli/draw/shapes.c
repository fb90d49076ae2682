/* Hands a scene's shapes to frisket. */
#include "draw/renderer.h"

#include <float.h>

static fsk_shape build_text(fsk_context *k, const shape *s)
{
    for (size_t i = 0; i < s->count; i++) {
        const fsk_point *p = s->strokes[i].points;
        if (s->strokes[i].kind == STROKE_CUBIC)
            fsk_cubic_to(k, p[0], p[1], p[2]);
        else
            (s->strokes[i].kind == STROKE_MOVE ? fsk_move_to : fsk_line_to)(k, p[2]);
    }
    return fsk_path(k, FSK_NONZERO);
}

static fsk_shape build_operator(const renderer *r, const shape *s)
{
    fsk_shape (*const combine)(fsk_context *, fsk_shape, fsk_shape) = s->kind == SHAPE_AND ? fsk_and
                                                                      : s->kind == SHAPE_OR ? fsk_or
                                                                      : s->kind == SHAPE_XOR
                                                                          ? fsk_xor
                                                                          : fsk_minus;
    fsk_shape result = build_shape(r, &s->operands[0]);
    for (size_t i = 1; i < s->count; i++)
        result = combine(r->k, result, build_shape(r, &s->operands[i]));
    return s->kind == SHAPE_NOT ? fsk_not(r->k, result) : result;
}

fsk_shape build_untransformed(const renderer *r, const shape *s)
{
    fsk_context *k = r->k;
    const double *n = s->numbers;
    const fsk_bounds bounds = {n[0], n[1], n[2], n[3]};
    switch (s->kind) {
    case SHAPE_RECT: return fsk_rounded_corners(k, bounds, s->radii);
    case SHAPE_ELLIPSE: return fsk_ellipse(k, (fsk_point){n[0], n[1]}, n[2], n[3]);
    case SHAPE_POLYGON: return fsk_polygon(k, s->points, s->count, s->rule);
    case SHAPE_PATH: return fsk_svg_path(k, s->path_data, s->rule);
    case SHAPE_TEXT: return build_text(k, s);
    case SHAPE_IMAGE: {
        /* To frisket a cutoff of 0 means none. In a scene it keeps whatever is not clear. */
        const float cutoff = s->cutoff < 0 ? 0 : s->cutoff == 0 ? FLT_EPSILON : (float)s->cutoff;
        const uint64_t texture =
            r->gpu->calls->frisket_texture(r->assets[s->image->number].textures[0]);
        return fsk_image(k, &(fsk_image_desc){texture, bounds, .cutoff = cutoff});
    }
    default: return build_operator(r, s);
    }
}

fsk_shape build_shape(const renderer *r, const shape *s)
{
    const fsk_shape own = build_untransformed(r, s);
    return s->transformed ? fsk_transformed(r->k, own, s->transform) : own;
}
