/* A host for the tests, on the driver or on the CPU.
 *
 * It is as awkward as real ones: it queues its draws until it is flushed and, unless it has
 * promised otherwise, sets its GL state once and trusts it to stay. */
#ifndef STAGE_H
#define STAGE_H

#include "gpu/gl.h"
#include "oracles/figure.h"
#include "support/cpu_backend.h"
#include "support/testing.h"

#include <frisket/gl.h>

#define BLACK ((fsk_color){0, 0, 0, 1})
#define WHITE ((fsk_color){1, 1, 1, 1})
#define RED ((fsk_color){1, 0, 0, 1})
#define GREEN ((fsk_color){0, 1, 0, 1})
#define BLUE ((fsk_color){0, 0, 1, 1})
#define EVERYTHING ((fsk_bounds){-1000, -1000, 20000, 20000})

typedef struct stage_desc {
    fsk_frame frame; /* default 64 by 48 */
    bool on_cpu;
    gpu_api api;
    int samples;
    GLenum color, depth_stencil; /* default RGBA8 and DEPTH24_STENCIL8 */
    bool no_depth_stencil;
    bool window; /* the default framebuffer */
    bool promises;
    size_t scratch_limit;
    bool negative_viewport; /* on Vulkan */
} stage_desc;

typedef struct stage_vertex {
    float position[4], uv[2];
    fsk_color color;
} stage_vertex;

enum { STAGE_QUEUE = 6 * 512 };

typedef struct stage {
    stage_desc desc;
    fsk_context *k;
    cpu_backend cpu;
    gpu *vulkan; /* on which the formats are fixed, and quads have no texture */
    gpu_target *vulkan_target;
    device device;
    EGLSurface surface;
    gl_target target;
    gpu_texture *vulkan_texture;
    GLuint program, vertex_array, buffer, white, texture;
    uint64_t half_texture;

    stage_vertex queue[STAGE_QUEUE];
    int queued;

    size_t allocations, live_bytes, most_bytes;
    size_t failing_allocation; /* counted from 1; 0 for none */
    int advice_count;
    char last_log[500];

    fsk_color *pixels; /* premultiplied, as the user sees the target: top row first */
} stage;

/* For the ends of lists of set-ups. */
#ifdef FRISKET_VULKAN
#define IF_VULKAN(...) __VA_ARGS__
#else
#define IF_VULKAN(...)
#endif

/* Of the current context. If it does not, this says so, and stages have one sample. */
bool driver_multisamples(void);

stage *stage_open(stage_desc desc);
void stage_close(stage *s);

/* Clears colour and depth. */
void stage_clear(stage *s, fsk_color color);

/* stage_clear, then fsk_begin. */
void stage_begin(stage *s, fsk_color background);

/* fsk_begin, as the API needs it. */
void stage_begin_frame(stage *s, const fsk_frame *frame);

/* fsk_end, which must succeed and leave no GL error, then stage_read. */
void stage_end(stage *s);
void stage_read(stage *s);

/* In units. `depth` is in clip space. */
void stage_fill(stage *s, fsk_bounds bounds, fsk_color color);
void stage_fill_at(stage *s, fsk_bounds bounds, fsk_color color, float depth);

/* A triangle in units, or in the world of a view. */
void stage_triangle(stage *s, const fsk_point corners[3], fsk_color color);
void stage_world_triangle(stage *s, const fsk_view *view, const float *corners, fsk_color color);

/* A white texture with these alphas, which the stage's quads show from now on if `use` is set. */
GLuint stage_texture(stage *s, const uint8_t *alphas, int width, int height, bool use);

/* A new target of another size, in place of the old. */
void stage_resize(stage *s, int width, int height);

/* The hooks that the stage's context has. */
fsk_host stage_host(stage *s);

void stage_flush(void *user);

/* Top row first, on desktop GL or the CPU. Free what `read` returns. */
uint8_t *stage_read_stencil(stage *s);
void stage_write_stencil(stage *s, fsk_bounds units, uint8_t value);

fsk_shape stage_shape(stage *s, const figure *f);

static inline fsk_color pixel_at(const stage *s, int x, int y)
{
    return s->pixels[y * s->desc.frame.width + x];
}

/* The largest difference of a channel, out of 255. */
double color_error(fsk_color a, fsk_color b);

#define assert_pixel(s, x, y, wanted)                                                              \
    check(color_error(pixel_at(s, x, y), wanted) < 2.1, "pixel %d, %d is %.3f %.3f %.3f %.3f", x,  \
          y, pixel_at(s, x, y).r, pixel_at(s, x, y).g, pixel_at(s, x, y).b, pixel_at(s, x, y).a)

#endif
