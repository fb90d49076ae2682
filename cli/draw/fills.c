/* Draws fills, and the images that tint lenses. */
#include "draw/renderer.h"

#include <math.h>

static const gpu_texture *texture_of(const renderer *r, const node *n)
{
    return n->asset ? r->assets[n->asset->number].textures[0] : NULL;
}

/* An image is stretched over its shape's bounds, and follows the shape's transform. */
static fsk_affine texture_map(const renderer *r, const shape *s)
{
    fsk_bounds b = fsk_shape_bounds(r->k, build_untransformed(r, s));
    if (b.width > 1e7 || b.height > 1e7)
        b = (fsk_bounds){0, 0, r->scene->width, r->scene->height};
    const fsk_affine t = s->transform;
    const double determinant = t.a * t.d - t.b * t.c;
    const double u = 1 / (determinant * b.width), v = 1 / (determinant * b.height);
    return (fsk_affine){t.d * u,
                        -t.b * v,
                        -t.c * u,
                        t.a * v,
                        (t.c * t.f - t.d * t.e) * u - b.x / b.width,
                        (t.b * t.e - t.a * t.f) * v - b.y / b.height};
}

/* Cut to the picture, where floats are exact. With one sample it goes to the pixels whose centres
 * it holds, since drivers differ on a centre that lies on an edge. */
fsk_bounds plain_bounds(const scene *s, const double rect[4])
{
    double lines[4] = {rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]};
    for (int i = 0; i < 4; i++) {
        lines[i] = fmin(fmax(lines[i], 0), i % 2 ? s->height : s->width);
        if (s->samples == 1)
            lines[i] = ceil(lines[i] - 0.5);
    }
    return (fsk_bounds){lines[0], lines[1], lines[2] - lines[0], lines[3] - lines[1]};
}

typedef struct fill {
    renderer *r;
    const node *node;
    const quad *quad;
} fill;

static void add_rect(void *user, fsk_bounds rect)
{
    const fill *f = user;
    gpu_quad(f->r->gpu, rect, f->node->color, texture_of(f->r, f->node), &f->quad->to_texture);
}

static void draw_fill(void *user, const fsk_call *call)
{
    renderer *r = user;
    fill f = {r, r->script.steps.items[call->index].node, &r->quads[call->index]};
    watch_before(r, call);
    if (f.node->keeps_color)
        gpu_flush(r->gpu);
    r->gpu->queued_state.keeps_color = f.node->keeps_color;
    if (f.node->stencil && !is_plain_rect(f.node->shape))
        fsk_shape_rects(r->k, build_shape(r, f.node->shape), add_rect, &f);
    else
        add_rect(&f, f.quad->bounds);
    if (f.node->keeps_color)
        gpu_flush(r->gpu);
    r->gpu->queued_state.keeps_color = false;
    watch_after(r, call);
}

/* A shape is a smooth mask round a quad, unless a raw state needs it as the host's own geometry. */
void perform_fill(renderer *r, size_t index)
{
    const node *n = r->script.steps.items[index].node;
    quad *q = &r->quads[index];
    const bool plain = is_plain_rect(n->shape);
    if (n->stencil)
        fsk_push_stencil(r->k, n->stencil);
    else if (!plain)
        fsk_push(r->k, build_shape(r, n->shape), FSK_SMOOTH);
    q->bounds = plain ? plain_bounds(r->scene, n->shape->numbers) : fsk_visible_bounds(r->k);
    if (q->bounds.width > 0 && q->bounds.height > 0) {
        if (n->asset)
            q->to_texture = texture_map(r, n->shape);
        fsk_draw(r->k, &(fsk_drawable){draw_fill, r, index, q->bounds});
    }
    if (n->stencil || !plain)
        fsk_pop(r->k);
}

void paint_quad_of(const renderer *r, const node *n, const fsk_view *view, bool with_depth)
{
    gpu *g = r->gpu;
    flat_vertex vertices[6];
    for (int i = 0; i < 6; i++) {
        const int corner = (int[]){0, 2, 1, 1, 2, 3}[i];
        const float u = (float)(corner & 1), v = (float)(corner >> 1), *w = n->world;
        vertices[i] = gpu_flat_vertex(g, (fsk_point){0}, n->color);
        vertices[i].uv[0] = u;
        vertices[i].uv[1] = v;
        for (int row = 0; row < 4; row++) {
            vertices[i].position[row] = 0;
            for (int j = 0; j < 4 && (row != 2 || with_depth); j++)
                vertices[i].position[row] +=
                    view->clip_from_world[4 * j + row] *
                    (w[j] * (u - 0.5f) + w[4 + j] * (0.5f - v) + w[12 + j]);
        }
    }
    gpu_flush(g);
    g->calls->draw(g, &(gpu_draw){n->asset ? PROGRAM_TEXTURED : 0,
                                  {.blend = true, with_depth},
                                  texture_of(r, n),
                                  .vertices = vertices,
                                  .count = 6});
}

void paint_lens_image(renderer *r, const node *lens, const fsk_view *view)
{
    if (lens->shape) {
        const fsk_affine map = texture_map(r, lens->shape);
        gpu_quad(r->gpu, fsk_visible_bounds(r->k), lens->color, texture_of(r, lens), &map);
    } else {
        paint_quad_of(r, lens, view, false);
    }
}
