/* One frame with every effect in it, whose picture is known, for tests that upset something else.
 */
#ifndef SHOW_H
#define SHOW_H

#include "support/stage.h"

/* Draws inside an open frame of at least 64 by 48, with a stencil and depth. */
void play_show(stage *s);

/* Over black. */
void check_show(const stage *s);

/* Only that nothing got out of the disc that holds it all. */
void check_show_is_confined(const stage *s);

#endif
