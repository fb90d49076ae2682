/* Fills a disc through a mask, with no display, and reads a pixel on each side of its edge. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <frisket/gl.h>
#include <stdio.h>

enum { SIZE = 32 };

static bool open_driver(void)
{
    const EGLint format[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_STENCIL_SIZE,
                             8,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config;
    EGLint count;
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, format, &config, 1, &count) || count == 0)
        return false;
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    return eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, NULL));
}

static int red_at(int x, int y)
{
    unsigned char pixel[4] = {0};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0];
}

int main(void)
{
    fsk_context *k = open_driver() ? fsk_gl_create(&(fsk_gl_desc){eglGetProcAddress}) : NULL;
    if (!k) {
        puts("no OpenGL 3.3 on surfaceless EGL");
        return 1;
    }
    glClear(GL_COLOR_BUFFER_BIT);
    fsk_begin(k, &(fsk_frame){SIZE, SIZE});
    fsk_push(k, fsk_ellipse(k, (fsk_point){16, 16}, 14, 14), FSK_SMOOTH);
    fsk_fill(k, (fsk_color){1, 0, 0, 1});
    fsk_pop(k);
    const fsk_error error = fsk_end(k);

    const int inside = red_at(8, 8), outside = red_at(4, 4);
    printf("frisket %s: %s, red is %d inside and %d outside\n", fsk_version(),
           fsk_error_name(error), inside, outside);
    fsk_destroy(k);
    return !(error == FSK_OK && inside == 255 && outside == 0);
}
