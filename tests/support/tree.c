#include "support/tree.h"

enum { SAMPLES = 256, SAMPLE_WORDS = SAMPLES / 64 };

/* ---- Making ---------------------------------------------------------------------------------- */

typedef struct maker {
    tree *t;
    rng r;
    tree_options options;
} maker;

/* Whole and half numbers are common in real UI, and are where ties happen. */
static double coordinate(maker *m, double low, double high, int grid)
{
    const double value = random_between(&m->r, low, high);
    return grid ? round(value * grid) / grid : value;
}

static fsk_bounds random_bounds(maker *m, fsk_bounds near, int grid)
{
    const double width = coordinate(m, 2, 2 + near.width, grid);
    const double height = coordinate(m, 2, 2 + near.height, grid);
    return (fsk_bounds){
        coordinate(m, near.x - width / 4, near.x + near.width - width * 0.75, grid),
        coordinate(m, near.y - height / 4, near.y + near.height - height * 0.75, grid), width,
        height};
}

static void make_leaf(maker *m, figure *f, fsk_bounds near, bool movable)
{
    const int grid = random_below(&m->r, 3);
    f->kind = random_below(&m->r, FIGURE_IMAGE + 1);
    if ((f->kind == FIGURE_DRAWN && !(m->options.drawn && !movable)) ||
        (f->kind == FIGURE_IMAGE && !m->options.images))
        f->kind = FIGURE_RECT;
    f->bounds = random_bounds(m, near, f->kind == FIGURE_DRAWN ? 1 : grid);
    if (f->kind == FIGURE_DRAWN && one_in(&m->r, 2))
        f->second = random_bounds(m, near, 1);

    const int style = random_below(&m->r, 4);
    const double most = fmin(f->bounds.width, f->bounds.height) / 2;
    for (int i = 0; i < 4 && style > 0; i++)
        f->radii[i] = i > 0 && style > 1 ? f->radii[0] : fmin(coordinate(m, 0, most, grid), most);

    f->rule = random_below(&m->r, 2);
    f->point_count = 3 + random_below(&m->r, MOST_FIGURE_POINTS - 2);
    for (int i = 0; i < f->point_count; i++) /* off the grid, so that no sliver holds a centre */
        f->points[i] = (fsk_point){coordinate(m, near.x - 4, near.x + near.width + 4, 0),
                                   coordinate(m, near.y - 4, near.y + near.height + 4, 0)};
}

static const figure *make_figure(maker *m, fsk_bounds near, int depth, bool moved)
{
    figure *f = &m->t->figures[m->t->figure_count++];
    if (one_in(&m->r, 5)) {
        const double degrees = one_in(&m->r, 3) ? 0 : random_between(&m->r, 0, 360);
        const double scale_x = random_between(&m->r, 0.6, 1.4) * (one_in(&m->r, 3) ? -1 : 1);
        f->transformed = moved = true;
        f->transform = turn_about((fsk_point){near.x + near.width / 2, near.y + near.height / 2},
                                  degrees, scale_x, random_between(&m->r, 0.6, 1.4));
    }
    if (depth == 0 || one_in(&m->r, 2) || m->t->figure_count > MOST_TREE_FIGURES - 100) {
        make_leaf(m, f, near, moved);
        return f;
    }
    f->kind = FIGURE_AND + random_below(&m->r, 5);
    f->a = make_figure(m, near, depth - 1, moved);
    if (f->kind != FIGURE_NOT)
        f->b = make_figure(m, near, depth - 1, moved);
    return f;
}

static void make_nodes(maker *m, fsk_bounds near, int depth, const tree_node *parent)
{
    tree *t = m->t;
    for (int count = (depth ? 1 : 3) + random_below(&m->r, 3);
         count > 0 && t->node_count < MOST_TREE_NODES; count--) {
        tree_node *n = &t->nodes[t->node_count++];
        if (depth < 5 && random_below(&m->r, 6) >= depth + 1) {
            const bool coincides = parent && one_in(&m->r, 8);
            n->mask =
                coincides ? parent->mask : make_figure(m, near, m->options.operator_depth, false);
            n->edge = m->options.smooth && !one_in(&m->r, 4) ? FSK_SMOOTH : FSK_HARD;
            n->deferred = one_in(&m->r, 10);
            const bool is_box = n->mask->kind <= FIGURE_ELLIPSE && !n->mask->transformed;
            make_nodes(m, is_box ? n->mask->bounds : near, depth + 1, n);
        } else {
            const fsk_bounds spill = {floor(near.x) - 5, floor(near.y) - 5, ceil(near.width) + 10,
                                      ceil(near.height) + 10};
            n->bounds = one_in(&m->r, 2) ? spill : random_bounds(m, near, 1);
            n->unbounded = one_in(&m->r, 10);
            n->color =
                (fsk_color){(float)random_below(&m->r, 6) / 5, (float)random_below(&m->r, 6) / 5,
                            (float)random_below(&m->r, 6) / 5, one_in(&m->r, 3) ? 0.6f : 1};
        }
        n->end = t->node_count;
    }
}

tree *random_tree(uint64_t seed, tree_options options)
{
    maker m = {zeroed(1, sizeof(tree)), {seed}, options};
    make_nodes(&m, (fsk_bounds){0, 0, options.width, options.height}, 0, NULL);
    return m.t;
}

/* ---- Playing --------------------------------------------------------------------------------- */

typedef struct player {
    stage *s;
    const tree *t;
    bool batched;
} player;

static void play_nodes(const player *p, int first, int end);

static void play_mask(const player *p, int index)
{
    const tree_node *n = &p->t->nodes[index];
    fsk_push(p->s->k, stage_shape(p->s, n->mask), n->edge); /* content is drawn even if hidden */
    play_nodes(p, index + 1, n->end);
    fsk_pop(p->s->k);
}

/* Cut to the viewport here, since softpipe blends some pixels twice in a quad that it clips. */
static void draw_content(stage *s, const tree_node *n)
{
    const fsk_frame *f = &s->desc.frame;
    const double x = fmax(n->bounds.x, 0), y = fmax(n->bounds.y, 0);
    const double width = fmin(n->bounds.x + n->bounds.width, f->viewport.width / f->scale) - x;
    const double height = fmin(n->bounds.y + n->bounds.height, f->viewport.height / f->scale) - y;
    if (width > 0 && height > 0)
        stage_fill(s, (fsk_bounds){x, y, width, height}, n->color);
}

static void draw_node(void *user, const fsk_call *call)
{
    const player *p = user;
    const tree_node *n = &p->t->nodes[call->index];
    if (!n->mask) {
        draw_content(p->s, n);
        return;
    }
    player inner = {p->s, p->t, call->index % 2};
    if (inner.batched)
        fsk_begin_batch(p->s->k);
    play_mask(&inner, (int)call->index);
    if (inner.batched)
        fsk_end_batch(p->s->k);
}

static void play_nodes(const player *p, int first, int end)
{
    for (int i = first; i < end; i = p->t->nodes[i].end) {
        const tree_node *n = &p->t->nodes[i];
        if (n->mask && !n->deferred)
            play_mask(p, i);
        else if (!n->mask && !p->batched)
            draw_content(p->s, n);
        else
            fsk_draw(p->s->k, &(fsk_drawable){draw_node, (void *)p, (size_t)i,
                                              n->unbounded ? (fsk_bounds){0} : n->bounds});
    }
}

void play_tree(stage *s, const tree *t, bool batched)
{
    const player p = {s, t, batched};
    if (batched)
        fsk_begin_batch(s->k);
    play_nodes(&p, 0, t->node_count);
    if (batched)
        fsk_end_batch(s->k);
}

/* ---- The oracle ------------------------------------------------------------------------------ */

/* The samples of a pixel that the smooth masks so far leave. */
typedef struct samples {
    uint64_t words[SAMPLE_WORDS];
    int count;
} samples;

typedef struct probe {
    const tree *t;
    int x, y; /* the pixel, from the viewport's top left */
    double scale;
    bool doubtful;
} probe;

static fsk_color blend(fsk_color under, fsk_color over, float weight, float under_weight)
{
    return (fsk_color){
        over.r * weight + under.r * under_weight, over.g * weight + under.g * under_weight,
        over.b * weight + under.b * under_weight, over.a * weight + under.a * under_weight};
}

static samples narrow(const probe *p, const figure *mask, const samples *outer)
{
    samples inner = {{0}};
    for (int i = 0; i < SAMPLES; i++) {
        const fsk_point at = pixel_sample(p->x, p->y, i, SAMPLES);
        if ((outer->words[i / 64] >> i % 64 & 1) &&
            figure_holds(mask, (fsk_point){at.x / p->scale, at.y / p->scale})) {
            inner.words[i / 64] |= (uint64_t)1 << i % 64;
            inner.count++;
        }
    }
    return inner;
}

/* A smooth mask changes the pixel in proportion to its share of what its ancestors leave. */
static fsk_color paint(probe *p, int first, int end, const samples *outer, fsk_color color)
{
    const fsk_point center = {(p->x + 0.5) / p->scale, (p->y + 0.5) / p->scale};
    for (int i = first; i < end; i = p->t->nodes[i].end) {
        const tree_node *n = &p->t->nodes[i];
        if (!n->mask) {
            const fsk_color opaque = {n->color.r, n->color.g, n->color.b, 1};
            if (bounds_hold(n->bounds, center))
                color = blend(color, opaque, n->color.a, 1 - n->color.a);
        } else if (n->edge == FSK_HARD) {
            const int holds = figure_surely_holds(n->mask, center, 0.05 / p->scale);
            p->doubtful |= holds < 0;
            if (holds > 0)
                color = paint(p, i + 1, n->end, outer, color);
        } else {
            const samples inner = narrow(p, n->mask, outer);
            const float share = (float)inner.count / (float)outer->count;
            if (inner.count > 0)
                color = blend(color, paint(p, i + 1, n->end, &inner, color), share, 1 - share);
        }
    }
    return color;
}

void check_tree(const stage *s, const tree *t, fsk_color background, double tolerance,
                uint64_t seed)
{
    const fsk_frame *f = &s->desc.frame;
    const fsk_viewport v = f->viewport;
    const bool top_down = f->flipped || s->desc.on_cpu || s->vulkan;
    const int top = top_down ? v.y : f->height - v.y - v.height;
    samples all = {.count = SAMPLES};
    memset(all.words, 255, sizeof all.words);
    int doubtful = 0;
    for (int y = 0; y < f->height; y++) {
        for (int x = 0; x < f->width; x++) {
            probe p = {t, x - v.x, y - top, f->scale};
            const bool in_viewport = p.x >= 0 && p.x < v.width && p.y >= 0 && p.y < v.height;
            const fsk_color wanted =
                in_viewport ? paint(&p, 0, t->node_count, &all, background) : background;
            const double error = color_error(pixel_at(s, x, y), wanted);
            doubtful += p.doubtful;
            check(p.doubtful || error <= tolerance, "seed %llu: pixel %d, %d is off by %.1f",
                  (unsigned long long)seed, x, y, error);
        }
    }
    check(doubtful < f->width * f->height / 3, "seed %llu leaves too much in doubt",
          (unsigned long long)seed);
}

void check_random_tree(stage *s, uint64_t seed, tree_options options)
{
    const fsk_frame *f = &s->desc.frame;
    const fsk_color background = s->desc.color == GL_RGB8 || seed % 2 ? BLUE : (fsk_color){0};
    options.width = f->viewport.width / f->scale;
    options.height = f->viewport.height / f->scale;
    tree *t = random_tree(seed, options);

    stage_begin(s, background);
    play_tree(s, t, false);
    stage_end(s);
    check_tree(s, t, background, options.smooth ? 20 : 3, seed);

    const size_t size = (size_t)f->width * (size_t)f->height;
    fsk_color *immediate =
        memcpy(zeroed(size, sizeof *immediate), s->pixels, size * sizeof *immediate);
    stage_begin(s, background);
    play_tree(s, t, true);
    stage_end(s);

    /* On softpipe alone, the same blends can come out a level or two apart. */
    const char *driver = getenv("GALLIUM_DRIVER");
    const double hard_slack = driver && strcmp(driver, "softpipe") == 0 ? 2.1 : 0;
    for (size_t i = 0; i < size; i++)
        check(color_error(immediate[i], s->pixels[i]) <= (options.smooth ? 8 : hard_slack),
              "seed %llu: batched differs by %.1f at %zu, %zu", (unsigned long long)seed,
              color_error(immediate[i], s->pixels[i]), i % (size_t)f->width, i / (size_t)f->width);
    free(immediate);
    free(t);
}
