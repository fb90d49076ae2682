/* Goes through a script, telling frisket where the masks are and drawing when it calls back. */
#include "draw/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A fill that waits for its callback. */
typedef struct quad {
    fsk_bounds bounds;
    fsk_affine to_texture;
} quad;

typedef struct performance {
    renderer *r;
    quad *quads; /* by step */

    LIST(const scope *) entered;
    size_t hidden_from; /* the depth of the first scope that shows nothing, or SIZE_MAX */
} performance;

/* ---- Masks ----------------------------------------------------------------------------------- */

static void leave_scope(performance *p)
{
    if (p->entered.count <= p->hidden_from)
        fsk_pop(p->r->k);
    if (p->entered.count-- == p->hidden_from)
        p->hidden_from = SIZE_MAX;
}

/* Pops and pushes its way to a scope. False if nothing there can show. */
static bool move_to(performance *p, const scope *wanted)
{
    const size_t depth = wanted ? (size_t)wanted->depth : 0;
    if (wanted && (p->entered.count < depth || p->entered.items[depth - 1] != wanted)) {
        const bool shows = move_to(p, wanted->parent);
        LIST_ADD(p->entered, wanted);
        if (shows && !fsk_push(p->r->k, build_shape(p->r, wanted->node->shape), wanted->node->edge))
            p->hidden_from = depth;
    }
    while (p->entered.count > depth)
        leave_scope(p);
    return p->hidden_from == SIZE_MAX;
}

/* ---- Fills ----------------------------------------------------------------------------------- */

static void draw_fill(void *user, const fsk_call *call)
{
    const performance *p = user;
    renderer *r = p->r;
    const node *n = r->script.steps.items[call->index].node;
    const quad *q = &p->quads[call->index];
    gpu_quad(r->gpu, q->bounds, n->color,
               n->asset ? r->assets[n->asset->number].textures[0] : NULL, &q->to_texture);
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
static fsk_bounds plain_bounds(const scene *s, const double rect[4])
{
    double lines[4] = {rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]};
    for (int i = 0; i < 4; i++) {
        lines[i] = fmin(fmax(lines[i], 0), i % 2 ? s->height : s->width);
        if (s->samples == 1)
            lines[i] = ceil(lines[i] - 0.5);
    }
    return (fsk_bounds){lines[0], lines[1], lines[2] - lines[0], lines[3] - lines[1]};
}

static void perform_fill(performance *p, size_t index, const node *n)
{
    const renderer *r = p->r;
    quad *q = &p->quads[index];
    const bool masked = !is_plain_rect(n->shape);
    if (masked)
        fsk_push(r->k, build_shape(r, n->shape), FSK_SMOOTH);
    q->bounds = masked ? fsk_visible_bounds(r->k) : plain_bounds(r->scene, n->shape->numbers);
    if (q->bounds.width > 0 && q->bounds.height > 0) {
        if (n->asset)
            q->to_texture = texture_map(r, n->shape);
        fsk_draw(r->k, &(fsk_drawable){draw_fill, p, index, q->bounds});
    }
    if (masked)
        fsk_pop(r->k);
}

/* ---- Models and their outlines --------------------------------------------------------------- */

static void draw_model(void *user, const fsk_call *call)
{
    renderer *r = user;
    const node *n = r->script.steps.items[call->index].node;
    paint_model(r->gpu, n, &r->assets[n->asset->number], NULL, call);
}

static void draw_outlined(void *user, const fsk_call *call)
{
    renderer *r = user;
    const node *n = r->script.outlines.items[call->index].node;
    const outline_style *style = n->outline;
    if (call->role != FSK_ROLE_GROWN || style->method != FSK_OUTLINE_HULL) {
        paint_model(r->gpu, n, &r->assets[n->asset->number], style->parts, call);
    } else if (!style->hull) {
        paint_bare(r->gpu, n, r->assets[n->asset->number].hull, call);
    } else {
        fsk_call own = *call;
        if (style->width == 0 && style->grow == 0)
            memset(own.grow, 0, sizeof own.grow);
        paint_bare(r->gpu, n, r->assets[style->hull->number].whole, &own);
    }
}

bool describe_outlines(renderer *r)
{
    for (size_t i = 0; i < r->script.outlines.count; i++) {
        const node *n = r->script.outlines.items[i].node;
        const outline_style *style = n->outline;
        const fsk_color c = style->color, h = style->hidden;
        fsk_outline_desc *desc = &r->outlines[i];
        *desc = (fsk_outline_desc){{draw_outlined, r, i},
                                   n->asset->model.box,
                                   n->world,
                                   style->width,
                                   c.a > 0 ? c : (fsk_color){1, 1, 1, 0}, /* zero is the default */
                                   .occluded = c.r != h.r || c.g != h.g || c.b != h.b || c.a != h.a,
                                   .hidden_color = h,
                                   .group = style->group,
                                   .method = style->method,
                                   .grow = (float)style->grow};
        for (int axis = 0; style->hull && axis < 3; axis++) {
            desc->box.min[axis] = fminf(desc->box.min[axis], style->hull->model.box.min[axis]);
            desc->box.max[axis] = fmaxf(desc->box.max[axis], style->hull->model.box.max[axis]);
        }
        bare_mesh *hull = &r->assets[n->asset->number].hull;
        if (style->method == FSK_OUTLINE_HULL && !style->hull && !hull->mesh &&
            !upload_hull(r->gpu, r->k, &n->asset->model, style->parts, hull))
            return fail("%s: %s", n->asset->path, failure());
    }
    return true;
}

/* The outlines from `first` on that share its masks. */
static size_t run_length(const step_list *outlines, size_t first)
{
    size_t end = first;
    while (end < outlines->count && outlines->items[end].scope == outlines->items[first].scope)
        end++;
    return end - first;
}

static void draw_outlines(void *user, const fsk_call *call)
{
    const renderer *r = user;
    fsk_outline(r->k, r->outlines + call->index, run_length(&r->script.outlines, call->index));
}

static void perform_outlines(performance *p)
{
    const step_list *outlines = &p->r->script.outlines;
    for (size_t first = 0; first < outlines->count; first += run_length(outlines, first))
        if (move_to(p, outlines->items[first].scope))
            fsk_draw(p->r->k, &(fsk_drawable){draw_outlines, p->r, first});
}

void perform_script(renderer *r)
{
    const step_list *steps = &r->script.steps;
    performance p = {r, allocate(steps->count, sizeof(quad)), .hidden_from = SIZE_MAX};
    if (!r->immediate)
        fsk_begin_batch(r->k);
    for (size_t i = 0; i < steps->count; i++) {
        const node *n = steps->items[i].node;
        if (move_to(&p, steps->items[i].scope)) {
            if (n->kind == NODE_FILL)
                perform_fill(&p, i, n);
            else
                fsk_draw(r->k, &(fsk_drawable){draw_model, r, i});
        }
        if (i + 1 == r->script.outlines_before)
            perform_outlines(&p);
    }
    move_to(&p, NULL);
    if (!r->immediate)
        fsk_end_batch(r->k);
    free(p.quads);
    free((void *)p.entered.items);
}
