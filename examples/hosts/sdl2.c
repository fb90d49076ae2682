/* SDL_Renderer: one badge drawn in the window, and again in a target texture from inside a mask.
 * The window is letterboxed to a logical size, which the masks follow. */
#include <frisket/hosts/sdl2.h>

enum { BADGE = 100 }; /* units a side */

static void fill(SDL_Renderer *renderer, SDL_Rect rect, Uint8 red, Uint8 green, Uint8 blue)
{
    SDL_SetRenderDrawColor(renderer, red, green, blue, 255);
    SDL_RenderFillRect(renderer, &rect);
}

static void draw_badge(fsk_context *k, SDL_Renderer *renderer, int x, int y)
{
    const fsk_shape card = fsk_rounded_rect(k, (fsk_bounds){x, y, BADGE, BADGE}, 24);
    const fsk_shape hole = fsk_ellipse(k, (fsk_point){x + 30, y + 30}, 14, 14);
    fsk_push(k, fsk_minus(k, card, hole), FSK_SMOOTH);
    fill(renderer, (SDL_Rect){x, y, BADGE, BADGE}, 0, 153, 255);

    /* SDL's own clip rectangle works inside a mask, as masks do inside each other. */
    SDL_RenderSetClipRect(renderer, &(SDL_Rect){x, y + 60, BADGE, 40});
    fsk_push(k, fsk_ellipse(k, (fsk_point){x + 80, y + 80}, 40, 40), FSK_SMOOTH);
    fill(renderer, (SDL_Rect){x, y, 2 * BADGE, 2 * BADGE}, 255, 153, 0);
    fsk_pop(k);
    SDL_RenderSetClipRect(renderer, NULL);
    fsk_pop(k);
}

static void draw_texture(fsk_context *k, SDL_Renderer *renderer, SDL_Texture *texture)
{
    SDL_SetRenderTarget(renderer, texture);
    SDL_RenderSetScale(renderer, 2, 2);
    const fsk_frame frame = fsk_sdl2_frame(renderer);
    fsk_begin(k, &frame);
    fsk_clear(k, (fsk_color){1, 1, 1, 1});
    draw_badge(k, renderer, 0, 0);
    fsk_end(k); /* an error sticks until the outer frame ends */
    SDL_SetRenderTarget(renderer, NULL);
}

static fsk_error draw_window(fsk_context *k, SDL_Renderer *renderer, SDL_Texture *texture)
{
    SDL_SetRenderDrawColor(renderer, 32, 32, 32, 255);
    SDL_RenderClear(renderer);
    const fsk_frame frame = fsk_sdl2_frame(renderer);
    fsk_begin(k, &frame);
    draw_badge(k, renderer, 20, 20);

    if (fsk_push(k, fsk_ellipse(k, (fsk_point){190, 70}, 66, 66), FSK_SMOOTH)) {
        draw_texture(k, renderer, texture);
        SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){140, 20, BADGE, BADGE});
    }
    fsk_pop(k);
    return fsk_end(k);
}

int main(void)
{
    SDL_Init(SDL_INIT_VIDEO);
    fsk_sdl2_prepare();
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_CreateWindowAndRenderer(560, 280, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    fsk_context *k = fsk_sdl2_create(renderer);
    if (!k)
        return 1;
    SDL_RenderSetLogicalSize(renderer, 260, 140);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_TARGET, 2 * BADGE, 2 * BADGE);
    fsk_sdl2_attach_stencil(k, renderer, texture);

    fsk_error error = FSK_OK;
    for (SDL_Event event; !error && SDL_WaitEvent(&event) && event.type != SDL_QUIT;) {
        error = draw_window(k, renderer, texture);
        SDL_RenderPresent(renderer);
    }
    fsk_destroy(k);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return error != FSK_OK;
}
