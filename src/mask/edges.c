/* The stack of open edges, and the snapshots that hold their pixels. */
#include "mask/frame.h"
#include "mask/soft.h"

static bool saves_depth(const frame *f)
{
    return f->target.depth_bits > 0 && !f->desc.flat;
}

bool fski_can_spare_snapshot(const fsk_context *k, size_t reserve)
{
    const frame *f = k->frame;
    const int width = f->desc.width, height = f->desc.height;
    size_t bytes = fski_image_bytes(&f->target, FSK_FORMAT_SNAPSHOT, width, height) +
                   fski_image_bytes(&f->target, FSK_FORMAT_R8, ATLAS_SIZE, ATLAS_SIZE);
    if (saves_depth(f))
        bytes += fski_image_bytes(&f->target, FSK_FORMAT_SNAPSHOT_DEPTH, width, height);
    return bytes + reserve <= fski_pool_room(&k->pool);
}

bool fski_acquire_snapshot(fsk_context *k, snapshot *saved)
{
    *saved = (snapshot){acquire_screen(k, FSK_FORMAT_SNAPSHOT)};
    if (!saved->color || !saves_depth(k->frame))
        return saved->color;
    saved->depth = acquire_screen(k, FSK_FORMAT_SNAPSHOT_DEPTH);
    if (!saved->depth)
        fski_release_snapshot(k, *saved);
    return saved->depth;
}

void fski_release_snapshot(fsk_context *k, snapshot saved)
{
    fski_release_image(&k->pool, saved.color);
    fski_release_image(&k->pool, saved.depth);
}

void fski_save(fsk_context *k, snapshot saved, fsk_area area)
{
    fski_copy(&k->encoder, NULL, saved.color, area);
    if (saved.depth)
        fski_copy_depth(&k->encoder, saved.depth, area, 0);
}

static mask_edge *top_edge(fsk_context *k)
{
    return k->edges.count > k->frame->edges.floor ? &k->edges.items[k->edges.count - 1] : NULL;
}

static void close_top(fsk_context *k)
{
    const mask_edge *e = &k->edges.items[--k->edges.count];
    fski_restore_edges(k, e->saved, e, 1);
    k->frame->edges.open_smooth = e->base;
    fski_release_image(&k->pool, e->map);
    if (!e->shares_snapshot)
        fski_release_snapshot(k, e->saved);
}

/* A smooth clip knows its whole coverage, so when memory is short its ancestors can close early.
 * The price is that their content before and after no longer blends as one along a shared edge.
 * A quarter of the limit stays free for whatever else the content needs. */
static void fold_if_short(fsk_context *k)
{
    if (fski_can_spare_snapshot(k, k->lib.host.scratch_limit / 4))
        return;
    for (const mask_edge *top; (top = top_edge(k)) && top->clip->kind == CLIP_SMOOTH;) {
        top->clip->folded = true;
        close_top(k);
    }
}

void fski_open_edge(fsk_context *k, clip *c)
{
    frame *f = k->frame;
    if (c->kind == CLIP_HARD || c->kind == CLIP_ANCHORED || has_failed(k))
        return;

    /* Clear of the edge before it, a clip can save into the same snapshot without harming it. */
    const bool is_clear = c->kind == CLIP_SMOOTH ? !c->outer_smooth && !c->overhangs : !c->smooth;
    const bool shares = is_clear && top_edge(k) && top_edge(k)->clip->kind == CLIP_SMOOTH;
    if (!shares && c->kind == CLIP_SMOOTH)
        fold_if_short(k);
    if (c->smooth != c)
        fski_unfold_edge(k, c);
    c->folded = false;
    c->twin = NULL;

    mask_edge e = {c, c->hard.bounds, f->edges.open_smooth, .shares_snapshot = shares};
    if (!fski_edge_shows(k, &e)) {
        c->needs_stencil = true;
        c->twin = c->outer_smooth ? e.base : NULL;
        return;
    }
    if (!RESERVE(&k->lib, k->edges, 1) ||
        (c->kind == CLIP_SOFT && !(e.map = fski_draw_coverage(k, c))))
        return;
    if (shares) {
        e.saved = top_edge(k)->saved;
    } else if (!fski_acquire_snapshot(k, &e.saved)) {
        fski_release_image(&k->pool, e.map);
        return;
    }
    fski_save(k, e.saved, e.extent);
    k->edges.items[k->edges.count++] = e;
    if (c->kind == CLIP_SMOOTH)
        f->edges.open_smooth = c;
}

void fski_unfold_edge(fsk_context *k, const clip *c)
{
    clip *smooth = c->smooth;
    if (smooth && (smooth->folded || (smooth->twin && smooth->twin->folded)))
        fski_open_edge(k, smooth);
}

void fski_close_edge(fsk_context *k, const clip *c)
{
    if (top_edge(k) && top_edge(k)->clip == c)
        close_top(k);
}
