/* Any sequence of calls, callbacks included, on any kind of target, gives commands that a back end
 * can run, and leaks nothing. The input is read as a program. */
#include "fuzz.h"
#include "inspector.h"

#include <frisket/frisket.h>
#include <math.h>

enum { SHAPES = 8, MOST_CALLS = 400, MOST_NESTING = 6, MATRICES = 16 };

/* In a frame. Each can double an expression, and a million shapes are allowed but slow. */
enum { MOST_OPERATORS = 10 };

typedef struct machine {
    inspector backend;
    fsk_context *k;
    const uint8_t *next, *end;
    int calls, nesting, operators;
    fsk_shape shapes[SHAPES];
    float matrices[MATRICES][16]; /* which a batch may point to */
    size_t matrix_count;
} machine;

static void run_calls(machine *m, int count);

/* ---- Arguments ------------------------------------------------------------------------------- */

static unsigned below(machine *m, unsigned limit)
{
    return m->next < m->end ? *m->next++ % limit : 0;
}

/* Mostly on the screen. */
static double number(machine *m)
{
    static const double rare[] = {NAN,  INFINITY, -INFINITY, 1e308, -1e308, 1e30, -1e30, 1e-300,
                                  1e-9, 1e7,      -1e7,      3e9,   40000,  -3,   0.001, 700};
    const unsigned byte = below(m, 256);
    return byte < 256 - COUNT_OF(rare) ? byte / 3.0 : rare[255 - byte];
}

static fsk_point point(machine *m)
{
    const double x = number(m);
    return (fsk_point){x, number(m)};
}

static fsk_bounds bounds(machine *m)
{
    const fsk_point at = point(m), size = point(m);
    return (fsk_bounds){at.x - 8, at.y - 8, size.x, size.y};
}

static double edge(machine *m)
{
    const unsigned kind = below(m, 5);
    return kind < 2 ? FSK_HARD : kind < 4 ? FSK_SMOOTH : number(m);
}

static fsk_color color(machine *m)
{
    return (fsk_color){1, 0, 0, (float)number(m) / 64};
}

/* Two units in front of the origin, with a few entries changed. */
static float *matrix(machine *m)
{
    float *entries = m->matrices[m->matrix_count++ % MATRICES];
    memcpy(entries, (float[16]){1, [5] = 1, [10] = 1, [14] = -2, 1}, sizeof m->matrices[0]);
    for (unsigned changes = below(m, 4); changes > 0; changes--) {
        const unsigned at = below(m, 16);
        entries[at] = (float)(number(m) / 10 - 4);
    }
    return entries;
}

static fsk_shape *shape(machine *m)
{
    return &m->shapes[below(m, SHAPES)];
}

static void call_back(void *user, const fsk_call *call)
{
    machine *m = user;
    expect(call->view && call->view->plane_count <= FSK_MAX_CLIP_PLANES);
    if (++m->nesting <= MOST_NESTING)
        run_calls(m, (int)call->index);
    m->nesting--;
}

static fsk_drawable drawable(machine *m)
{
    const size_t calls = below(m, 6);
    return (fsk_drawable){call_back, m, calls, below(m, 2) ? bounds(m) : (fsk_bounds){0}};
}

/* ---- Calls ----------------------------------------------------------------------------------- */

static fsk_shape make_path(machine *m)
{
    fsk_move_to(m->k, point(m));
    for (unsigned count = below(m, 8); count > 0; count--) {
        const fsk_point a = point(m), b = point(m);
        switch (below(m, 5)) {
        case 0: fsk_move_to(m->k, a); break;
        case 1: fsk_line_to(m->k, a); break;
        case 2: fsk_quadratic_to(m->k, a, b); break;
        case 3: fsk_cubic_to(m->k, a, b, point(m)); break;
        default: fsk_arc_to(m->k, (fsk_arc){a.x, a.y, b.x, count & 1, count & 2}, b);
        }
    }
    return fsk_path(m->k, below(m, 2));
}

static fsk_shape make_shape(machine *m)
{
    static fsk_shape (*const operators[])(fsk_context *, fsk_shape,
                                          fsk_shape) = {fsk_and, fsk_or, fsk_xor, fsk_minus};
    fsk_context *k = m->k;
    const fsk_shape a = *shape(m);
    const unsigned kind = below(m, 16);
    if (kind < COUNT_OF(operators))
        return m->operators++ < MOST_OPERATORS ? operators[kind](k, a, *shape(m)) : a;
    const fsk_bounds b = kind < 9 ? bounds(m) : (fsk_bounds){0};
    switch (kind) {
    case 4: return fsk_rounded_rect(k, b, number(m));
    case 5: return fsk_rounded_corners(k, b, (double[]){number(m), 0, b.x, b.y});
    case 6: return fsk_ellipse(k, (fsk_point){b.x, b.y}, b.width, b.height);
    case 7: return fsk_image(k, &(fsk_image_desc){1, b, .cutoff = (float)below(m, 2) / 2});
    case 8: return fsk_transformed(k, a, (fsk_affine){b.width / 30, b.x, b.y, b.height / 30, 8, 8});
    case 9: return make_path(m);
    case 10: return fsk_not(k, a);
    case 11: return fsk_projected(k, a, matrix(m));
    case 12: return fsk_placed(k, a, matrix(m));
    case 13: return fsk_retain(k, a);
    default: {
        const fsk_drawable drawn = drawable(m);
        return fsk_drawn(k, &drawn, below(m, 3));
    }
    }
}

static void begin(machine *m)
{
    static const uint8_t host_bits[] = {0, 0, 0x80, 0x0F, 0xF8, 0xDA, 0xFE, 0xFF};
    const unsigned target = below(m, 256), options = below(m, 256);
    m->backend.next_target = (fsk_target_info){.bottom_up = target & 1,
                                               .stencil_bits = target & 2 ? 0 : 255,
                                               .depth_bits = target & 4 ? 0 : 24,
                                               .samples = target & 8 ? 4 : 1,
                                               .needs_alpha_pass = target & 16,
                                               .samples_stencil = target & 32,
                                               .jitters = target & 64,
                                               .canvas_takes_depth = target & 128,
                                               .snapshot_bytes = 4};
    fsk_frame frame = {options & 8 ? 70 : 64,
                       48,
                       .scale = options & 16 ? number(m) / 20 : 1,
                       .host_stencil_bits = host_bits[options & 7],
                       .stencil_cleared = options & 32,
                       .flat = options & 64};
    if (options & 128)
        frame.viewport = (fsk_viewport){(int)below(m, 40) - 20, 5, 60, 50};
    fsk_begin(m->k, &frame);
    if (m->backend.frame_count != 1)
        return;
    m->operators = 0;
    for (int i = 0; i < SHAPES; i++)
        m->shapes[i] = fsk_rounded_rect(m->k, (fsk_bounds){3.3 * i - 2, i - 2, 40, 30}, 2 * i);
}

static void set_camera(machine *m)
{
    fsk_camera camera = {.projection = {1, [5] = 1, [10] = -1.02f, -1, [14] = -0.2f}};
    const unsigned options = below(m, 8);
    memcpy(camera.view, matrix(m), sizeof camera.view);
    if (options & 4)
        memcpy(camera.projection, matrix(m), sizeof camera.projection);
    camera.depth_zero_to_one = options & 1;
    camera.depth_reversed = options & 2;
    fsk_set_camera(m->k, &camera);
}

static const fsk_box CUBE = {{-1, -1, -1}, {1, 1, 1}};

static void outline(machine *m)
{
    fsk_outline_desc outlines[2];
    for (size_t i = 0; i < COUNT_OF(outlines); i++) {
        const unsigned options = below(m, 256);
        outlines[i] = (fsk_outline_desc){drawable(m), CUBE, .occluded = options & 4,
                                         .group = options >> 3 & 1, .method = options & 3};
        outlines[i].world_from_box = matrix(m);
        outlines[i].width = number(m);
        outlines[i].color = outlines[i].hidden_tint = color(m);
        outlines[i].grow = options & 16 ? (float)number(m) : 0;
    }
    fsk_outline(m->k, outlines, COUNT_OF(outlines));
}

static void run_effect(machine *m)
{
    const fsk_shape pane = *shape(m);
    const fsk_drawable world = drawable(m);
    const float *placed = matrix(m), *other = below(m, 2) ? matrix(m) : NULL;
    const unsigned kind = below(m, 3);
    if (kind == 0)
        fsk_lens(m->k, &(fsk_lens_desc){pane, other, edge(m), world, world, {0, 0, 1, 0.5f}});
    else if (kind == 1)
        fsk_portal(m->k, &(fsk_portal_desc){pane, placed, other, world, .edge = edge(m)});
    else
        fsk_cap(m->k, &(fsk_solid){world, CUBE, other}, 1);
}

static void push_special(machine *m)
{
    const float *values = matrix(m);
    fsk_stencil state = fsk_stencil_default();
    state.front = state.back = (fsk_stencil_face){below(m, 8), .pass = m->calls % 8};
    state.read_mask = state.write_mask = (uint8_t)below(m, 256);
    if (below(m, 2))
        fsk_push_stencil(m->k, &state);
    else
        fsk_push_section(m->k, &(fsk_section_desc){{values[1]}, {values[2], 0, values[0]}});
}

static void check_rect(void *user, fsk_bounds rect)
{
    (void)user;
    expect(rect.width > 0 && rect.height > 0);
}

static void query(machine *m)
{
    switch (below(m, 6)) {
    case 0: fsk_contains(m->k, point(m)); break;
    case 1: expect(isfinite(fsk_visible_bounds(m->k).width)); break;
    case 2: expect(isfinite(fsk_shape_bounds(m->k, *shape(m)).width)); break;
    case 3: fsk_shape_rects(m->k, *shape(m), check_rect, NULL); break;
    case 4: fsk_box_shows(m->k, &CUBE, matrix(m)); break;
    default: expect(fsk_get_view(m->k));
    }
}

static void prepare_mesh(machine *m)
{
    uint32_t indices[12], closed[12];
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = below(m, 5);
    const fsk_mesh mesh = {matrix(m), 0, 5, indices, COUNT_OF(indices)};
    fsk_hull hull = fsk_make_hull(m->k, &mesh);
    for (size_t i = 0; i < hull.index_count; i++)
        expect(hull.indices[i] < hull.vertex_count);
    fsk_free_hull(m->k, &hull);
    expect(fsk_closed_triangles(m->k, &mesh, closed) % 3 == 0);
}

/* The first error hides the rest of a frame, so the commonest calls come balanced. */
static void run_call(machine *m)
{
    fsk_context *k = m->k;
    fsk_shape *chosen = shape(m);
    const unsigned kind = below(m, 32);
    if (kind < 7) {
        *chosen = make_shape(m);
    } else if (kind < 14) {
        if (kind == 13)
            push_special(m);
        else
            fsk_push(k, *chosen, edge(m));
        run_calls(m, (int)below(m, 5));
        fsk_pop(k);
    }
    switch (kind) {
    case 14:
        fsk_begin_batch(k);
        run_calls(m, (int)below(m, 9));
        fsk_end_batch(k);
        break;
    case 15:
        begin(m);
        run_calls(m, (int)below(m, 4));
        fsk_end(k);
        break;
    case 16:
    case 17: fsk_draw(k, (fsk_drawable[]){drawable(m)}); break;
    case 18: (below(m, 2) ? fsk_fill : fsk_clear)(k, color(m)); break;
    case 19: set_camera(m); break;
    case 20: outline(m); break;
    case 21:
    case 22: run_effect(m); break;
    case 23: query(m); break;
    case 24: prepare_mesh(m); break;
    case 25: fsk_show_stencil(k, below(m, 2)); break;
    case 26: fsk_release(k, *chosen); break;
    case 27: fsk_push(k, *chosen, edge(m)); break;
    case 28: fsk_end(k); /* fall through */
    case 29: begin(m); break;
    case 30: (below(m, 2) ? fsk_reapply : fsk_trace)(k); break;
    case 31: (below(m, 2) ? fsk_pop : below(m, 2) ? fsk_begin_batch : fsk_end_batch)(k); break;
    default: break;
    }
}

static void run_calls(machine *m, int count)
{
    for (; count > 0 && m->next < m->end && m->calls++ < MOST_CALLS; count--)
        run_call(m);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    machine m = {.next = data, .end = data + size};
    const unsigned options = below(&m, 256);
    m.backend.memory.failing = options & 1 ? below(&m, 64) : 0;
    inspector_open(&m.backend, (fsk_host){.scratch_limit = options & 2 ? (size_t)options << 13 : 0,
                                          .leaves_scissor_alone = options & 4});
    m.k = m.backend.k;
    if (m.k) {
        begin(&m);
        set_camera(&m);
        run_calls(&m, MOST_CALLS);
    }
    inspector_close(&m.backend);
    return 0;
}
