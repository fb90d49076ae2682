/* The exact outline: a distance transform of the silhouette, in five small passes.
 *
 * The host draws the object into a canvas's stencil. The shaders pack that into bits, refine its
 * edge, and find the distance along rows and then down columns (see src/shaders/outline_*.glsl).
 * Objects that do not overlap go through the passes together, as one layer. Their rings collect in
 * an atlas, so layers need not follow the drawing order, and one draw colours them all. */
#include "command/schedule.h"
#include "effect/outline.h"
#include "mask/canvas.h"
#include "mask/stack.h"

/* The pixels in a texel of the packed silhouette. The later images keep its rows. */
enum { WORD_COLUMNS = 32, WORD_ROWS = 4 };

enum { SMOOTH = 1, OCCLUDED = 2, VOTES = 4 }; /* as in the shaders */

/* A subject on the canvas, whose coordinates are the target's plus a margin. */
typedef struct placement {
    const subject *subject;
    fsk_area body;  /* the silhouette's bounds */
    fsk_area shown; /* the part of it and its ring that may show */
    int atlas_x, atlas_y;
    claim claim;
} placement;

typedef struct outliner {
    fsk_context *k;
    int margin;        /* for the rings of what lies just off screen */
    fsk_area viewport; /* the host's, on the canvas */
    int width, height;
    fsk_scratch *canvas, *bits, *reach, *rows, *atlas;
} outliner;

static fsk_area words_of(fsk_area a)
{
    return (fsk_area){a.x0 / WORD_COLUMNS, a.y0 / WORD_ROWS,
                      (a.x1 + WORD_COLUMNS - 1) / WORD_COLUMNS, (a.y1 + WORD_ROWS - 1) / WORD_ROWS};
}

static fsk_area whole_rows(fsk_area a)
{
    const fsk_area w = words_of(a);
    return (fsk_area){a.x0, w.y0 * WORD_ROWS, a.x1, w.y1 * WORD_ROWS};
}

/* In the images that hold four rows in a texel. */
static fsk_area texels_of(fsk_area a)
{
    return (fsk_area){a.x0, a.y0 / WORD_ROWS, a.x1, (a.y1 + WORD_ROWS - 1) / WORD_ROWS};
}

static int ring_extent(const subject *s)
{
    return shows(s->ring) ? ceil_int(s->width) + 1 : 0;
}

/* The placements of one step of a schedule. */
typedef struct layer {
    const placement *all;
    const keyed *order;
    size_t count;
} layer;

static const placement *placed(layer l, size_t i)
{
    return &l.all[l.order[i].index];
}

/* ---- Silhouettes ----------------------------------------------------------------------------- */

typedef struct layer_part {
    layer layer;
    const fsk_area *only_beyond; /* those that reach out of this, in the view that follows */
    const fsk_view *view;
} layer_part;

static void draw_silhouettes(void *user, const fsk_call *call)
{
    const layer_part *s = user;
    const fsk_call own = {call->role == FSK_ROLE_SECTION_COUNT ? call->role : FSK_ROLE_SILHOUETTE,
                          .view = s->view ? s->view : call->view, .stencil = call->stencil};
    for (size_t i = 0; i < s->layer.count; i++) {
        const placement *p = placed(s->layer, i);
        if (s->only_beyond && area_contains(*s->only_beyond, p->body))
            continue;
        for (size_t member = 0; member < p->subject->member_count; member++)
            fski_draw_object(member_of(p->subject, member), own);
    }
}

/* Paints the canvas red by `value`, where its stencil passes. */
static void begin_painting(const outliner *o, float value, fsk_stencil_mode mode, uint8_t ref)
{
    fski_begin_painting(&o->k->encoder, (fsk_color){value}, canvas_stencil(mode, ref));
}

static void cover_bodies(const outliner *o, layer l, fsk_area within, bool only_occluded)
{
    for (size_t i = 0; i < l.count; i++) {
        const fsk_area body = whole_rows(placed(l, i)->body);
        const fsk_area read = {body.x0 - 1, body.y0, body.x1 + 1, body.y1}; /* for the votes */
        if (placed(l, i)->subject->occluded || !only_occluded)
            add_cover(&o->k->encoder, area_intersect(read, within));
    }
}

static void clear_bodies(const outliner *o, layer l, fsk_area within)
{
    if (o->k->frame->target.samples_stencil)
        fski_begin_draw(&o->k->encoder, (fsk_draw_command){FSK_PIPELINE_MARK_COVER,
                                                           canvas_stencil(FSK_STENCIL_STAMP, 0)});
    else
        begin_painting(o, 0, FSK_STENCIL_STAMP, 0);
    cover_bodies(o, l, within, false);
}

/* A wider view sees the margin. It may round differently, so the screen itself is drawn again in
 * the host's own. */
static void draw_margin(const outliner *o, layer l, fsk_host_command state)
{
    const frame *f = o->k->frame;
    const fsk_viewport v = f->desc.viewport;
    float shrink[16];
    fski_mat4_identity(shrink);
    shrink[0] = (float)v.width / (float)(v.width + 2 * o->margin);
    shrink[5] = (float)v.height / (float)(v.height + 2 * o->margin);
    fsk_view wide = f->view;
    fski_mat4_multiply(shrink, wide.camera.projection, wide.camera.projection);
    fski_mat4_multiply(shrink, wide.clip_from_world, wide.clip_from_world);
    wide.cull = fski_area_in_units(f, area_grow(f->viewport, o->margin));

    state.viewport = area_grow(o->viewport, o->margin);
    fski_call_host(o->k, &(fsk_drawable){draw_silhouettes, &(layer_part){l, &o->viewport, &wide}},
                   state);
    clear_bodies(o, l, o->viewport);
}

/* Leaves the canvas's stencil 255 where the objects are visible, and above 0 where they are hidden.
 * Where shaders cannot read a stencil, its red says the same. */
static void capture(const outliner *o, layer l)
{
    fsk_context *k = o->k;
    const fsk_area canvas = {0, 0, o->width, o->height};
    fsk_area all = {0}, occluded = {0};
    bool leaves_screen = false;
    for (size_t i = 0; i < l.count; i++) {
        const placement *p = placed(l, i);
        leaves_screen |= !area_contains(o->viewport, p->body);
        const fsk_area body = area_shift(p->body, -o->margin, -o->margin);
        all = area_union(all, body);
        if (p->subject->occluded)
            occluded = area_union(occluded, body);
    }
    occluded = area_intersect(occluded, k->frame->viewport);
    if (!area_empty(occluded))
        fski_borrow_depth(k, o->canvas, FSK_FORMAT_CANVAS, occluded, o->margin);

    fski_set_target(&k->encoder, o->canvas);
    clear_bodies(o, l, canvas);
    fsk_host_command state = {FSK_ROLE_SILHOUETTE, canvas_stencil(FSK_STENCIL_RECORD, 255),
                              FSK_DEPTH_OFF, .no_color = true, .viewport = o->viewport};
    if (leaves_screen)
        draw_margin(o, l, state);
    const fsk_drawable objects = {draw_silhouettes, &(layer_part){l}};
    if (is_cut(k->frame))
        fski_add_caps(k, &objects, area_intersect(all, k->frame->viewport), o->viewport, o->margin);
    if (!area_empty(occluded))
        state.depth = depth_test_of(k->frame);
    fski_call_host(k, &objects, state);

    if (k->frame->target.samples_stencil)
        return;
    begin_painting(o, 0.5f, FSK_STENCIL_AT_LEAST, 1);
    cover_bodies(o, l, canvas, false);
    begin_painting(o, 1, FSK_STENCIL_AT_LEAST, 255);
    cover_bodies(o, l, canvas, true);
}

/* ---- Distances ------------------------------------------------------------------------------- */

static int words_across(const outliner *o)
{
    return o->width / WORD_COLUMNS;
}

static void begin_pass(const outliner *o, fsk_scratch *to, fsk_pipeline pipeline,
                       fsk_scratch *first, fsk_scratch *second)
{
    fski_set_target(&o->k->encoder, to);
    fski_begin_draw(&o->k->encoder, (fsk_draw_command){pipeline, .images = {first, second},
                                                       .params = {{(float)words_across(o)}}});
}

static void add_pass_quad(const outliner *o, const subject *s, fsk_area quad, fsk_area source,
                          attributes a)
{
    pack_area(source, a.data);
    a.data[2] = float_bits(s->width);
    a.data[3] = (s->smooth ? SMOOTH : 0) | (s->occluded ? OCCLUDED : 0) |
                (o->k->frame->target.samples > 1 ? VOTES : 0);
    add_quad(&o->k->encoder, quad, &a);
}

static void add_words(const outliner *o, fsk_area words, bool occluded)
{
    for (int visible = 0; visible <= occluded; visible++) {
        attributes a = offset_attributes(-visible * words_across(o), 0);
        a.data[0] = (uint32_t)visible;
        add_quad(&o->k->encoder, area_shift(words, visible * words_across(o), 0), &a);
    }
}

/* Rasterisers shade whole blocks, so for a crowd of small bodies one quad over all is less work. */
static void pack(const outliner *o, layer l)
{
    fsk_area all = {0};
    int64_t apart = 0;
    bool any_occluded = false;
    for (size_t i = 0; i < l.count; i++) {
        const fsk_area words = words_of(placed(l, i)->body);
        all = area_union(all, words);
        apart += area_size(area_grow(words, 2));
        any_occluded |= placed(l, i)->subject->occluded;
    }
    begin_pass(o, o->bits,
               o->k->frame->target.samples_stencil ? FSK_PIPELINE_OUTLINE_PACK_STENCIL
                                                   : FSK_PIPELINE_OUTLINE_PACK,
               o->canvas, NULL);
    if (area_size(all) < apart)
        add_words(o, all, any_occluded);
    else
        for (size_t i = 0; i < l.count; i++)
            add_words(o, words_of(placed(l, i)->body), placed(l, i)->subject->occluded);
}

static void measure(const outliner *o, layer l)
{
    const attributes none = {0};
    pack(o, l);
    begin_pass(o, o->reach, FSK_PIPELINE_OUTLINE_REACH, o->bits, NULL);
    for (size_t i = 0; i < l.count; i++) {
        const placement *p = placed(l, i);
        add_pass_quad(o, p->subject, texels_of(p->body), texels_of(p->body), none);
    }

    begin_pass(o, o->rows, FSK_PIPELINE_OUTLINE_ROWS, o->bits, o->reach);
    for (size_t i = 0; i < l.count; i++) {
        const placement *p = placed(l, i);
        const fsk_area rows = {p->shown.x0, p->body.y0, p->shown.x1, p->body.y1};
        add_pass_quad(o, p->subject, texels_of(rows), texels_of(p->body), none);
    }

    begin_pass(o, o->atlas, FSK_PIPELINE_OUTLINE_COLUMNS, o->rows, o->reach);
    for (size_t i = 0; i < l.count; i++) {
        const placement *p = placed(l, i);
        const fsk_area texels = texels_of(p->shown);
        const int dx = p->atlas_x - texels.x0, dy = p->atlas_y - texels.y0;
        add_pass_quad(o, p->subject, area_shift(texels, dx, dy), texels_of(p->body),
                      offset_attributes(-dx, -dy));
    }
}

static void capture_and_measure(const outliner *o, layer l)
{
    capture(o, l);
    measure(o, l);
}

/* ---- Colours --------------------------------------------------------------------------------- */

static uint32_t fixed_point(float value)
{
    return (uint32_t)(clamp_real(value, 0, 65535.0 / 4096) * 4096 + 0.5);
}

/* Colours a layer's rings, its objects, or both. The objects' colours are the draw's, not a quad's.
 */
static void add_colors(const outliner *o, layer l, bool rings, bool fills)
{
    fsk_context *k = o->k;
    fski_set_target(&k->encoder, NULL);
    fsk_draw_command draw =
        fski_under_masks(k, (fsk_draw_command){FSK_PIPELINE_OUTLINE_COLOR, .images = {o->atlas},
                                               .params = {{!fills}}});
    for (size_t i = 0; i < l.count; i++) {
        const placement *p = l.order ? placed(l, i) : &l.all[i];
        attributes a =
            offset_attributes(p->atlas_x - p->shown.x0 + o->margin,
                              (p->atlas_y - p->shown.y0 / WORD_ROWS) * WORD_ROWS + o->margin);
        bool same = i > 0;
        for (size_t hidden = 0; hidden < 2; hidden++) {
            float ring[4], fill[4];
            premultiply(rings ? p->subject->ring[hidden] : (fsk_color){0}, ring);
            premultiply(fills ? p->subject->tint[hidden] : (fsk_color){0}, fill);
            for (size_t channel = 0; channel < 4; channel++) {
                a.data[2 * hidden + channel / 2] |= fixed_point(ring[channel]) << channel % 2 * 16;
                same &= draw.params[1 + hidden][channel] == fill[channel];
                draw.params[1 + hidden][channel] = fill[channel];
            }
        }
        if (!same)
            fski_begin_draw(&k->encoder, draw);
        if (rings || shows(p->subject->tint))
            add_quad(&k->encoder, area_shift(p->shown, -o->margin, -o->margin), &a);
    }
}

/* The object's own edge pixels are part object and part background, which only the target's
 * stencil can tell apart. So the objects are drawn once more, as a mask. */
static void color_by_samples(const outliner *o, layer l)
{
    fsk_context *k = o->k;
    add_colors(o, l, false, true);
    fsk_shape near = fsk_rect(k, (fsk_bounds){0});
    for (size_t i = 0; i < l.count; i++) {
        const fsk_area shown = area_shift(placed(l, i)->shown, -o->margin, -o->margin);
        near = fsk_or(k, near, fsk_rect(k, fski_area_in_units(k->frame, shown)));
    }
    const fsk_drawable objects = {draw_silhouettes, &(layer_part){l}};
    push_unshown(k, near, FSK_HARD);
    push_unshown(k, fsk_not(k, fsk_drawn(k, &objects, FSK_BY_GEOMETRY)), FSK_HARD);
    add_colors(o, l, true, false);
    fski_pop_clip(k);
    fski_pop_clip(k);
}

/* ---- Layers ---------------------------------------------------------------------------------- */

static void for_each_layer(const outliner *o, placement *all, size_t count, bool unordered,
                           void (*draw)(const outliner *, layer))
{
    fsk_context *k = o->k;
    int64_t total_size = 0;
    for (size_t i = 0; i < count; i++) {
        const fsk_area exact = area_union(all[i].body, all[i].shown);
        const fsk_area used = unordered ? whole_rows(exact) : exact;
        all[i].claim = (claim){used, used, .unordered = unordered};
        total_size += area_size(all[i].claim.reach);
    }
    schedule steps;
    keyed *order = TAKE(&k->clips, keyed, count);
    if (!order || !fski_begin_schedule(&steps, &k->clips, (fsk_area){0, 0, o->width, o->height},
                                       count, total_size))
        return;
    for (size_t i = 0; i < count && !has_failed(k); i++) {
        all[i].claim.step = fski_find_step(&steps, &all[i].claim, 0);
        order[i] = (keyed){(uint32_t)all[i].claim.step, (uint32_t)i};
        fski_claim(&steps, &all[i].claim);
    }
    if (has_failed(k) || !fski_sort(order, count, &k->work.spare))
        return;
    for (size_t first = 0, end; first < count && !has_failed(k); first = end) {
        for (end = first; end < count && order[end].key == order[first].key;)
            end++;
        draw(o, (layer){all, order + first, end - first});
    }
}

/* Returns how many fit, which is at least one. */
static size_t fill_atlas(const outliner *o, placement *all, size_t count)
{
    int x = 0, y = 0, shelf_end = 0;
    for (size_t i = 0; i < count; i++) {
        const fsk_area texels = texels_of(all[i].shown);
        if (x + texels.x1 - texels.x0 > o->width) {
            x = 0;
            y = shelf_end;
        }
        shelf_end = max_int(shelf_end, y + texels.y1 - texels.y0);
        if (shelf_end > o->height)
            return i;
        all[i].atlas_x = x;
        all[i].atlas_y = y;
        x += texels.x1 - texels.x0;
    }
    return count;
}

static void draw_atlas(const outliner *o, placement *all, size_t count)
{
    fsk_context *k = o->k;
    const frame *f = k->frame;
    const bool by_samples =
        f->target.samples > 1 && f->marks.top >= f->current->pins + 3 && !is_cut(f);
    for_each_layer(o, all, count, true, capture_and_measure);
    fski_set_target(&k->encoder, NULL);
    if (has_failed(k))
        return;
    if (by_samples)
        for_each_layer(o, all, count, false, color_by_samples);
    else
        add_colors(o, (layer){all, NULL, count}, true, true);
}

/* Only a host that has given its camera can be asked for a wider view. */
static int margin_for(const frame *f, const subject *subjects, size_t count)
{
    int margin = 0;
    for (size_t i = 0; f->has_camera && i < count; i++)
        if (!area_contains(f->viewport, subjects[i].bounds))
            margin = max_int(margin, ring_extent(&subjects[i]));
    margin = (margin + WORD_COLUMNS - 1) / WORD_COLUMNS * WORD_COLUMNS;
    return max_int(f->desc.width, f->desc.height) + 2 * margin > FSK_MAX_TARGET_SIZE ? 0 : margin;
}

static size_t place_subjects(const outliner *o, const subject *subjects, size_t count,
                             placement *all)
{
    const frame *f = o->k->frame;
    const fsk_area visible = visible_area(f);
    size_t kept = 0;
    for (const subject *s = subjects; s < subjects + count; s++) {
        const fsk_area body = area_intersect(s->bounds, area_grow(f->viewport, o->margin));
        const fsk_area shown = area_intersect(area_grow(body, ring_extent(s)), visible);
        if (!area_empty(body) && !area_empty(shown) && (shows(s->ring) || shows(s->tint)))
            all[kept++] = (placement){s, area_shift(body, o->margin, o->margin),
                                      area_shift(shown, o->margin, o->margin)};
    }
    return kept;
}

void fski_outline_exactly(fsk_context *k, const subject *subjects, size_t count)
{
    const frame *f = k->frame;
    const fsk_viewport v = f->desc.viewport;
    const int margin = margin_for(f, subjects, count);
    const fsk_area words =
        words_of((fsk_area){0, 0, f->desc.width + 2 * margin, f->desc.height + 2 * margin});
    outliner o = {k, margin,
                  area_shift((fsk_area){v.x, v.y, v.x + v.width, v.y + v.height}, margin, margin),
                  words.x1 * WORD_COLUMNS, words.y1 * WORD_ROWS};
    placement *all = TAKE(&k->clips, placement, count);
    count = all ? place_subjects(&o, subjects, count, all) : 0;
    if (count == 0)
        return;

    const int texel_rows = o.height / WORD_ROWS;
    image_pool *pool = &k->pool;
    fsk_scratch *images[] = {
        o.canvas = fski_acquire_image(pool, &f->target, FSK_FORMAT_CANVAS, o.width, o.height),
        o.bits = fski_acquire_image(pool, &f->target, FSK_FORMAT_RGBA32UI, 2 * words_across(&o),
                                    texel_rows),
        o.reach = fski_acquire_image(pool, &f->target, FSK_FORMAT_RGBA8, o.width, texel_rows),
        o.rows = fski_acquire_image(pool, &f->target, FSK_FORMAT_RGBA32UI, o.width, texel_rows),
        o.atlas = fski_acquire_image(pool, &f->target, FSK_FORMAT_RGBA8, o.width, o.height)};

    for (size_t first = 0, fitting; first < count && !has_failed(k); first += fitting) {
        const arena_mark mark = fski_mark(&k->clips);
        fitting = fill_atlas(&o, all + first, count - first);
        draw_atlas(&o, all + first, fitting);
        give_back(k, mark);
    }
    for (size_t i = 0; i < COUNT_OF(images); i++)
        fski_release_image(pool, images[i]);
}
