/* Any text gives a shape that masks with every kind of edge, or a named error. */
#include "fuzz.h"
#include "inspector.h"

#include <frisket/frisket.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = as_text(data, size);
    inspector i = {0};
    inspector_open(&i, (fsk_host){0});
    fsk_begin(i.k, &(fsk_frame){64, 48});
    const fsk_shape path = fsk_svg_path(i.k, text, size % 2 ? FSK_EVEN_ODD : FSK_NONZERO);
    expect((path.generation == 0) == (fsk_error_code(i.k) != FSK_OK));
    for (int edge = 0; edge < 3; edge++) {
        fsk_push(i.k, path, (double[]){FSK_HARD, FSK_SMOOTH, 3}[edge]);
        fsk_fill(i.k, (fsk_color){1, 1, 1, 1});
        fsk_pop(i.k);
    }
    const fsk_error error = fsk_end(i.k);
    expect(error == FSK_OK || error == FSK_ERROR_SYNTAX || error == FSK_ERROR_NOT_FINITE);
    inspector_close(&i);
    free(text);
    return 0;
}
