/* Puts images and models on the GPU. */
#ifndef UPLOAD_H
#define UPLOAD_H

#include "headless/headless.h"
#include "scene/scene.h"

typedef struct gpu_mesh {
    GLuint vertex_array, buffers[2];
    size_t index_count;
} gpu_mesh;

/* An asset on the GPU. */
typedef struct gpu_asset {
    GLuint *textures; /* an image's one, or a model's */
    size_t texture_count;
    gpu_mesh mesh;
} gpu_asset;

bool upload_asset(const asset *source, gpu_asset *out);
void free_gpu_asset(gpu_asset *a);
void free_gpu_mesh(gpu_mesh *mesh);

/* The hull of some of a model's parts, or of all if `parts` is NULL. */
bool upload_hull(fsk_context *k, const model *m, const bool *parts, gpu_mesh *out);

#endif
