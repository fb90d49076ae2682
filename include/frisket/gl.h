/* The back end for OpenGL 3.3 (core or compatibility) and OpenGL ES 3.0.
 *
 * It runs in the host's GL context, which must be current for every call, and puts back the state
 * that it changes. It includes no GL header and links to no GL library. */
#ifndef FRISKET_GL_H
#define FRISKET_GL_H

#include <frisket/frisket.h>

typedef void (*fsk_gl_proc)(void);

typedef struct fsk_gl_desc {
    /* Required: eglGetProcAddress, glfwGetProcAddress or the like. Used only during creation. */
    fsk_gl_proc (*get_proc)(const char *name);
    fsk_host host;
} fsk_gl_desc;

/* Returns NULL, after saying why through the log hook, if the GL context is too old or memory runs
 * out. Free the result with fsk_destroy. */
FSK_API fsk_context *fsk_gl_create(const fsk_gl_desc *desc);

/* Gives the bound framebuffer object a stencil buffer of this size, if it has none. A depth
 * renderbuffer is replaced by a combined one, whose contents start undefined. Call it outside a
 * frame. Returns the new renderbuffer, which the host deletes with its framebuffer, or 0 if none
 * was needed or an error was reported. */
FSK_API uint32_t fsk_gl_attach_stencil(fsk_context *k, int width, int height);

#endif
