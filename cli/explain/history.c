#include "explain/history.h"

#include "gpu/gl.h"

#include <stdlib.h>

typedef struct tracer {
    renderer *r;
    renderer probe;    /* the same, on a target that is just the pixel */
    int x, y;          /* from the bottom left */
    event *events;     /* by step */
    double *coverages; /* by scope, each alone; negative until it is known */
} tracer;

static pixel_state read_pixel(int x, int y)
{
    pixel_state p;
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, p.color);
    glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &p.stencil);
    glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &p.depth);
    return p;
}

/* ---- Watching -------------------------------------------------------------------------------- */

static void note_before(void *user, const fsk_call *call)
{
    const tracer *t = user;
    event *e = &t->events[call->index];
    e->was_drawn = true;
    e->state = call->stencil;
    e->before = read_pixel(t->x, t->y);
}

static void note_after(void *user, size_t index)
{
    const tracer *t = user;
    t->events[index].after = read_pixel(t->x, t->y);
}

/* ---- Probing --------------------------------------------------------------------------------- */

static void begin_probe(const tracer *t)
{
    const renderer *p = &t->probe;
    const fsk_viewport view = {-t->x, -t->y, t->r->width, t->r->height};
    p->gpu->calls->begin(p->gpu, p->target, p->k, (fsk_color){0});
    glViewport(view.x, view.y, view.width, view.height);
    fsk_begin(p->k, &(fsk_frame){1, 1, view, p->gpu->scale});
    fsk_set_camera(p->k, &p->camera);
}

static pixel_state end_probe(const tracer *t, int pushes)
{
    for (int i = 0; i < pushes; i++)
        fsk_pop(t->probe.k);
    fsk_end(t->probe.k);
    return read_pixel(0, 0);
}

/* Of the mask that has just been pushed. */
static double probe_coverage(const tracer *t)
{
    fsk_fill(t->probe.k, (fsk_color){1, 1, 1, 1});
    return end_probe(t, 1).color[3] / 255.0;
}

static int push_sections(const tracer *t, const scope *s)
{
    const int pushes = s ? push_sections(t, s->parent) : 0;
    if (!s || s->node->kind != NODE_SECTION)
        return pushes;
    push_scope(&t->probe, s);
    return pushes + 1;
}

/* The depth of a model or a quad as the sections up to `cuts` leave it, or 1. */
static float probe_depth(const tracer *t, const node *n, const scope *cuts, GLenum culled)
{
    const renderer *p = &t->probe;
    begin_probe(t);
    const int pushes = push_sections(t, cuts);
    node plain = *n;
    plain.keeps_depth = plain.ignores_depth = false;
    const fsk_call call = {FSK_ROLE_CONTENT, .view = fsk_get_view(p->k)};
    if (culled) {
        glEnable(GL_CULL_FACE);
        glCullFace(culled);
    }
    if (n->kind == NODE_MODEL)
        paint_model((painter){p->gpu, p->camera.view}, &plain, &p->assets[n->asset->number], NULL,
                    &call);
    else
        paint_quad_of(p, &plain, call.view, true);
    glDisable(GL_CULL_FACE);
    return end_probe(t, pushes).depth;
}

static double probe_fill(const tracer *t, const node *n)
{
    const fsk_bounds b = plain_bounds(t->r->scene, n->shape->numbers);
    const bool plain = is_plain_rect(n->shape);
    begin_probe(t);
    fsk_push(t->probe.k, plain ? fsk_rect(t->probe.k, b) : build_shape(&t->probe, n->shape),
             plain || n->stencil ? FSK_HARD : FSK_SMOOTH);
    return probe_coverage(t);
}

/* ---- Verdicts -------------------------------------------------------------------------------- */

static double coverage_of(const tracer *t, const scope *s)
{
    double *known = &t->coverages[s->number];
    if (*known >= 0)
        return *known;
    if (s->node->shape) {
        begin_probe(t);
        push_scope(&t->probe, s);
        return *known = probe_coverage(t);
    }
    const event *lens = &t->events[s->step]; /* which is tested against its own outside */
    return *known = (probe_depth(t, s->node, s, 0) < lens->after.depth) != s->is_outside;
}

static void find_culprit(const tracer *t, event *e, const scope *s)
{
    if (!s)
        return;
    find_culprit(t, e, s->parent);
    const node *n = e->step->node;
    if (e->culprit)
        return;
    if (s->node->kind != NODE_SECTION)
        e->coverage *= coverage_of(t, s);
    else if (n->kind == NODE_MODEL && (e->depth = probe_depth(t, n, s, 0)) == 1)
        e->coverage = 0;
    e->culprit = e->coverage == 0 ? s : NULL;
}

static verdict judge(const tracer *t, event *e)
{
    const node *n = e->step->node;
    find_culprit(t, e, e->step->scope);
    if (e->culprit)
        return HIDDEN_BY_SCOPE;
    bool passes = false;
    for (int front = 0; front < 2; front++) {
        e->faces[front] = n->kind == NODE_FILL || !n->stencil
                              ? front
                              : probe_depth(t, n, e->step->scope, front ? GL_BACK : GL_FRONT) < 1;
        passes |= e->faces[front] &&
                  fsk_stencil_evaluate(&e->state, e->before.stencil, front, true).passed;
    }
    if (!passes && n->stencil)
        return HIDDEN_BY_STENCIL;
    const bool behind = n->kind == NODE_MODEL && !n->ignores_depth && e->depth >= e->before.depth;
    return behind ? HIDDEN_BY_DEPTH : SHOWN;
}

static void gather_events(const tracer *t, history *out)
{
    const step_list *steps = &t->r->script.steps;
    for (size_t i = 0; i < steps->count; i++) {
        event e = t->events[i];
        const node *n = (e.step = &steps->items[i])->node;
        if (n->kind == NODE_LENS)
            continue;
        e.depth = n->kind == NODE_FILL ? 0 : probe_depth(t, n, NULL, 0);
        e.coverage = n->kind == NODE_FILL ? probe_fill(t, n) : e.depth < 1;
        if (e.coverage == 0)
            continue;
        if (n->kind == NODE_FILL || n->kind == NODE_MODEL)
            e.verdict = judge(t, &e);
        LIST_ADD(out->events, e);
    }
}

bool trace_pixel(renderer *r, int x, int y, history *out)
{
    gpu *g = r->gpu;
    tracer t = {r,
                *r,
                x,
                r->height - 1 - y,
                allocate(r->script.steps.count, sizeof(event)),
                allocate(r->script.scopes.count, sizeof(double))};
    for (size_t i = 0; i < r->script.scopes.count; i++)
        t.coverages[i] = -1;
    renderer watched = *r;
    watched.immediate = true;
    watched.stencil_view = STENCIL_HIDDEN;
    watched.overlay = NULL;
    watched.watcher = &(watcher){&t, note_before, note_after};
    *out = (history){0};
    bool ok = renderer_draw(&watched);
    out->last = read_pixel(t.x, t.y);

    t.probe.k = gpu_create_frisket(g, 1, false);
    t.probe.target = g->calls->create_target(g, 1, 1, 1);
    ok = ok && t.probe.k && t.probe.target;
    if (ok)
        gather_events(&t, out);
    fsk_destroy(t.probe.k);
    g->calls->destroy_target(g, t.probe.target);
    free(t.events);
    free(t.coverages);
    return ok;
}
