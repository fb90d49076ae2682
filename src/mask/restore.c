/* The triangles that blend saved pixels back along an edge. */
#include "base/sort.h"
#include "mask/frame.h"

enum {
    TALLEST_PIECE = 128,
    JOINING_GAP = 12, /* idle pixels cost less than another quad up to about here */
};

/* `pipeline` is the colour pass, which the alpha and depth passes follow in the enumeration. */
static void begin_restoring(fsk_context *k, fsk_pipeline pipeline, snapshot saved, fsk_scratch *map)
{
    const bool blends = pipeline != FSK_PIPELINE_RESTORE_RUNS;
    fsk_draw_command passes[MOST_PASSES] = {{pipeline, .images = {saved.color, map}}};
    int count = 1;
    if (blends && k->frame->target.needs_alpha_pass)
        passes[count++] = (fsk_draw_command){pipeline + 1, .images = {saved.color, map}};
    if (saved.depth)
        passes[count++] = (fsk_draw_command){pipeline + 1 + blends, .images = {saved.depth, map}};
    fski_begin_draws(&k->encoder, passes, count);
}

void fski_begin_restoring_runs(fsk_context *k, snapshot saved)
{
    begin_restoring(k, FSK_PIPELINE_RESTORE_RUNS, saved, NULL);
}

/* ---- Boxes, whose coverage the shader works out ---------------------------------------------- */

/* One side of a box, in pixel lines counted so that greater is further in. */
typedef struct side {
    double at;
    int outer, inner; /* the edge lies between these */
    int middle;       /* of the box */
    int sign;         /* back to target coordinates */
} side;

static void sides_of(double low, double high, double spread, side sides[2])
{
    const int middle = floor_int((low + high) / 2 + 0.5);
    sides[0] = (side){low, line_before(low - spread), min_int(line_after(low + spread), middle),
                      middle, 1};
    sides[1] = (side){-high, -line_after(high + spread),
                      min_int(-line_before(high - spread), -middle), -middle, -1};
}

static fsk_area area_between(const side *x, int x0, int x1, const side *y, int y0, int y1)
{
    return (fsk_area){x->sign > 0 ? x0 : -x1, y->sign > 0 ? y0 : -y1, x->sign > 0 ? x1 : -x0,
                      y->sign > 0 ? y1 : -y0};
}

static int corner_end(const side *s, double radius)
{
    return min_int(max_int(line_after(s->at + radius), s->inner), s->middle);
}

/* Anchored at the piece's own corner, since floats would blur a box that is mostly far away. */
static void add_box_piece(encoder *e, fsk_area piece, const side *x, const side *y, attributes *a)
{
    if (area_empty(piece))
        return;
    a->x = piece.x0;
    a->y = piece.y0;
    a->u = (float)max_real(x->at - x->sign * piece.x0, -4.0 * FSK_MAX_TARGET_SIZE);
    a->v = (float)max_real(y->at - y->sign * piece.y0, -4.0 * FSK_MAX_TARGET_SIZE);
    add_quad(e, piece, a);
}

/* Four corners, and whichever sides do not lie on a pixel line. */
static void add_box_edge(encoder *e, const mask_edge *box_edge, bool multisampled)
{
    const box *b = &box_edge->clip->box;
    const double feather = box_edge->clip->feather;
    const fsk_area extent = box_edge->extent;
    side xs[2], ys[2];
    sides_of(b->x0, b->x1, feather / 2, xs);
    sides_of(b->y0, b->y1, feather / 2, ys);

    for (int corner = 0; corner < 4; corner++) {
        const side *x = &xs[corner & 1], *y = &ys[corner >> 1];
        const double radius = b->radius[corner];
        const int end_x = corner_end(x, radius), end_y = corner_end(y, radius);
        const fsk_area zone = area_between(x, x->outer, end_x, y, y->outer, end_y);
        attributes a = {.du = (float)-x->sign,
                        .dv = (float)-y->sign,
                        .data = {float_bits(radius), float_bits(feather)}};

        const bool on_lines = x->outer == x->inner && y->outer == y->inner;
        if (on_lines && !multisampled && radius > 0 && area_contains(extent, zone)) {
            const int leg = ceil_int(radius) + 1;
            a.x = x->sign * x->outer;
            a.y = y->sign * y->outer;
            set_corner(add_vertices(e, 3), x->sign * leg, y->sign * leg, &a);
        } else {
            add_box_piece(e, area_intersect(zone, extent), x, y, &a);
        }

        /* A side runs from a corner at its low end up to the other. */
        a.data[0] = 0;
        if (!(corner & CORNER_X1) && y->outer < y->inner) {
            const int until = -corner_end(&xs[1], b->radius[corner | CORNER_X1]);
            const fsk_area piece = area_between(x, end_x, until, y, y->outer, y->inner);
            add_box_piece(e, area_intersect(piece, extent), x, y, &a);
        }
        if (!(corner & CORNER_Y1) && x->outer < x->inner) {
            const int until = -corner_end(&ys[1], b->radius[corner | CORNER_Y1]);
            const fsk_area piece = area_between(x, x->outer, x->inner, y, end_y, until);
            add_box_piece(e, area_intersect(piece, extent), x, y, &a);
        }
    }
}

/* ---- Boundaries, whose coverage is uploaded in strips ---------------------------------------- */

/* Strips packed on shelves, and drawn whenever it fills. */
typedef struct atlas {
    fsk_context *k;
    fsk_scratch *image;
    uint8_t *bytes;
    int x, y, shelf_end;
} atlas;

static void flush_atlas(atlas *a)
{
    if (a->shelf_end > 0)
        fski_upload(&a->k->encoder, a->image, a->bytes, ATLAS_SIZE, a->shelf_end);
    a->x = a->y = a->shelf_end = 0;
}

/* An edge's coverage, and that of the open edge which it is a share of. */
typedef struct shares {
    coverage own, base;
    bool has_base;
    bool whole; /* content may have reached pixels with no coverage */
} shares;

static bool shares_of(fsk_context *k, const mask_edge *e, shares *s)
{
    s->whole = false;
    s->has_base = e->base && e->clip->outer_smooth;
    return fski_clip_coverage(k, e->clip, e->extent, &s->own) &&
           (!s->has_base || fski_clip_coverage(k, e->base, e->extent, &s->base));
}

/* Writes 255 where nothing is to be done. Returns whether it wrote anything else. */
static bool write_shares(const shares *s, int y, int x0, int x1, uint8_t *values)
{
    uint8_t base[ATLAS_SIZE];
    fski_coverage_row(&s->own, y, x0, x1, values);
    if (s->has_base) {
        fski_coverage_row(&s->base, y, x0, x1, base);
        for (int i = 0; i < x1 - x0; i++) {
            if (values[i] > 0 && base[i] > 0 && base[i] < 255)
                values[i] =
                    values[i] + 1 >= base[i] ? 255 : (255 * values[i] + base[i] / 2) / base[i];
        }
    }
    if (s->whole)
        return true;
    uint8_t all = 255;
    for (int i = 0; i < x1 - x0; i++) {
        values[i] = values[i] == 0 ? 255 : values[i]; /* content never got there */
        all &= values[i];
    }
    return all != 255;
}

static void add_strip(atlas *a, const shares *s, fsk_area strip)
{
    const int width = strip.x1 - strip.x0;
    if (a->x + width > ATLAS_SIZE) {
        a->x = 0;
        a->y = a->shelf_end;
    }
    if (a->y + strip.y1 - strip.y0 > ATLAS_SIZE)
        flush_atlas(a);
    if (!has_vertex_room(&a->k->encoder, 6)) {
        flush_atlas(a);
        fski_submit(&a->k->encoder);
    }
    fsk_area used = {strip.x0, strip.y1, strip.x1, strip.y0};
    for (int y = strip.y0; y < strip.y1; y++) {
        uint8_t *values = a->bytes + (size_t)(a->y + y - strip.y0) * ATLAS_SIZE + a->x;
        if (write_shares(s, y, strip.x0, strip.x1, values)) {
            used.y0 = min_int(used.y0, y);
            used.y1 = y + 1;
        }
    }
    if (area_empty(used))
        return;
    const attributes lookup = offset_attributes(a->x - strip.x0, a->y - strip.y0);
    add_quad(&a->k->encoder, used, &lookup);
    a->x += width;
    a->shelf_end = max_int(a->shelf_end, a->y + strip.y1 - strip.y0);
}

/* The stretches of some rows that are partly covered, as key to index, in order of their starts. */
static keyed *partial_stretches(arena *spare, const coverage *c, fsk_area rows, size_t *count)
{
    const uint32_t *starts = c->row_starts + (rows.y0 - c->bounds.y0);
    const uint32_t end = starts[rows.y1 - rows.y0];
    keyed *stretches = TAKE(spare, keyed, end - starts[0]);
    *count = 0;
    for (uint32_t i = starts[0]; stretches && i < end; i++) {
        const shade s = c->shades[i];
        const int x0 = max_int(s.x0, rows.x0), x1 = min_int(s.x1, rows.x1);
        if (s.value == 255 || x0 >= x1)
            continue;
        keyed *last = *count > 0 ? &stretches[*count - 1] : NULL;
        if (last && (int)last->index == x0)
            last->index = (uint32_t)x1;
        else
            stretches[(*count)++] = (keyed){(uint32_t)x0, (uint32_t)x1};
    }
    return stretches && fski_sort(stretches, *count, spare) ? stretches : NULL;
}

static bool add_boundary_edge(atlas *a, const mask_edge *e)
{
    arena *spare = &a->k->work.spare;
    shares s;
    if (!shares_of(a->k, e, &s))
        return false;
    const fsk_area area = area_intersect(e->extent, s.own.bounds);
    s.whole = fski_opens_bounds(e->clip);
    for (int y = area.y0; s.whole && y < area.y1; y += TALLEST_PIECE)
        for (int x = area.x0; x < area.x1; x += ATLAS_SIZE)
            add_strip(a, &s,
                      area_intersect(area, (fsk_area){x, y, x + ATLAS_SIZE, y + TALLEST_PIECE}));
    for (int y = area.y0; !s.whole && y < area.y1; y = strip_end(y)) {
        const arena_mark mark = fski_mark(spare);
        fsk_area strip = {area.x0, y, area.x1, min_int(strip_end(y), area.y1)};
        size_t count;
        const keyed *stretches = partial_stretches(spare, &s.own, strip, &count);
        if (!stretches)
            return false;
        for (size_t i = 0; i < count;) {
            int x = (int)stretches[i].key, end = x;
            for (; i < count && (int)stretches[i].key <= end + JOINING_GAP; i++)
                end = max_int(end, (int)stretches[i].index);
            for (; x < end; x += ATLAS_SIZE)
                add_strip(a, &s, (fsk_area){x, y, min_int(x + ATLAS_SIZE, end), strip.y1});
        }
        fski_rewind(spare, mark);
    }
    return true;
}

static bool restore_boundaries(fsk_context *k, snapshot saved, const mask_edge *edges, size_t count)
{
    arena *spare = &k->work.spare;
    const arena_mark start = fski_mark(spare);
    atlas a = {
        k, fski_acquire_image(&k->pool, &k->frame->target, FSK_FORMAT_R8, ATLAS_SIZE, ATLAS_SIZE),
        TAKE(spare, uint8_t, (size_t)ATLAS_SIZE * ATLAS_SIZE)};
    bool ok = a.image && a.bytes;
    begin_restoring(k, FSK_PIPELINE_RESTORE_MAP, saved, a.image);
    for (size_t i = 0; ok && i < count; i++) {
        const arena_mark mark = fski_mark(spare);
        ok = !edges[i].clip->edges || add_boundary_edge(&a, &edges[i]);
        fski_rewind(spare, mark);
    }
    flush_atlas(&a);
    fski_release_image(&k->pool, a.image);
    fski_rewind(spare, start);
    return ok;
}

/* ---- Any edge -------------------------------------------------------------------------------- */

bool fski_edge_shows(fsk_context *k, const mask_edge *e)
{
    if (e->clip->kind != CLIP_SMOOTH)
        return true;
    if (!e->clip->edges)
        return !fski_clear_of_edge(e->clip, e->extent);

    const arena_mark mark = fski_mark(&k->work.spare);
    shares s;
    bool shows = !shares_of(k, e, &s);
    const fsk_area area = shows ? (fsk_area){0} : area_intersect(e->extent, s.own.bounds);
    uint8_t values[ATLAS_SIZE];
    for (int y = area.y0; y < area.y1 && !shows; y++) {
        const uint32_t *row = &s.own.row_starts[y - s.own.bounds.y0];
        for (const shade *at = s.own.shades + row[0]; at < s.own.shades + row[1]; at++)
            for (int x = at->x0; at->value < 255 && x < at->x1 && !shows; x += ATLAS_SIZE)
                shows = write_shares(&s, y, x, min_int(x + ATLAS_SIZE, at->x1), values);
    }
    fski_rewind(&k->work.spare, mark);
    return shows;
}

void fski_restore_edges(fsk_context *k, snapshot saved, const mask_edge *edges, size_t count)
{
    encoder *e = &k->encoder;
    bool any_boundary = false;
    begin_restoring(k, FSK_PIPELINE_RESTORE_BOX, saved, NULL);
    for (size_t i = 0; i < count; i++) {
        if (edges[i].clip->edges)
            any_boundary = true;
        else if (!edges[i].map)
            add_box_edge(e, &edges[i], k->frame->target.samples > 1);
    }
    for (size_t i = 0; i < count; i++) {
        if (edges[i].map) {
            const attributes lookup = offset_attributes(0, 0);
            begin_restoring(k, FSK_PIPELINE_RESTORE_MAP, saved, edges[i].map);
            add_quad(e, edges[i].extent, &lookup);
        }
    }
    /* Out of memory, it is better to lose the content than to leave it outside its mask. */
    if (any_boundary && !restore_boundaries(k, saved, edges, count)) {
        fski_begin_restoring_runs(k, saved);
        for (size_t i = 0; i < count; i++)
            add_cover(e, edges[i].extent);
    }
}
