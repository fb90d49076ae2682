/* Buffers, images and submissions. */
#include "gpu/vulkan/host.h"

#include <stdlib.h>
#include <string.h>

enum { COPIED = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT };

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define DESTINATION VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

static bool allocate_memory(vk_gpu *g, VkMemoryRequirements needs, VkMemoryPropertyFlags flags,
                            VkDeviceMemory *out)
{
    VkPhysicalDeviceMemoryProperties memory;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size};
    vkGetPhysicalDeviceMemoryProperties(g->physical, &memory);
    while (info.memoryTypeIndex + 1 < memory.memoryTypeCount &&
           (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
            ~memory.memoryTypes[info.memoryTypeIndex].propertyFlags & flags))
        info.memoryTypeIndex++;
    return vk_check(g, vkAllocateMemory(g->device, &info, NULL, out));
}

bool vk_create_buffer(vk_gpu *g, size_t size, const void *bytes, vk_buffer *out)
{
    const VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
            VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
            VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    *out = (vk_buffer){.size = size};
    if (size == 0 || !vk_check(g, vkCreateBuffer(g->device, &info, NULL, &out->buffer)))
        return size == 0;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(g->device, out->buffer, &needs);
    if (!allocate_memory(g, needs,
                         VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                         &out->memory) ||
        !vk_check(g, vkBindBufferMemory(g->device, out->buffer, out->memory, 0)) ||
        !vk_check(g, vkMapMemory(g->device, out->memory, 0, size, 0, (void **)&out->mapped)))
        return false;
    if (bytes)
        memcpy(out->mapped, bytes, size);
    return true;
}

void vk_destroy_buffer(vk_gpu *g, const vk_buffer *b)
{
    vkDestroyBuffer(g->device, b->buffer, NULL);
    vkFreeMemory(g->device, b->memory, NULL);
}

static bool create_picture(vk_gpu *g, int width, int height, int samples, uint32_t levels,
                           VkImageUsageFlags usage, vk_picture *out)
{
    const bool is_depth = usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    is_depth ? g->depth_format : COLOR_FORMAT,
                                    {(uint32_t)width, (uint32_t)height, 1},
                                    levels,
                                    1,
                                    (VkSampleCountFlagBits)samples,
                                    VK_IMAGE_TILING_OPTIMAL,
                                    usage | COPIED};
    if (!vk_check(g, vkCreateImage(g->device, &info, NULL, &out->image)))
        return false;
    const VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = out->image, VK_IMAGE_VIEW_TYPE_2D,
        info.format,
        .subresourceRange = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT
                                      : VK_IMAGE_ASPECT_COLOR_BIT,
                             0, levels, 0, 1}};
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(g->device, out->image, &needs);
    return allocate_memory(g, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &out->memory) &&
           vk_check(g, vkBindImageMemory(g->device, out->image, out->memory, 0)) &&
           vk_check(g, vkCreateImageView(g->device, &view, NULL, &out->view));
}

static void destroy_picture(vk_gpu *g, const vk_picture *p)
{
    vkDestroyImageView(g->device, p->view, NULL);
    vkDestroyImage(g->device, p->image, NULL);
    vkFreeMemory(g->device, p->memory, NULL);
}

/* ---- Submitting ------------------------------------------------------------------------------ */

VkCommandBuffer vk_begin_commands(vk_gpu *g)
{
    flight *f = g->flight = &g->flights[++g->frame % FRAMES_IN_FLIGHT];
    vk_check(g, vkWaitForFences(g->device, 1, &f->done, true, UINT64_MAX));
    for (size_t i = 0; i < f->streams.count; i++)
        f->streams.items[i].used = 0;
    vk_check(g, vkBeginCommandBuffer(
                    f->commands,
                    &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                                VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT}));
    return f->commands;
}

bool vk_submit(vk_gpu *g, bool waits)
{
    flight *f = g->flight;
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               &f->commands};
    return vk_check(g, vkEndCommandBuffer(f->commands)) &&
           vk_check(g, vkResetFences(g->device, 1, &f->done)) &&
           vk_check(g, vkQueueSubmit(g->queue, 1, &info, f->done)) &&
           (!waits || vk_check(g, vkQueueWaitIdle(g->queue)));
}

void vk_barrier(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange range,
                VkImageLayout from, VkImageLayout to)
{
    const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          NULL,
                                          any,
                                          any,
                                          from,
                                          to,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          image,
                                          range};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static void color_barrier(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                          VkImageLayout to)
{
    vk_barrier(
        commands, image,
        (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1},
        from, to);
}

static VkImageSubresourceLayers level_of(uint32_t level)
{
    return (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1};
}

/* ---- Targets --------------------------------------------------------------------------------- */

gpu_target *vk_create_target(gpu *base, int width, int height, int samples)
{
    vk_gpu *g = (vk_gpu *)base;
    gpu_target *t = allocate(1, sizeof *t);
    *t = (gpu_target){width, height, samples};
    bool ok = (width <= base->largest_texture && height <= base->largest_texture) ||
              fail("the driver cannot draw %d by %d pixels; use a smaller size", width, height);
    ok = ok &&
         create_picture(g, width, height, samples, 1, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                        &t->color) &&
         create_picture(g, width, height, samples, 1, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                        &t->depth);
    const VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = vk_render_pass(g, samples),
                                          2,
                                          (VkImageView[]){t->color.view, t->depth.view},
                                          (uint32_t)width,
                                          (uint32_t)height,
                                          1};
    if (ok && (!info.renderPass ||
               vk_check(g, vkCreateFramebuffer(g->device, &info, NULL, &t->framebuffer))))
        return t;
    vk_destroy_target(base, t);
    return NULL;
}

void vk_destroy_target(gpu *base, gpu_target *t)
{
    vk_gpu *g = (vk_gpu *)base;
    if (!t)
        return;
    vkDestroyFramebuffer(g->device, t->framebuffer, NULL);
    destroy_picture(g, &t->color);
    destroy_picture(g, &t->depth);
    free(t);
}

void vk_read(gpu *base, gpu_target *t, uint8_t *pixels)
{
    vk_gpu *g = (vk_gpu *)base;
    const VkExtent3D size = {(uint32_t)t->width, (uint32_t)t->height, 1};
    vk_buffer staging;
    vk_picture resolved = {0};
    if (vk_create_buffer(g, (size_t)4 * size.width * size.height, NULL, &staging) &&
        (t->samples == 1 || create_picture(g, t->width, t->height, 1, 1,
                                           VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, &resolved))) {
        VkCommandBuffer commands = vk_begin_commands(g);
        color_barrier(commands, t->color.image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, SOURCE);
        if (resolved.image) {
            color_barrier(commands, resolved.image, VK_IMAGE_LAYOUT_UNDEFINED, DESTINATION);
            vkCmdResolveImage(commands, t->color.image, SOURCE, resolved.image, DESTINATION, 1,
                              &(VkImageResolve){level_of(0), {0}, level_of(0), {0}, size});
            color_barrier(commands, resolved.image, DESTINATION, SOURCE);
        }
        vkCmdCopyImageToBuffer(
            commands, resolved.image ? resolved.image : t->color.image, SOURCE, staging.buffer, 1,
            &(VkBufferImageCopy){.imageSubresource = level_of(0), .imageExtent = size});
        vkCmdPipelineBarrier(
            commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
            &(VkMemoryBarrier){VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT},
            0, NULL, 0, NULL);
        color_barrier(commands, t->color.image, SOURCE, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        if (vk_submit(g, true) && staging.mapped)
            memcpy(pixels, staging.mapped, staging.size);
    }
    destroy_picture(g, &resolved);
    vk_destroy_buffer(g, &staging);
}

/* ---- Textures and meshes --------------------------------------------------------------------- */

static VkOffset3D level_size(gpu_texture_desc desc, uint32_t level)
{
    return (VkOffset3D){desc.width >> level ? desc.width >> level : 1,
                        desc.height >> level ? desc.height >> level : 1, 1};
}

static bool fill_texture(vk_gpu *g, VkImage image, gpu_texture_desc desc, uint32_t levels)
{
    vk_buffer staging;
    bool ok = vk_create_buffer(g, (size_t)4 * (size_t)desc.width * (size_t)desc.height, desc.pixels,
                               &staging);
    if (ok) {
        VkCommandBuffer commands = vk_begin_commands(g);
        color_barrier(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, DESTINATION);
        vkCmdCopyBufferToImage(
            commands, staging.buffer, image, DESTINATION, 1,
            &(VkBufferImageCopy){.imageSubresource = level_of(0),
                                 .imageExtent = {(uint32_t)desc.width, (uint32_t)desc.height, 1}});
        for (uint32_t level = 1; level < levels; level++) {
            vk_barrier(commands, image,
                       (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 1, 0, 1},
                       DESTINATION, SOURCE);
            vkCmdBlitImage(commands, image, SOURCE, image, DESTINATION, 1,
                           &(VkImageBlit){level_of(level - 1),
                                          {{0}, level_size(desc, level - 1)},
                                          level_of(level),
                                          {{0}, level_size(desc, level)}},
                           VK_FILTER_LINEAR);
        }
        vk_barrier(commands, image,
                   (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, levels - 1, 1, 0, 1},
                   DESTINATION, SOURCE);
        color_barrier(commands, image, SOURCE, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        ok = vk_submit(g, true);
    }
    vk_destroy_buffer(g, &staging);
    return ok;
}

gpu_texture *vk_create_texture(gpu *base, gpu_texture_desc desc)
{
    vk_gpu *g = (vk_gpu *)base;
    gpu_texture *t = allocate(1, sizeof *t);
    uint32_t levels = 1;
    while ((desc.width | desc.height) >> levels)
        levels++;
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1, 1, &(VkDescriptorPoolSize){type, 1}};
    if (!create_picture(g, desc.width, desc.height, 1, levels, VK_IMAGE_USAGE_SAMPLED_BIT,
                        &t->picture) ||
        !fill_texture(g, t->picture.image, desc, levels) ||
        !vk_check(g, vkCreateDescriptorPool(g->device, &pool, NULL, &t->pool)) ||
        !vk_check(g, vkAllocateDescriptorSets(g->device,
                                              &(VkDescriptorSetAllocateInfo){
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                  NULL, t->pool, 1, &g->set_layouts[0]},
                                              &t->set))) {
        vk_destroy_texture(base, t);
        return NULL;
    }
    const VkDescriptorImageInfo image = {g->samplers[desc.repeats], t->picture.view,
                                         VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    vkUpdateDescriptorSets(g->device, 1,
                           &(VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL,
                                                   t->set, 0, 0, 1, type, &image},
                           0, NULL);
    return t;
}

void vk_destroy_texture(gpu *base, gpu_texture *t)
{
    vk_gpu *g = (vk_gpu *)base;
    if (!t)
        return;
    vkDestroyDescriptorPool(g->device, t->pool, NULL);
    destroy_picture(g, &t->picture);
    free(t);
}

gpu_mesh *vk_create_mesh(gpu *base, gpu_mesh_desc desc)
{
    vk_gpu *g = (vk_gpu *)base;
    gpu_mesh *m = allocate(1, sizeof *m);
    if (vk_create_buffer(g, desc.vertex_count * VERTEX_LAYOUTS[desc.solid].stride, desc.vertices,
                         &m->vertices) &&
        vk_create_buffer(g, desc.index_count * sizeof *desc.indices, desc.indices, &m->indices))
        return m;
    vk_destroy_mesh(base, m);
    return NULL;
}

void vk_destroy_mesh(gpu *base, gpu_mesh *m)
{
    if (!m)
        return;
    vk_destroy_buffer((vk_gpu *)base, &m->vertices);
    vk_destroy_buffer((vk_gpu *)base, &m->indices);
    free(m);
}
