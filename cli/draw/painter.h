/* The command's own drawing in OpenGL: flat quads, which it batches, and models. It knows nothing
 * of masks or effects, like any renderer that frisket is added to. */
#ifndef PAINTER_H
#define PAINTER_H

#include "draw/upload.h"

typedef struct quad_vertex {
    float x, y, u, v;
    uint8_t color[4];
} quad_vertex;

typedef enum mesh_uniform {
    UNIFORM_WORLD_FROM_MODEL,
    UNIFORM_WORLD_FROM_NORMAL,
    UNIFORM_VIEW_FROM_WORLD,
    UNIFORM_CLIP_FROM_WORLD,
    UNIFORM_GROW,
    UNIFORM_COLOR,
    UNIFORM_CUTOFF,
    UNIFORM_MATERIAL,
    UNIFORM_BLENDED,
    UNIFORM_COUNT,
} mesh_uniform;

typedef struct mesh_program {
    GLuint name;
    GLint uniforms[UNIFORM_COUNT];
} mesh_program;

typedef struct painter {
    int width, height;
    size_t draws;

    LIST(quad_vertex) quads;
    GLuint quad_texture;
    GLuint quad_programs[2], quad_array, quad_buffer; /* by whether textured */
    GLint size_uniforms[2];

    mesh_program mesh_programs[2][2]; /* by whether textured, and whether lit */
} painter;

void painter_destroy(painter *p);

/* `to_texture` takes pixels to the coordinates of `texture`, if that is not 0. */
void paint_quad(painter *p, fsk_bounds bounds, fsk_color color, GLuint texture,
                const fsk_affine *to_texture);
void flush_quads(painter *p);

/* Draws a model node as frisket's call asks. `parts` may be NULL for all. */
void paint_model(painter *p, const node *n, const gpu_asset *gpu, const bool *parts,
                 const fsk_call *call);

/* Draws a bare mesh in the node's place. */
void paint_hull(painter *p, const node *n, const gpu_mesh *hull, const fsk_call *call);

#endif
