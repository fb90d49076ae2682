/* A small renderer on OpenGL or Vulkan, with no window: flat quads, which it batches, and meshes.
 * It is the host in the command, the benchmark and the tests. */
#ifndef GPU_H
#define GPU_H

#include "support.h"

#include <frisket/frisket.h>

typedef enum gpu_api { GPU_GL, GPU_GLES, GPU_GL_COMPATIBILITY, GPU_VULKAN, GPU_API_COUNT } gpu_api;

/* As options spell them, ending with NULL. */
extern const char *const GPU_API_NAMES[];

/* Each API defines these. */
typedef struct gpu_target gpu_target;
typedef struct gpu_texture gpu_texture;
typedef struct gpu_mesh gpu_mesh;

/* In OpenGL's clip space, as all positions here end up. */
typedef struct flat_vertex {
    float position[4], uv[2];
    uint8_t color[4]; /* straight alpha */
} flat_vertex;

typedef struct solid_vertex {
    float position[3], normal[3], uv[2];
    uint8_t color[4];
} solid_vertex;

/* The two above, by whether solid. An attribute with no floats is four bytes. */
typedef struct vertex_layout {
    size_t stride;
    uint32_t count;
    struct {
        int floats;
        size_t offset;
    } attributes[4];
} vertex_layout;

extern const vertex_layout VERTEX_LAYOUTS[2];

/* As shaders/solid.glsl reads them. */
typedef struct solid_uniforms {
    float world_from_model[16], view_from_world[16], clip_from_world[16];
    float world_from_normal[3][4];
    float grow[4], color[4];
    float cutoff;   /* texels with less alpha are holes */
    float material; /* 1 to use vertex colours */
    float blended;  /* 1 to use the texture's alpha */
    float handed;   /* -1 in a mirrored view */
    float planes[FSK_MAX_CLIP_PLANES][4];
} solid_uniforms;

/* A program is any combination of these. LIT and CUT need SOLID. */
enum {
    PROGRAM_TEXTURED = 1,
    PROGRAM_SOLID = 2,
    PROGRAM_LIT = 4,
    PROGRAM_CUT = 8,
    PROGRAM_COUNT = 16,
};

typedef struct gpu_state {
    bool for_role; /* frisket is calling for a shape or a silhouette, and decides all of this */
    bool blend;    /* premultiplied source over */
    bool depth_test, keeps_depth, keeps_color;
    bool mirrored;
    bool passes_equal_depth;
    const fsk_stencil *stencil; /* for drawing without frisket */
} gpu_state;

typedef struct gpu_draw {
    int program;
    gpu_state state;
    const gpu_texture *texture;
    const solid_uniforms *uniforms;
    const gpu_mesh *mesh;        /* or else */
    const flat_vertex *vertices; /* which need only last for the call */
    size_t first, count;         /* indices, or vertices if there are none */
} gpu_draw;

typedef struct gpu_mesh_desc {
    bool solid;
    const void *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t index_count;
} gpu_mesh_desc;

typedef struct gpu_texture_desc {
    int width, height;
    const uint8_t *pixels; /* RGBA */
    bool repeats;
} gpu_texture_desc;

typedef struct gpu gpu;

/* Those that return NULL or false have set `failure`. The destroy functions accept NULL. */
typedef struct gpu_calls {
    /* RGBA8, with depth and stencil. */
    gpu_target *(*create_target)(gpu *g, int width, int height, int samples);
    gpu_texture *(*create_texture)(gpu *g, gpu_texture_desc desc);
    gpu_mesh *(*create_mesh)(gpu *g, gpu_mesh_desc desc);
    void (*destroy_target)(gpu *g, gpu_target *target);
    void (*destroy_texture)(gpu *g, gpu_texture *texture);
    void (*destroy_mesh)(gpu *g, gpu_mesh *mesh);

    /* For targets with that many samples. `host.user` is the gpu. */
    fsk_context *(*create_frisket)(gpu *g, int samples, fsk_host host);
    void (*begin_frisket)(gpu *g, const fsk_frame *frame); /* on the context that `begin` got */
    uint64_t (*frisket_texture)(const gpu_texture *texture);

    /* Clears the target to a premultiplied colour. `k` is the context that will draw, or NULL. */
    void (*begin)(gpu *g, gpu_target *target, fsk_context *k, fsk_color background);
    void (*draw)(gpu *g, const gpu_draw *draw);
    bool (*finish)(gpu *g); /* and waits */

    /* After `finish`: premultiplied RGBA, bottom row first. */
    void (*read)(gpu *g, gpu_target *target, uint8_t *pixels);
    void (*close)(gpu *g);
} gpu_calls;

struct gpu {
    const gpu_calls *calls;
    gpu_api api;
    char name[200];
    bool is_software;
    unsigned sample_counts; /* those that targets can have, all powers of two, or-ed together */
    int largest_texture;
    bool timed;          /* set it to have `gpu_ms` measured */
    bool runs_ahead;     /* on Vulkan, set it to have `finish` not wait */
    bool flips_viewport; /* and this for one of negative height, in frames that frisket draws */
    void *user;

    /* Of the frame that is being drawn, or the last one. */
    int width, height;
    double scale; /* pixels in a unit of gpu_quad; `begin` does not reset it, and 0 means 1 */
    size_t draws;
    double gpu_ms;

    LIST(flat_vertex) queue;
    const gpu_texture *queued_texture;
    gpu_state queued_state;
};

/* On a GPU if there is one, else on Mesa's software renderer. */
gpu *gpu_open(gpu_api api);
void gpu_close(gpu *g);

/* A context for a host that batches. With `promises`, frisket is told how tidy this one is. */
fsk_context *gpu_create_frisket(gpu *g, int samples, bool promises);

/* The frame that frisket needs for the current target, whose stencil `begin` has cleared. */
fsk_frame gpu_frame(const gpu *g);

/* A camera in OpenGL's conventions, as this API needs it. */
fsk_camera gpu_camera(const gpu *g, const float view[16], const float projection[16]);

/* Uniforms that draw a mesh in white as a callback is asked to. */
solid_uniforms gpu_uniforms(const fsk_call *call, const float world_from_model[16]);

/* Queues a quad, in units from the top left. `to_texture` takes those to texture coordinates. */
void gpu_quad(gpu *g, fsk_bounds bounds, fsk_color color, const gpu_texture *texture,
              const fsk_affine *to_texture);
flat_vertex gpu_flat_vertex(const gpu *g, fsk_point at, fsk_color color);

/* Draws the queue. The argument is the gpu, so that this can be frisket's flush hook. */
void gpu_flush(void *user);

/* gl.c and vulkan/. The first needs an OpenGL context to be current. */
gpu *gpu_adopt_gl(gpu_api api);
gpu *gpu_open_gl(gpu_api api);
gpu *gpu_open_vulkan(void);

#endif
