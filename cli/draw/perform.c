/* Goes through a script, telling frisket where the masks and effects are. Lenses, mirrors and
 * portals call back into it. */
#include "draw/renderer.h"

#include <stdlib.h>

/* One walk through some steps, within the scope that it starts in. */
typedef struct performance {
    renderer *r;
    int base_depth;
    LIST(const scope *) entered;
    size_t hidden_from; /* the count at the first scope that shows nothing, or SIZE_MAX */
} performance;

static void perform(renderer *r, size_t first, size_t end, int base_depth);

fsk_shape unit_quad(fsk_context *k)
{
    return fsk_rect(k, (fsk_bounds){-0.5, -0.5, 1, 1});
}

static bool is_watched(const renderer *r, const fsk_call *call)
{
    if (r->watcher)
        gpu_flush(r->gpu);
    return r->watcher && call->role == FSK_ROLE_CONTENT && call->view->recursion == 0;
}

void watch_before(const renderer *r, const fsk_call *call)
{
    if (is_watched(r, call))
        r->watcher->before(r->watcher->user, call);
}

void watch_after(const renderer *r, const fsk_call *call)
{
    if (is_watched(r, call))
        r->watcher->after(r->watcher->user, call->index);
}

static void note_failure(renderer *r, const node *n)
{
    if (!r->culprit && fsk_error_code(r->k) != FSK_OK)
        r->culprit = n;
}

/* ---- Scopes ---------------------------------------------------------------------------------- */

/* A lens is entered as the mask that it amounts to. */
bool push_scope(const renderer *r, const scope *s)
{
    const node *n = s->node;
    if (n->kind == NODE_SECTION)
        return fsk_push_section(r->k, &n->section);
    const fsk_shape area =
        n->shape ? build_shape(r, n->shape) : fsk_placed(r->k, unit_quad(r->k), n->world);
    return fsk_push(r->k, s->is_outside ? fsk_not(r->k, area) : area, n->edge);
}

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
    const size_t depth = wanted ? (size_t)(wanted->depth - p->base_depth) : 0;
    if (wanted && depth > 0 &&
        (p->entered.count < depth || p->entered.items[depth - 1] != wanted)) {
        const bool shows = move_to(p, wanted->parent);
        LIST_ADD(p->entered, wanted);
        if (shows && !push_scope(p->r, wanted))
            p->hidden_from = depth;
        note_failure(p->r, wanted->node);
    }
    while (p->entered.count > depth)
        leave_scope(p);
    return p->hidden_from == SIZE_MAX;
}

/* ---- Effects --------------------------------------------------------------------------------- */

static int depth_within(const step *lens)
{
    return lens->scope ? lens->scope->depth + 1 : 1;
}

static void draw_outside(void *user, const fsk_call *call)
{
    renderer *r = user;
    const step *lens = &r->script.steps.items[call->index];
    perform(r, call->index + 1, lens->inside, depth_within(lens));
    watch_after(r, call);
}

/* The tint of a lens that lies on the screen belongs to the main view alone. */
static bool is_tinted(const renderer *r, const node *lens)
{
    return !lens->shape || fsk_get_view(r->k)->recursion == 0;
}

static void draw_inside(void *user, const fsk_call *call)
{
    renderer *r = user;
    const step *lens = &r->script.steps.items[call->index];
    perform(r, lens->inside, lens->end, depth_within(lens));
    if (lens->node->asset && is_tinted(r, lens->node))
        paint_lens_image(r, lens->node, call->view);
}

static void perform_lens(renderer *r, size_t index)
{
    const node *n = r->script.steps.items[index].node;
    fsk_lens_desc lens = {n->shape ? build_shape(r, n->shape) : unit_quad(r->k),
                          n->shape ? NULL : n->world,
                          n->edge,
                          {n->outside.count > 0 || r->watcher ? draw_outside : NULL, r, index},
                          {draw_inside, r, index}};
    if (n->has_color && !n->asset && is_tinted(r, n))
        lens.tint = n->color;
    fsk_lens(r->k, &lens);
}

static void draw_world(void *user, const fsk_call *call)
{
    (void)call;
    perform_script(user);
}

static void perform_portal(renderer *r, const node *n)
{
    if (n->depth > 0)
        fsk_portal(r->k, &(fsk_portal_desc){unit_quad(r->k),
                                            n->world,
                                            n->kind == NODE_PORTAL ? n->exit : NULL,
                                            {draw_world, r},
                                            r->scene->background,
                                            n->edge,
                                            n->depth});
}

/* A group whose members have different scopes takes a call for each part. */
static void perform_outlines(performance *p)
{
    renderer *r = p->r;
    const step_list *all = &r->script.outlines;
    for (size_t first = 0, end; first < all->count; first = end) {
        const step *own = &all->items[first];
        end = end_of_call(all, first);
        const bool shows = move_to(p, own->scope);
        if (shows && own->is_spread)
            fsk_draw(r->k, &(fsk_drawable){outline_part_of_group, r, first});
        else if (shows)
            fsk_outline(r->k, r->outlines + first, end - first);
        note_failure(r, own->node);
    }
}

/* ---- Steps ----------------------------------------------------------------------------------- */

static void perform_step(renderer *r, size_t index)
{
    const node *n = r->script.steps.items[index].node;
    if (n->kind == NODE_FILL)
        perform_fill(r, index);
    else if (n->kind == NODE_MODEL)
        perform_model(r, index);
    else if (n->kind == NODE_LENS)
        perform_lens(r, index);
    else
        perform_portal(r, n);
    note_failure(r, n);
}

static void perform(renderer *r, size_t first, size_t end, int base_depth)
{
    const step *steps = r->script.steps.items;
    const bool is_main_view = fsk_get_view(r->k)->recursion == 0;
    performance p = {r, base_depth, .hidden_from = SIZE_MAX};
    if (!r->immediate)
        fsk_begin_batch(r->k);
    for (size_t i = first; i < end; i = steps[i].end) {
        if ((is_main_view || steps[i].is_in_world) && move_to(&p, steps[i].scope))
            perform_step(r, i);
        if (base_depth == 0 && steps[i].end == r->script.outlines_before)
            perform_outlines(&p);
    }
    move_to(&p, NULL);
    if (!r->immediate)
        fsk_end_batch(r->k);
    free((void *)p.entered.items);
}

void perform_script(renderer *r)
{
    perform(r, 0, r->script.steps.count, 0);
}
