/* OpenGL with no window: a context through EGL, and the objects that any host needs. */
#ifndef GPU_GL_H
#define GPU_GL_H

#include "gpu/gpu.h"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#ifdef __EMSCRIPTEN__
#include <GL/gl.h>
#else
#include <GL/glcorearb.h>
#endif

typedef struct device {
    EGLDisplay display;
    EGLContext context;
} device;

/* Makes a context current: on a GPU if there is one, else on Mesa's software renderer. */
bool device_open(device *d, gpu_api api);
void device_close(device *d);

typedef struct target_desc {
    int width, height;
    int samples;
    GLenum color;         /* default GL_RGBA8 */
    GLenum depth_stencil; /* default none */
} target_desc;

typedef struct gl_target {
    target_desc desc;
    GLuint framebuffer, buffers[2];
} gl_target;

/* Leaves the target bound, with a viewport to match. False if the driver refuses it. */
bool target_create(gl_target *t, target_desc desc);
void target_bind(const gl_target *t);
void target_destroy(gl_target *t);

/* RGBA with the bottom row first, resolving samples. `type` is GL_UNSIGNED_BYTE or GL_FLOAT. */
void target_read(const gl_target *t, GLenum type, void *pixels);

const gl_target *gl_target_of(const gpu_target *t);

/* The sources are GLSL ES 3.00 without their first lines, and the first has VERTEX defined. Prints
 * the log and returns 0 on failure. */
GLuint build_program(const char *defines, const char *vertex, const char *fragment);

#endif
