/* The context: what frisket knows of the host, frames, cameras, callbacks and errors.
 *
 * A context belongs to one thread at a time, and contexts share nothing. A context argument may not
 * be NULL, except in fsk_destroy. In every descriptor, zero is a good default. Descriptors are
 * copied, so they need only last for the call. */
#ifndef FRISKET_CONTEXT_H
#define FRISKET_CONTEXT_H

#include <frisket/export.h>
#include <frisket/stencil.h>

#include <stddef.h>

typedef struct fsk_context fsk_context;

/* "major.minor.patch" of the library that is running. The string is static. */
FSK_API const char *fsk_version(void);

/* 2D positions are in *units*: from the top left of the viewport, y down, fsk_frame.scale pixels
 * each. They are doubles so that a list scrolled by millions of pixels keeps its fractions. */
typedef struct fsk_point {
    double x, y;
} fsk_point;

typedef struct fsk_bounds {
    double x, y, width, height;
} fsk_bounds;

typedef struct fsk_box {
    float min[3], max[3];
} fsk_box;

/* Straight alpha. Written as a fragment shader's output is, so an sRGB target encodes it. */
typedef struct fsk_color {
    float r, g, b, a;
} fsk_color;

/* ---- Errors ---------------------------------------------------------------------------------- */

/* The first error of a frame sticks until its end. From then on, masked content is hidden and
 * effects draw nothing, while the host's state is still kept and restored. The error can be read
 * until the next one, or the next fsk_begin. */
typedef enum fsk_error {
    FSK_OK,
    FSK_ERROR_ARGUMENT,         /* a null pointer, or a value outside its range */
    FSK_ERROR_NOT_FINITE,       /* a NaN or an infinity */
    FSK_ERROR_SYNTAX,           /* malformed SVG path data or ShaderLab */
    FSK_ERROR_STALE_SHAPE,      /* a shape from an earlier frame, or a released one */
    FSK_ERROR_CALL_ORDER,       /* a call that is not allowed at this point */
    FSK_ERROR_UNBALANCED,       /* a pop without its push, or the reverse */
    FSK_ERROR_STATE_CHANGED,    /* the host changed state that frisket had set for it */
    FSK_ERROR_TARGET_CHANGED,   /* the host bound another target without telling frisket */
    FSK_ERROR_STENCIL_CONFLICT, /* a raw state and frisket need the stencil at once */
    FSK_ERROR_LIMIT,            /* input past a documented limit */
    FSK_ERROR_MEMORY,           /* the allocator returned NULL */
    FSK_ERROR_DEVICE,           /* the graphics driver refused something */
} fsk_error;

/* The enumerator's name, such as "FSK_ERROR_UNBALANCED". The string is static. */
FSK_API const char *fsk_error_name(fsk_error error);

FSK_API fsk_error fsk_error_code(const fsk_context *k);

/* The error's name, cause and remedy, or "" without one. The context owns the string. */
FSK_API const char *fsk_error_message(const fsk_context *k);

/* ---- The host -------------------------------------------------------------------------------- */

typedef enum fsk_log_level {
    FSK_LOG_ADVICE, /* the picture is right, and there is a faster way; each is said once */
    FSK_LOG_ERROR,
    FSK_LOG_TRACE, /* only after fsk_trace */
} fsk_log_level;

/* Hooks, all optional, and promises. `user` is passed to each hook and must outlive the context.
 * No hook may call frisket. */
typedef struct fsk_host {
    void *user;

    /* Issue the draws that the host has queued. Called before frisket draws or changes state.
     * A host that batches and has no flush hook draws unclipped. */
    void (*flush)(void *user);

    /* End and restart the host's render pass, round a copy or a switch of target. For APIs that
     * have render passes; OpenGL needs neither. */
    void (*suspend)(void *user);
    void (*resume)(void *user);

    /* `message` lasts for the call. */
    void (*log)(void *user, fsk_log_level level, const char *message);

    /* As realloc, except that size 0 frees. A frame like the one before it does not call this. */
    void *(*reallocate)(void *user, void *block, size_t size);

    /* Bytes of GPU memory that scratch images may take. Default: 512 MiB. */
    size_t scratch_limit;

    /* Promise: the host does not touch the scissor between fsk_begin and fsk_end. Rectangles then
     * cost no draw, and rounded ones only their corners. */
    bool leaves_scissor_alone;

    /* Promise: before it draws content, the host sets its program, vertex array, vertex buffer,
     * textures, blending, depth test and culling, and caches none of them. All other state is as it
     * was at fsk_begin whenever frisket gets control. That spares nearly every query and restore.
     */
    bool sets_own_state;

    /* Name each of frisket's draws for tools such as RenderDoc. Needs OpenGL 4.3, OpenGL ES 3.2, or
     * an instance with VK_EXT_debug_utils, and does nothing without. */
    bool debug_labels;
} fsk_host;

/* Frees the context and its GPU objects, so the host's graphics context must be current. Not from
 * inside a callback. NULL is allowed. */
FSK_API void fsk_destroy(fsk_context *k);

/* ---- Frames ---------------------------------------------------------------------------------- */

enum {
    FSK_MAX_TARGET_SIZE = 16384, /* pixels a side */
    FSK_MAX_NESTED_FRAMES = 8,
};

/* In the target's pixels, exactly as the graphics API's viewport call takes them. */
typedef struct fsk_viewport {
    int x, y, width, height;
} fsk_viewport;

/* The target that is bound when fsk_begin is called. */
typedef struct fsk_frame {
    int width, height;     /* pixels */
    fsk_viewport viewport; /* default: the whole target */
    double scale;          /* pixels per unit; default 1 */

    /* The host draws upside down here, as many do into OpenGL textures. */
    bool flipped;

    /* The stencil bits that the host keeps for itself. frisket never changes them. It assumes
     * nothing about the others at fsk_begin, and leaves them zero at fsk_end. */
    uint8_t host_stencil_bits;

    /* Promise: frisket's bits are zero now, and the host does not mind what they hold after
     * fsk_end, because it clears them with every frame. Saves two clears. */
    bool stencil_cleared;

    /* Promise: nothing inside a mask writes depth. Saves smooth edges a copy of the depth buffer.
     */
    bool flat;

    /* Promise, if not 0: a frame with the same number as the last has the same framebuffer and
     * attachments, and with sets_own_state the same other state too. On OpenGL that spares some
     * forty queries, each of which blocks in WebGL. */
    uint64_t target_id;
} fsk_frame;

/* Starts drawing on the bound target. Every fsk_begin needs its fsk_end, even after an error.
 *
 * Frames nest. To draw on another target from inside a mask, bind it, call fsk_begin and fsk_end,
 * and bind the first again. The masks of the outer frame do not apply in between, and the two
 * targets may not share a stencil buffer. One target may have many frames, one after another.
 *
 * A target or a viewport of no size, as in a minimised window, makes a frame in which no mask shows
 * anything. */
FSK_API void fsk_begin(fsk_context *k, const fsk_frame *frame);

/* Ends the frame, with its target still bound, and returns its first error. The outermost fsk_end
 * also ends the life of all shapes that are not retained. */
FSK_API fsk_error fsk_end(fsk_context *k);

/* What frisket did since the outermost fsk_begin. */
typedef struct fsk_counters {
    size_t masks;         /* pushes */
    size_t draws;         /* frisket's own, clears included */
    size_t triangles;     /* in those draws */
    size_t views;         /* through mirrors and portals */
    size_t callbacks;     /* calls to the host's draw callbacks */
    size_t copies;        /* between images */
    size_t passes;        /* switches to a scratch image */
    size_t pass_breaks;   /* times that the host's render pass was interrupted */
    size_t scratch_bytes; /* GPU memory that the context holds, whenever it was taken */
} fsk_counters;

FSK_API fsk_counters fsk_get_counters(const fsk_context *k);

/* ---- Cameras and callbacks ------------------------------------------------------------------- */

/* Matrices are column-major and multiply column vectors, as in GLSL. */
typedef struct fsk_camera {
    float view[16];
    float projection[16];
    bool depth_zero_to_one; /* clip-space depth runs from 0 to 1, not from -1 to 1 */
    bool depth_reversed;    /* nearer is greater */
} fsk_camera;

/* Gives 3D effects the host's camera, until the frame ends. From then on, callbacks must draw with
 * the matrices of their fsk_view, and leave the viewport alone. NULL takes the camera away. */
FSK_API void fsk_set_camera(fsk_context *k, const fsk_camera *camera);

enum { FSK_MAX_CLIP_PLANES = 6 };

/* How a callback must look at the world. Without a camera the matrices are the identity. */
typedef struct fsk_view {
    fsk_camera camera;
    float clip_from_world[16]; /* projection times view */
    int recursion;             /* how many mirrors and portals it is seen through */
    bool mirrored;             /* front faces wind the other way */
    fsk_bounds cull;           /* nothing outside this can show */
    int plane_count;           /* keep only points p with dot(plane, (p, 1)) >= 0 */
    float planes[FSK_MAX_CLIP_PLANES][4];
} fsk_view;

/* The view that the host must draw with now. It changes with the next call to frisket. */
FSK_API const fsk_view *fsk_get_view(fsk_context *k);

/* False if a box is certainly out of that view, masked or cut away, so that the host may skip what
 * is in it. `world_from_box` may be NULL. */
FSK_API bool fsk_box_shows(fsk_context *k, const fsk_box *box, const float *world_from_box);

/* Why frisket calls the host. Except as content, only the pixels that the host's draws reach
 * matter, so a callback may use its usual shaders. It must leave the stencil, depth, culling and
 * colour mask as frisket has set them. */
typedef enum fsk_role {
    FSK_ROLE_CONTENT,       /* the picture itself; this role alone may push masks and run effects */
    FSK_ROLE_SILHOUETTE,    /* an object that is being outlined */
    FSK_ROLE_GROWN,         /* the same object, pushed outwards by fsk_call.grow */
    FSK_ROLE_MASK_SHAPE,    /* geometry that masks */
    FSK_ROLE_MASK_ALPHA,    /* blended draws whose opacity masks, such as text */
    FSK_ROLE_SECTION_COUNT, /* both faces of a solid that is being cut */
} fsk_role;

/* Lasts for the callback. On OpenGL, frisket has already set the state that the role needs. */
typedef struct fsk_call {
    fsk_role role;
    size_t index; /* from the fsk_drawable */
    const fsk_view *view;
    fsk_stencil stencil; /* for hosts that bake it into pipelines */

    /* FSK_ROLE_GROWN: move the vertex at world position p by dot(grow, (p, 1)) world units along
     * its normal. Zero in every other role. */
    float grow[4];
} fsk_call;

/* Something that the host can draw on request. */
typedef struct fsk_drawable {
    void (*draw)(void *user, const fsk_call *call);
    void *user;
    size_t index; /* any number, handed back; saves making a `user` for each row of a list */

    /* The host's promise that its triangles stay inside these, with any fringe that its shaders
     * fade out, and the width of its lines. Without them (all zero) the picture is the same, only
     * slower. */
    fsk_bounds bounds;
} fsk_drawable;

#endif
