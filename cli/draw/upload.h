/* Puts images and models on the GPU. */
#ifndef UPLOAD_H
#define UPLOAD_H

#include "scene/scene.h"

/* Triangles with no materials. */
typedef struct bare_mesh {
    gpu_mesh *mesh;
    size_t index_count;
} bare_mesh;

/* An asset on the GPU. */
typedef struct gpu_asset {
    gpu_texture **textures; /* an image's one, or a model's */
    size_t texture_count;
    bare_mesh whole;
    bare_mesh hull, closed; /* made only if they are needed */
    bool has_closed;
} gpu_asset;

bool upload_asset(gpu *g, const asset *source, gpu_asset *out);
void free_gpu_asset(gpu *g, gpu_asset *a);

/* The hull of some of a model's parts, or of all if `parts` is NULL. */
bool upload_hull(gpu *g, fsk_context *k, const model *m, const bool *parts, bare_mesh *out);

/* Finds the closed shells of a model, of which there may be none. */
bool upload_closed(gpu *g, fsk_context *k, const model *m, gpu_asset *out);

#endif
