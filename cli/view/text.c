/* The words over the picture. */
#include "view/viewer.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 13, LINE_HEIGHT = 18, MARGIN = 8, LETTER_WIDTH = 7 };

static const char KEYS[] = "drag: orbit, or move a lens \xC2\xB7 right-drag: pan \xC2\xB7 wheel: "
                           "zoom \xC2\xB7 click: select \xC2\xB7 "
                           "M: outline method \xC2\xB7 C: cut \xC2\xB7 Shift-drag, [ ]: slide the "
                           "section \xC2\xB7 S: stencil \xC2\xB7 "
                           "P: save the picture \xC2\xB7 W: save the window \xC2\xB7 R: reset the "
                           "view \xC2\xB7 H: hide this \xC2\xB7 Q: quit";

/* How many bytes of the text go on its first line. */
static int line_length(const char *text, int most)
{
    int length = (int)strnlen(text, (size_t)most + 1);
    if (length <= most)
        return length;
    while (length > 0 && text[length - 1] != ' ')
        length--;
    for (length = length > 0 ? length : most; (text[length] & 0xC0) == 0x80;)
        length++;
    return length;
}

/* Draws a band of text that ends at `bottom`, and returns its top. */
static double draw_band(renderer *r, const char *text, double bottom, fsk_color background)
{
    const int room = (r->scene->width - 2 * MARGIN) / LETTER_WIDTH, most = room > 20 ? room : 20;
    int lines = 0;
    for (const char *at = text; *at; at += line_length(at, most))
        lines++;
    const double top = bottom - lines * LINE_HEIGHT - (lines > 0 ? MARGIN : 0);
    stroke_list strokes = {0};
    for (int line = 0; line < lines; line++, text += line_length(text, most)) {
        char *own = format_text("%.*s", line_length(text, most), text);
        text_outline(own, "DejaVu Sans", TEXT_SIZE,
                     (fsk_point){MARGIN, top + (line + 1) * LINE_HEIGHT}, &strokes);
        free(own);
    }
    gpu_quad(r->gpu, (fsk_bounds){0, top, r->scene->width, bottom - top}, background, NULL, NULL);
    fsk_push(r->k,
             build_shape(r, &(shape){SHAPE_TEXT, .count = strokes.count, .strokes = strokes.items}),
             FSK_SMOOTH);
    fsk_fill(r->k, (fsk_color){1, 1, 1, 1});
    fsk_pop(r->k);
    free(strokes.items);
    return top;
}

void draw_text(renderer *r)
{
    const viewer *v = (const viewer *)r;
    const fsk_color shade = {0, 0, 0, 0.6f};
    double bottom = draw_band(r, v->hides_keys ? "" : KEYS, r->scene->height, shade);
    bottom = draw_band(r, v->status, bottom, shade);
    draw_band(r, v->error, bottom, (fsk_color){0.6f, 0, 0, 1});
}
