/* The renderer's context in a browser, in place of egl.c. */
#include "gpu/gl.h"

#include <emscripten/html5.h>

bool device_open(device *d, gpu_api api)
{
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context =
        emscripten_webgl_create_context("#frisket", &attributes);
    *d = (device){0};
    return api == GPU_GLES && context > 0 &&
           emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

/* The context goes with the page. */
void device_close(device *d)
{
    (void)d;
}
