/* One open scene, frisket's ways of drawing it, and the oracle that judges everyone's pictures.
 * JavaScript and C++ both call this, so it passes only numbers, bytes and text. Text lasts until
 * the next call, and describe.h gives the JSON's form. */
#ifndef CONTEST_H
#define CONTEST_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#define EXPORTED EMSCRIPTEN_KEEPALIVE
#elif defined(__cplusplus)
#define EXPORTED extern "C"
#else
#define EXPORTED
#endif

/* Natively, in the OpenGL context that is current. Returns the driver's and the scenes' names. */
EXPORTED const char *contest_start(void);

/* Each closes the scene before it, and returns its own. */
EXPORTED const char *contest_open_masks(int number, bool spills);
EXPORTED const char *contest_open_outlines(int number, float width);

/* A mesh for the commands to draw. */
EXPORTED const char *contest_knot(int rings, int sides);

/* The content's texture, times the colour of that mask's content: RGBA, top row first. */
EXPORTED const uint8_t *contest_texture(int index);

/* Ways to draw: 0 is the content or the silhouette alone, 1 hard masks or outlines, and 2 smooth
 * masks or outlines with hidden parts and a tint. This waits for the frame. */
EXPORTED void contest_draw(int way, int frame);

/* Where a peer puts its picture: RGBA, bottom row first. */
EXPORTED uint8_t *contest_picture(void);

/* What is wrong with the last picture, or "". Check a silhouette before its outlines. */
EXPORTED const char *contest_check(int way, int frame);
EXPORTED const char *contest_check_peer(int frame);

#endif
