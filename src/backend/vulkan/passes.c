/* All that happens outside the host's render pass. Each step reads what the one before it wrote, so
 * its barriers wait for everything, and finer ones would gain nothing. */
#include "backend/vulkan/backend.h"
#include "base/area.h"

enum { ANY_ACCESS = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT };

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define DESTINATION VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

static void change_layout(const vk_backend *b, vk_image *image, VkImageLayout to)
{
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          NULL,
                                          ANY_ACCESS,
                                          ANY_ACCESS,
                                          image->layout,
                                          to,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          image->image,
                                          {image->aspects, 0, 1, 0, 1}};

    /* For the host's attachments, which its resumed pass loads. */
    const VkMemoryBarrier others = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, ANY_ACCESS, ANY_ACCESS};
    if (image->image)
        b->vk.CmdPipelineBarrier(b->frame->target.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                 VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &others, 0, NULL, 1,
                                 &barrier);
    image->layout = to;
}

static void give_to_shaders(const vk_backend *b, vk_image *image)
{
    if (image->sampled)
        change_layout(b, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

typedef enum transfer_kind { COPY, RESOLVE, CONVERT } transfer_kind;

static void transfer(const vk_backend *b, transfer_kind kind, vk_image *from, vk_image *to,
                     fsk_area a, int shift)
{
    VkCommandBuffer commands = b->frame->target.commands;
    const VkImageSubresourceLayers layers = {to->aspects, 0, 0, 1};
    const VkOffset3D low = {a.x0, a.y0, 0}, high = {a.x1, a.y1, 1},
                     moved = {a.x0 + shift, a.y0 + shift, 0};
    const VkExtent3D size = {(uint32_t)(a.x1 - a.x0), (uint32_t)(a.y1 - a.y0), 1};
    const VkImageLayout before = from->layout;
    change_layout(b, from, SOURCE);
    change_layout(b, to, DESTINATION);
    if (kind == COPY)
        b->vk.CmdCopyImage(commands, from->image, SOURCE, to->image, DESTINATION, 1,
                           &(VkImageCopy){layers, low, layers, moved, size});
    else if (kind == RESOLVE)
        b->vk.CmdResolveImage(commands, from->image, SOURCE, to->image, DESTINATION, 1,
                              &(VkImageResolve){layers, low, layers, moved, size});
    else
        b->vk.CmdBlitImage(commands, from->image, SOURCE, to->image, DESTINATION, 1,
                           &(VkImageBlit){layers, {low, high}, layers, {low, high}},
                           VK_FILTER_NEAREST);
    change_layout(b, from, before);
    give_to_shaders(b, to);
}

/* ---- Passes ---------------------------------------------------------------------------------- */

static void begin_rendering(const vk_backend *b, const fsk_scratch *image, VkRect2D area)
{
    const uint32_t count = image->layout->color_count;
    VkRenderingAttachmentInfoKHR attachments[FSK_VK_MAX_COLORS + 1];
    for (uint32_t i = 0; i <= count; i++) {
        const vk_image *own = i < count ? &image->colors[i] : &image->depth_stencil;
        attachments[i] = (VkRenderingAttachmentInfoKHR){
            VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO_KHR, NULL, own->view, own->layout};
    }
    const bool has_depth = image->depth_stencil.aspects & VK_IMAGE_ASPECT_DEPTH_BIT;
    b->vk.CmdBeginRendering(b->frame->target.commands,
                            &(VkRenderingInfoKHR){VK_STRUCTURE_TYPE_RENDERING_INFO_KHR, NULL, 0,
                                                  area, 1, 0, count, attachments,
                                                  has_depth ? &attachments[count] : NULL,
                                                  &attachments[count]});
}

void fski_vk_begin_scratch_pass(vk_backend *b)
{
    fsk_scratch *image = b->scratch;
    if (!image || b->in_scratch_pass)
        return;
    const VkRect2D area = {{0, 0}, {image->width, image->height}};
    for (uint32_t i = 0; i < image->layout->color_count; i++)
        change_layout(b, &image->colors[i], VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    change_layout(b, &image->depth_stencil, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    if (image->framebuffer)
        b->vk.CmdBeginRenderPass(b->frame->target.commands,
                                 &(VkRenderPassBeginInfo){VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                                          NULL, image->layout->pass,
                                                          image->framebuffer, area},
                                 VK_SUBPASS_CONTENTS_INLINE);
    else
        begin_rendering(b, image, area);
    b->in_scratch_pass = true;
    b->painted = (fsk_area){0};
}

void fski_vk_end_scratch_pass(vk_backend *b)
{
    fsk_scratch *image = b->scratch;
    if (!b->in_scratch_pass)
        return;
    b->in_scratch_pass = false;
    (image->framebuffer ? b->vk.CmdEndRenderPass
                        : b->vk.CmdEndRendering)(b->frame->target.commands);
    give_to_shaders(b, &image->colors[0]);
    give_to_shaders(b, &image->depth_stencil);
    if (!area_empty(b->painted))
        transfer(b, RESOLVE, &image->colors[0], &image->resolved, b->painted, 0);
}

/* ---- Copies ---------------------------------------------------------------------------------- */

static void copy_from_host(vk_backend *b, VkImage image, VkImageLayout layout, vk_image *to,
                           const fsk_copy_command *c)
{
    if (!layout)
        layout = c->depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                          : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    if (image) {
        transfer(b, !c->depth && b->frame->layout->samples > 1 ? RESOLVE : COPY,
                 &(vk_image){image, .aspects = to->aspects, layout}, to, c->area, c->shift);
        return;
    }
    give_to_shaders(b, to);
    fsk_report(b->k, FSK_ERROR_ARGUMENT,
               "smooth edges and effects copy from the target; give its images in fsk_vk_target");
}

void fski_vk_copy(vk_backend *b, const fsk_copy_command *c)
{
    const fsk_vk_target *host = &b->frame->target;
    fski_vk_end_scratch_pass(b);
    if (c->from) /* a canvas, which has the host's format */
        transfer(b, CONVERT, c->from->resolved.image ? &c->from->resolved : c->from->colors,
                 c->to->colors, c->area, 0);
    else if (c->depth)
        copy_from_host(b, host->depth_stencil, host->depth_stencil_layout, &c->to->depth_stencil,
                       c);
    else
        for (uint32_t i = 0; i < b->frame->layout->color_count; i++)
            copy_from_host(b, host->colors[i], host->color_layout, &c->to->colors[i], c);
}

void fski_vk_upload(vk_backend *b, fsk_scratch *to, const uint8_t *bytes, int width, int height)
{
    VkBuffer buffer;
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {(uint32_t)width, (uint32_t)height, 1}};
    fski_vk_end_scratch_pass(b);
    change_layout(b, to->colors, DESTINATION);
    if (fski_vk_stream(b, bytes, (size_t)width * (size_t)height, &buffer, &region.bufferOffset))
        b->vk.CmdCopyBufferToImage(b->frame->target.commands, buffer, to->colors->image,
                                   DESTINATION, 1, &region);
    give_to_shaders(b, to->colors);
}
