/* Draws models: as content, as silhouettes for their outlines, and as solids for their caps. */
#include "draw/renderer.h"

#include "draw/camera.h"

#include <math.h>
#include <string.h>

static painter painter_of(const renderer *r)
{
    return (painter){r->gpu, r->camera.view};
}

static void draw_model(void *user, const fsk_call *call)
{
    const renderer *r = user;
    const node *n = r->script.steps.items[call->index].node;
    const gpu_asset *uploaded = &r->assets[n->asset->number];
    watch_before(r, call);
    if (call->role == FSK_ROLE_SECTION_COUNT)
        paint_bare(painter_of(r), n, uploaded->closed, call);
    else
        paint_model(painter_of(r), n, uploaded, NULL, call);
    watch_after(r, call);
}

void perform_model(renderer *r, size_t index)
{
    const step *s = &r->script.steps.items[index];
    const node *n = s->node;
    const fsk_drawable object = {draw_model, r, index};
    if (!fsk_box_shows(r->k, &n->asset->model.box, n->world))
        return;
    if (n->stencil)
        fsk_push_stencil(r->k, n->stencil);
    fsk_draw(r->k, &object);
    if (r->assets[n->asset->number].closed.mesh && !n->keeps_color)
        fsk_cap(r->k, &(fsk_solid){object, n->asset->model.box, n->world, n->section.cap}, 1);
    if (n->stencil)
        fsk_pop(r->k);
}

static void draw_outlined(void *user, const fsk_call *call)
{
    renderer *r = user;
    const node *n = r->script.outlines.items[call->index].node;
    const outline_style *style = n->outline;
    if (call->role == FSK_ROLE_SECTION_COUNT) {
        if (r->assets[n->asset->number].closed.mesh)
            paint_bare(painter_of(r), n, r->assets[n->asset->number].closed, call);
    } else if (call->role != FSK_ROLE_GROWN || style->method != FSK_OUTLINE_HULL) {
        paint_model(painter_of(r), n, &r->assets[n->asset->number], style->parts, call);
    } else if (!style->hull) {
        paint_bare(painter_of(r), n, r->assets[n->asset->number].hull, call);
    } else {
        fsk_call own = *call;
        if (style->width == 0 && style->grow == 0)
            memset(own.grow, 0, sizeof own.grow);
        paint_bare(painter_of(r), n, r->assets[style->hull->number].whole, &own);
    }
}

/* It is cut by its own sections, which are not those that are pushed now. */
static void draw_other_member(renderer *r, size_t index, const fsk_call *call)
{
    fsk_view view = *call->view;
    view.plane_count = 0;
    for (const scope *s = r->script.outlines.items[index].scope; s; s = s->parent) {
        const float *n = s->node->section.normal, *at = s->node->section.point;
        const float plane[4] = {-n[0], -n[1], -n[2], n[0] * at[0] + n[1] * at[1] + n[2] * at[2]};
        if (s->node->kind == NODE_SECTION && view.plane_count < FSK_MAX_CLIP_PLANES)
            memcpy(view.planes[view.plane_count++], plane, sizeof plane);
    }
    draw_outlined(r, &(fsk_call){call->role, index, &view, call->stencil});
}

static void draw_rest_of_group(void *user, const fsk_call *call)
{
    renderer *r = user;
    const step_list *all = &r->script.outlines;
    const step *own = &all->items[call->index];
    for (size_t i = call->index; i-- > 0 && share_group(own, &all->items[i]);)
        draw_other_member(r, i, call);
    for (size_t i = end_of_call(all, call->index);
         i < all->count && share_group(own, &all->items[i]); i++)
        draw_other_member(r, i, call);
}

void outline_part_of_group(void *user, const fsk_call *call)
{
    renderer *r = user;
    const fsk_drawable rest = {draw_rest_of_group, r, call->index};
    if (fsk_push(r->k, fsk_not(r->k, fsk_drawn(r->k, &rest, FSK_BY_GEOMETRY)), FSK_HARD))
        fsk_outline(r->k, r->outlines + call->index,
                    end_of_call(&r->script.outlines, call->index) - call->index);
    fsk_pop(r->k);
}

static bool describe_outlines(renderer *r)
{
    for (size_t i = 0; i < r->script.outlines.count; i++) {
        const node *n = r->script.outlines.items[i].node;
        const outline_style *style = n->outline;
        const fsk_color c = style->color, h = style->hidden;
        fsk_outline_desc *desc = &r->outlines[i];
        const bool occluded = c.r != h.r || c.g != h.g || c.b != h.b || c.a != h.a;
        *desc = (fsk_outline_desc){{draw_outlined, r, i},
                                   n->asset->model.box,
                                   n->world,
                                   style->width,
                                   c.a > 0 ? c : (fsk_color){1, 1, 1, 0}, /* zero is the default */
                                   .occluded = occluded,
                                   .hidden_color = occluded ? h : (fsk_color){0},
                                   .group = style->group,
                                   .method = style->method,
                                   .grow = (float)style->grow};
        if (!r->script.has_other_views &&
            style->method == FSK_OUTLINE_EXACT) /* tighter than its box */
            desc->object.bounds =
                bounds_on_screen(&r->camera, n, (fsk_point){r->crop.width, r->crop.height}, 0.5);
        if (i > 0 && share_group(&r->script.outlines.items[i - 1], &r->script.outlines.items[i])) {
            desc->width = desc[-1].width;
            desc->color = desc[-1].color;
            desc->occluded = desc[-1].occluded;
            desc->hidden_color = desc[-1].hidden_color;
        }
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

bool prepare_models(renderer *r)
{
    for (const step *s = r->script.steps.items; s < r->script.steps.items + r->script.steps.count;
         s++) {
        const asset *a = s->node->asset;
        if (s->node->kind == NODE_MODEL && s->scope && s->scope->is_cut &&
            !r->assets[a->number].has_closed &&
            !upload_closed(r->gpu, r->k, &a->model, &r->assets[a->number]))
            return fail("%s: %s", a->path, failure());
    }
    return describe_outlines(r);
}
