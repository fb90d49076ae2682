/* Text as glyph outlines. */
#ifndef TEXT_H
#define TEXT_H

#include "support.h"

#include <frisket/shape.h>

/* A move, a line or a cubic. `points` ends with where it goes. */
typedef struct stroke {
    enum { STROKE_MOVE, STROKE_LINE, STROKE_CUBIC } kind;
    fsk_point points[3];
} stroke;

typedef LIST(stroke) stroke_list;

/* Shapes UTF-8 text with its first baseline starting at `at`. Newlines start further lines. */
bool text_outline(const char *text, const char *family, double size, fsk_point at,
                  stroke_list *out);

#endif
