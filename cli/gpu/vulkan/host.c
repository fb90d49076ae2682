/* The renderer on Vulkan: frames and draws. */
#include "gpu/vulkan/host.h"

#include <stdlib.h>
#include <string.h>

enum { STREAM_BYTES = 4 << 20, STREAM_ALIGNMENT = 256 };
enum { DEPTH_STENCIL = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT };

/* ---- The render pass ------------------------------------------------------------------------- */

static VkRect2D whole_target(const vk_gpu *g)
{
    return (VkRect2D){{0, 0}, {(uint32_t)g->target->width, (uint32_t)g->target->height}};
}

void vk_resume(void *user)
{
    vk_gpu *g = user;
    const gpu_target *t = g->target;
    const VkRenderingAttachmentInfo attachments[] = {
        {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, t->color.view,
         VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
        {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, t->depth.view,
         VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}};
    if (g->dynamic_rendering)
        vkCmdBeginRendering(g->flight->commands,
                            &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0,
                                               whole_target(g), 1, 0, 1, &attachments[0],
                                               &attachments[1], &attachments[1]});
    else
        vkCmdBeginRenderPass(g->flight->commands,
                             &(VkRenderPassBeginInfo){VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                                      NULL, g->passes[t->samples], t->framebuffer,
                                                      whole_target(g)},
                             VK_SUBPASS_CONTENTS_INLINE);
}

void vk_suspend(void *user)
{
    const vk_gpu *g = user;
    (g->dynamic_rendering ? vkCmdEndRendering : vkCmdEndRenderPass)(g->flight->commands);
}

static fsk_context *create_frisket(gpu *base, int samples, fsk_host host)
{
    const vk_gpu *g = (vk_gpu *)base;
    pass_description pass;
    vk_describe_pass(g, samples, &pass);
    const fsk_vk_layout layout = {g->dynamic_rendering ? NULL : &pass.info,
                                  {COLOR_FORMAT},
                                  g->depth_format,
                                  (VkSampleCountFlagBits)samples};
    host.suspend = vk_suspend;
    host.resume = vk_resume;
    return fsk_vk_create(&(fsk_vk_desc){vkGetInstanceProcAddr, g->instance, g->physical, g->device,
                                        &layout, 1, FRAMES_IN_FLIGHT, g->dual_source,
                                        .host = host});
}

static void begin_frisket(gpu *base, const fsk_frame *frame)
{
    const vk_gpu *g = (vk_gpu *)base;
    fsk_vk_begin(g->k, frame,
                 &(fsk_vk_target){g->flight->commands,
                                  0,
                                  g->frame,
                                  {g->target->color.image},
                                  g->target->depth.image,
                                  .negative_viewport = base->flips_viewport});
}

static uint64_t frisket_texture(const gpu_texture *t)
{
    return (uint64_t)t->picture.view;
}

/* ---- Frames ---------------------------------------------------------------------------------- */

static void begin(gpu *base, gpu_target *t, fsk_context *k, fsk_color c)
{
    vk_gpu *g = (vk_gpu *)base;
    VkCommandBuffer commands = vk_begin_commands(g);
    g->target = t;
    g->k = k;
    base->width = t->width;
    base->height = t->height;
    base->draws = 0;
    if (base->timed) {
        vkCmdResetQueryPool(commands, g->timer, 0, 2);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, g->timer, 0);
    }
    vk_barrier(commands, t->color.image,
               (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
               VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    vk_barrier(commands, t->depth.image, (VkImageSubresourceRange){DEPTH_STENCIL, 0, 1, 0, 1},
               VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);

    /* Not by load operations, so that one render pass serves to begin and to resume. */
    const VkRect2D whole = whole_target(g);
    const VkClearAttachment clears[] = {
        {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{c.r, c.g, c.b, c.a}}}},
        {DEPTH_STENCIL, 0, {.depthStencil = {1, 0}}}};
    vk_resume(g);
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, 0, (float)t->width, (float)t->height, 0, 1});
    vkCmdSetScissor(commands, 0, 1, &whole);
    vkCmdClearAttachments(commands, 2, clears, 1, &(VkClearRect){whole, 0, 1});
}

static bool finish(gpu *base)
{
    vk_gpu *g = (vk_gpu *)base;
    uint64_t ticks[2];
    gpu_flush(base);
    vk_suspend(g);
    if (base->timed)
        vkCmdWriteTimestamp(g->flight->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, g->timer, 1);
    if (vk_submit(g, !base->runs_ahead) && base->timed &&
        vk_check(g, vkGetQueryPoolResults(g->device, g->timer, 0, 2, sizeof ticks, ticks,
                                          sizeof *ticks, VK_QUERY_RESULT_64_BIT)))
        base->gpu_ms = (double)(ticks[1] - ticks[0]) * g->tick_ms;
    const bool ok = !g->failed;
    g->failed = false;
    return ok;
}

/* ---- Draws ----------------------------------------------------------------------------------- */

static bool add_stream(vk_gpu *g, size_t size)
{
    vk_buffer b;
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                             g->stream_pool, 1, &g->set_layouts[1]};
    if (!vk_create_buffer(g, size + STREAM_BYTES, NULL, &b) ||
        !vk_check(g, vkAllocateDescriptorSets(g->device, &set, &b.set))) {
        vk_destroy_buffer(g, &b);
        return false;
    }
    vkUpdateDescriptorSets(
        g->device, 1,
        &(VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, b.set, 0, 0, 1,
                                VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, NULL,
                                &(VkDescriptorBufferInfo){b.buffer, 0, sizeof(solid_uniforms)}},
        0, NULL);
    LIST_ADD(g->flight->streams, b);
    return true;
}

static const vk_buffer *stream(vk_gpu *g, const void *bytes, size_t size, VkDeviceSize *offset)
{
    const flight *f = g->flight;
    size_t i = 0;
    while (i < f->streams.count && f->streams.items[i].used + size > f->streams.items[i].size)
        i++;
    if (i == f->streams.count && !add_stream(g, size))
        return NULL;
    vk_buffer *b = &f->streams.items[i];
    memcpy(b->mapped + (*offset = b->used), bytes, size);
    b->used += (size + STREAM_ALIGNMENT - 1) / STREAM_ALIGNMENT * STREAM_ALIGNMENT;
    return b;
}

static void draw(gpu *base, const gpu_draw *d)
{
    vk_gpu *g = (vk_gpu *)base;
    VkCommandBuffer commands = g->flight->commands;
    const VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    VkPipeline pipeline = vk_pipeline(g, d);
    VkDeviceSize offset = 0;
    const vk_buffer *uniforms =
        d->uniforms ? stream(g, d->uniforms, sizeof *d->uniforms, &offset) : NULL;
    if (uniforms)
        vkCmdBindDescriptorSets(commands, graphics, g->pipeline_layout, 1, 1, &uniforms->set, 1,
                                &(uint32_t){(uint32_t)offset});
    offset = 0;
    const vk_buffer *vertices =
        d->mesh ? &d->mesh->vertices
                : stream(g, d->vertices, d->count * sizeof *d->vertices, &offset);
    if (!pipeline || !vertices || (d->uniforms && !uniforms))
        return;
    vkCmdBindPipeline(commands, graphics, pipeline);
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices->buffer, &offset);
    if (d->texture)
        vkCmdBindDescriptorSets(commands, graphics, g->pipeline_layout, 0, 1, &d->texture->set, 0,
                                NULL);
    if (d->state.stencil) {
        vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, d->state.stencil->ref);
        vkCmdSetStencilCompareMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK,
                                   d->state.stencil->read_mask);
        vkCmdSetStencilWriteMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK,
                                 d->state.stencil->write_mask);
    }
    if (d->mesh && d->mesh->indices.buffer) {
        vkCmdBindIndexBuffer(commands, d->mesh->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, (uint32_t)d->count, 1, (uint32_t)d->first, 0, 0);
    } else {
        vkCmdDraw(commands, (uint32_t)d->count, 1, (uint32_t)d->first, 0);
    }
    base->draws++;
}

static void close_gpu(gpu *base)
{
    vk_close_device((vk_gpu *)base);
    free(base);
}

gpu *gpu_open_vulkan(void)
{
    static const gpu_calls calls = {vk_create_target,
                                    vk_create_texture,
                                    vk_create_mesh,
                                    vk_destroy_target,
                                    vk_destroy_texture,
                                    vk_destroy_mesh,
                                    create_frisket,
                                    begin_frisket,
                                    frisket_texture,
                                    begin,
                                    draw,
                                    finish,
                                    vk_read,
                                    close_gpu};
    vk_gpu *g = allocate(1, sizeof *g);
    g->base = (gpu){&calls, GPU_VULKAN};
    if (vk_open_device(g))
        return &g->base;
    close_gpu(&g->base);
    return NULL;
}
