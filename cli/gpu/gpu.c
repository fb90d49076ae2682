/* The part of the renderer that is the same on every API. */
#include "gpu/gpu.h"

#include <stdlib.h>
#include <string.h>

const char *const GPU_API_NAMES[] = {"gl", "gles", "gl-compatibility", "vulkan", NULL};

const vertex_layout VERTEX_LAYOUTS[2] = {
    {sizeof(flat_vertex),
     3,
     {{4, 0}, {2, offsetof(flat_vertex, uv)}, {0, offsetof(flat_vertex, color)}}},
    {sizeof(solid_vertex),
     4,
     {{3, 0},
      {3, offsetof(solid_vertex, normal)},
      {2, offsetof(solid_vertex, uv)},
      {0, offsetof(solid_vertex, color)}}}};

gpu *gpu_open(gpu_api api)
{
    if (api != GPU_VULKAN)
        return gpu_open_gl(api);
#ifdef FRISKET_VULKAN
    return gpu_open_vulkan();
#else
    fail("this build has no Vulkan; configure it with -DFRISKET_VULKAN=ON");
    return NULL;
#endif
}

void gpu_close(gpu *g)
{
    if (!g)
        return;
    free(g->queue.items);
    g->calls->close(g);
}

static void keep_error(void *user, fsk_log_level level, const char *message)
{
    (void)user;
    if (level == FSK_LOG_ERROR)
        fail("%s", message);
}

fsk_context *gpu_create_frisket(gpu *g, int samples, bool promises)
{
    return g->calls->create_frisket(
        g, samples,
        (fsk_host){g, gpu_flush, .log = keep_error, .scratch_limit = (size_t)1 << 31,
                   .leaves_scissor_alone = promises, .sets_own_state = promises,
                   .debug_labels = getenv("FRISKET_VALIDATE") || getenv("RENDERDOC_CAPOPTS")});
}

/* Vulkan's pictures are drawn upside down, so that both APIs fill the same pixels. */
fsk_frame gpu_frame(const gpu *g)
{
    return (fsk_frame){g->width, g->height, .scale = g->scale, .flipped = g->api == GPU_VULKAN,
                       .stencil_cleared = true};
}

fsk_camera gpu_camera(const gpu *g, const float view[16], const float projection[16])
{
    fsk_camera camera = {.depth_zero_to_one = g->api == GPU_VULKAN};
    memcpy(camera.view, view, sizeof camera.view);
    memcpy(camera.projection, projection, sizeof camera.projection);
    for (int i = 2; camera.depth_zero_to_one && i < 16; i += 4)
        camera.projection[i] = (projection[i] + projection[i + 1]) / 2;
    return camera;
}

solid_uniforms gpu_uniforms(const fsk_call *call, const float world_from_model[16])
{
    const fsk_view *view = call->view;
    solid_uniforms u = {.color = {1, 1, 1, 1}, .handed = view->mirrored ? -1 : 1};
    memcpy(u.world_from_model, world_from_model, sizeof u.world_from_model);
    memcpy(u.view_from_world, view->camera.view, sizeof u.view_from_world);
    memcpy(u.clip_from_world, view->clip_from_world, sizeof u.clip_from_world);
    memcpy(u.grow, call->grow, sizeof u.grow);
    memcpy(u.planes, view->planes, (size_t)view->plane_count * sizeof *u.planes);
    for (int i = view->plane_count; i < FSK_MAX_CLIP_PLANES; i++)
        u.planes[i][3] = 1;

    /* The cofactors turn normals as the inverse transpose does, and exist for a flattened model. */
    float determinant = 0;
    for (size_t i = 0; i < 3; i++) {
        const float *a = world_from_model + (i + 1) % 3 * 4,
                    *b = world_from_model + (i + 2) % 3 * 4;
        for (size_t j = 0; j < 3; j++)
            u.world_from_normal[i][j] =
                a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3];
        determinant += u.world_from_normal[0][i] * world_from_model[i];
    }
    for (size_t i = 0; determinant < 0 && i < 9; i++)
        u.world_from_normal[i / 3][i % 3] *= -1;
    return u;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(value * 255 + 0.5f);
}

flat_vertex gpu_flat_vertex(const gpu *g, fsk_point at, fsk_color c)
{
    if (g->scale > 0)
        at = (fsk_point){at.x * g->scale, at.y * g->scale};
    return (flat_vertex){
        {(float)(2 * at.x / g->width - 1), (float)(1 - 2 * at.y / g->height), 0, 1},
        .color = {to_byte(c.r), to_byte(c.g), to_byte(c.b), to_byte(c.a)}};
}

void gpu_quad(gpu *g, fsk_bounds bounds, fsk_color color, const gpu_texture *texture,
              const fsk_affine *t)
{
    if (texture != g->queued_texture)
        gpu_flush(g);
    g->queued_texture = texture;
    g->queued_state.blend |= texture || color.a < 1;

    flat_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const fsk_point p = {bounds.x + (i & 1) * bounds.width,
                             bounds.y + (i >> 1) * bounds.height};
        corners[i] = gpu_flat_vertex(g, p, color);
        if (texture) {
            corners[i].uv[0] = (float)(t->a * p.x + t->c * p.y + t->e);
            corners[i].uv[1] = (float)(t->b * p.x + t->d * p.y + t->f);
        }
    }
    static const int order[6] = {0, 2, 1, 1, 2, 3};
    LIST_RESERVE(g->queue, 6);
    for (int i = 0; i < 6; i++)
        g->queue.items[g->queue.count++] = corners[order[i]];
}

void gpu_flush(void *user)
{
    gpu *g = user;
    gpu_draw draw = {g->queued_texture ? PROGRAM_TEXTURED : 0, g->queued_state, g->queued_texture,
                     .vertices = g->queue.items, .count = g->queue.count};
    g->queue.count = 0;
    g->queued_state.blend = false;
    if (draw.count > 0)
        g->calls->draw(g, &draw);
}
