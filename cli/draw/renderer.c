#include "draw/renderer.h"

#include "draw/camera.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 1 << 27 }; /* which holds 8K with four in each pixel */

bool renderer_open(renderer *r, gpu *g)
{
    *r = (renderer){g};
    return g;
}

void renderer_close(renderer *r)
{
    if (!r->gpu)
        return;
    renderer_load(r, NULL);
    fsk_destroy(r->k);
    r->gpu->calls->destroy_target(r->gpu, r->target);
    gpu_close(r->gpu);
}

static bool fit_target(renderer *r)
{
    const scene *s = r->scene;
    gpu *g = r->gpu;
    int samples = 1; /* the first that is enough, or else the most */
    for (int count = 2; samples < s->samples && count <= 64; count *= 2)
        samples = g->sample_counts & (unsigned)count ? count : samples;
    if (samples < s->samples)
        say("warning: this driver has at most %d samples a pixel, not %d", samples, s->samples);
    if (!r->k || r->samples != samples) {
        fsk_destroy(r->k);
        r->k = gpu_create_frisket(g, samples, !r->cautious);
    }
    const double scale = g->scale > 0 ? g->scale : 1;
    const int width = (int)lround(r->crop.width * scale),
              height = (int)lround(r->crop.height * scale);
    if (s->width * scale * s->height * scale * samples > MOST_SAMPLES)
        return fail(
            "%d by %d pixels with %d samples is past the limit of %d million samples; use a "
            "smaller size, or fewer samples",
            (int)lround(s->width * scale), (int)lround(s->height * scale), samples,
            MOST_SAMPLES / 1000000);
    if (!r->target || r->width != width || r->height != height || r->samples != samples) {
        g->calls->destroy_target(g, r->target);
        r->target = g->calls->create_target(g, width, height, samples);
    }
    r->width = width;
    r->height = height;
    r->samples = samples;
    return r->k && r->target;
}

/* Here, and not when it is drawn, so that the message can say which path is wrong. */
static bool check_paths(const renderer *r)
{
    for (size_t i = 0; i < r->scene->paths.count; i++) {
        const shape *path = r->scene->paths.items[i];
        if (build_untransformed(r, path).generation != 0)
            continue;
        char *where = json_path_text(&path->where);
        fail("%s.path: %s", where, fsk_error_message(r->k));
        free(where);
        return false;
    }
    return true;
}

static void forget_script(renderer *r)
{
    free(r->outlines);
    free(r->quads);
    free_script(&r->script);
    r->outlines = NULL;
    r->quads = NULL;
}

static void choose_crop(renderer *r)
{
    const fsk_point size = {r->scene->width, r->scene->height};
    r->crop = (fsk_bounds){0, 0, size.x, size.y};
    if (!r->crops)
        return;
    const node *n = r->scene->nodes.items;
    const fsk_bounds b =
        bounds_on_screen(&r->camera, n, size, 2 + (n->outline ? n->outline->width : 0));
    if (b.width > 0 && b.x >= 0 && b.y >= 0 && b.x + b.width <= size.x && b.y + b.height <= size.y)
        crop_camera(&r->camera, size, r->crop = b);
}

bool renderer_update(renderer *r)
{
    forget_script(r);
    r->script = write_script(r->scene);
    r->camera = place_camera(r->scene, &r->script);
    choose_crop(r);
    r->outlines = allocate(r->script.outlines.count, sizeof *r->outlines);
    r->quads = allocate(r->script.steps.count, sizeof *r->quads);
    return fit_target(r) && prepare_models(r);
}

bool renderer_load(renderer *r, const scene *s)
{
    for (size_t i = 0; r->scene && i < r->scene->assets.count; i++)
        free_gpu_asset(r->gpu, &r->assets[i]);
    free(r->assets);
    forget_script(r);
    r->scene = s;
    r->assets = s ? allocate(s->assets.count, sizeof *r->assets) : NULL;
    for (size_t i = 0; s && i < s->assets.count; i++)
        if (!upload_asset(r->gpu, s->assets.items[i], &r->assets[i]))
            return false;
    return !s || (renderer_update(r) && check_paths(r));
}

static bool draw_frame(renderer *r)
{
    const scene *s = r->scene;
    const fsk_color c = s->background;
    gpu *g = r->gpu;
    g->calls->begin(g, r->target, r->k, (fsk_color){c.r * c.a, c.g * c.a, c.b * c.a, c.a});

    fsk_frame frame = gpu_frame(g);
    frame.host_stencil_bits = (uint8_t)~r->script.frisket_bits;
    frame.stencil_cleared = r->stencil_view != STENCIL_ALONE; /* which then shows no leftovers */
    frame.flat = r->script.outlines_before == 0;
    const fsk_camera placed = gpu_camera(g, r->camera.view, r->camera.projection);
    g->calls->begin_frisket(g, &frame);
    fsk_set_camera(r->k, &placed);
    perform_script(r);
    if (r->stencil_view == STENCIL_OVERLAID)
        fsk_show_stencil(r->k, FSK_STENCIL_OVERLAY);
    if (r->overlay)
        r->overlay(r);
    if (fsk_end(r->k) == FSK_OK && r->stencil_view == STENCIL_ALONE) {
        frame.host_stencil_bits = 255;
        g->calls->begin_frisket(g, &frame);
        fsk_show_stencil(r->k, FSK_STENCIL_GREY);
        fsk_end(r->k);
    }
    return g->calls->finish(g) &&
           (fsk_error_code(r->k) == FSK_OK || fail("%s", fsk_error_message(r->k)));
}

/* A batch fails only when it ends, so the frame is drawn again without one to find the node. */
bool renderer_draw(renderer *r)
{
    if (draw_frame(r))
        return true;
    const bool immediate = r->immediate;
    r->immediate = true;
    r->culprit = NULL;
    if (fsk_error_code(r->k) != FSK_OK && !draw_frame(r) && r->culprit) {
        char *where = json_path_text(&r->culprit->where);
        fail("%s: %s", where, failure());
        free(where);
    }
    r->immediate = immediate;
    return false;
}

size_t renderer_draw_count(const renderer *r)
{
    return r->gpu->draws + fsk_get_counters(r->k).draws;
}

/* Puts a picture of the crop in its place on the background. */
static image uncrop(const renderer *r, image part)
{
    const scene *s = r->scene;
    const fsk_color c = s->background;
    const image whole = {s->width, s->height, allocate((size_t)s->width * (size_t)s->height, 4)};
    const uint8_t background[4] = {(uint8_t)lroundf(255 * c.r), (uint8_t)lroundf(255 * c.g),
                                   (uint8_t)lroundf(255 * c.b), (uint8_t)lroundf(255 * c.a)};
    for (size_t i = 0; background[3] > 0 && i < (size_t)s->width * (size_t)s->height; i++)
        memcpy(whole.pixels + 4 * i, background, 4);
    for (size_t y = 0; y < (size_t)part.height; y++)
        memcpy(whole.pixels + 4 * (((size_t)r->crop.y + y) * (size_t)s->width + (size_t)r->crop.x),
               part.pixels + 4 * y * (size_t)part.width, 4 * (size_t)part.width);
    free(part.pixels);
    return whole;
}

image renderer_picture(const renderer *r)
{
    const int width = r->width, height = r->height;
    const size_t stride = (size_t)width * 4;
    uint8_t *pixels = reallocate(NULL, (size_t)height + 1, stride),
            *spare = pixels + height * stride;
    r->gpu->calls->read(r->gpu, r->target, pixels);
    for (size_t y = 0; y < (size_t)height / 2; y++) {
        uint8_t *top = pixels + y * stride, *bottom = pixels + ((size_t)height - 1 - y) * stride;
        memcpy(spare, top, stride);
        memcpy(top, bottom, stride);
        memcpy(bottom, spare, stride);
    }
    for (uint8_t *p = pixels; p < spare; p += 4)
        for (int i = 0; p[3] > 0 && p[3] < 255 && i < 3; i++)
            p[i] = unpremultiply(p[i], p[3]);
    const image picture = {width, height, pixels};
    return r->crops ? uncrop(r, picture) : picture;
}
