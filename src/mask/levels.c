/* Two operations evaluate any expression, and both are harmless where a shape overlaps itself:
 *
 *   split(E, T)   the pixels at level T that are in E go to T + 1
 *   keep(E, T)    the pixels at level T that are not in E go to T - 1
 *
 * Each may use the levels above those as it likes, up to the number that it says it needs. */
#include "mask/frame.h"
#include "mask/parts.h"
#include "mask/stack.h"

/* Each `xor` doubles the draws of what is under it. Past this, an image of coverage is cheaper. */
enum { MOST_DRAWS_PER_LEAF = 32 };

/* The levels that counting faces needs, half of them each way. */
enum { COUNTING_LEVELS = 32 };

/* One evaluation. Without `draws` it only measures. */
typedef struct evaluator {
    fsk_context *k;
    fsk_area area;
    bool draws;
    int highest;    /* level used */
    int64_t budget; /* leaves that may still be drawn */
} evaluator;

static void split(evaluator *e, part p, int level);
static void keep(evaluator *e, part p, int level);

static void move_all(evaluator *e, int level, int step)
{
    e->highest = max_int(e->highest, level + step);
    if (!e->draws)
        return;
    encoder *enc = &e->k->encoder;
    fski_begin_draw(enc, (fsk_draw_command){FSK_PIPELINE_MARK_COVER,
                                            fski_move_level(&e->k->frame->marks, level, step)});
    add_cover(enc, e->area);
}

/* Moves the pixels of a part that is one draw, ignoring its negation. */
static void move_leaf(evaluator *e, part p, int level, int step)
{
    e->highest = max_int(e->highest, level + step);
    e->budget--;
    if (!e->draws)
        return;
    fsk_context *k = e->k;
    const shape_node *node = p.shape.node;
    const fsk_stencil_use stencil = fski_move_level(&k->frame->marks, level, step);
    if (node->kind == SHAPE_IMAGE) {
        fski_draw_image(k, p, (fsk_draw_command){FSK_PIPELINE_MARK_IMAGE, stencil}, e->area, false);
    } else if (node->kind == SHAPE_PLANE) {
        fski_begin_draw(&k->encoder, fski_plane_draw(k->frame, FSK_PIPELINE_MARK_PLANE,
                                                     &node->as.plane, stencil));
        add_cover(&k->encoder, e->area);
    } else if (node->kind == SHAPE_DRAWN) {
        fski_call_host(k, &node->as.drawn.drawable, fski_shape_role(k->frame, node, stencil));
    } else {
        const arena_mark mark = fski_mark(&k->clips);
        const placed_shape placed = {{node, false}, p.map, &k->frame->to_pixels};
        pixel_set pixels;
        if (fski_evaluate_hard(&k->work, &k->clips, &placed, e->area, &pixels)) {
            fski_begin_draw(&k->encoder, (fsk_draw_command){FSK_PIPELINE_MARK_RUNS, stencil});
            fski_add_inside(&k->encoder, &k->work, &(region){pixels.bounds, .set = &pixels},
                            e->area);
        }
        fski_rewind(&k->clips, mark);
    }
}

/* How many levels above its own `split` uses for a part. */
static int levels_needed(evaluator *e, part p)
{
    evaluator measure = {e->k, .budget = e->budget};
    split(&measure, p, 0);
    if (!e->draws)
        e->budget = measure.budget;
    return measure.highest;
}

/* The same as `split`, for when level + 1 already holds pixels that must stay there. They are
 * parked above the levels that the part needs. */
static void split_beside(evaluator *e, part p, int level)
{
    if (part_is_leaf(p) && !p.shape.negated) {
        move_leaf(e, p, level, 1);
        return;
    }
    const int parked = level + levels_needed(e, p) + 1;
    for (int at = level + 1; at < parked; at++)
        move_all(e, at, 1);
    if (e->draws)
        split(e, p, level);
    for (int at = parked; at > level + 1; at--)
        move_all(e, at, -1);
}

static void split(evaluator *e, part p, int level)
{
    if (e->budget < 0)
        return;
    const shape_node *node = p.shape.node;
    if (part_is_leaf(p) && !p.shape.negated) {
        move_leaf(e, p, level, 1);
    } else if (part_is_leaf(p) || (node->kind == SHAPE_AND && !p.shape.negated)) {
        move_all(e, level, 1);
        keep(e, p, level + 1);
    } else if (node->kind == SHAPE_XOR) {
        split(e, fski_expand_xor(&e->k->work.spare, p), level);
    } else {
        size_t count;
        const part *parts = fski_parts_of(&e->k->work.spare, p, &count);
        for (size_t i = 0; i < count; i++)
            (i == 0 ? split : split_beside)(e, negate_part(parts[i]), level);
    }
}

static void keep(evaluator *e, part p, int level)
{
    if (part_is_leaf(p) && p.shape.negated) {
        move_leaf(e, p, level, -1);
    } else if (!part_is_leaf(p) && p.shape.node->kind == SHAPE_AND && !p.shape.negated) {
        size_t count;
        const part *parts = fski_parts_of(&e->k->work.spare, p, &count);
        for (size_t i = 0; i < count; i++)
            keep(e, parts[i], level);
    } else {
        split(e, p, level);
        move_all(e, level, -1);
        move_all(e, level + 1, -1);
    }
}

/* The levels that an anchor needs above its parent's, its own and one for its children included.
 * More than any stencil has, if it would take too many draws. */
static int anchor_needs(fsk_context *k, term shape)
{
    const arena_mark mark = fski_mark(&k->work.spare);
    evaluator measure = {k, .highest = 2,
                         .budget = (int64_t)shape.node->leaves * MOST_DRAWS_PER_LEAF};
    keep(&measure, fski_part(shape, k->frame->to_hard_pixels), 1);
    fski_rewind(&k->work.spare, mark);
    return measure.budget < 0 ? STENCIL_VALUES : measure.highest;
}

static bool counts_faces(term shape)
{
    return shape.node->kind == SHAPE_DRAWN && shape.node->as.drawn.by == BY_WINDING;
}

bool fski_can_anchor(fsk_context *k, const clip *c)
{
    const marks *m = &k->frame->marks;
    if (counts_faces(c->shape))
        return m->bits == m->top && c->pins + MOST_HELD_ANCHORS + COUNTING_LEVELS <= m->top;
    return !c->shape.node->by_alpha && c->pins + 1 + anchor_needs(k, c->shape) <= m->top;
}

/* ---- Holding anchors ------------------------------------------------------------------------- */

/* Keeps the gaps between held anchors in proportion to their distance from the top, like a ruler's
 * marks, so that popping back through any depth redraws each anchor only a few times. */
static int least_missed(const levels *l, int top_depth)
{
    int choice = 0;
    double least = INFINITY;
    for (int i = 0; i + 1 < l->count; i++) {
        const int gap = l->held[i + 1]->depth - (i > 0 ? l->held[i - 1]->depth : 0);
        const double loss = (double)gap / (top_depth - l->held[i + 1]->depth + 1);
        if (loss < least && !l->held[i]->shape.node->by_depth) {
            least = loss;
            choice = i;
        }
    }
    return choice;
}

static void drop_held(fsk_context *k, int index)
{
    levels *l = &k->frame->levels;
    for (int i = index; i < l->count; i++) {
        move_all(&(evaluator){k, l->held[i]->hard.bounds, .draws = true}, i + 1, -1);
        if (i + 1 < l->count)
            l->held[i] = l->held[i + 1];
    }
    k->frame->marks.last = --l->count;
}

/* The pixels count up and down from far above their level, so that they stay apart from the rest,
 * and those that end where they began go back. Returns the highest value that it may leave. */
static int raise_by_count(fsk_context *k, const shape_node *solid, const region *pixels, int level)
{
    const marks *m = &k->frame->marks;
    const uint8_t middle = (uint8_t)((level + 1 + m->top) / 2), change = middle ^ (uint8_t)level;
    fski_begin_draw(&k->encoder,
                    (fsk_draw_command){FSK_PIPELINE_MARK_RUNS,
                                       {FSK_STENCIL_FLIP, (uint8_t)level, m->bits, change}});
    fski_add_inside(&k->encoder, &k->work, pixels, pixels->bounds);
    fski_call_host(
        k, &solid->as.drawn.drawable,
        fski_shape_role(k->frame, solid, fski_stencil_use(m, FSK_STENCIL_COUNT, level + 1)));
    fski_begin_draw(&k->encoder, (fsk_draw_command){FSK_PIPELINE_MARK_COVER,
                                                    {FSK_STENCIL_FLIP, middle, m->bits, change}});
    add_cover(&k->encoder, pixels->bounds);
    return m->top;
}

/* The clip's known pixels go up first. That confines the rest, whatever the host draws. */
static int raise_by_shape(fsk_context *k, term shape, const region *pixels, int level)
{
    const frame *f = k->frame;
    const fsk_stencil_use raise = fski_move_level(&f->marks, level, 1);
    const bool is_plane = shape.node->kind == SHAPE_PLANE && !shape.negated;
    fski_begin_draw(&k->encoder, is_plane ? fski_plane_draw(f, FSK_PIPELINE_MARK_PLANE,
                                                            &shape.node->as.plane, raise)
                                          : (fsk_draw_command){FSK_PIPELINE_MARK_RUNS, raise});
    fski_add_inside(&k->encoder, &k->work, pixels, pixels->bounds);

    const arena_mark mark = fski_mark(&k->work.spare);
    if (!is_plane)
        keep(&(evaluator){k, pixels->bounds, .draws = true, .budget = INT64_MAX},
             fski_part(shape, f->to_hard_pixels), level + 1);
    fski_rewind(&k->work.spare, mark);
    return level + 1;
}

static void hold(fsk_context *k, clip *anchor, int top_depth)
{
    frame *f = k->frame;
    levels *l = &f->levels;
    const int needed = anchor_needs(k, anchor->shape);
    fski_flatten_to(k, l->count);
    while (l->count + needed > f->marks.top || l->count - anchor->parent->pins >= MOST_HELD_ANCHORS)
        drop_held(k, least_missed(l, top_depth));

    clip *current = f->current;
    f->current = anchor; /* whose sections its callbacks must see */
    const region *pixels = fski_open_pixels(k, anchor);
    const int highest = counts_faces(anchor->shape)
                            ? raise_by_count(k, anchor->shape.node, pixels, l->count)
                            : raise_by_shape(k, anchor->shape, pixels, l->count);
    l->held[l->count++] = anchor;
    fski_note_value(&f->marks, l->count, pixels->bounds);
    fski_note_value(&f->marks, highest, pixels->bounds);
    f->current = current;
}

int fski_reach_anchor(fsk_context *k, clip *anchor)
{
    levels *l = &k->frame->levels;
    const clip *held = l->count > 0 ? l->held[l->count - 1] : NULL;
    if (held == anchor)
        return l->count;
    k->frame->marks.live_count = 0;

    size_t missing = 0;
    for (const clip *c = anchor; c != held; c = c->parent->anchor)
        missing++;
    const arena_mark mark = fski_mark(&k->work.spare);
    clip **path = TAKE(&k->work.spare, clip *, missing);
    for (size_t i = 0; path && i < missing; i++)
        path[i] = i == 0 ? anchor : path[i - 1]->parent->anchor;
    while (path && missing > 0)
        hold(k, path[--missing], anchor->depth);
    fski_rewind(&k->work.spare, mark);
    return l->count;
}

void fski_forget_level(frame *f, const clip *c)
{
    if (f->levels.count > 0 && f->levels.held[f->levels.count - 1] == c)
        f->levels.count--;
}
