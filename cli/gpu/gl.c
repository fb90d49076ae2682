/* The renderer on OpenGL, OpenGL ES and WebGL. */
#include "gpu/gl.h"

#include "shaders.h" /* generated from gpu/shaders */

#include <frisket/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct gpu_target {
    gl_target target;
    uint64_t id;
};

struct gpu_texture {
    GLuint name;
};

struct gpu_mesh {
    GLuint vertex_array, buffers[2];
    bool indexed;
};

typedef struct gl_gpu {
    gpu base;
    device device; /* unless the context is someone else's */
    GLuint programs[PROGRAM_COUNT];
    GLint uniforms[PROGRAM_COUNT];
    gpu_mesh *stream;
    GLuint timer;
    fsk_context *k;
    uint64_t target_count, target_id;
} gl_gpu;

/* ---- Objects --------------------------------------------------------------------------------- */

static void destroy_target(gpu *g, gpu_target *t)
{
    (void)g;
    if (t)
        target_destroy(&t->target);
    free(t);
}

static gpu_target *create_target(gpu *g, int width, int height, int samples)
{
    gpu_target *t = allocate(1, sizeof *t);
    t->id = ++((gl_gpu *)g)->target_count;
    if (target_create(&t->target,
                      (target_desc){width, height, samples, .depth_stencil = GL_DEPTH24_STENCIL8}))
        return t;
    destroy_target(g, t);
    fail("the driver cannot draw %d by %d pixels with %d samples; use a smaller size", width,
         height, samples);
    return NULL;
}

const gl_target *gl_target_of(const gpu_target *t)
{
    return &t->target;
}

static gpu_texture *create_texture(gpu *g, gpu_texture_desc desc)
{
    (void)g;
    gpu_texture *t = allocate(1, sizeof *t);
    const GLint wrap = desc.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glGenTextures(1, &t->name);
    glBindTexture(GL_TEXTURE_2D, t->name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, desc.width, desc.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 desc.pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return t;
}

static void destroy_texture(gpu *g, gpu_texture *t)
{
    (void)g;
    if (t)
        glDeleteTextures(1, &t->name);
    free(t);
}

static const void *as_pointer(size_t offset)
{
    return (const void *)offset; /* how OpenGL takes offsets */
}

static gpu_mesh *create_mesh(gpu *g, gpu_mesh_desc desc)
{
    (void)g;
    const vertex_layout *layout = &VERTEX_LAYOUTS[desc.solid];
    gpu_mesh *mesh = allocate(1, sizeof *mesh);
    mesh->indexed = desc.indices;
    glGenVertexArrays(1, &mesh->vertex_array);
    glGenBuffers(2, mesh->buffers);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(desc.vertex_count * layout->stride), desc.vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(desc.index_count * sizeof *desc.indices),
                 desc.indices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < layout->count; i++) {
        const int floats = layout->attributes[i].floats;
        glVertexAttribPointer(i, floats ? floats : 4, floats ? GL_FLOAT : GL_UNSIGNED_BYTE, !floats,
                              (GLsizei)layout->stride, as_pointer(layout->attributes[i].offset));
        glEnableVertexAttribArray(i);
    }
    return mesh;
}

static void destroy_mesh(gpu *g, gpu_mesh *mesh)
{
    (void)g;
    if (mesh) {
        glDeleteVertexArrays(1, &mesh->vertex_array);
        glDeleteBuffers(2, mesh->buffers);
    }
    free(mesh);
}

static fsk_context *create_frisket(gpu *g, int samples, fsk_host host)
{
    (void)g, (void)samples;
    return fsk_gl_create(&(fsk_gl_desc){eglGetProcAddress, host});
}

static void begin_frisket(gpu *g, const fsk_frame *frame)
{
    fsk_frame known = *frame;
    known.target_id = ((gl_gpu *)g)->target_id;
    fsk_begin(((gl_gpu *)g)->k, &known);
}

static uint64_t frisket_texture(const gpu_texture *t)
{
    return t->name;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void set_enabled(GLenum name, bool enabled)
{
    (enabled ? glEnable : glDisable)(name);
}

static void use_program(gl_gpu *g, int features)
{
    if (!g->programs[features]) {
        char defines[200];
        snprintf(defines, sizeof defines,
                 "#define FEATURES %d\n#define LOCATION(n)\n#define BINDING(n)\n", features);
        const char *source = features & PROGRAM_SOLID ? solid_glsl : flat_glsl;
        g->programs[features] = build_program(defines, source, source);
        g->uniforms[features] = glGetUniformLocation(g->programs[features], "uniforms");
    }
    glUseProgram(g->programs[features]);
}

static void set_stencil(const fsk_stencil *s)
{
    static const GLenum operations[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                        GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    set_enabled(GL_STENCIL_TEST, s->enabled);
    glStencilMask(s->write_mask);
    glStencilFunc(GL_NEVER + s->front.compare, s->ref, s->read_mask);
    glStencilOp(operations[s->front.fail], operations[s->front.depth_fail],
                operations[s->front.pass]);
}

/* frisket was promised that these are back as they were whenever it gets control. */
static void set_passing_state(const gpu *g, const gpu_draw *d, bool on)
{
    if (d->state.keeps_color && !d->state.for_role)
        glColorMask(!on, !on, !on, !on);
    if (d->state.keeps_depth && !d->state.for_role)
        glDepthMask(!on);
    if (d->state.mirrored)
        glFrontFace(on ? GL_CW : GL_CCW);
    for (GLenum i = 0; (d->program & PROGRAM_CUT) && g->api != GPU_GLES && i < FSK_MAX_CLIP_PLANES;
         i++)
        set_enabled(GL_CLIP_DISTANCE0 + i, on);
}

static void draw(gpu *base, const gpu_draw *d)
{
    gl_gpu *g = (gl_gpu *)base;
    use_program(g, d->program);
    if (d->uniforms)
        glUniform4fv(g->uniforms[d->program], sizeof *d->uniforms / 16, (const float *)d->uniforms);
    if (d->texture)
        glBindTexture(GL_TEXTURE_2D, d->texture->name);
    if (!d->state.for_role) {
        set_enabled(GL_BLEND, d->state.blend);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        set_enabled(GL_DEPTH_TEST, d->state.depth_test);
        glDepthFunc(d->state.passes_equal_depth ? GL_LEQUAL : GL_LESS);
    }
    if (d->state.stencil)
        set_stencil(d->state.stencil);

    const gpu_mesh *mesh = d->mesh ? d->mesh : g->stream;
    glBindVertexArray(mesh->vertex_array);
    if (!d->mesh) {
        glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(d->count * sizeof *d->vertices), d->vertices,
                     GL_STREAM_DRAW);
    }
    set_passing_state(base, d, true);
    if (mesh->indexed)
        glDrawElements(GL_TRIANGLES, (GLsizei)d->count, GL_UNSIGNED_INT,
                       as_pointer(d->first * sizeof(uint32_t)));
    else
        glDrawArrays(GL_TRIANGLES, (GLint)d->first, (GLsizei)d->count);
    set_passing_state(base, d, false);
    base->draws++;
}

static void begin(gpu *g, gpu_target *t, fsk_context *k, fsk_color background)
{
    ((gl_gpu *)g)->k = k;
    ((gl_gpu *)g)->target_id = t->id;
    g->width = t->target.desc.width;
    g->height = t->target.desc.height;
    g->draws = 0;
    if (g->timed)
        glBeginQuery(GL_TIME_ELAPSED, ((gl_gpu *)g)->timer);
    target_bind(&t->target);
    glDisable(GL_STENCIL_TEST);
    glStencilMask(255);
    glClearColor(background.r, background.g, background.b, background.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static bool finish(gpu *g)
{
    gpu_flush(g);
    if (g->timed) {
        GLuint nanoseconds = 0;
        glEndQuery(GL_TIME_ELAPSED);
        glGetQueryObjectuiv(((gl_gpu *)g)->timer, GL_QUERY_RESULT, &nanoseconds);
        g->gpu_ms = nanoseconds / 1e6;
    }
    glFinish();
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ||
           fail("the driver reported error 0x%X; if memory ran out, use a smaller size or model",
                error);
}

static void read_target(gpu *g, gpu_target *t, uint8_t *pixels)
{
    (void)g;
    target_read(&t->target, GL_UNSIGNED_BYTE, pixels);
}

/* ---- Opening and closing --------------------------------------------------------------------- */

static void close_gpu(gpu *base)
{
    gl_gpu *g = (gl_gpu *)base;
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(g->programs[i]);
    destroy_mesh(base, g->stream);
    glDeleteQueries(1, &g->timer);
    if (g->device.context)
        device_close(&g->device);
    free(g);
}

gpu *gpu_adopt_gl(gpu_api api)
{
    static const gpu_calls calls = {create_target,   create_texture, create_mesh,    destroy_target,
                                    destroy_texture, destroy_mesh,   create_frisket, begin_frisket,
                                    frisket_texture, begin,          draw,           finish,
                                    read_target,     close_gpu};
    gl_gpu *g = allocate(1, sizeof *g);
    g->base = (gpu){&calls, api};
    snprintf(g->base.name, sizeof g->base.name, "%s", glGetString(GL_RENDERER));
    g->base.is_software = strstr(g->base.name, "llvmpipe") || strstr(g->base.name, "softpipe");
    GLint most_samples = 1;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    g->base.sample_counts = 1 | (2 * (unsigned)most_samples - 1) >> 2 << 2;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &g->base.largest_texture);
    glGenQueries(1, &g->timer);
    g->stream = create_mesh(&g->base, (gpu_mesh_desc){0});
    return &g->base;
}

gpu *gpu_open_gl(gpu_api api)
{
    device d;
    if (!device_open(&d, api)) {
        fail(
            "cannot start %s through EGL; install a GPU driver, or Mesa (the packages libegl-mesa0 "
            "and libgl1-mesa-dri)",
            api == GPU_GLES ? "OpenGL ES 3.0" : "OpenGL 3.3");
        return NULL;
    }
    gpu *g = gpu_adopt_gl(api);
    ((gl_gpu *)g)->device = d;
    return g;
}
