/* The back end for Vulkan 1.1 and later, with render passes or dynamic rendering.
 *
 * It records into the host's command buffer, inside the host's render pass, and submits nothing.
 * Any call may change the bound pipeline, descriptor sets, push constants, vertex buffer 0,
 * viewport and scissor. Before the host draws, frisket sets the viewport, the scissor and the
 * stencil's reference and masks, so the host's pipelines must leave those five dynamic. */
#ifndef FRISKET_VULKAN_H
#define FRISKET_VULKAN_H

#include <frisket/frisket.h>

#include <vulkan/vulkan_core.h>

enum { FSK_VK_MAX_COLORS = 8, FSK_VK_MAX_FRAMES_IN_FLIGHT = 8 };

/* One kind of target. Scratch targets that the host draws to are compatible with it. */
typedef struct fsk_vk_layout {
    /* What the host's render pass, of one subpass, was made from. Without it, the rest describe
     * dynamic rendering. */
    const VkRenderPassCreateInfo *render_pass;

    VkFormat colors[FSK_VK_MAX_COLORS]; /* more than one needs the independentBlend feature */
    VkFormat depth_stencil;
    VkSampleCountFlagBits samples; /* default 1 */
} fsk_vk_layout;

typedef struct fsk_vk_desc {
    PFN_vkGetInstanceProcAddr get_proc; /* these five are required */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    const fsk_vk_layout *layouts;
    uint32_t layout_count; /* default 1 */

    uint32_t frames_in_flight; /* default 2 */
    bool dual_source_blending; /* the device has dualSrcBlend enabled, which speeds edges up */
    VkPipelineCache cache;
    const VkAllocationCallbacks *allocator; /* must outlive the context */

    /* Without `suspend` and `resume`, whatever would break the render pass is an error. */
    fsk_host host;
} fsk_vk_desc;

/* Makes all the pipelines that frisket will ever use. Returns NULL after saying why through the log
 * hook. Call fsk_destroy only when the GPU has finished every frame. */
FSK_API fsk_context *fsk_vk_create(const fsk_vk_desc *desc);

typedef struct fsk_vk_target {
    VkCommandBuffer commands; /* inside the render pass */
    uint32_t layout;          /* an index into fsk_vk_desc.layouts */

    /* Counts the host's frames. Giving n says that the GPU has finished frame n - frames_in_flight,
     * whose memory is then used again. All frames go to one queue, in order. */
    uint64_t frame;

    /* The attachments, for what copies from them. They need VK_IMAGE_USAGE_TRANSFER_SRC_BIT. */
    VkImage colors[FSK_VK_MAX_COLORS], depth_stencil;

    /* Their layouts between `suspend` and `resume`. Default: the optimal ones for attachments. */
    VkImageLayout color_layout, depth_stencil_layout;

    bool negative_viewport; /* the host's has a negative height, so that clip space's y points up */
} fsk_vk_target;

/* In place of fsk_begin. An fsk_image_desc's texture is a VkImageView, whose image is in
 * VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL. */
FSK_API void fsk_vk_begin(fsk_context *k, const fsk_frame *frame, const fsk_vk_target *target);

/* ---- The host's pipelines -------------------------------------------------------------------- */

/* All the states that frisket ever asks the host to draw in. Masked content needs the first two. */
typedef enum fsk_vk_variant {
    FSK_VK_CONTENT,
    FSK_VK_CONTENT_EXCEPT,
    FSK_VK_CONTENT_RAW, /* under fsk_push_stencil */
    FSK_VK_SILHOUETTE,  /* exact outlines */
    FSK_VK_SILHOUETTE_TESTED,
    FSK_VK_SHAPE_RAISE, /* host-drawn shapes, classic outlines, and any on a multisampled target */
    FSK_VK_SHAPE_RAISE_TESTED,
    FSK_VK_SHAPE_LOWER,
    FSK_VK_SHAPE_LOWER_TESTED,
    FSK_VK_SHAPE_FLIP, /* for the last two, where frisket's bits are not the lowest */
    FSK_VK_SHAPE_FLIP_TESTED,
    FSK_VK_SHAPE_STAMP, /* the same shapes with soft edges, or with too few bits */
    FSK_VK_SHAPE_STAMP_TESTED,
    FSK_VK_SHAPE_ALPHA,
    FSK_VK_SECTION_COUNT,
    FSK_VK_VARIANT_COUNT,
} fsk_vk_variant;

typedef struct fsk_vk_state {
    fsk_vk_variant variant;
    fsk_stencil stencil; /* if it is not enabled, a pipeline with no stencil test will do too */
} fsk_vk_state;

/* The state to draw in now: in a callback, in the flush hook, or after any call. */
FSK_API fsk_vk_state fsk_vk_get_state(const fsk_context *k);

/* Turns the parts of one of the host's pipelines into a variant. The stencil matters only to
 * FSK_VK_CONTENT_RAW. Depth is taken to be reversed if its comparison is one of the "greater". */
FSK_API void fsk_vk_adapt(const fsk_vk_state *state, VkPipelineDepthStencilStateCreateInfo *depth,
                          VkPipelineRasterizationStateCreateInfo *raster,
                          VkPipelineColorBlendAttachmentState *blends, uint32_t blend_count);

#endif
