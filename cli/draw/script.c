#include "draw/script.h"

#include <stdlib.h>

bool is_plain_rect(const shape *s)
{
    return s->kind == SHAPE_RECT && !s->transformed &&
           s->radii[0] + s->radii[1] + s->radii[2] + s->radii[3] == 0;
}

static const scope *open_scope(script *out, const scope *parent, const node *n)
{
    scope *s = allocate(1, sizeof *s);
    *s = (scope){parent, n, parent ? parent->depth + 1 : 1};
    LIST_ADD(out->scopes, s);
    out->has_effects = true;
    return s;
}

static void add_nodes(script *out, node_list nodes, const scope *within)
{
    for (const node *n = nodes.items; n < nodes.items + nodes.count; n++) {
        if (n->kind == NODE_MASK) {
            add_nodes(out, n->children, open_scope(out, within, n));
            continue;
        }
        LIST_ADD(out->steps, (step){n, within});
        if (is_in_world(n))
            out->outlines_before = out->steps.count;
        if (n->outline)
            LIST_ADD(out->outlines, (step){n, within});
        out->has_effects |= n->outline || (n->kind == NODE_FILL && !is_plain_rect(n->shape));
    }
}

typedef struct ranked {
    step step;
    size_t place, rank;
} ranked;

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int by_group(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    const int group = compare_sizes(a->step.node->outline->group, b->step.node->outline->group);
    return group ? group : compare_sizes((uintptr_t)a->step.scope, (uintptr_t)b->step.scope);
}

static int by_group_and_place(const void *first, const void *second)
{
    const int group = by_group(first, second);
    return group ? group
                 : compare_sizes(((const ranked *)first)->place, ((const ranked *)second)->place);
}

static int by_rank(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    return a->rank != b->rank ? compare_sizes(a->rank, b->rank) : compare_sizes(a->place, b->place);
}

/* Moves each group's members up to its last, so that one call gets them all. */
static void gather_groups(step_list *outlines)
{
    const size_t count = outlines->count;
    ranked *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = (ranked){outlines->items[i], i, i};
    qsort(all, count, sizeof *all, by_group_and_place);
    for (size_t i = count; i-- > 1;)
        if (all[i].step.node->outline->group && by_group(&all[i - 1], &all[i]) == 0)
            all[i - 1].rank = all[i].rank;
    qsort(all, count, sizeof *all, by_rank);
    for (size_t i = 0; i < count; i++)
        outlines->items[i] = all[i].step;
    free(all);
}

script write_script(const scene *s)
{
    script result = {0};
    add_nodes(&result, s->nodes, NULL);
    gather_groups(&result.outlines);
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
