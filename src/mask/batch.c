/* Planning and running a recorded batch. */
#include "base/sort.h"
#include "command/schedule.h"
#include "mask/frame.h"
#include "mask/stack.h"

enum {
    MOST_RANKS = 8,       /* edges open inside each other, each rank with its own snapshot */
    MOST_RECURSIONS = 16, /* plans inside plans */
    FEW_COPIES = 4,
};

/* The order of work within a step. */
enum {
    PHASE_SAVE = 0, /* plus the rank */
    PHASE_CONTENT = PHASE_SAVE + MOST_RANKS,
    PHASE_SUBTREE,
    PHASE_RESTORE = PHASE_SUBTREE + MOST_RANKS, /* minus the rank */
    PHASE_BITS = 5,
};

/* Items that go together: a run with one clip, or all those under a clip that needs the stencil
 * or a snapshot to itself. */
typedef struct group {
    claim claim;
    clip *clip;
    const region *pixels; /* NULL for a subtree */
    clip *open_smooth;
    size_t first, end;
} group;

typedef struct planned_edge {
    mask_edge edge;
    claim claim; /* its step is the one in which it closes */
    struct planned_edge *outer;
    int rank, open_step;
} planned_edge;

typedef struct plan {
    fsk_context *k;
    schedule schedule;
    clip *base;

    /* The work, and keys of step and phase that put it in order. */
    void **work;
    keyed *order;
    size_t work_count;

    snapshot snapshots[MOST_RANKS];
    int open_counts[MOST_RANKS];
    int rank_count;

    /* Where planning has got to. */
    clip *at, *open_smooth;
    planned_edge *edge;
} plan;

/* The deepest clip that holds both. Leaves the way down to `to` in plan.toward. */
static clip *common_ancestor(clip *from, clip *to)
{
    while (from != to) {
        if (from->depth >= to->depth) {
            from = from->parent;
        } else {
            to->parent->plan.toward = to;
            to = to->parent;
        }
    }
    return from;
}

/* Draws the items one by one, as immediate masks would. */
static void replay(fsk_context *k, size_t first, size_t end)
{
    frame *f = k->frame;
    const clip *base = f->current;
    const fsk_area whole_reach = f->scope.reach;
    for (size_t i = first; i < end && !has_failed(k); i++) {
        const item content = k->items.items[i];
        const clip *ancestor = common_ancestor(f->current, content.clip);
        while (f->current != ancestor)
            fski_leave(k);
        while (f->current != content.clip)
            fski_enter(k, f->current->plan.toward);
        f->scope.reach = content.reach;
        fski_show(k);
        fski_call_content(k, &content);
        f->scope.reach = whole_reach;
    }
    while (f->current != base)
        fski_leave(k);
}

/* ---- Planning -------------------------------------------------------------------------------- */

static void add_work(plan *p, void *work, int step, int phase)
{
    p->work[p->work_count] = work;
    p->order[p->work_count] =
        (keyed){(uint32_t)step << PHASE_BITS | phase, (uint32_t)p->work_count};
    p->work_count++;
}

static int place(plan *p, const claim *work)
{
    return fski_find_step(&p->schedule, work, p->edge ? p->edge->open_step : 0);
}

static bool settle(plan *p, const claim *work)
{
    if (p->edge)
        p->edge->claim.step = max_int(p->edge->claim.step, work->step);
    return fski_claim(&p->schedule, work);
}

/* A smooth edge that only one child reaches stays shut, and the child blends for both. */
static bool needs_edge(const clip *c)
{
    return c->kind == CLIP_FEATHERED || (c->kind == CLIP_SMOOTH && c->plan.touches > 1);
}

/* A batch leaves half the scratch memory to whatever its content does. */
static bool has_snapshot_for(plan *p, int rank)
{
    fsk_context *k = p->k;
    if (rank < p->rank_count)
        return true;
    if (rank == MOST_RANKS || !fski_can_spare_snapshot(k, k->lib.host.scratch_limit / 2))
        return false;
    const bool acquired = fski_acquire_snapshot(k, &p->snapshots[rank]);
    p->rank_count += acquired;
    return acquired;
}

/* False if the clip must be drawn as a subtree. */
static bool enter(plan *p, clip *c)
{
    if (c->kind == CLIP_ANCHORED || c->kind == CLIP_SOFT || c->raw)
        return false;
    if (needs_edge(c)) {
        const int rank = p->edge ? p->edge->rank + 1 : 0;
        planned_edge *e = has_snapshot_for(p, rank) ? TAKE(&p->k->clips, planned_edge, 1) : NULL;
        if (!e)
            return false;
        const fsk_area extent = c->kind == CLIP_SMOOTH ? c->plan.touched : c->hard.bounds;
        *e = (planned_edge){{c, extent, p->open_smooth}, {extent, extent}, p->edge, rank};
        e->open_step = e->claim.step = place(p, &e->claim);
        add_work(p, e, e->open_step, PHASE_SAVE + rank);
        p->edge = e;
        if (c->kind == CLIP_SMOOTH)
            p->open_smooth = c;
    }
    p->at = c;
    return true;
}

static bool leave_until(plan *p, const clip *ancestor)
{
    for (; p->at != ancestor; p->at = p->at->parent) {
        planned_edge *e = p->edge;
        if (!e || e->edge.clip != p->at)
            continue;
        p->edge = e->outer;
        p->open_smooth = e->edge.base;
        add_work(p, e, e->claim.step, PHASE_RESTORE - e->rank);
        if (!settle(p, &e->claim))
            return false;
    }
    return true;
}

/* Takes in the following items of the same clip, for as long as their bounds stay tight. */
static void gather_run(plan *p, group *g, size_t end)
{
    const item *items = p->k->items.items;
    fsk_area reach = items[g->first].reach;
    int64_t size = area_size(reach);
    for (g->end = g->first + 1; g->end < end && items[g->end].clip == g->clip; g->end++) {
        const fsk_area joined = area_union(reach, items[g->end].reach);
        size += area_size(items[g->end].reach);
        if (area_size(joined) > 2 * size)
            break;
        reach = joined;
    }
    g->pixels = fski_open_pixels(p->k, g->clip);
    g->claim = (claim){area_intersect(reach, g->clip->hard.bounds), reach, g->clip,
                       fski_region_contains(g->pixels, reach)};
}

static bool plan_items(plan *p, size_t first, size_t end)
{
    while (first < end) {
        clip *c = p->k->items.items[first].clip;
        group *g = TAKE(&p->k->clips, group, 1);
        if (!g || !leave_until(p, common_ancestor(p->at, c)))
            return false;
        while (p->at != c && enter(p, p->at->plan.toward)) {
        }
        *g = (group){.clip = c, .open_smooth = p->open_smooth, .first = first};
        if (p->at == c) {
            gather_run(p, g, end);
        } else {
            g->clip = p->at->plan.toward;
            g->claim = (claim){g->clip->hard.bounds, g->clip->hard.bounds};
            g->end = g->clip->plan.end_item;
        }
        g->claim.step = place(p, &g->claim);
        add_work(p, g, g->claim.step, g->pixels ? PHASE_CONTENT : PHASE_SUBTREE);
        if (!settle(p, &g->claim))
            return false;
        first = g->end;
    }
    return leave_until(p, p->base);
}

static bool make_plan(plan *p, size_t first, size_t end)
{
    fsk_context *k = p->k;
    int64_t total_size = 0;
    size_t most_work = end - first;
    clip *at = p->base;
    for (size_t i = first; i < end; at = k->items.items[i++].clip) {
        const item *content = &k->items.items[i];
        total_size += area_size(content->reach);
        most_work += 2 * (size_t)(content->clip->depth - common_ancestor(at, content->clip)->depth);
    }
    p->work = TAKE(&k->clips, void *, most_work);
    p->order = TAKE(&k->clips, keyed, most_work);
    return p->work && p->order &&
           fski_begin_schedule(&p->schedule, &k->clips, k->frame->scope.reach, end - first,
                               total_size) &&
           plan_items(p, first, end) && fski_sort(p->order, p->work_count, &k->work.spare);
}

/* ---- Running --------------------------------------------------------------------------------- */

/* The work of one phase of one step. */
typedef struct phase {
    const keyed *order;
    size_t count;
} phase;

static void *work_in(const plan *p, phase ph, size_t i)
{
    return p->work[ph.order[i].index];
}

/* One copy round them all, unless it would overwrite what other open edges have saved. */
static void save_edges(plan *p, phase ph, int rank)
{
    const bool together = ph.count > FEW_COPIES && p->open_counts[rank] == 0;
    fsk_area all = {0};
    for (size_t i = 0; i < ph.count; i++) {
        const fsk_area extent = ((planned_edge *)work_in(p, ph, i))->edge.extent;
        if (together)
            all = area_union(all, extent);
        else
            fski_save(p->k, p->snapshots[rank], extent);
    }
    fski_save(p->k, p->snapshots[rank], all);
    p->open_counts[rank] += (int)ph.count;
}

static void restore_edges(plan *p, phase ph, int rank, void *scratch)
{
    mask_edge *edges = scratch;
    for (size_t i = 0; i < ph.count; i++)
        edges[i] = ((planned_edge *)work_in(p, ph, i))->edge;
    fski_restore_edges(p->k, p->snapshots[rank], edges, ph.count);
    p->open_counts[rank] -= (int)ph.count;
}

static void draw_groups(plan *p, phase ph, void *scratch)
{
    fsk_context *k = p->k;
    frame *f = k->frame;
    cutout *cutouts = scratch;
    for (size_t i = 0; i < ph.count; i++) {
        const group *g = work_in(p, ph, i);
        cutouts[i] = (cutout){g->pixels, g->claim.reach, g->claim.unclipped};
    }
    fski_hand_over(&k->encoder, fski_mark_cutouts(k, p->base->anchor, cutouts, ph.count));

    /* Content that calls frisket spoils the step's marks, so what follows it is marked singly. */
    const size_t showings = ++f->showings;
    for (size_t i = 0; i < ph.count; i++) {
        const group *g = work_in(p, ph, i);
        f->edges.open_smooth = g->open_smooth;
        for (size_t at = g->first; at < g->end && !has_failed(k); at++) {
            const item content = k->items.items[at];
            f->current = p->base;
            if (f->showings != showings) {
                const cutout own = {g->pixels, content.reach, g->claim.unclipped};
                fski_finish_content(k);
                fski_hand_over(&k->encoder, fski_mark_cutouts(k, p->base->anchor, &own, 1));
            }
            f->marks.live_count = 0;
            fski_call_content(k, &content);
        }
    }
    f->marks.live_count = 0;
    fski_finish_content(k);
}

static void draw_subtree(fsk_context *k, const group *g)
{
    frame *f = k->frame;
    const bool has_own_plan =
        !needs_edge(g->clip) && !g->clip->raw && f->batch.running < MOST_RECURSIONS;
    f->current = g->clip->parent;
    f->edges.open_smooth = g->open_smooth;
    if (!has_own_plan) {
        replay(k, g->first, g->end);
        f->marks.live_count = 0;
        return;
    }
    fski_enter(k, g->clip);
    f->batch.running++;
    fski_run_items(k, g->first, g->end);
    f->batch.running--;
    fski_leave(k);
}

/* After an error no more content is called, and the edges still close. */
static void run_plan(plan *p, void *scratch)
{
    for (size_t i = 0; i < p->work_count;) {
        phase ph = {p->order + i, 0};
        for (; i < p->work_count && p->order[i].key == ph.order->key; i++)
            ph.count++;
        const int kind = (int)(ph.order->key & ((1 << PHASE_BITS) - 1));
        if (kind < PHASE_CONTENT)
            save_edges(p, ph, kind - PHASE_SAVE);
        else if (kind > PHASE_SUBTREE)
            restore_edges(p, ph, PHASE_RESTORE - kind, scratch);
        else if (kind == PHASE_CONTENT && !has_failed(p->k))
            draw_groups(p, ph, scratch);
        else
            for (size_t j = 0; j < ph.count && !has_failed(p->k); j++)
                draw_subtree(p->k, work_in(p, ph, j));
    }
}

void fski_run_items(fsk_context *k, size_t first, size_t end)
{
    frame *f = k->frame;
    if (first == end || f->current->raw) {
        replay(k, first, end);
        return;
    }
    fski_finish_content(k);
    fski_unfold_edge(k, f->current);

    const edge_stack outer_edges = f->edges;
    plan p = {k, .base = f->current, .at = f->current, .open_smooth = f->edges.open_smooth};
    if (make_plan(&p, first, end)) {
        /* Edges from outside the plan may not fold while the plan's own are open inside them. */
        f->edges.floor = k->edges.count;
        void *scratch = TAKE(&k->clips, mask_edge, p.work_count);
        _Static_assert(sizeof(mask_edge) >= sizeof(cutout), "the scratch holds either");
        if (scratch)
            run_plan(&p, scratch);
    }
    for (int rank = 0; rank < p.rank_count; rank++)
        fski_release_snapshot(k, p.snapshots[rank]);
    f->edges = outer_edges;
    f->current = p.base;
}
