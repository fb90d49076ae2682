/* Draws scenes: an ordinary host of frisket, which sees only its public headers. */
#ifndef RENDERER_H
#define RENDERER_H

#include "draw/painter.h"
#include "draw/script.h"

/* A fill that waits for its callback. */
typedef struct quad {
    fsk_bounds bounds;
    fsk_affine to_texture;
} quad;

typedef enum stencil_view { STENCIL_HIDDEN, STENCIL_OVERLAID, STENCIL_ALONE } stencil_view;

typedef struct renderer {
    gpu *gpu;
    fsk_context *k;
    gpu_target *target;
    int width, height, samples; /* the target's */
    bool immediate;             /* masks are not batched */
    stencil_view stencil_view;

    /* The scene that is loaded. */
    const scene *scene;
    script script;
    fsk_camera camera;
    gpu_asset *assets;
    fsk_outline_desc *outlines; /* as in the script */
    quad *quads;                /* by step */
    const node *culprit;        /* the first at which a frame had failed */
} renderer;

/* Takes over a gpu, and fails if that is NULL. Close it either way. */
bool renderer_open(renderer *r, gpu *g);
void renderer_close(renderer *r);

/* The scene must last until the next one is loaded, or NULL unloads it. */
bool renderer_load(renderer *r, const scene *s);

/* Plans and draws a frame, and waits for it. */
bool renderer_draw(renderer *r);

/* frisket's and the host's, in the last frame. */
size_t renderer_draw_count(const renderer *r);

/* The last frame. Free its pixels. */
image renderer_picture(const renderer *r);

/* ---- For the renderer's own files ------------------------------------------------------------ */

/* shapes.c */
fsk_shape build_shape(const renderer *r, const shape *s);
fsk_shape build_untransformed(const renderer *r, const shape *s);

/* fills.c */
void perform_fill(renderer *r, size_t index);
void paint_lens_image(renderer *r, const node *lens, const fsk_view *view);

/* models.c */
bool prepare_models(renderer *r);
void perform_model(renderer *r, size_t index);

/* perform.c */
void perform_script(renderer *r);

#endif
