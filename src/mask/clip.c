#include "mask/frame.h"

/* Past this radius, strips along the arc touch far fewer pixels than a quad over the corner. */
enum { LARGEST_SMOOTH_RADIUS = 64 };

/* With an edge pixel in every so many, one quad over them all beats marks and strips. */
enum { PIXELS_PER_SHADE = 8 };

placed_shape fski_place_shape(const frame *f, const clip *c)
{
    return (placed_shape){c->shape, c->feather < 0 ? f->to_hard_pixels : f->to_pixels,
                          &f->to_pixels};
}

bool fski_clear_of_edge(const clip *smooth, fsk_area area)
{
    if (smooth->edges)
        return fski_boundary_contains(smooth->edges, area);
    const double noise = 1.0 / 1024;
    return fski_box_contains(&smooth->box, area.x0 + noise, area.y0 + noise, area.x1 - noise,
                             area.y1 - noise);
}

/* ---- Hard ------------------------------------------------------------------------------------ */

/* *pixels becomes its intersection with `r`, allocated at `start` in place of its old self. */
static bool cut_to_region(fsk_context *k, const region *r, arena_mark start, pixel_set *pixels)
{
    if (pixels->band_count == 0 || fski_region_contains(r, pixels->bounds))
        return true;
    const arena_mark mark = fski_mark(&k->work.spare);
    const pixel_set own = *pixels;
    pixel_set outer = r->set ? *r->set : own;
    bool ok = (r->set && area_contains(r->bounds, own.bounds)) ||
              fski_region_pixels(&k->work, r, own.bounds, &outer);
    fski_rewind(&k->clips, start);
    ok = ok && fski_combine_pixels(&k->work, &k->clips, &own, &outer, TRUTH_AND, pixels);
    fski_rewind(&k->work.spare, mark);
    return ok;
}

static bool resolve_hard(fsk_context *k, clip *c, const placed_shape *placed, bool is_box)
{
    if (is_box) {
        const fsk_area bounds = area_intersect(box_centers(&c->box), c->hard.bounds);
        const bool sharp = box_is_sharp(&c->box);
        if (area_empty(bounds) || fski_region_contains(&c->hard, bounds)) {
            c->hard = (region){bounds, sharp ? NULL : &c->box};
            return true;
        }
        c->hard.bounds = bounds;
        if (sharp)
            return true;
    }
    pixel_set *pixels = TAKE(&k->clips, pixel_set, 1);
    const arena_mark start = fski_mark(&k->clips);
    if (!pixels || !fski_evaluate_hard(&k->work, &k->clips, placed, c->hard.bounds, pixels) ||
        !cut_to_region(k, &c->hard, start, pixels))
        return false;
    c->hard = (region){pixels->bounds, .set = pixels};
    return true;
}

/* ---- Smooth ---------------------------------------------------------------------------------- */

static bool fills_whole_pixels(const box *b)
{
    const fsk_area a = area_touched(b->x0, b->y0, b->x1, b->y1);
    return box_is_sharp(b) && max_real(max_real(b->x0 - a.x0, a.x1 - b->x1),
                                       max_real(b->y0 - a.y0, a.y1 - b->y1)) < 1.0 / 1024;
}

/* The shader sees one corner at a time, and takes it for a quarter of a circle. */
static bool shader_can_draw(const box *b, double feather, double largest_radius)
{
    const double size = min_real(b->x1 - b->x0, b->y1 - b->y0);
    const double radius =
        max_real(max_real(b->radius[0], b->radius[1]), max_real(b->radius[2], b->radius[3]));
    return size >= max_real(feather, 2) && radius <= min_real(size / 2 + 1e-6, largest_radius) &&
           radius * fabs(b->aspect - 1) < 1e-3;
}

static bool smooth_boundary(fsk_context *k, const clip *smooth, fsk_area window, boundary *result)
{
    workspace *work = &k->work;
    return smooth->edges
               ? fski_move_boundary(work, &work->spare, smooth->edges, 0, 0, window, result)
               : fski_box_boundary(work, &work->spare, &smooth->box, window, result);
}

static bool resolve_smooth(fsk_context *k, clip *c, const placed_shape *placed, bool is_box)
{
    clip *outer = c->smooth;
    c->kind = CLIP_SMOOTH;
    c->smooth = c;
    if (is_box) {
        const box *b = &c->box;
        c->hard.bounds = area_intersect(area_touched(b->x0, b->y0, b->x1, b->y1), c->hard.bounds);
        const bool drawable = shader_can_draw(b, 0, LARGEST_SMOOTH_RADIUS);
        if (area_empty(c->hard.bounds) ||
            (drawable && (!outer || fski_clear_of_edge(outer, c->hard.bounds))))
            return true;
        c->overhangs = drawable && !outer->edges && fski_box_clears(&outer->box, b);
        if (c->overhangs)
            return true;
    }

    boundary *edges = TAKE(&k->clips, boundary, 1);
    const arena_mark start = fski_mark(&k->clips);
    if (!edges || !fski_evaluate_smooth(&k->work, &k->clips, placed, c->hard.bounds, edges))
        return false;
    bool ok = true;
    if (outer && edges->count > 0 && !fski_clear_of_edge(outer, edges->bounds)) {
        const arena_mark mark = fski_mark(&k->work.spare);
        const boundary own = *edges;
        boundary outer_edges;
        ok = smooth_boundary(k, outer, own.bounds, &outer_edges);
        fski_rewind(&k->clips, start);
        ok = ok &&
             fski_combine_boundaries(&k->work, &k->clips, &own, &outer_edges, TRUTH_AND, edges);
        fski_rewind(&k->work.spare, mark);
        c->outer_smooth = outer;
    }
    c->edges = edges;
    c->hard.bounds = area_intersect(edges->bounds, c->hard.bounds);
    return ok;
}

/* ---- Any clip -------------------------------------------------------------------------------- */

/* Feathers, and the shapes that only the GPU knows. The CPU knows just their bounds. */
static void resolve_by_bounds(fsk_context *k, clip *c, const placed_shape *placed, bool is_box)
{
    const double spread = max_real(c->feather, 0) / 2;
    const box *b = &c->box;
    fsk_area bounds;
    if (is_box && shader_can_draw(b, c->feather, FSK_MAX_TARGET_SIZE)) {
        c->kind = CLIP_FEATHERED;
        bounds = area_touched(b->x0 - spread, b->y0 - spread, b->x1 + spread, b->y1 + spread);
    } else {
        c->kind = c->feather < 0 && fski_can_anchor(k, c) ? CLIP_ANCHORED : CLIP_SOFT;
        bounds = fski_shape_bounds(&k->work, placed, area_grow(c->hard.bounds, ceil_int(spread)));
        if (!area_empty(bounds))
            bounds = area_grow(bounds, ceil_int(spread));
    }
    c->hard.bounds = area_intersect(bounds, c->hard.bounds);
    if (c->kind == CLIP_ANCHORED) {
        c->anchor = c;
        c->pins += c->shape.node->by_depth;
    } else {
        c->blends = true;
    }
}

clip *fski_inherit_clip(fsk_context *k, clip *parent)
{
    const arena_mark start = fski_mark(&k->clips);
    clip *c = TAKE(&k->clips, clip, 1);
    if (!c)
        return NULL;
    *c = (clip){.parent = parent,
                .depth = parent->depth + 1,
                .hard = parent->hard,
                .smooth = parent->smooth,
                .anchor = parent->anchor,
                .pins = parent->pins,
                .blends = parent->blends,
                .section = parent->section,
                .raw = parent->raw,
                .start = start};
    c->hard.bounds = area_intersect(c->hard.bounds, k->frame->scope.reach);
    return c;
}

clip *fski_resolve_clip(fsk_context *k, clip *parent, term shape, double edge)
{
    const frame *f = k->frame;
    clip *c = fski_inherit_clip(k, parent);
    if (!c)
        return NULL;
    const double feather = edge * f->desc.scale;
    c->shape = shape;
    c->feather = feather < 0 || feather > 1 ? feather : 0;
    if (area_empty(c->hard.bounds))
        return c;

    const placed_shape placed = fski_place_shape(f, c);
    const bool is_box = fski_as_box(&placed, &c->box);
    const size_t failures = k->lib.failures;
    if (shape.node->on_gpu || c->feather > 0)
        resolve_by_bounds(k, c, &placed, is_box);
    else if (c->feather < 0 || (is_box && fills_whole_pixels(&c->box)))
        resolve_hard(k, c, &placed, is_box);
    else
        resolve_smooth(k, c, &placed, is_box);
    if (k->lib.failures != failures)
        return NULL;

    if (c->smooth && c->smooth != c && !area_empty(c->hard.bounds) &&
        fski_clear_of_edge(c->smooth, c->hard.bounds))
        c->smooth = NULL;
    return c;
}

bool fski_clip_coverage(fsk_context *k, clip *smooth, fsk_area window, coverage *result)
{
    if (!smooth->edges) {
        boundary edges;
        return smooth_boundary(k, smooth, window, &edges) &&
               fski_measure_coverage(&k->work, &k->work.spare, &edges, result);
    }
    if (!smooth->coverage) {
        coverage *measured = TAKE(&k->clips, coverage, 1);
        if (!measured || !fski_measure_coverage(&k->work, &k->clips, smooth->edges, measured))
            return false;
        smooth->coverage = measured;
    }
    *result = *smooth->coverage;
    return true;
}

bool fski_opens_bounds(const clip *smooth)
{
    const coverage *c = smooth->coverage;
    const int64_t shades = c->row_starts[c->bounds.y1 - c->bounds.y0];
    return !smooth->needs_stencil && area_size(c->bounds) < PIXELS_PER_SHADE * shades;
}

const region *fski_open_pixels(fsk_context *k, clip *c)
{
    static const region nothing = {{0}};
    /* A smooth box opens its whole bounds, since its edge puts the corners back. */
    if (!c->smooth || !c->smooth->edges || area_empty(c->hard.bounds))
        return &c->hard;
    if (c->open)
        return c->open;

    coverage covered;
    if (!fski_clip_coverage(k, c->smooth, c->hard.bounds, &covered))
        return &nothing;
    if (fski_opens_bounds(c->smooth))
        return &c->hard;
    region *open = TAKE(&k->clips, region, 1);
    pixel_set *pixels = TAKE(&k->clips, pixel_set, 1);
    const arena_mark start = fski_mark(&k->clips);
    if (!open || !pixels || !fski_covered_pixels(&k->work, &k->clips, &covered, pixels) ||
        !cut_to_region(k, &c->hard, start, pixels))
        return &nothing;
    *open = (region){pixels->bounds, .set = pixels};
    return c->open = open;
}
