#include "cairo_masks.h"
#include "workloads.h"

#include <cairo.h>
#include <math.h>

static workload scene;
static cairo_t *cr;
static LIST(cairo_surface_t *) textures; /* by mask, if the content spills */

static cairo_surface_t *make_texture(int index)
{
    cairo_surface_t *s = cairo_image_surface_create(CAIRO_FORMAT_RGB24, TEXTURE_SIZE, TEXTURE_SIZE);
    uint32_t *to = (uint32_t *)cairo_image_surface_get_data(s);
    const uint8_t *from = contest_texture(index);
    for (int i = 0; i < TEXTURE_SIZE * TEXTURE_SIZE; i++, from += 4)
        to[i] = (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]);
    cairo_surface_mark_dirty(s);
    return s;
}

void cairo_masks_open(int number, bool spills)
{
    while (textures.count > 0)
        cairo_surface_destroy(textures.items[--textures.count]);
    cairo_destroy(cr);
    free_workload(&scene);

    scene = make_workload(number);
    cairo_surface_t *s = cairo_image_surface_create(CAIRO_FORMAT_RGB24, scene.width, scene.height);
    cr = cairo_create(s);
    cairo_surface_destroy(s);
    for (size_t i = 0; spills && i < scene.masks.count; i++)
        LIST_ADD(textures, scene.masks.items[i].has_content ? make_texture((int)i) : NULL);
}

static void trace(const figure *f)
{
    const fsk_bounds b = f->bounds;
    const fsk_affine t = f->transform;
    const double r = f->radii[0];
    if (f->transformed)
        cairo_transform(cr, &(cairo_matrix_t){t.a, t.b, t.c, t.d, t.e, t.f});
    cairo_new_sub_path(cr);
    if (f->kind == FIGURE_RECT) {
        for (int i = 0; i < 4; i++)
            cairo_arc(cr, b.x + (i % 3 ? r : b.width - r), b.y + (i < 2 ? b.height - r : r), r,
                      i * M_PI / 2, (i + 1) * M_PI / 2);
    } else if (f->kind == FIGURE_ELLIPSE) {
        cairo_translate(cr, b.x + b.width / 2, b.y + b.height / 2);
        cairo_scale(cr, b.width / 2, b.height / 2);
        cairo_arc(cr, 0, 0, 1, 0, 2 * M_PI);
    } else if (f->kind == FIGURE_OR) {
        trace(f->a);
        trace(f->b);
    }
    for (int i = 0; i < f->contour_count * f->point_count; i++)
        (i % f->point_count ? cairo_line_to : cairo_move_to)(cr, f->contours[i].x,
                                                             f->contours[i].y);
    cairo_identity_matrix(cr);
}

/* Cairo has no operations on paths. Winding makes a union, and a second clip makes a hole. */
static void clip(const figure *f, fsk_bounds b)
{
    if (f->kind == FIGURE_MINUS) {
        clip(f->a, b);
        cairo_rectangle(cr, b.x, b.y, b.width, b.height);
    }
    trace(f->kind == FIGURE_MINUS ? f->b : f);
    cairo_set_fill_rule(cr,
                        f->kind == FIGURE_OR ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
    cairo_clip(cr);
}

static void draw_content(const mask *m, size_t index)
{
    const content c = content_of(m, index, textures.count > 0);
    cairo_set_source_rgb(cr, c.color.r, c.color.g, c.color.b);
    for (const fsk_bounds *q = c.quads; q < c.quads + c.count; q++) {
        cairo_rectangle(cr, q->x, q->y, q->width, q->height);
        if (textures.count > 0) {
            cairo_translate(cr, q->x, q->y);
            cairo_scale(cr, q->width / TEXTURE_SIZE, q->height / TEXTURE_SIZE);
            cairo_set_source_surface(cr, textures.items[index], 0, 0);
            cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
            cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
            cairo_identity_matrix(cr);
        }
        cairo_fill(cr);
    }
}

void cairo_masks_draw(int frame)
{
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_paint(cr);
    int open = 0;
    for (size_t i = 0; i < scene.masks.count; i++) {
        const mask m = mask_at(&scene.masks.items[i], frame);
        for (; open > m.depth; open--)
            cairo_restore(cr);
        if (m.depth > open || m.bounds.y >= scene.height || m.bounds.y + m.bounds.height <= 0)
            continue;
        cairo_save(cr);
        open++;
        clip(&m.figure, m.bounds);
        if (m.has_content)
            draw_content(&m, i);
    }
    for (; open > 0; open--)
        cairo_restore(cr);
    cairo_surface_flush(cairo_get_target(cr));
}

void cairo_masks_read(uint8_t *pixels)
{
    const uint32_t *from = (const uint32_t *)cairo_image_surface_get_data(cairo_get_target(cr));
    for (int y = scene.height - 1; y >= 0; y--)
        for (int x = 0; x < scene.width; x++)
            for (int i = 0; i < 4; i++)
                *pixels++ = i < 3 ? (uint8_t)(from[y * scene.width + x] >> (16 - 8 * i)) : 255;
}
