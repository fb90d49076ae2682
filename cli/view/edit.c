/* Finds and changes the scene's nodes: the selection, the lens and the section. */
#include "explain/history.h"
#include "view/viewer.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

/* The viewer owns the scene, so it may change what the script only reads. */
static node *find_section(const viewer *v)
{
    for (size_t i = 0; i < v->renderer.script.scopes.count; i++)
        if (v->renderer.script.scopes.items[i]->node->kind == NODE_SECTION)
            return (node *)v->renderer.script.scopes.items[i]->node;
    return NULL;
}

void slide_section(viewer *v, double share)
{
    node *n = find_section(v);
    if (n)
        glm_vec3_muladds(n->section.normal,
                         (float)share * v->size / glm_vec3_norm(n->section.normal),
                         n->section.point);
    else
        snprintf(v->status, sizeof v->status, "there is no section to slide; C adds one");
}

void toggle_cut(viewer *v)
{
    scene *s = v->scene;
    if (s->nodes.items == &v->cut) {
        s->nodes = v->cut.children;
        return;
    }
    v->cut = (node){NODE_SECTION, .children = s->nodes, .section.cap = {1, 0.7f, 0.33f, 1}};
    glm_vec3_copy(s->camera.target, v->cut.section.point);
    view_axis(v, 2, v->cut.section.normal);
    s->nodes = (node_list){&v->cut, 1};
}

void move_lens(viewer *v, fsk_point drag)
{
    shape *area = (shape *)v->lens->shape;
    vec3 shift;
    if (area) {
        area->transformed = true;
        area->transform.e += drag.x;
        area->transform.f += drag.y;
    } else {
        drag_in_world(v, drag, v->lens->world + 12, shift);
        glm_vec3_add(v->lens->world + 12, shift, v->lens->world + 12);
    }
}

node *find_lens_at_cursor(viewer *v)
{
    renderer *r = &v->renderer;
    node *found = NULL;
    r->gpu->calls->begin(r->gpu, r->target, r->k, (fsk_color){0});
    fsk_begin(r->k, &(fsk_frame){r->width, r->height, .scale = r->gpu->scale});
    fsk_set_camera(r->k, &r->camera);
    fsk_begin_batch(r->k);
    for (size_t i = 0; i < r->script.scopes.count; i++) {
        const scope *s = r->script.scopes.items[i];
        if (s->node->kind != NODE_LENS || s->is_outside)
            continue;
        if (push_scope(r, s) && fsk_contains(r->k, v->cursor))
            found = (node *)s->node;
        fsk_pop(r->k);
    }
    fsk_end_batch(r->k);
    fsk_end(r->k);
    return found;
}

static node *find_model_at_cursor(viewer *v)
{
    renderer *r = &v->renderer;
    const int samples = v->scene->samples;
    const int x = (int)(v->cursor.x * r->gpu->scale), y = (int)(v->cursor.y * r->gpu->scale);
    node *found = NULL;
    history h = {0};
    v->scene->samples = 1;
    if (renderer_update(r) && x >= 0 && x < r->width && y >= 0 && y < r->height &&
        trace_pixel(r, x, y, &h))
        for (const event *e = h.events.items; e < h.events.items + h.events.count; e++)
            if (e->step->node->kind == NODE_MODEL && e->verdict == SHOWN &&
                !e->step->node->keeps_color)
                found = (node *)e->step->node;
    v->scene->samples = samples;
    free(h.events.items);
    return found;
}

void select_model(viewer *v)
{
    node *found = find_model_at_cursor(v);
    if (v->selected)
        v->selected->outline = v->replaced;
    v->selected = found;
    v->status[0] = '\0';
    if (!found)
        return;
    v->replaced = found->outline;
    found->outline = &v->selection;
    char *path = json_path_text(&found->where);
    snprintf(v->status, sizeof v->status, "selected %s %s", file_name(found->asset->path), path);
    free(path);
}
