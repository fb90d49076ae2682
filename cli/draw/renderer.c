#include "draw/renderer.h"

#include "draw/camera.h"

#include <frisket/gl.h>
#include <stdlib.h>

static void flush(void *user)
{
    flush_quads(user);
}

static void note_log(void *user, fsk_log_level level, const char *message)
{
    (void)user;
    if (level == FSK_LOG_ERROR)
        fail("%s", message);
}

bool renderer_open(renderer *r, gl_flavor flavor)
{
    *r = (renderer){0};
    if (!device_open(&r->device, flavor))
        return fail("cannot start %s through EGL; install a GPU driver, or Mesa (the packages "
                    "libegl-mesa0 and libgl1-mesa-dri)",
                    flavor == GL_FLAVOR_ES ? "OpenGL ES 3.0" : "OpenGL 3.3");
    r->k = fsk_gl_create(&(fsk_gl_desc){eglGetProcAddress,
                                        {&r->painter, flush, .log = note_log,
                                         .scratch_limit = (size_t)1 << 31,
                                         .leaves_scissor_alone = true, .sets_own_state = true}});
    return r->k;
}

void renderer_close(renderer *r)
{
    if (!r->device.context)
        return;
    renderer_load(r, NULL);
    fsk_destroy(r->k);
    painter_destroy(&r->painter);
    target_destroy(&r->target);
    device_close(&r->device);
}

static bool fit_target(renderer *r)
{
    const scene *s = r->scene;
    GLint most_samples;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    const int samples = s->samples < most_samples ? s->samples : most_samples;
    if (samples < s->samples)
        say("warning: this driver has at most %d samples a pixel, not %d", samples, s->samples);

    const target_desc *now = &r->target.desc;
    r->painter.width = s->width;
    r->painter.height = s->height;
    if (now->width == s->width && now->height == s->height && now->samples == samples)
        return true;
    target_destroy(&r->target);
    return target_create(&r->target, (target_desc){s->width, s->height, samples,
                                                   .depth_stencil = GL_DEPTH24_STENCIL8}) ||
           fail("the driver cannot draw %d by %d pixels with %d samples; use a smaller size",
                s->width, s->height, samples);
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

static void unload(renderer *r)
{
    for (size_t i = 0; r->scene && i < r->scene->assets.count; i++) {
        free_gpu_asset(&r->assets[i]);
        free_gpu_mesh(&r->hulls[i]);
    }
    free(r->assets);
    free(r->hulls);
    free(r->outlines);
    free_script(&r->script);
    r->assets = NULL;
    r->hulls = NULL;
    r->outlines = NULL;
}

bool renderer_load(renderer *r, const scene *s)
{
    unload(r);
    r->scene = s;
    if (!s)
        return true;
    r->script = write_script(s);
    r->camera = place_camera(s, &r->script);
    r->assets = allocate(s->assets.count, sizeof *r->assets);
    r->hulls = allocate(s->assets.count, sizeof *r->hulls);
    r->outlines = allocate(r->script.outlines.count, sizeof *r->outlines);
    for (size_t i = 0; i < s->assets.count; i++)
        if (!upload_asset(s->assets.items[i], &r->assets[i]))
            return false;
    return check_paths(r) && describe_outlines(r) && fit_target(r);
}

bool renderer_draw(renderer *r)
{
    const scene *s = r->scene;
    const fsk_color c = s->background;
    target_bind(&r->target);
    glClearColor(c.r * c.a, c.g * c.a, c.b * c.a, c.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    r->painter.draws = 0;

    const uint8_t bits = r->script.has_effects ? s->stencil_bits : 0;
    fsk_begin(r->k, &(fsk_frame){s->width, s->height, .host_stencil_bits = (uint8_t)~bits,
                                 .stencil_cleared = true, .flat = r->script.outlines_before == 0});
    fsk_set_camera(r->k, &r->camera);
    perform_script(r);
    const fsk_error error = fsk_end(r->k);
    glFinish();

    const GLenum driver_error = glGetError();
    if (error != FSK_OK)
        return fail("%s", fsk_error_message(r->k));
    return driver_error == GL_NO_ERROR ||
           fail("the driver reported error 0x%X; if memory ran out, use a smaller size or model",
                driver_error);
}

size_t renderer_draw_count(const renderer *r)
{
    return r->painter.draws + fsk_get_counters(r->k).draws;
}

image renderer_picture(const renderer *r)
{
    const int width = r->scene->width, height = r->scene->height;
    const size_t stride = (size_t)width * 4;
    uint8_t *drawn = allocate((size_t)height, stride), *pixels = allocate((size_t)height, stride);
    target_read(&r->target, GL_UNSIGNED_BYTE, drawn);
    for (int y = 0; y < height; y++) {
        const uint8_t *from = drawn + (size_t)(height - 1 - y) * stride;
        uint8_t *to = pixels + (size_t)y * stride;
        for (size_t x = 0; x < stride; x += 4) {
            const int alpha = to[x + 3] = from[x + 3];
            for (size_t i = x; alpha > 0 && i < x + 3; i++)
                to[i] = alpha == 255     ? from[i]
                        : from[i] >= alpha ? 255
                                           : (uint8_t)((from[i] * 255 + alpha / 2) / alpha);
        }
    }
    free(drawn);
    return (image){width, height, pixels};
}
