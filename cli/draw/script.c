#include "draw/script.h"

#include <stdlib.h>

bool is_plain_rect(const shape *s)
{
    return s->kind == SHAPE_RECT && !s->transformed &&
           s->radii[0] + s->radii[1] + s->radii[2] + s->radii[3] == 0;
}

typedef struct writer {
    script *out;
    bool has_effects;
    uint8_t raw_bits;
} writer;

static const scope *open_scope(writer *w, const scope *parent, const node *n, size_t at,
                               bool is_outside)
{
    scope *s = allocate(1, sizeof *s);
    *s = (scope){parent,
                 n,
                 parent ? parent->depth + 1 : 1,
                 w->out->scopes.count,
                 at,
                 is_outside,
                 n->kind == NODE_SECTION || (parent && parent->is_cut)};
    LIST_ADD(w->out->scopes, s);
    w->has_effects = true;
    return s;
}

static bool add_nodes(writer *w, node_list nodes, const scope *within);

/* These return whether they added anything in the world. */
static bool add_step(writer *w, const node *n, const scope *within)
{
    step_list *steps = &w->out->steps;
    const size_t index = steps->count;
    step own = {n, within, .is_in_world = n->kind != NODE_FILL && !n->shape};
    LIST_ADD(*steps, own);
    if (n->kind == NODE_LENS) {
        own.is_in_world |= add_nodes(w, n->outside, open_scope(w, within, n, index, true));
        own.inside = steps->count;
        own.is_in_world |= add_nodes(w, n->children, open_scope(w, within, n, index, false));
    }
    own.end = steps->count;
    steps->items[index] = own;

    if (own.is_in_world)
        w->out->outlines_before = own.end;
    if (n->outline)
        LIST_ADD(w->out->outlines, own);
    if (n->stencil)
        w->raw_bits |= fsk_stencil_reads(n->stencil) | fsk_stencil_writes(n->stencil);
    w->out->has_other_views |= n->kind == NODE_MIRROR || n->kind == NODE_PORTAL;
    w->has_effects |= n->outline || w->out->has_other_views ||
                      (n->kind == NODE_FILL && !n->stencil && !is_plain_rect(n->shape));
    return own.is_in_world;
}

static bool add_nodes(writer *w, node_list nodes, const scope *within)
{
    bool any = false;
    for (const node *n = nodes.items; n < nodes.items + nodes.count; n++)
        any |= n->kind == NODE_MASK || n->kind == NODE_SECTION
                   ? add_nodes(w, n->children, open_scope(w, within, n, 0, false))
                   : add_step(w, n, within);
    return any;
}

typedef struct ranked {
    step step;
    size_t place, rank;
} ranked;

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int by_group_and_place(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    const int group = compare_sizes(a->step.node->outline->group, b->step.node->outline->group);
    return group ? group : compare_sizes(a->place, b->place);
}

static int by_rank(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    return a->rank != b->rank ? compare_sizes(a->rank, b->rank) : compare_sizes(a->place, b->place);
}

/* Moves each group's members up to its last, so that they stand together. */
static void gather_groups(step_list *outlines)
{
    const size_t count = outlines->count;
    ranked *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = (ranked){outlines->items[i], i, i};
    qsort(all, count, sizeof *all, by_group_and_place);
    for (size_t i = count; i-- > 1;)
        if (share_group(&all[i - 1].step, &all[i].step))
            all[i - 1].rank = all[i].rank;
    qsort(all, count, sizeof *all, by_rank);
    for (size_t i = 0; i < count; i++)
        outlines->items[i] = all[i].step;
    free(all);
}

static void find_spread_groups(step_list *outlines)
{
    step *all = outlines->items;
    for (size_t first = 0, end; first < outlines->count; first = end) {
        bool is_spread = false;
        for (end = first + 1; end < outlines->count && share_group(&all[first], &all[end]); end++)
            is_spread |= all[end].scope != all[first].scope;
        for (size_t i = first; i < end; i++)
            all[i].is_spread = is_spread;
    }
}

size_t end_of_call(const step_list *outlines, size_t first)
{
    const step *own = &outlines->items[first], *next = own + 1;
    while (next < outlines->items + outlines->count && next->scope == own->scope &&
           (own->is_spread ? share_group(own, next) : !next->is_spread))
        next++;
    return (size_t)(next - outlines->items);
}

script write_script(const scene *s)
{
    script result = {0};
    writer w = {&result};
    add_nodes(&w, s->nodes, NULL);
    result.frisket_bits = w.has_effects ? s->stencil_bits & ~w.raw_bits : 0;
    gather_groups(&result.outlines);
    find_spread_groups(&result.outlines);
    return result;
}

void free_script(script *s)
{
    for (size_t i = 0; i < s->scopes.count; i++)
        free(s->scopes.items[i]);
    free(s->scopes.items);
    free(s->steps.items);
    free(s->outlines.items);
    *s = (script){0};
}
