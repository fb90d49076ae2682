/* What a back end implements: a few functions that run plain commands and know no effect.
 *
 * Positions are in the target's pixels, in the graphics API's own orientation, and scratch images
 * share that orientation. */
#ifndef FRISKET_BACKEND_H
#define FRISKET_BACKEND_H

#include <frisket/context.h>

/* The pixels with x0 <= x < x1 and y0 <= y < y1. */
typedef struct fsk_area {
    int32_t x0, y0, x1, y1;
} fsk_area;

/* The one vertex format, drawn as triangle lists. Each shader says what u, v and data mean. */
typedef struct fsk_vertex {
    int16_t x, y;
    float u, v;
    uint32_t data[4]; /* the same throughout a triangle */
} fsk_vertex;

/* ---- Pipelines: a fixed list ----------------------------------------------------------------- */

/* The ways in which frisket uses the stencil. Only the reference and the masks vary. */
typedef enum fsk_stencil_mode {
    FSK_STENCIL_OFF,
    FSK_STENCIL_AT_LEAST, /* content: passes where stored >= ref */
    FSK_STENCIL_EXCEPT,   /* content: passes where stored != ref */
    FSK_STENCIL_FLATTEN,  /* stored >= ref becomes ref */
    FSK_STENCIL_STAMP,    /* anything becomes ref */
    FSK_STENCIL_RAISE,    /* stored == ref goes up by one */
    FSK_STENCIL_LOWER,    /* stored == ref goes down by one */
    FSK_STENCIL_FLIP,     /* stored == ref is inverted: raise and lower, for scattered bits */
    FSK_STENCIL_RECORD,   /* scratch: ref where the depth test passes, else one more */
    FSK_STENCIL_COUNT,    /* stored >= ref goes up for a back face, and down for a front one */
    FSK_STENCIL_MODE_COUNT,
} fsk_stencil_mode;

typedef struct fsk_stencil_use {
    fsk_stencil_mode mode;
    uint8_t ref, read_mask, write_mask;
} fsk_stencil_use;

FSK_API fsk_stencil fsk_stencil_of(fsk_stencil_use use);

typedef enum fsk_blend {
    FSK_BLEND_NO_COLOR, /* colour writes are off */
    FSK_BLEND_REPLACE,
    FSK_BLEND_OVER,      /* src + dst (1 - src.a) */
    FSK_BLEND_FADE,      /* colour: mix(dst, src, src.a); alpha: dst.a (1 - src.a) */
    FSK_BLEND_ADD,       /* src + dst */
    FSK_BLEND_MULTIPLY,  /* src dst */
    FSK_BLEND_EXCLUSION, /* src (1 - dst) + dst (1 - src) */
} fsk_blend;

typedef enum fsk_pipeline {
    FSK_PIPELINE_MARK_COVER,
    FSK_PIPELINE_MARK_RUNS,
    FSK_PIPELINE_MARK_IMAGE,
    FSK_PIPELINE_MARK_PLANE,
    FSK_PIPELINE_PAINT,
    FSK_PIPELINE_TINT,
    FSK_PIPELINE_PLANE_PAINT,
    FSK_PIPELINE_PLANE_SEAL,
    FSK_PIPELINE_PLANE_CAP,
    FSK_PIPELINE_ADD,
    FSK_PIPELINE_SHOW_STENCIL,
    FSK_PIPELINE_RESTORE_RUNS,
    FSK_PIPELINE_RESTORE_RUNS_DEPTH,
    FSK_PIPELINE_RESTORE_BOX,
    FSK_PIPELINE_RESTORE_BOX_ALPHA,
    FSK_PIPELINE_RESTORE_BOX_DEPTH,
    FSK_PIPELINE_RESTORE_MAP,
    FSK_PIPELINE_RESTORE_MAP_ALPHA,
    FSK_PIPELINE_RESTORE_MAP_DEPTH,
    FSK_PIPELINE_COVERAGE_MAP,
    FSK_PIPELINE_COVERAGE_IMAGE,
    FSK_PIPELINE_COVERAGE_MATTE,
    FSK_PIPELINE_COVERAGE_AND,
    FSK_PIPELINE_COVERAGE_XOR,
    FSK_PIPELINE_COVERAGE_BLUR,
    FSK_PIPELINE_OUTLINE_PACK,
    FSK_PIPELINE_OUTLINE_PACK_STENCIL,
    FSK_PIPELINE_OUTLINE_REACH,
    FSK_PIPELINE_OUTLINE_ROWS,
    FSK_PIPELINE_OUTLINE_COLUMNS,
    FSK_PIPELINE_OUTLINE_COLOR,
    FSK_PIPELINE_COUNT,
} fsk_pipeline;

/* What a pipeline draws to. A canvas counts as the host's target, whose formats it may share. */
enum { FSK_ON_TARGET = 1, FSK_ON_RGBA8 = 2, FSK_ON_RGBA32UI = 4 };

typedef struct fsk_pipeline_info {
    const char *name;
    const char *defines;  /* preprocessor lines that go before the prelude */
    const char *fragment; /* GLSL that goes after it */
    unsigned targets;     /* FSK_ON_ flags */

    /* On the target, bit m is set if it is drawn in fsk_stencil_mode m. FSK_STENCIL_AT_LEAST with
     * no bits can always stand in for FSK_STENCIL_OFF, which is listed only where it is alone. */
    unsigned stencil_modes;

    fsk_blend blend;
    bool tests_depth; /* "less or equal", or the reverse as each draw says */
    bool writes_depth;
    bool is_content; /* adds to the picture, so it keeps to the host's scissor as the host does */

    /* Puts a snapshot back. With several colour attachments, run it once for each. */
    bool restores;
    bool reads_stencil;
} fsk_pipeline_info;

/* The results are static. */
FSK_API const fsk_pipeline_info *fsk_describe_pipeline(fsk_pipeline pipeline);
FSK_API const char *fsk_shader_prelude(void);
FSK_API const char *fsk_vertex_shader(void);

/* ---- Scratch images -------------------------------------------------------------------------- */

typedef enum fsk_format {
    FSK_FORMAT_SNAPSHOT,       /* the target's colour attachments, with one sample */
    FSK_FORMAT_SNAPSHOT_DEPTH, /* its depth */
    FSK_FORMAT_CANVAS,         /* colour, a stencil, and depth no coarser than the target's */
    FSK_FORMAT_CANVAS_4X,      /* the same with several samples; only ever copied from */
    FSK_FORMAT_RGBA8,
    FSK_FORMAT_R8,
    FSK_FORMAT_RGBA32UI,
} fsk_format;

/* Defined by the back end. In a command, NULL stands for the host's target. */
typedef struct fsk_scratch fsk_scratch;

/* ---- Commands -------------------------------------------------------------------------------- */

typedef struct fsk_draw_command {
    fsk_pipeline pipeline;
    fsk_stencil_use stencil;
    uint32_t first, count;  /* vertices */
    fsk_scratch *images[2]; /* the shader's image0 and image1 */
    uint64_t host_texture;  /* if not 0, image0 in their place, filtered bilinearly */
    float params[3][4];
    fsk_area scissor; /* applies if `scissored` */
    bool scissored;
    bool depth_reversed;
} fsk_draw_command;

typedef enum fsk_depth_test {
    FSK_DEPTH_HOST, /* as the host has it */
    FSK_DEPTH_OFF,
    FSK_DEPTH_LESS_EQUAL,    /* without writing, and biased to pass against itself */
    FSK_DEPTH_GREATER_EQUAL, /* the same for reversed depth */
} fsk_depth_test;

/* The state in which the host draws next. Whatever it does not mention is the host's own. */
typedef struct fsk_host_command {
    fsk_role role;
    fsk_stencil_use stencil; /* FSK_STENCIL_OFF leaves the host's own state */
    fsk_depth_test depth;
    bool no_color;
    bool scissored;
    fsk_area scissor;
    fsk_area viewport;      /* on a scratch image only */
    float jitter[2];        /* moves that by part of a pixel, if the back end `jitters` */
    const fsk_stencil *raw; /* if set, applies in place of `stencil`; lasts until the next list */
} fsk_host_command;

FSK_API fsk_stencil fsk_host_stencil(const fsk_host_command *command);

typedef struct fsk_copy_command {
    fsk_scratch *from, *to;
    fsk_area area;
    int32_t shift; /* moves both coordinates; 0 if the target is multisampled */
    bool depth;    /* instead of colour; it may overwrite the stencil too */
} fsk_copy_command;

typedef enum fsk_command_kind {
    FSK_COMMAND_DRAW,
    FSK_COMMAND_CLEAR_STENCIL, /* to zero, throughout the host's target */
    FSK_COMMAND_TARGET,        /* draw to this image from now on, keeping its contents */
    FSK_COMMAND_COPY,          /* resolving samples */
    FSK_COMMAND_UPLOAD,        /* rows of bytes to the corner of an R8 image */
    FSK_COMMAND_HOST,          /* only ever last in a list */
} fsk_command_kind;

typedef struct fsk_command {
    fsk_command_kind kind;
    union {
        fsk_draw_command draw;
        fsk_scratch *target;
        fsk_copy_command copy;
        struct {
            fsk_scratch *to;
            const uint8_t *bytes;
            int32_t width, height; /* width is a multiple of 8 */
        } upload;
        fsk_host_command host;
    } as;
} fsk_command;

/* Lasts for the call. */
typedef struct fsk_command_list {
    const fsk_command *commands;
    size_t command_count;
    const fsk_vertex *vertices;
    size_t vertex_count;
} fsk_command_list;

/* ---- The back end ---------------------------------------------------------------------------- */

typedef struct fsk_target_info {
    bool bottom_up;       /* in an unflipped picture, row 0 is at the bottom */
    bool flips_clip_y;    /* clip space's y = -1 is the viewport's last row, not its first */
    uint8_t stencil_bits; /* a mask of those that exist */
    int depth_bits;
    int samples;

    /* False if the target has no alpha, or if the back end blends with two sources: it then builds
     * the restoring FSK_BLEND_FADE pipelines with DUAL defined, as mix(dst, src, src1.a). */
    bool needs_alpha_pass;
    bool samples_stencil; /* a canvas, as image0 of a `reads_stencil` pipeline, is its stencil */
    bool jitters;         /* FSK_FORMAT_CANVAS_4X has one sample, so shapes are drawn four times */
    bool canvas_takes_depth; /* the target's depth can be copied straight to a canvas */

    uint64_t stencil_id; /* the same for targets with the same stencil buffer; 0 if not known */
    int snapshot_bytes;  /* a pixel of FSK_FORMAT_SNAPSHOT */
    uint64_t format_key; /* targets with equal keys can share snapshots and canvases */
} fsk_target_info;

/* Functions that fail say why with fsk_report. */
typedef struct fsk_backend {
    void *self;

    /* Describes the bound target. Calls nest as frames do, each with its `end_frame`. */
    void (*begin_frame)(void *self, const fsk_frame *frame, fsk_target_info *info);
    void (*end_frame)(void *self);

    /* For the current frame's target. Returns NULL on failure. */
    fsk_scratch *(*create_scratch)(void *self, fsk_format format, int width, int height);
    void (*destroy_scratch)(void *self, fsk_scratch *image);

    /* The host gets control after a list that ends in FSK_COMMAND_HOST, and may change any state
     * before the next. After any other list, only its suspend or resume hook runs. */
    void (*run)(void *self, const fsk_command_list *list);

    /* Optional: report whether the host has upset the last FSK_COMMAND_HOST. */
    void (*check_host)(void *self);

    void (*destroy)(void *self);
} fsk_backend;

/* Makes a context that owns the back end. Returns NULL, and leaves the back end alone, if memory
 * runs out. `host` may be NULL. */
FSK_API fsk_context *fsk_create(const fsk_backend *backend, const fsk_host *host);

/* The `self` that the context was made with. */
FSK_API void *fsk_backend_self(const fsk_context *k);

/* Records an error unless there is one already. `message` gives the cause and the remedy. */
FSK_API void fsk_report(fsk_context *k, fsk_error error, const char *message);

/* Through the host's allocator; `host` may be NULL. */
FSK_API void *fsk_reallocate(const fsk_host *host, void *block, size_t size);

#endif
