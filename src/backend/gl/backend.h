/* What the files of the OpenGL back end share. */
#ifndef FSKI_GL_BACKEND_H
#define FSKI_GL_BACKEND_H

#include "backend/gl/state.h"

#include <frisket/backend.h>

enum {
    MOST_ATTACHMENTS = 8,
    MOST_INLINE_VERTICES = 36,
};

typedef enum texel_kind { TEXEL_FLOAT, TEXEL_UNSIGNED, TEXEL_SIGNED, TEXEL_KIND_COUNT } texel_kind;

/* The arguments of glTexImage2D. */
typedef struct gl_format {
    GLenum internal, layout, type;
    int bytes;
    texel_kind kind;
} gl_format;

/* The host's framebuffer. */
typedef struct gl_target {
    uint64_t id; /* the host's */
    fsk_target_info info;
    GLuint framebuffer;
    int width, height;
    int buffer_count;
    GLenum buffers[MOST_ATTACHMENTS]; /* its draw buffers; some may be GL_NONE */
    gl_format colors[MOST_ATTACHMENTS];
    gl_format depth;
    bool dual; /* its edges blend with two sources */
} gl_target;

/* A snapshot has a texture and a framebuffer for each draw buffer. Other images have one. */
struct fsk_scratch {
    int width, height;
    GLuint textures[MOST_ATTACHMENTS], framebuffers[MOST_ATTACHMENTS];
    GLuint renderbuffers[2];
    GLuint stencil_texture; /* a canvas's, in place of the second of those */
};

/* One pipeline's shaders can be built in several ways. */
typedef struct gl_variant {
    bool inline_vertices, dual;
    int attachment;
    texel_kind kind;
} gl_variant;

typedef struct gl_program {
    struct gl_program *next; /* the pipeline's next variant */
    gl_variant variant;
    GLuint name;
    GLint size_location, params_location, vertices_location;
    int width, height; /* what its uniforms hold */
} gl_program;

typedef struct gl_backend {
    fsk_context *k;
    fsk_host host;
    gl_api gl;
    gl_state state;

    gl_target targets[FSK_MAX_NESTED_FRAMES], *target;
    fsk_scratch *scratch;         /* being drawn to */
    fsk_host_command handed_over; /* last */

    gl_program *programs[FSK_PIPELINE_COUNT];
    GLuint vertex_array, vertex_buffer, inline_array, unread_buffer, linear_sampler;
} gl_backend;

/* Reports a failure. */
void *fski_gl_allocate(gl_backend *b, size_t size);

/* target.c */
bool fski_gl_check_target(gl_backend *b); /* reports one that cannot be drawn to */
void fski_gl_describe_target(gl_backend *b, gl_target *target, fsk_target_info *info);

gl_format fski_gl_depth_stencil(bool is_float);

/* scratch.c */
fsk_scratch *fski_gl_create_scratch(void *self, fsk_format format, int width, int height);
void fski_gl_destroy_scratch(void *self, fsk_scratch *image);

/* programs.c. Builds the program on first use, and makes it current. NULL after an error. */
gl_program *fski_gl_use_program(gl_backend *b, fsk_pipeline pipeline, gl_variant variant);
void fski_gl_destroy_programs(gl_backend *b);

/* run.c */
void fski_gl_run(void *self, const fsk_command_list *list);

#endif
