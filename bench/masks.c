#include "masks.h"

mask_player open_player(gpu *g, const workload *w, bool spills)
{
    uint8_t texels[TEXTURE_SIZE][TEXTURE_SIZE][4];
    for (int y = 0; y < TEXTURE_SIZE; y++) {
        for (int x = 0; x < TEXTURE_SIZE; x++) {
            const fsk_color c = texture_at((x + 0.5) / TEXTURE_SIZE, (y + 0.5) / TEXTURE_SIZE);
            const float channels[4] = {c.r, c.g, c.b, c.a};
            for (int i = 0; i < 4; i++)
                texels[y][x][i] = (uint8_t)(255 * channels[i] + 0.5f);
        }
    }
    const gpu_texture_desc desc = {TEXTURE_SIZE, TEXTURE_SIZE, texels[0][0]};
    return (mask_player){g, w, classic_prepare(g, w),
                         spills ? g->calls->create_texture(g, desc) : NULL};
}

void close_player(mask_player *p)
{
    classic_free(&p->classic);
    p->gpu->calls->destroy_texture(p->gpu, p->texture);
}

static const mask *current(const mask_player *p, size_t index, mask *moved)
{
    const mask *m = &p->workload->masks.items[index];
    if (m->scroll == 0)
        return m;
    *moved = mask_at(m, p->frame);
    return moved;
}

static void draw_content(const mask_player *p, size_t index)
{
    mask moved;
    const content c = content_of(current(p, index, &moved), index, p->texture);
    for (const fsk_bounds *q = c.quads; q < c.quads + c.count; q++)
        gpu_quad(
            p->gpu, *q, c.color, p->texture,
            &(fsk_affine){1 / q->width, 0, 0, 1 / q->height, -q->x / q->width, -q->y / q->height});
}

static void call_content(void *user, const fsk_call *call)
{
    draw_content(user, call->index);
}

static void enter_classic(mask_player *p, size_t index, const mask *m)
{
    classic_push(&p->classic, index, p->frame);
    p->stencil = classic_inside(m->depth + 1);
    if (m->has_content)
        draw_content(p, index);
}

static void enter_frisket(mask_player *p, size_t index, const mask *m, int style)
{
    const double edge = style & STYLE_SMOOTH ? FSK_SMOOTH : FSK_HARD;
    if (!fsk_push(p->k, figure_shape(p->k, &m->figure, NULL), edge) || !m->has_content)
        return;
    if ((style & ~STYLE_SMOOTH) == STYLE_BATCHED)
        fsk_draw(p->k,
                 &(fsk_drawable){call_content, p, index, content_of(m, index, p->texture).bounds});
    else
        draw_content(p, index);
}

/* Plays a mask and those inside it. Returns the index of the next. */
static size_t play(mask_player *p, size_t index, int style)
{
    const workload *w = p->workload;
    mask moved;
    const mask *m = current(p, index, &moved);
    const bool on_screen = m->bounds.y < w->height && m->bounds.y + m->bounds.height > 0;
    if (on_screen && style == STYLE_CLASSIC)
        enter_classic(p, index, m);
    else if (on_screen && style != STYLE_CONTENT)
        enter_frisket(p, index, m, style);
    else if (on_screen && m->has_content)
        draw_content(p, index);

    size_t next = index + 1;
    while (next < w->masks.count && w->masks.items[next].depth > m->depth)
        next = on_screen ? play(p, next, style) : next + 1;
    if (on_screen && style == STYLE_CLASSIC)
        classic_pop(&p->classic, index, p->frame);
    else if (on_screen && style != STYLE_CONTENT)
        fsk_pop(p->k);
    return next;
}

void play_masks(mask_player *p, fsk_context *k, int style, int frame)
{
    const bool batched = (style & ~STYLE_SMOOTH) == STYLE_BATCHED;
    fsk_frame target = gpu_frame(p->gpu);
    target.flat = true;
    p->k = k;
    p->frame = frame;
    p->gpu->queued_state.stencil = style == STYLE_CLASSIC ? &p->stencil : NULL;
    if (k)
        p->gpu->calls->begin_frisket(p->gpu, &target);
    if (batched)
        fsk_begin_batch(k);
    for (size_t index = 0; index < p->workload->masks.count;)
        index = play(p, index, style);
    if (batched)
        fsk_end_batch(k);
    if (k)
        fsk_end(k);
    gpu_flush(p->gpu);
    p->gpu->queued_state.stencil = NULL;
}
