/* The least WebGL2 renderer that can stand for a real one. */
#ifndef HOST_H
#define HOST_H

#include <GLES3/gl3.h>
#include <frisket/gl.h>

enum { WIDTH = 640, HEIGHT = 400 }; /* CSS pixels */

/* Makes a context on #canvas, with those of "stencil", "alpha" and "antialias" that are among the
 * arguments, and describes it in *frame. Returns NULL if the browser has no WebGL2. */
fsk_context *open_canvas(int argc, char **argv, fsk_frame *frame);

/* Both are depth-tested: `z` runs from -1, the nearest, to 1. A ring is cut out by `discard`. */
void draw_rect(fsk_bounds bounds, float z, fsk_color color);
void draw_ring(fsk_bounds bounds, float z, fsk_color color);

#endif
