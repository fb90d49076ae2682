#include "support/stage.h"

#include <stdio.h>

static const char VERTEX_SHADER[] =
    "layout(location = 0) in vec4 position;\n"
    "layout(location = 1) in vec2 vertex_uv;\n"
    "layout(location = 2) in vec4 vertex_color;\n"
    "out vec2 uv;\n"
    "flat out vec4 color;\n"
    "void main() { uv = vertex_uv; color = vertex_color; gl_Position = position; }\n";

/* A second output, for targets with two attachments. Texels that are clear are cut out. */
static const char FRAGMENT_SHADER[] = "uniform sampler2D picture;\n"
                                      "in vec2 uv;\n"
                                      "flat in vec4 color;\n"
                                      "layout(location = 0) out vec4 first;\n"
                                      "layout(location = 1) out vec4 second;\n"
                                      "void main() {\n"
                                      "    vec4 texel = texture(picture, uv);\n"
                                      "    if (texel.a == 0.0) discard;\n"
                                      "    first = color * texel;\n"
                                      "    second = first.bgra;\n"
                                      "}\n";

/* ---- frisket's hooks ------------------------------------------------------------------------- */

static void *counting_reallocate(void *user, void *block, size_t size)
{
    stage *s = user;
    max_align_t *header = block ? (max_align_t *)block - 1 : NULL;
    size_t old_size = 0;
    if (size > 0 && ++s->allocations == s->failing_allocation)
        return NULL;
    if (header)
        memcpy(&old_size, header, sizeof old_size);
    s->live_bytes += size - old_size;
    s->most_bytes = s->live_bytes > s->most_bytes ? s->live_bytes : s->most_bytes;
    if (size == 0) {
        free(header);
        return NULL;
    }
    max_align_t *resized = realloc(header, sizeof *header + size);
    if (!resized)
        abort();
    memcpy(resized, &size, sizeof size);
    return resized + 1;
}

static void keep_log(void *user, fsk_log_level level, const char *message)
{
    stage *s = user;
    s->advice_count += level == FSK_LOG_ADVICE;
    snprintf(s->last_log, sizeof s->last_log, "%s", message);
}

static void set_state(const stage *s)
{
    glUseProgram(s->program);
    glBindVertexArray(s->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, s->buffer);
    glBindTexture(GL_TEXTURE_2D, s->texture);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void flush_to_vulkan(stage *s)
{
    static flat_vertex vertices[STAGE_QUEUE];
    for (int i = 0; i < s->queued; i++) {
        vertices[i] = gpu_flat_vertex(s->vulkan, (fsk_point){0}, s->queue[i].color);
        memcpy(vertices[i].position, s->queue[i].position, sizeof vertices->position);
    }
    s->vulkan->calls->draw(
        s->vulkan,
        &(gpu_draw){.state = {.blend = true}, .vertices = vertices, .count = (size_t)s->queued});
    s->queued = 0;
}

void stage_flush(void *user)
{
    stage *s = user;
    if (s->queued > 0 && s->vulkan)
        flush_to_vulkan(s);
    if (s->queued == 0)
        return;
    if (s->desc.promises)
        set_state(s);
    glBufferData(GL_ARRAY_BUFFER, s->queued * (GLsizeiptr)sizeof *s->queue, s->queue,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, s->queued);
    s->queued = 0;
}

fsk_host stage_host(stage *s)
{
    return (fsk_host){s,
                      stage_flush,
                      .log = keep_log,
                      .reallocate = counting_reallocate,
                      .scratch_limit = s->desc.scratch_limit,
                      .leaves_scissor_alone = s->desc.promises,
                      .sets_own_state = s->desc.promises};
}

/* ---- Opening and closing --------------------------------------------------------------------- */

static void open_window(stage *s)
{
    const stage_desc *d = &s->desc;
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_SAMPLES,
                             d->samples,
                             EGL_DEPTH_SIZE,
                             d->no_depth_stencil ? 0 : 24,
                             EGL_STENCIL_SIZE,
                             d->no_depth_stencil ? 0 : 8,
                             EGL_NONE};
    EGLConfig configs[200];
    EGLint count = 0;
    eglChooseConfig(s->device.display, wanted, configs, COUNT_OF(configs), &count);
    for (EGLint i = 0; i < count && !s->surface; i++) {
        EGLint red, alpha;
        eglGetConfigAttrib(s->device.display, configs[i], EGL_RED_SIZE, &red);
        eglGetConfigAttrib(s->device.display, configs[i], EGL_ALPHA_SIZE, &alpha);
        if (red == 8 && alpha == (d->color == GL_RGB8 ? 0 : 8))
            s->surface = eglCreatePbufferSurface(
                s->device.display, configs[i],
                (EGLint[]){EGL_WIDTH, d->frame.width, EGL_HEIGHT, d->frame.height, EGL_NONE});
    }
    check(s->surface, "EGL has no such default framebuffer");
    assert_true(eglMakeCurrent(s->device.display, s->surface, s->surface, s->device.context));
    s->target.desc = (target_desc){d->frame.width, d->frame.height};
    if (d->api != GPU_GLES) { /* a context that began with no surface draws to none */
        glDrawBuffer(GL_BACK);
        glReadBuffer(GL_BACK);
    }
}

bool driver_multisamples(void)
{
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    if (most < 4)
        print_message("[  SKIPPED ] multisampling, which this driver lacks\n");
    return most >= 4;
}

static void open_gl(stage *s)
{
    const stage_desc *d = &s->desc;
    assert_true(device_open(&s->device, d->api));
    if (d->samples > 1 && !driver_multisamples())
        s->desc.samples = 0;
    const GLenum depth = d->depth_stencil ? d->depth_stencil : GL_DEPTH24_STENCIL8;
    if (d->window)
        open_window(s);
    else
        assert_true(
            target_create(&s->target, (target_desc){d->frame.width, d->frame.height, d->samples,
                                                    d->color, d->no_depth_stencil ? 0 : depth}));
    s->program = build_program("", VERTEX_SHADER, FRAGMENT_SHADER);
    s->half_texture = stage_texture(s, (uint8_t[]){255, 0}, 2, 1, false);
    s->white = stage_texture(s, (uint8_t[]){255}, 1, 1, true);
    glGenVertexArrays(1, &s->vertex_array);
    glGenBuffers(1, &s->buffer);
    set_state(s);
    const GLsizei stride = sizeof(stage_vertex);
    glVertexAttribPointer(0, 4, GL_FLOAT, false, stride, NULL);
    glVertexAttribPointer(1, 2, GL_FLOAT, false, stride, (void *)offsetof(stage_vertex, uv));
    glVertexAttribPointer(2, 4, GL_FLOAT, false, stride, (void *)offsetof(stage_vertex, color));
    for (GLuint i = 0; i < 3; i++)
        glEnableVertexAttribArray(i);
}

/* The renderer's own hooks need the user pointer to be the gpu. */
static void flush_through_gpu(void *user)
{
    stage_flush(((gpu *)user)->user);
}

static void open_vulkan(stage *s, fsk_host host)
{
    const stage_desc *d = &s->desc;
    gpu *g = s->vulkan = gpu_open(GPU_VULKAN);
    check(g, "%s", failure());
    g->user = s;
    g->flips_viewport = d->negative_viewport;
    s->vulkan_target =
        g->calls->create_target(g, d->frame.width, d->frame.height, d->samples ? d->samples : 1);
    s->vulkan_texture =
        g->calls->create_texture(g, (gpu_texture_desc){2, 1, (uint8_t[8]){255, 255, 255, 255}});
    s->half_texture = g->calls->frisket_texture(s->vulkan_texture);
    s->k = g->calls->create_frisket(g, d->samples ? d->samples : 1,
                                    (fsk_host){g, flush_through_gpu,
                                               .leaves_scissor_alone = host.leaves_scissor_alone,
                                               .debug_labels = true});
}

stage *stage_open(stage_desc desc)
{
    fsk_frame *f = &desc.frame;
    if (!f->width) {
        f->width = 64;
        f->height = 48;
    }
    if (!f->viewport.width)
        f->viewport = (fsk_viewport){0, 0, f->width, f->height};
    f->scale = f->scale > 0 ? f->scale : 1;

    stage *s = zeroed(1, sizeof *s);
    s->desc = desc;
    s->pixels = zeroed((size_t)f->width * (size_t)f->height, sizeof *s->pixels);
    const fsk_host host = stage_host(s);
    if (desc.on_cpu) {
        s->k = cpu_create(&s->cpu, f->width, f->height, &host);
    } else if (desc.api == GPU_VULKAN) {
        open_vulkan(s, host);
    } else {
        open_gl(s);
        s->k = fsk_gl_create(&(fsk_gl_desc){eglGetProcAddress, host});
    }
    check(s->k, "%s", s->last_log);
    return s;
}

void stage_close(stage *s)
{
    fsk_destroy(s->k);
    assert_int_equal(s->live_bytes, 0);
    if (s->surface)
        eglDestroySurface(s->device.display, s->surface);
    if (s->vulkan) {
        s->vulkan->calls->destroy_target(s->vulkan, s->vulkan_target);
        s->vulkan->calls->destroy_texture(s->vulkan, s->vulkan_texture);
        gpu_close(s->vulkan);
    }
    if (s->device.context)
        device_close(&s->device);
    free(s->pixels);
    free(s);
}

void stage_resize(stage *s, int width, int height)
{
    fsk_frame *f = &s->desc.frame;
    f->viewport = (fsk_viewport){0, 0, f->width = width, f->height = height};
    free(s->pixels);
    s->pixels = zeroed((size_t)width * (size_t)height, sizeof *s->pixels);
    if (s->vulkan) {
        s->vulkan->calls->destroy_target(s->vulkan, s->vulkan_target);
        s->vulkan_target = s->vulkan->calls->create_target(s->vulkan, width, height, 1);
        return;
    }
    target_destroy(&s->target);
    assert_true(target_create(&s->target,
                              (target_desc){width, height, .depth_stencil = GL_DEPTH24_STENCIL8}));
}

/* ---- Frames ---------------------------------------------------------------------------------- */

void stage_clear(stage *s, fsk_color c)
{
    const fsk_frame *f = &s->desc.frame;
    c = (fsk_color){c.r * c.a, c.g * c.a, c.b * c.a, c.a};
    if (s->desc.on_cpu) {
        for (int i = 0; i < f->width * f->height; i++)
            s->cpu.colors[i] = c;
        return;
    }
    if (s->vulkan) {
        s->vulkan->calls->begin(s->vulkan, s->vulkan_target, s->k, c);
        return;
    }
    target_bind(&s->target);
    glViewport(f->viewport.x, f->viewport.y, f->viewport.width, f->viewport.height);
    glClearColor(c.r, c.g, c.b, c.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void stage_begin_frame(stage *s, const fsk_frame *frame)
{
    if (s->vulkan)
        s->vulkan->calls->begin_frisket(s->vulkan, frame);
    else
        fsk_begin(s->k, frame);
}

void stage_begin(stage *s, fsk_color background)
{
    stage_clear(s, background);
    stage_begin_frame(s, &s->desc.frame);
}

void stage_end(stage *s)
{
    check(fsk_end(s->k) == FSK_OK, "%s", fsk_error_message(s->k));
    stage_read(s);
}

static int stored_row(const stage *s, int y)
{
    return s->desc.frame.flipped != (s->vulkan != NULL) ? y : s->desc.frame.height - 1 - y;
}

void stage_read(stage *s)
{
    const size_t width = (size_t)s->desc.frame.width, size = width * (size_t)s->desc.frame.height;
    if (s->desc.on_cpu) {
        memcpy(s->pixels, s->cpu.colors, size * sizeof *s->pixels);
        return;
    }
    stage_flush(s);
    const bool is_float = s->desc.color == GL_RGBA16F;
    fsk_color *read = zeroed(size, sizeof *read);
    if (s->vulkan) {
        check(s->vulkan->calls->finish(s->vulkan), "%s", failure());
        s->vulkan->calls->read(s->vulkan, s->vulkan_target, (uint8_t *)read);
    } else {
        target_read(&s->target, is_float ? GL_FLOAT : GL_UNSIGNED_BYTE, read);
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
    for (size_t i = 0; i < size; i++) {
        const size_t from = (size_t)stored_row(s, (int)(i / width)) * width + i % width;
        const uint8_t *b = (const uint8_t *)read + 4 * from;
        s->pixels[i] = is_float ? read[from]
                                : (fsk_color){(float)b[0] / 255, (float)b[1] / 255,
                                              (float)b[2] / 255, (float)b[3] / 255};
    }
    free(read);
}

uint8_t *stage_read_stencil(stage *s)
{
    const int width = s->desc.frame.width, height = s->desc.frame.height;
    uint8_t *values = zeroed((size_t)width, (size_t)height);
    if (s->desc.on_cpu)
        return memcpy(values, s->cpu.stencil, (size_t)width * (size_t)height);
    for (int y = 0; y < height; y++)
        glReadPixels(0, stored_row(s, y), width, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE,
                     values + (size_t)y * width);
    return values;
}

void stage_write_stencil(stage *s, fsk_bounds units, uint8_t value)
{
    if (s->desc.on_cpu) {
        s->cpu.host = (fsk_host_command){.stencil = {FSK_STENCIL_STAMP, value, 255, 255}};
        stage_fill(s, units, (fsk_color){0});
        s->cpu.host = (fsk_host_command){0};
        return;
    }
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, value, 255);
    glStencilOp(GL_REPLACE, GL_KEEP, GL_KEEP);
    stage_fill(s, units, WHITE);
    stage_flush(s);
    glDisable(GL_STENCIL_TEST);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static stage_vertex *queue_vertices(stage *s, int count)
{
    if (s->queued + count > STAGE_QUEUE)
        stage_flush(s);
    s->queued += count;
    return &s->queue[s->queued - count];
}

static stage_vertex vertex_at(const stage *s, fsk_point p, fsk_color color, float depth)
{
    const fsk_frame *f = &s->desc.frame;
    const double x = 2 * p.x * f->scale / f->viewport.width - 1;
    const double y = 2 * p.y * f->scale / f->viewport.height - 1;
    return (stage_vertex){
        {(float)x, (float)(f->flipped != (s->vulkan && !s->desc.negative_viewport) ? y : -y), depth,
         1},
        .color = color};
}

void stage_fill_at(stage *s, fsk_bounds b, fsk_color color, float depth)
{
    if (s->desc.on_cpu) {
        cpu_fill(&s->cpu, b, color);
        return;
    }
    static const int corners[6] = {0, 2, 1, 1, 2, 3};
    stage_vertex *v = queue_vertices(s, 6);
    for (int i = 0; i < 6; i++) {
        const int right = corners[i] & 1, below = corners[i] >> 1;
        v[i] =
            vertex_at(s, (fsk_point){b.x + right * b.width, b.y + below * b.height}, color, depth);
        v[i].uv[0] = (float)right;
        v[i].uv[1] = (float)below;
    }
}

void stage_fill(stage *s, fsk_bounds bounds, fsk_color color)
{
    stage_fill_at(s, bounds, color, 0);
}

void stage_triangle(stage *s, const fsk_point corners[3], fsk_color color)
{
    stage_vertex *v = queue_vertices(s, 3);
    for (int i = 0; i < 3; i++)
        v[i] = vertex_at(s, corners[i], color, 0);
}

void stage_world_triangle(stage *s, const fsk_view *view, const float *corners, fsk_color color)
{
    stage_vertex *v = queue_vertices(s, 3);
    const float *m = view->clip_from_world;
    for (size_t i = 0; i < 3; i++) {
        const float *p = corners + 3 * i;
        v[i] = (stage_vertex){.color = color};
        for (int row = 0; row < 4; row++)
            v[i].position[row] =
                m[row] * p[0] + m[4 + row] * p[1] + m[8 + row] * p[2] + m[12 + row];
    }
}

GLuint stage_texture(stage *s, const uint8_t *alphas, int width, int height, bool use)
{
    const size_t size = (size_t)width * (size_t)height;
    uint8_t *texels = memset(zeroed(size, 4), 255, 4 * size);
    for (size_t i = 0; i < size; i++)
        texels[4 * i + 3] = alphas[i];
    GLuint texture;
    stage_flush(s);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (use)
        s->texture = texture;
    glBindTexture(GL_TEXTURE_2D, s->texture);
    free(texels);
    return texture;
}

static void draw_figure(void *user, const fsk_call *call)
{
    /* figure_shape put a pointer there */
    const figure *f = (const figure *)call->index;
    stage_fill(user, f->bounds, RED);
    stage_fill(user, f->second, RED);
}

fsk_shape stage_shape(stage *s, const figure *f)
{
    return figure_shape(s->k, f, &(figure_host){draw_figure, s, s->half_texture});
}

double color_error(fsk_color a, fsk_color b)
{
    return 255 * fmaxf(fmaxf(fabsf(a.r - b.r), fabsf(a.g - b.g)),
                       fmaxf(fabsf(a.b - b.b), fabsf(a.a - b.a)));
}
