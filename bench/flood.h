/* The baseline for outlines: a jump flood, on OpenGL. */
#ifndef FLOOD_H
#define FLOOD_H

#include "gpu/gl.h"

#include <frisket/backend.h>

typedef struct flood {
    int width, height;
    GLuint textures[3], framebuffers[3]; /* the silhouette, then two of nearest seeds */
    GLuint programs[3], vertex_array, buffer;
} flood;

flood flood_open(int width, int height);
void flood_close(flood *f);

/* Until flood_outline, the host draws silhouettes in white. The areas must not overlap. */
void flood_begin(const flood *f, const fsk_area *areas, size_t count);

/* Draws the outline in white on `to`. */
void flood_outline(const flood *f, gpu *g, const gl_target *to, size_t count, float width);

#endif
