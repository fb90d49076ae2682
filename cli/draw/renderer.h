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

/* Looks on as the main view is drawn. */
typedef struct watcher {
    void *user;
    void (*before)(void *user,
                   const fsk_call *call);   /* a fill or a model, whose step is the index */
    void (*after)(void *user, size_t step); /* one of those, or a lens's outside */
} watcher;

typedef struct renderer {
    gpu *gpu;
    fsk_context *k;
    gpu_target *target;
    int width, height, samples; /* the target's */
    bool immediate;             /* masks are not batched */
    bool cautious;              /* frisket gets no promises; set it before the first scene */
    bool crops; /* draws only round the scene's one model; set it before the first scene */
    stencil_view stencil_view;
    const watcher *watcher;
    void (*overlay)(struct renderer *r); /* draws last, inside the frame */

    /* The scene that is loaded. */
    const scene *scene;
    script script;
    fsk_camera camera;
    fsk_bounds crop; /* the part of the picture that the target holds */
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

/* Takes up changes to the scene's size, camera or nodes, which may use no new asset. */
bool renderer_update(renderer *r);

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
fsk_bounds plain_bounds(const scene *s, const double rect[4]);
void perform_fill(renderer *r, size_t index);
void paint_quad_of(const renderer *r, const node *n, const fsk_view *view, bool with_depth);
void paint_lens_image(renderer *r, const node *lens, const fsk_view *view);

/* models.c */
bool prepare_models(renderer *r);
void perform_model(renderer *r, size_t index);
void outline_part_of_group(void *r, const fsk_call *call); /* from the outline at its index */

/* perform.c */
void perform_script(renderer *r);
bool push_scope(const renderer *r, const scope *s);
fsk_shape unit_quad(fsk_context *k);
void watch_before(const renderer *r, const fsk_call *call);
void watch_after(const renderer *r, const fsk_call *call);

#endif
