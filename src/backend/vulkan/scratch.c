/* Scratch images. */
#include "backend/vulkan/backend.h"

enum {
    SAMPLED = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    DRAWN_TO = SAMPLED | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
};

static bool make_view(vk_backend *b, VkImage image, VkFormat format, VkImageAspectFlags aspects,
                      VkImageView *out)
{
    const VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image,
                                        VK_IMAGE_VIEW_TYPE_2D, format,
                                        .subresourceRange = {aspects, 0, 1, 0, 1}};
    return fski_vk_check(b, b->vk.CreateImageView(b->device, &info, b->allocator, out), "a view");
}

/* Shaders read a canvas's stencil, and a snapshot's depth. */
static bool make_image(vk_backend *b, const fsk_scratch *of, VkFormat format,
                       VkSampleCountFlagBits samples, VkImageUsageFlags usage, vk_image *out)
{
    const VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    format,
                                    {of->width, of->height, 1},
                                    1,
                                    1,
                                    samples,
                                    VK_IMAGE_TILING_OPTIMAL,
                                    usage};
    const VkImageAspectFlags sampled = !fski_vk_aspects(format) ? VK_IMAGE_ASPECT_COLOR_BIT
                                       : of->layout             ? VK_IMAGE_ASPECT_STENCIL_BIT
                                                                : VK_IMAGE_ASPECT_DEPTH_BIT;
    out->aspects = sampled | fski_vk_aspects(format);
    if (!fski_vk_check(b, b->vk.CreateImage(b->device, &info, b->allocator, &out->image),
                       "an image"))
        return false;
    VkMemoryRequirements needs;
    b->vk.GetImageMemoryRequirements(b->device, out->image, &needs);
    return fski_vk_allocate_memory(b, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &out->memory) &&
           fski_vk_check(b, b->vk.BindImageMemory(b->device, out->image, out->memory, 0),
                         "an image") &&
           (!of->layout || make_view(b, out->image, format, out->aspects, &out->view)) &&
           (!(usage & VK_IMAGE_USAGE_SAMPLED_BIT) ||
            make_view(b, out->image, format, sampled, &out->sampled));
}

static bool make_target(vk_backend *b, fsk_scratch *image, const vk_layout *layout)
{
    const VkImageUsageFlags unread = layout->samples > 1 ? VK_IMAGE_USAGE_SAMPLED_BIT : 0;
    VkImageView views[FSK_VK_MAX_COLORS + 1];
    uint32_t count = 0;
    image->layout = layout;
    for (; count < layout->color_count; count++) {
        if (!make_image(b, image, layout->colors[count], layout->samples, DRAWN_TO & ~unread,
                        &image->colors[count]))
            return false;
        views[count] = image->colors[count].view;
    }
    if ((unread && !make_image(b, image, layout->colors[0], 1, DRAWN_TO, &image->resolved)) ||
        (layout->depth_stencil &&
         !make_image(b, image, layout->depth_stencil, layout->samples,
                     (SAMPLED & ~unread) | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                     &image->depth_stencil)))
        return false;
    views[count] = image->depth_stencil.view;
    const VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = layout->pass,
                                          count + (layout->depth_stencil != 0),
                                          views,
                                          image->width,
                                          image->height,
                                          1};
    return !layout->pass ||
           fski_vk_check(
               b, b->vk.CreateFramebuffer(b->device, &info, b->allocator, &image->framebuffer),
               "a framebuffer");
}

static bool make_images(vk_backend *b, fsk_scratch *image, fsk_format format)
{
    const vk_layout *host = b->frame->layout;
    bool ok = true;
    switch (format) {
    case FSK_FORMAT_SNAPSHOT: /* a resolve's destination must be of a format that can be drawn to */
        for (uint32_t i = 0; ok && i < host->color_count; i++)
            ok = make_image(b, image, host->colors[i], 1, DRAWN_TO, &image->colors[i]);
        return ok;
    case FSK_FORMAT_SNAPSHOT_DEPTH:
        return make_image(b, image, host->depth_stencil, host->samples,
                          SAMPLED | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                          &image->depth_stencil);
    case FSK_FORMAT_R8: return make_image(b, image, VK_FORMAT_R8_UNORM, 1, SAMPLED, image->colors);
    case FSK_FORMAT_RGBA8: return make_target(b, image, &b->layouts[LAYOUT_RGBA8]);
    case FSK_FORMAT_RGBA32UI: return make_target(b, image, &b->layouts[LAYOUT_RGBA32UI]);
    default: return make_target(b, image, host);
    }
}

/* Everything that leaves the render pass needs an image first, so its needs are checked here. */
static const char *find_obstacle(const vk_backend *b, fsk_format format, int size)
{
    const vk_layout *layout = b->frame->layout;
    if (!layout || !b->host.suspend || !b->host.resume)
        return "smooth edges and effects must leave the render pass; give fsk_host.suspend and "
               "resume, or keep to hard masks";
    if ((format == FSK_FORMAT_CANVAS || format == FSK_FORMAT_CANVAS_4X) &&
        !(fski_vk_aspects(layout->depth_stencil) & VK_IMAGE_ASPECT_STENCIL_BIT))
        return "on Vulkan, effects and host-drawn shapes need a target with a stencil; use a "
               "format such as VK_FORMAT_D32_SFLOAT_S8_UINT";
    return (uint32_t)size > b->largest_image
               ? "a scratch image would be larger than this device's images; use a smaller target"
               : NULL;
}

fsk_scratch *fski_vk_create_scratch(void *self, fsk_format format, int width, int height)
{
    vk_backend *b = self;
    const char *obstacle = find_obstacle(b, format, width > height ? width : height);
    if (obstacle)
        fsk_report(b->k, FSK_ERROR_ARGUMENT, obstacle);
    fsk_scratch *image = obstacle ? NULL : fski_vk_allocate(b, sizeof *image);
    if (!image)
        return NULL;
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    if (!make_images(b, image, format)) {
        fski_vk_free_scratch(b, image);
        return NULL;
    }
    return image;
}

void fski_vk_retire_scratch(void *self, fsk_scratch *image)
{
    vk_backend *b = self;
    image->next = b->slot->retired;
    b->slot->retired = image;
}

static void free_image(vk_backend *b, const vk_image *image)
{
    b->vk.DestroyImageView(b->device, image->view, b->allocator);
    b->vk.DestroyImageView(b->device, image->sampled, b->allocator);
    b->vk.DestroyImage(b->device, image->image, b->allocator);
    b->vk.FreeMemory(b->device, image->memory, b->allocator);
}

void fski_vk_free_scratch(vk_backend *b, fsk_scratch *image)
{
    b->vk.DestroyFramebuffer(b->device, image->framebuffer, b->allocator);
    for (int i = 0; i < FSK_VK_MAX_COLORS; i++)
        free_image(b, &image->colors[i]);
    free_image(b, &image->depth_stencil);
    free_image(b, &image->resolved);
    fsk_reallocate(&b->host, image, 0);
}
