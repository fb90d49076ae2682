#include "mask/parts.h"

#include "mask/frame.h"

part fski_part(term shape, plane_map map)
{
    if (shape.node->on_gpu)
        shape = fski_unwrap(shape, &map);
    return (part){shape, map};
}

/* Stands in when memory runs out. */
static const shape_node empty_shape = {SHAPE_BOX, .leaves = 1, .as.box.aspect = 1};

static term list_of(arena *memory, shape_kind kind, const term *operands, size_t count)
{
    if (count == 1)
        return operands[0];
    shape_node node = {
        kind, .as.list = {fski_take_copy(memory, operands, count * sizeof *operands), count}};
    for (size_t i = 0; i < count; i++)
        node.on_gpu |= operands[i].node->on_gpu;
    const shape_node *kept = fski_take_copy(memory, &node, sizeof node);
    return (term){kept && node.as.list.operands ? kept : &empty_shape, false};
}

/* The operands, with all those that are plain geometry joined into the last. */
static term *grouped_operands(arena *memory, const shape_node *node, size_t *count)
{
    size_t total = 0;
    term *operands = fski_operands(node, memory, &total);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        const term operand = operands[i];
        if (operand.node->on_gpu) {
            operands[i] = operands[*count];
            operands[(*count)++] = operand;
        }
    }
    if (*count < total) {
        operands[*count] = list_of(memory, node->kind, operands + *count, total - *count);
        ++*count;
    }
    return operands;
}

part *fski_parts_of(arena *memory, part list, size_t *count)
{
    const term *operands = grouped_operands(memory, list.shape.node, count);
    part *parts = TAKE(memory, part, *count);
    if (!parts)
        *count = 0;
    for (size_t i = 0; i < *count; i++)
        parts[i] = fski_part(operands[i], list.map);
    return parts;
}

part fski_expand_xor(arena *memory, part list)
{
    size_t count;
    const term *operands = grouped_operands(memory, list.shape.node, &count);
    if (count < 2)
        return (part){{&empty_shape, false}, list.map};
    const term a = negate_if(list_of(memory, SHAPE_XOR, operands, count / 2), list.shape.negated);
    const term b = list_of(memory, SHAPE_XOR, operands + count / 2, count - count / 2);
    const term neither_alone[2] = {
        negate_if(list_of(memory, SHAPE_AND, (term[]){a, negate_if(b, true)}, 2), true),
        negate_if(list_of(memory, SHAPE_AND, (term[]){b, negate_if(a, true)}, 2), true)};
    return (part){negate_if(list_of(memory, SHAPE_AND, neither_alone, 2), true), list.map};
}

void fski_draw_image(fsk_context *k, part image, fsk_draw_command draw, fsk_area area, bool smooth)
{
    const fsk_image_desc *desc = &image.shape.node->as.image;
    const fsk_bounds to = desc->bounds, from = desc->source;
    const double sx = from.width / to.width, sy = from.height / to.height;
    const plane_map to_texture = map_scale_shift(sx, sy, from.x - to.x * sx, from.y - to.y * sy);
    plane_map to_shape;
    if (!fski_map_invert(&image.map, &to_shape))
        return;
    const plane_map map = fski_map_compose(&to_texture, &to_shape);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            draw.params[row][column] = (float)map.m[row][column];
    draw.params[0][3] = desc->cutoff > 0 || smooth ? desc->cutoff : 0.5f;
    draw.params[1][3] = smooth;
    draw.host_texture = desc->texture;

    const double u1 = from.x + from.width, v1 = from.y + from.height;
    const attributes source = {
        .data = {float_bits(min_real(from.x, u1)), float_bits(min_real(from.y, v1)),
                 float_bits(max_real(from.x, u1)), float_bits(max_real(from.y, v1))}};
    const placed_shape placed = {{image.shape.node, false}, image.map, &k->frame->to_pixels};
    fski_begin_draw(&k->encoder, draw);
    add_quad(&k->encoder, fski_shape_bounds(&k->work, &placed, area), &source);
}

fsk_draw_command fski_plane_draw(const frame *f, fsk_pipeline pipeline, const depth_plane *p,
                                 fsk_stencil_use stencil)
{
    return (fsk_draw_command){pipeline, stencil,
                              .params = {{0}, {p->slope_x, p->slope_y}, {p->x, p->y, p->depth}},
                              .depth_reversed = f->view.camera.depth_reversed};
}

fsk_host_command fski_shape_role(const frame *f, const shape_node *drawn, fsk_stencil_use stencil)
{
    const bool tested = drawn->as.drawn.by == FSK_BY_VISIBLE_GEOMETRY;
    const bool counts = drawn->as.drawn.by == BY_WINDING;
    return (fsk_host_command){counts ? FSK_ROLE_SECTION_COUNT : FSK_ROLE_MASK_SHAPE, stencil,
                              tested ? depth_test_of(f) : FSK_DEPTH_OFF, .no_color = true,
                              .viewport = f->viewport};
}
