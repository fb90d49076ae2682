/* Puts a pixel's history into words, or into JSON. */
#include "explain/history.h"

#include <jansson.h>
#include <stdlib.h>

static const char *const KIND_NAMES[] = {"fill",   "mask",   "model",  "lens",
                                         "mirror", "portal", "section"};

static bool is_drawn_itself(const node *n)
{
    return n->kind == NODE_FILL || n->kind == NODE_MODEL;
}

static void print_node(const char *before, const node *n, const char *after)
{
    char *path = json_path_text(&n->where);
    printf("%s%s %s%s", before, KIND_NAMES[n->kind], path, after);
    free(path);
}

/* As the target stores it, which is premultiplied. */
static void print_color(const char *before, const uint8_t c[4], const char *after)
{
    printf("%s#", before);
    for (int i = 0; i < (c[3] == 255 ? 3 : 4); i++)
        printf("%02x", i == 3 ? c[i] : unpremultiply(c[i], c[3]));
    fputs(after, stdout);
}

static void print_test(const event *e, int front)
{
    static const char *const signs[] = {"never", "<", "==", "<=", ">", "!=", ">=", "always"};
    const fsk_stencil *s = &e->state;
    const fsk_compare compare = (front ? &s->front : &s->back)->compare;
    printf("    %s%s: ", e->step->node->stencil ? "stencil test" : "the masks' stencil test",
           e->faces[0] && s->front.compare != s->back.compare ? front ? ", front" : ", back" : "");
    if (compare == FSK_NEVER || compare == FSK_ALWAYS)
        printf("%s", signs[compare]);
    else if (s->read_mask == 255)
        printf("ref %d %s stored %d", s->ref, signs[compare], e->before.stencil);
    else
        printf("(ref %d & 0x%02X) %s (stored %d & 0x%02X)", s->ref, s->read_mask, signs[compare],
               e->before.stencil, s->read_mask);
    puts(fsk_stencil_evaluate(s, e->before.stencil, front, true).passed ? ", so it passes"
                                                                        : ", so it fails");
}

static void print_verdict(const event *e)
{
    const node *n = e->step->node, *culprit = e->culprit ? e->culprit->node : NULL;
    if (culprit)
        print_node("hidden by ", culprit,
                   culprit->kind == NODE_SECTION ? ", which cuts it away here\n"
                   : culprit->kind == NODE_MASK  ? ", which leaves this pixel out\n"
                   : e->culprit->is_outside      ? ", which shows its inside here\n"
                                                 : ", which shows its outside here\n");
    else if (e->verdict == HIDDEN_BY_STENCIL)
        puts("hidden by its stencil state");
    else if (e->verdict == HIDDEN_BY_DEPTH)
        puts("hidden by the depth test, behind something that was drawn before it");
    else if (n->keeps_color)
        puts("passes, and writes no colour");
    else if (e->coverage < 1)
        printf("drawn on an edge, over %.0f%% of the pixel\n", 100 * e->coverage);
    else
        print_color("drawn, which makes the pixel ", e->after.color, "\n");
}

static void print_event(const event *e)
{
    const node *n = e->step->node;
    print_node("\n", n, ": ");
    if (!is_drawn_itself(n)) {
        printf("lies here at depth %.6f. Where it shows, the picture is another view.\n", e->depth);
        return;
    }
    print_verdict(e);
    if (!e->was_drawn) {
        puts("    not drawn at all, since none of it can show");
        return;
    }
    const bool faces_agree = e->state.front.compare == e->state.back.compare;
    for (int front = 1; front >= 0 && e->state.enabled; front--)
        if (faces_agree ? front : e->faces[front])
            print_test(e, front);
    if (e->culprit && e->culprit->node->kind == NODE_MASK && e->culprit->node->edge != FSK_HARD &&
        fsk_stencil_evaluate(&e->state, e->before.stencil, true, true).passed)
        puts("    the mask's soft edge lets it be drawn, and then puts the pixel back");
    if (n->kind == NODE_MODEL && !n->ignores_depth && !e->culprit &&
        e->verdict != HIDDEN_BY_STENCIL)
        printf("    depth test: %.6f < stored %.6f, so it %s\n", e->depth, e->before.depth,
               e->verdict == HIDDEN_BY_DEPTH ? "fails" : "passes");
    printf("    stencil: %d before, %d after\n", e->before.stencil, e->after.stencil);
}

void tell_history(const history *h, int x, int y)
{
    printf("Pixel %d, %d:%s\n", x, y, h->events.count ? "" : " no fill or model covers it.");
    for (size_t i = 0; i < h->events.count; i++)
        print_event(&h->events.items[i]);
    print_color("\nWith any outlines, caps and tints, it ends as ", h->last.color, ".\n");
}

/* ---- JSON ------------------------------------------------------------------------------------ */

static json_t *path_of(const node *n)
{
    char *text = json_path_text(&n->where);
    json_t *path = json_string(text);
    free(text);
    return path;
}

static json_t *describe(const event *e)
{
    const char *test = e->verdict == HIDDEN_BY_STENCIL ? "stencil" : "depth";
    json_t *object = json_pack("{s:o, s:o, s:f}", "node", path_of(e->step->node), "hidden_by",
                               e->culprit            ? path_of(e->culprit->node)
                               : e->verdict == SHOWN ? json_null()
                                                     : json_string(test),
                               "coverage", e->coverage);
    const fsk_stencil *s = &e->state;
    const bool front = e->faces[1] || !e->faces[0];
    if (e->was_drawn)
        json_object_set_new(
            object, "stencil",
            json_pack("{s:i, s:i}", "before", e->before.stencil, "after", e->after.stencil));
    if (e->was_drawn && s->enabled)
        json_object_set_new(
            object, "test",
            json_pack("{s:i, s:s, s:i, s:b}", "ref", s->ref, "compare",
                      fsk_compare_name((front ? &s->front : &s->back)->compare), "read_mask",
                      s->read_mask, "passed",
                      fsk_stencil_evaluate(s, e->before.stencil, front, true).passed));
    return object;
}

void print_history_as_json(const history *h)
{
    json_t *events = json_array();
    for (size_t i = 0; i < h->events.count; i++)
        if (is_drawn_itself(h->events.items[i].step->node))
            json_array_append_new(events, describe(&h->events.items[i]));
    json_dumpf(events, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(3));
    putchar('\n');
    json_decref(events);
}
