/* A masked card on WebGL2. A lens follows the pointer, and a click outlines a ring. */
#include "host.h"

#include <emscripten/html5.h>
#include <math.h>

enum { RING_COUNT = 3, RING_RADIUS = 60 };

typedef struct page {
    fsk_context *k;
    fsk_frame frame;
    fsk_point pointer;
    size_t selected;
} page;

static const fsk_bounds everything = {0, 0, WIDTH, HEIGHT};

static fsk_bounds ring_bounds(size_t index)
{
    return (fsk_bounds){80 + 180 * index, 210, 2 * RING_RADIUS, 2 * RING_RADIUS};
}

static void draw_one_ring(void *user, const fsk_call *call)
{
    (void)user;
    draw_ring(ring_bounds(call->index), 0, (fsk_color){1, 1, 1, 1});
}

static void draw_surface(void *user, const fsk_call *call)
{
    (void)call;
    const page *p = user;
    fsk_context *k = p->k;
    draw_rect(everything, 0.5f, (fsk_color){0, 0.4f, 0.8f, 1});

    const fsk_shape bar = fsk_rounded_rect(k, (fsk_bounds){80, 80, 300, 60}, 30);
    fsk_push(k, fsk_xor(k, bar, fsk_ellipse(k, (fsk_point){350, 110}, 60, 60)), FSK_SMOOTH);
    draw_rect(everything, 0.4f, (fsk_color){0, 0.8f, 1, 1});
    fsk_pop(k);

    for (size_t i = 0; i < RING_COUNT; i++)
        fsk_draw(k, &(fsk_drawable){draw_one_ring, .index = i});
    const fsk_outline_desc outline = {
        .object = {draw_one_ring, .index = p->selected, .bounds = ring_bounds(p->selected)},
        .width = 8,
        .color = {1, 0.6f, 0, 1}};
    fsk_outline(k, &outline, 1);
}

/* All of this lies behind the surface, and shows because the lens puts depth back too. */
static void draw_wiring(void *user, const fsk_call *call)
{
    (void)user, (void)call;
    draw_rect(everything, 0.9f, (fsk_color){0, 0.2f, 0, 1});
    for (int y = 0; y < HEIGHT; y += 20)
        draw_rect((fsk_bounds){0, y, WIDTH, 4}, 0.8f, (fsk_color){0.2f, 1, 0.4f, 1});
}

static void draw_page(page *p)
{
    fsk_context *k = p->k;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    fsk_begin(k, &p->frame);
    const fsk_shape card = fsk_rounded_rect(k, (fsk_bounds){20, 20, 600, 360}, 48);
    fsk_push(k, fsk_minus(k, card, fsk_ellipse(k, (fsk_point){590, 50}, 70, 70)), FSK_SMOOTH);
    fsk_lens(k, &(fsk_lens_desc){.shape = fsk_ellipse(k, p->pointer, 64, 64),
                                 .outside = {draw_surface, p},
                                 .inside = {draw_wiring}});
    fsk_pop(k);
    fsk_end(k); /* errors go to the log hook */
}

static EM_BOOL on_mouse(int type, const EmscriptenMouseEvent *event, void *user)
{
    page *p = user;
    p->pointer = (fsk_point){event->targetX, event->targetY};
    for (size_t i = 0; type == EMSCRIPTEN_EVENT_CLICK && i < RING_COUNT; i++) {
        const fsk_bounds ring = ring_bounds(i);
        if (hypot(p->pointer.x - ring.x - RING_RADIUS, p->pointer.y - ring.y - RING_RADIUS) <
            RING_RADIUS)
            p->selected = i;
    }
    draw_page(p);
    return EM_TRUE;
}

int main(int argc, char **argv)
{
    static page p = {.pointer = {500, 150}};
    p.k = open_canvas(argc, argv, &p.frame);
    if (!p.k)
        return 1;
    emscripten_set_mousemove_callback("#canvas", &p, false, on_mouse);
    emscripten_set_click_callback("#canvas", &p, false, on_mouse);
    draw_page(&p);
}
