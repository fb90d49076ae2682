/* Kinds of target: their formats, and render passes that are compatible with the host's. */
#include "backend/vulkan/backend.h"

#include <string.h>

VkImageAspectFlags fski_vk_aspects(VkFormat format)
{
    const bool depth = format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
    return (depth && format != VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
           (depth && format >= VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

/* Core formats come in runs, in which the signed integers follow the unsigned. */
vk_flavor fski_vk_texel_flavor(VkFormat format)
{
    static const VkFormat unsigned_formats[] = {VK_FORMAT_R8_UINT,
                                                VK_FORMAT_R8G8_UINT,
                                                VK_FORMAT_R8G8B8A8_UINT,
                                                VK_FORMAT_R16_UINT,
                                                VK_FORMAT_R16G16_UINT,
                                                VK_FORMAT_R16G16B16A16_UINT,
                                                VK_FORMAT_R32_UINT,
                                                VK_FORMAT_R32G32_UINT,
                                                VK_FORMAT_R32G32B32A32_UINT,
                                                VK_FORMAT_A8B8G8R8_UINT_PACK32,
                                                VK_FORMAT_A2B10G10R10_UINT_PACK32};
    for (size_t i = 0; i < sizeof unsigned_formats / sizeof *unsigned_formats; i++)
        if (format == unsigned_formats[i] || format == unsigned_formats[i] + 1)
            return format == unsigned_formats[i] ? FLAVOR_UNSIGNED : FLAVOR_SIGNED;
    return FLAVOR_PLAIN;
}

static const char *read_pass(const VkRenderPassCreateInfo *pass, vk_layout *out)
{
    const VkSubpassDescription *subpass = pass->pSubpasses;
    if (pass->subpassCount != 1 || pass->pNext || subpass->inputAttachmentCount > 0 ||
        subpass->colorAttachmentCount > FSK_VK_MAX_COLORS)
        return "frisket needs a plain render pass: one subpass, no input attachments, no "
               "extensions";
    for (uint32_t i = 0; i <= subpass->colorAttachmentCount; i++) {
        const bool is_color = i < subpass->colorAttachmentCount;
        const VkAttachmentReference *use =
            is_color ? &subpass->pColorAttachments[i] : subpass->pDepthStencilAttachment;
        if (is_color && use->attachment == VK_ATTACHMENT_UNUSED)
            return "frisket needs a render pass with no unused colour attachment";
        if (!use || use->attachment == VK_ATTACHMENT_UNUSED)
            continue;
        *(is_color ? &out->colors[i] : &out->depth_stencil) =
            pass->pAttachments[use->attachment].format;
        out->samples = pass->pAttachments[use->attachment].samples;
    }
    return NULL;
}

/* Returns NULL, or why the layout will not do. */
const char *fski_vk_read_layout(const vk_backend *b, const fsk_vk_layout *given, vk_layout *out)
{
    const char *obstacle = NULL;
    if (given->render_pass) {
        obstacle = read_pass(given->render_pass, out);
    } else {
        memcpy(out->colors, given->colors, sizeof out->colors);
        out->depth_stencil = given->depth_stencil;
        out->samples = given->samples ? given->samples : VK_SAMPLE_COUNT_1_BIT;
        if (out->kind == FSK_ON_TARGET && !b->vk.CmdBeginRendering)
            obstacle =
                "a layout has no render_pass, and the device has no dynamic rendering; give one";
    }
    while (out->color_count < FSK_VK_MAX_COLORS && out->colors[out->color_count])
        out->color_count++;
    if (out->kind == FSK_ON_TARGET && !obstacle &&
        (out->color_count == 0 || fski_vk_texel_flavor(out->colors[0]) != FLAVOR_PLAIN))
        return "a layout needs a first colour attachment, which does not hold integers";
    return obstacle;
}

/* Compatibility ignores load operations, layouts and resolves, but not dependencies. */
bool fski_vk_make_pass(vk_backend *b, const VkRenderPassCreateInfo *like, vk_layout *layout)
{
    VkAttachmentDescription attachments[FSK_VK_MAX_COLORS + 1];
    VkAttachmentReference uses[FSK_VK_MAX_COLORS + 1];
    const uint32_t colors = layout->color_count;
    for (uint32_t i = 0; i <= colors; i++) {
        const VkImageLayout optimal = i < colors ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                                 : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
        attachments[i] =
            (VkAttachmentDescription){0, i < colors ? layout->colors[i] : layout->depth_stencil,
                                      layout->samples, .initialLayout = optimal, optimal};
        uses[i] = (VkAttachmentReference){i, optimal};
    }
    const VkSubpassDescription subpass = {.colorAttachmentCount = colors,
                                          uses,
                                          .pDepthStencilAttachment =
                                              layout->depth_stencil ? &uses[colors] : NULL};
    const VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = colors + (layout->depth_stencil != 0),
                                         attachments,
                                         1,
                                         &subpass,
                                         like ? like->dependencyCount : 0,
                                         like ? like->pDependencies : NULL};
    return fski_vk_check(b, b->vk.CreateRenderPass(b->device, &info, b->allocator, &layout->pass),
                         "a render pass");
}

void fski_vk_describe(const vk_layout *layout, fsk_target_info *info)
{
    const VkFormat depth = layout->depth_stencil;
    const bool has_stencil = fski_vk_aspects(depth) & VK_IMAGE_ASPECT_STENCIL_BIT;
    *info = (fsk_target_info){.stencil_bits = has_stencil ? 255 : 0,
                              .samples = (int)layout->samples,
                              .needs_alpha_pass = !layout->dual,
                              .samples_stencil = layout->samples == VK_SAMPLE_COUNT_1_BIT,
                              .jitters = layout->samples == VK_SAMPLE_COUNT_1_BIT,
                              .canvas_takes_depth = true};
    if (fski_vk_aspects(depth) & VK_IMAGE_ASPECT_DEPTH_BIT)
        info->depth_bits = depth == VK_FORMAT_D16_UNORM || depth == VK_FORMAT_D16_UNORM_S8_UINT ? 16
                           : depth == VK_FORMAT_D32_SFLOAT || depth == VK_FORMAT_D32_SFLOAT_S8_UINT
                               ? 32
                               : 24;
    for (uint32_t i = 0; i < layout->color_count; i++) /* near enough for the memory limit */
        info->snapshot_bytes += layout->colors[i] >= VK_FORMAT_R16G16B16_UNORM ? 8 : 4;
}
