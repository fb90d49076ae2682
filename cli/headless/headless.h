/* OpenGL with no window: a context through EGL, and the objects that any host needs. */
#ifndef HEADLESS_H
#define HEADLESS_H

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum gl_flavor { GL_FLAVOR_CORE, GL_FLAVOR_COMPATIBILITY, GL_FLAVOR_ES } gl_flavor;

typedef struct device {
    EGLDisplay display;
    EGLContext context;
} device;

/* Makes a context current: on a GPU if there is one, else on Mesa's software renderer. */
bool device_open(device *d, gl_flavor flavor);
void device_close(device *d);

typedef struct target_desc {
    int width, height;
    int samples;
    GLenum color;         /* default GL_RGBA8 */
    GLenum depth_stencil; /* default none */
} target_desc;

typedef struct target {
    target_desc desc;
    GLuint framebuffer, buffers[2];
} target;

/* Leaves the target bound, with a viewport to match. False if the driver refuses it. */
bool target_create(target *t, target_desc desc);
void target_bind(const target *t);
void target_destroy(target *t);

/* RGBA with the bottom row first, resolving samples. `type` is GL_UNSIGNED_BYTE or GL_FLOAT. */
void target_read(const target *t, GLenum type, void *pixels);

/* The sources are GLSL ES 3.00 without their first lines. Prints the log and returns 0 on failure. */
GLuint build_program(const char *defines, const char *vertex, const char *fragment);

#endif
