/* Optional glue for SDL 2's SDL_Renderer. Header only; C or C++.
 *
 * Shapes then take the coordinates that SDL's own draws take. SDL_RenderClear ignores masks, so use
 * fsk_clear inside one. */
#ifndef FRISKET_HOSTS_SDL2_H
#define FRISKET_HOSTS_SDL2_H

#include <frisket/gl.h>

#include <SDL.h>

/* Asks for an OpenGL renderer and a stencil buffer. Call it after SDL_Init and before making the
 * window. SDL_RENDER_DRIVER=opengles2 in the environment still has its way, and works too. */
static inline void fsk_sdl2_prepare(void)
{
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* which naming a driver would turn off */
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
}

static inline fsk_gl_proc fski_sdl2_get_proc(const char *name)
{
    void *address = SDL_GL_GetProcAddress(name);
    fsk_gl_proc proc; /* ISO C has no cast between the two */
    SDL_memcpy(&proc, &address, sizeof proc);
    return proc;
}

/* SDL tells GL of a new clip rectangle only when it next draws, and the old one would cut frisket's
 * fills and outlines. So draw nothing first. */
static inline void fski_sdl2_flush(void *renderer)
{
    const SDL_Rect nothing = {0, 0, 0, 0};
    SDL_RenderFillRect((SDL_Renderer *)renderer, &nothing);
    SDL_RenderFlush((SDL_Renderer *)renderer);
}

static inline void fski_sdl2_log(void *renderer, fsk_log_level level, const char *message)
{
    (void)renderer;
    SDL_LogMessage(SDL_LOG_CATEGORY_APPLICATION,
                   level == FSK_LOG_ERROR ? SDL_LOG_PRIORITY_ERROR : SDL_LOG_PRIORITY_INFO, "%s",
                   message);
}

/* A context that flushes `renderer` and writes to SDL's log. The renderer's GL context must be
 * current, as it is after SDL_CreateRenderer. Returns NULL, after logging why, if the renderer is
 * not on OpenGL 3.3 or OpenGL ES 3.0. Call fsk_destroy before SDL_DestroyRenderer. */
static inline fsk_context *fsk_sdl2_create(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || SDL_strncmp(info.name, "opengl", 6) != 0) {
        fski_sdl2_log(renderer, FSK_LOG_ERROR,
                      "frisket needs SDL's opengl or opengles2 renderer; call fsk_sdl2_prepare "
                      "before making the window");
        return NULL;
    }
    fsk_gl_desc desc;
    SDL_zero(desc);
    desc.get_proc = fski_sdl2_get_proc;
    desc.host.user = renderer;
    desc.host.flush = fski_sdl2_flush;
    desc.host.log = fski_sdl2_log;
    return fsk_gl_create(&desc);
}

/* Gives a target texture a stencil buffer, without which masks on it are right but slower. Call it
 * once, outside a frame. SDL shares the buffer among targets of one size, so frames on two of those
 * must not nest, and it lasts as long as the renderer. As any SDL_SetRenderTarget does, this resets
 * the viewport and scale of a target texture that was current. */
static inline void fsk_sdl2_attach_stencil(fsk_context *k, SDL_Renderer *renderer,
                                           SDL_Texture *texture)
{
    SDL_Texture *previous = SDL_GetRenderTarget(renderer);
    int width, height;
    if (SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0 ||
        SDL_SetRenderTarget(renderer, texture) != 0) {
        fski_sdl2_log(renderer, FSK_LOG_ERROR, SDL_GetError());
        return;
    }
    fsk_gl_attach_stencil(k, width, height);
    SDL_SetRenderTarget(renderer, previous);
}

/* Describes the renderer's current target for fsk_begin, with its viewport and its scale or logical
 * size. The scale must be the same both ways, and none of these may change before fsk_end. To draw
 * on another target meanwhile, nest a frame between the two calls of SDL_SetRenderTarget. */
static inline fsk_frame fsk_sdl2_frame(SDL_Renderer *renderer)
{
    fsk_frame frame;
    SDL_zero(frame);
    SDL_GetRendererOutputSize(renderer, &frame.width, &frame.height);
    frame.flipped = SDL_GetRenderTarget(renderer) != NULL;
    frame.flat = true;

    /* SDL divides the viewport by the scale and rounds it, so ask while the scale is 1. */
    float scale_x, scale_y;
    SDL_Rect pixels;
    SDL_RenderGetScale(renderer, &scale_x, &scale_y);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderGetViewport(renderer, &pixels);
    SDL_RenderSetScale(renderer, scale_x, scale_y);

    frame.scale = scale_x;
    frame.viewport.x = pixels.x;
    frame.viewport.y = frame.flipped ? pixels.y : frame.height - pixels.y - pixels.h;
    frame.viewport.width = pixels.w;
    frame.viewport.height = pixels.h;
    return frame;
}

#endif
