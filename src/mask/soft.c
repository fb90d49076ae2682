#include "mask/soft.h"

#include "mask/canvas.h"
#include "mask/frame.h"
#include "mask/parts.h"
#include "mask/stack.h"

static const fsk_color NOTHING = {0, 0, 0, 0}, EVERYTHING = {1, 1, 1, 1};

typedef struct painter {
    fsk_context *k;
    fsk_area area;
    bool smooth;
} painter;

static void fill(const painter *p, fsk_scratch *image, fsk_color color, fsk_stencil_use stencil)
{
    fski_set_target(&p->k->encoder, image);
    fski_begin_painting(&p->k->encoder, color, stencil);
    add_cover(&p->k->encoder, p->area);
}

/* A shader that reads whole images, over the area. After an error they may never have been drawn.
 */
static void filter(const painter *p, fsk_scratch *to, fsk_draw_command draw, attributes a)
{
    if (has_failed(p->k))
        return;
    fski_set_target(&p->k->encoder, to);
    fski_begin_draw(&p->k->encoder, draw);
    add_quad(&p->k->encoder, p->area, &a);
}

/* ---- Leaves ---------------------------------------------------------------------------------- */

static bool write_geometry(const painter *p, const placed_shape *placed, uint8_t *bytes, int stride)
{
    fsk_context *k = p->k;
    const fsk_area a = p->area;
    if (p->smooth) {
        boundary edges;
        coverage covered;
        if (!fski_evaluate_smooth(&k->work, &k->clips, placed, a, &edges) ||
            !fski_measure_coverage(&k->work, &k->clips, &edges, &covered))
            return false;
        for (int y = a.y0; y < a.y1; y++)
            fski_coverage_row(&covered, y, a.x0, a.x1, bytes + (size_t)(y - a.y0) * stride);
        return true;
    }
    pixel_set set;
    if (!fski_evaluate_hard(&k->work, &k->clips, placed, a, &set))
        return false;
    for (size_t i = 0; i < set.band_count; i++)
        for (int y = set.bands[i].y0; y < set.bands[i].y1; y++)
            for (const run *r = set.runs + set.bands[i].first, *end = r + set.bands[i].count;
                 r < end; r++)
                memset(bytes + (size_t)(y - a.y0) * stride + (r->x0 - a.x0), 255,
                       (size_t)(r->x1 - r->x0));
    return true;
}

static void paint_geometry(const painter *p, part geometry, fsk_scratch *image)
{
    fsk_context *k = p->k;
    const int stride = (p->area.x1 - p->area.x0 + 7) & ~7, height = p->area.y1 - p->area.y0;
    const placed_shape placed = {{geometry.shape.node, false}, geometry.map, &k->frame->to_pixels};

    const arena_mark mark = fski_mark(&k->clips);
    uint8_t *bytes = fski_take_zeroed(&k->clips, (size_t)stride * (size_t)height);
    fsk_scratch *upload = bytes && write_geometry(p, &placed, bytes, stride)
                              ? acquire_screen(k, FSK_FORMAT_R8)
                              : NULL;
    if (upload) {
        filter(p, image, (fsk_draw_command){FSK_PIPELINE_COVERAGE_MAP, .images = {upload}},
               offset_attributes(-p->area.x0, -p->area.y0));
        fski_upload(&k->encoder, upload, bytes, stride, height);
    }
    fski_release_image(&k->pool, upload);
    fski_rewind(&k->clips, mark);
}

/* Leaves the canvas's stencil other than `blank` where the shape is. */
static void stamp_shape(const painter *p, const shape_node *node, uint8_t blank,
                        const float jitter[2])
{
    fsk_context *k = p->k;
    const fsk_stencil_use stencil =
        blank ? canvas_stencil(FSK_STENCIL_COUNT, 0) : canvas_stencil(FSK_STENCIL_STAMP, 1);
    if (node->kind == SHAPE_PLANE) {
        fski_begin_draw(&k->encoder, fski_plane_draw(k->frame, FSK_PIPELINE_MARK_PLANE,
                                                     &node->as.plane, stencil));
        add_cover(&k->encoder, p->area);
        return;
    }
    fsk_host_command state = fski_shape_role(k->frame, node, stencil);
    memcpy(state.jitter, jitter, sizeof state.jitter);
    if (!k->frame->target.depth_bits)
        state.depth = FSK_DEPTH_OFF;
    fski_call_host(k, &node->as.drawn.drawable, state);
}

/* The standard pattern of four, one at a time. */
static void add_up_samples(const painter *p, const shape_node *node)
{
    static const float samples[4][2] = {
        {0.125f, 0.375f}, {-0.375f, 0.125f}, {0.375f, -0.125f}, {-0.125f, -0.375f}};
    encoder *e = &p->k->encoder;
    const fsk_draw_command passes[] = {
        {FSK_PIPELINE_ADD, canvas_stencil(FSK_STENCIL_AT_LEAST, 1), .params = {{0.251f}}},
        {FSK_PIPELINE_MARK_COVER, canvas_stencil(FSK_STENCIL_STAMP, 0)}};
    for (int i = 0; i < 4; i++) {
        stamp_shape(p, node, 0, samples[i]);
        fski_begin_draws(e, passes, COUNT_OF(passes));
        add_cover(e, p->area);
    }
}

static void paint_by_stencil(const painter *p, const shape_node *node, fsk_scratch *image)
{
    fsk_context *k = p->k;
    const bool drawn = node->kind == SHAPE_DRAWN;
    const fsk_format format = p->smooth && drawn ? FSK_FORMAT_CANVAS_4X : FSK_FORMAT_CANVAS;
    fsk_scratch *canvas = acquire_screen(k, format);
    if (!canvas)
        return;
    const uint8_t blank = drawn && node->as.drawn.by == BY_WINDING ? 128 : 0;
    if (node->by_depth && k->frame->target.depth_bits)
        fski_borrow_depth(k, canvas, format, p->area, 0);
    fill(p, canvas, NOTHING, canvas_stencil(FSK_STENCIL_STAMP, blank));
    if (format == FSK_FORMAT_CANVAS_4X && k->frame->target.jitters) {
        add_up_samples(p, node);
    } else {
        stamp_shape(p, node, blank, (float[2]){0});
        fill(p, canvas, EVERYTHING, canvas_stencil(FSK_STENCIL_EXCEPT, blank));
    }
    fski_copy(&k->encoder, canvas, image, p->area);
    fski_release_image(&k->pool, canvas);
}

static void paint_drawn_alpha(const painter *p, const shape_node *node, fsk_scratch *image)
{
    fsk_context *k = p->k;
    fsk_scratch *over[2] = {acquire_screen(k, FSK_FORMAT_CANVAS),
                            acquire_screen(k, FSK_FORMAT_CANVAS)};
    for (int i = 0; over[0] && over[1] && i < 2; i++) {
        fill(p, over[i], i == 0 ? EVERYTHING : NOTHING, (fsk_stencil_use){0});
        fski_call_host(k, &node->as.drawn.drawable,
                       (fsk_host_command){FSK_ROLE_MASK_ALPHA,
                                          canvas_stencil(FSK_STENCIL_AT_LEAST, 0), FSK_DEPTH_OFF,
                                          .viewport = k->frame->viewport});
    }
    if (over[0] && over[1])
        filter(p, image,
               (fsk_draw_command){FSK_PIPELINE_COVERAGE_MATTE, .images = {over[0], over[1]},
                                  .params = {{!p->smooth}}},
               (attributes){0});
    fski_release_image(&k->pool, over[0]);
    fski_release_image(&k->pool, over[1]);
}

/* ---- Expressions ----------------------------------------------------------------------------- */

static void paint(const painter *p, part shape, fsk_scratch *image);

/* Blends a part, with its negation, into `image`. */
static void blend_part(const painter *p, part operand, fsk_pipeline pipeline, fsk_scratch *image)
{
    fsk_scratch *own = acquire_screen(p->k, FSK_FORMAT_RGBA8);
    if (!own)
        return;
    paint(p, operand, own);
    filter(p, image,
           (fsk_draw_command){pipeline, .images = {own}, .params = {{operand.shape.negated}}},
           offset_attributes(0, 0));
    fski_release_image(&p->k->pool, own);
}

/* Ignores the part's own negation. */
static void paint(const painter *p, part shape, fsk_scratch *image)
{
    const shape_node *node = shape.shape.node;
    if (!node->on_gpu) {
        paint_geometry(p, shape, image);
    } else if (node->kind == SHAPE_IMAGE) {
        fill(p, image, NOTHING, (fsk_stencil_use){0});
        fski_draw_image(p->k, shape, (fsk_draw_command){FSK_PIPELINE_COVERAGE_IMAGE}, p->area,
                        p->smooth);
    } else if (part_is_leaf(shape)) {
        (node->by_alpha ? paint_drawn_alpha : paint_by_stencil)(p, node, image);
    } else {
        const bool intersects = node->kind == SHAPE_AND;
        size_t count;
        const part *parts = fski_parts_of(&p->k->work.spare, shape, &count);
        fill(p, image, intersects ? EVERYTHING : NOTHING, (fsk_stencil_use){0});
        for (size_t i = 0; i < count && !has_failed(p->k); i++)
            blend_part(p, parts[i],
                       intersects ? FSK_PIPELINE_COVERAGE_AND : FSK_PIPELINE_COVERAGE_XOR, image);
    }
}

static void blur(const painter *p, fsk_scratch *image, float width)
{
    fsk_scratch *between = acquire_screen(p->k, FSK_FORMAT_RGBA8);
    if (!between)
        return;
    attributes valid = {0};
    pack_area(p->area, valid.data);
    filter(p, between,
           (fsk_draw_command){FSK_PIPELINE_COVERAGE_BLUR, .images = {image},
                              .params = {{1, 0, width}}},
           valid);
    filter(p, image,
           (fsk_draw_command){FSK_PIPELINE_COVERAGE_BLUR, .images = {between},
                              .params = {{0, 1, width}}},
           valid);
    fski_release_image(&p->k->pool, between);
}

fsk_scratch *fski_draw_coverage(fsk_context *k, const clip *c)
{
    const frame *f = k->frame;
    fsk_scratch *image = acquire_screen(k, FSK_FORMAT_RGBA8);
    if (!image)
        return NULL;
    const fsk_area needed = area_grow(c->hard.bounds, ceil_int(max_real(c->feather, 0) / 2));
    const painter p = {k, area_intersect(needed, f->viewport), .smooth = c->feather >= 0};

    const arena_mark mark = fski_mark(&k->work.spare);
    const part whole = fski_part(c->shape, fski_place_shape(f, c).map);
    if (whole.shape.negated)
        blend_part(&p, whole, FSK_PIPELINE_COVERAGE_MAP, image);
    else
        paint(&p, whole, image);
    if (c->feather > 0)
        blur(&p, image, (float)c->feather);
    fski_rewind(&k->work.spare, mark);
    fski_set_target(&k->encoder, NULL);

    if (has_failed(k)) {
        fski_release_image(&k->pool, image);
        return NULL;
    }
    return image;
}
