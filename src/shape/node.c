#include "shape/node.h"

term fski_unwrap(term shape, plane_map *map)
{
    for (;;) {
        const shape_node *node = shape.node;
        if (node->kind == SHAPE_MAPPED) {
            *map = fski_map_compose(map, node->as.mapped.map);
            shape = negate_if(node->as.mapped.inner, shape.negated);
        } else if (node->kind == SHAPE_RETAINED) {
            shape = negate_if(node->as.retained.inner, shape.negated);
        } else {
            return shape;
        }
    }
}

/* Makes room by moving to a block twice the size. */
static term *reserve_terms(arena *memory, term *terms, size_t used, size_t needed, size_t *room)
{
    if (needed <= *room)
        return terms;
    *room = 2 * needed;
    term *moved = TAKE(memory, term, *room);
    for (size_t i = 0; moved && i < used; i++)
        moved[i] = terms[i];
    return moved;
}

term *fski_operands(const shape_node *node, arena *memory, size_t *count)
{
    size_t used = 0, room = 0;
    term *terms = reserve_terms(memory, NULL, 0, 2, &room);
    if (!terms)
        return NULL;
    terms[used++] = (term){node, false};

    for (size_t i = 0; i < used;) {
        const term t = terms[i];
        /* not (a xor b) is (not a) xor b, while a negated `and` has to stay whole. */
        if (t.node->kind != node->kind || (t.negated && node->kind == SHAPE_AND)) {
            i++;
            continue;
        }
        const size_t inner_count = t.node->as.list.count;
        terms = reserve_terms(memory, terms, used, used + inner_count, &room);
        if (!terms)
            return NULL;
        terms[i] = negate_if(t.node->as.list.operands[0], t.negated);
        for (size_t j = 1; j < inner_count; j++)
            terms[used++] = t.node->as.list.operands[j];
    }
    *count = used;
    return terms;
}

void fski_conic(fsk_point from, fsk_point apex, fsk_point to, double weight, path_point out[3])
{
    const double pull = 2 * weight;
    const fsk_point ends[2] = {from, to};
    for (int i = 0; i < 2; i++)
        out[i] = (path_point){
            {(ends[i].x + pull * apex.x) / 3, (ends[i].y + pull * apex.y) / 3, (1 + pull) / 3},
            PATH_CURVE};
    out[2] = (path_point){{to.x, to.y, 1}, PATH_CURVE};
}
