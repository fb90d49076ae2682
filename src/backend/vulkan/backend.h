/* What the files of the Vulkan back end share. */
#ifndef FSKI_VK_BACKEND_H
#define FSKI_VK_BACKEND_H

#include <frisket/backend.h>
#include <frisket/vulkan.h>

/* clang-format off */
#define VK_FUNCTIONS(X) \
    X(AllocateDescriptorSets) X(AllocateMemory) X(BindBufferMemory) X(BindImageMemory) \
    X(CmdBeginRenderPass) X(CmdBindDescriptorSets) X(CmdBindPipeline) X(CmdBindVertexBuffers) \
    X(CmdBlitImage) X(CmdClearAttachments) X(CmdCopyBufferToImage) X(CmdCopyImage) X(CmdDraw) \
    X(CmdEndRenderPass) X(CmdPipelineBarrier) X(CmdPushConstants) X(CmdResolveImage) \
    X(CmdSetScissor) X(CmdSetStencilCompareMask) X(CmdSetStencilReference) \
    X(CmdSetStencilWriteMask) X(CmdSetViewport) X(CreateBuffer) X(CreateDescriptorPool) \
    X(CreateDescriptorSetLayout) X(CreateFramebuffer) X(CreateGraphicsPipelines) X(CreateImage) \
    X(CreateImageView) X(CreatePipelineLayout) X(CreateRenderPass) X(CreateSampler) \
    X(CreateShaderModule) X(DestroyBuffer) X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) X(DestroyFramebuffer) X(DestroyImage) X(DestroyImageView) \
    X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroyRenderPass) X(DestroySampler) \
    X(DestroyShaderModule) X(FreeMemory) X(GetBufferMemoryRequirements) \
    X(GetImageMemoryRequirements) X(MapMemory) X(ResetDescriptorPool) X(UpdateDescriptorSets)
/* clang-format on */

typedef struct vk_api {
#define DECLARE(name) PFN_vk##name name;
    VK_FUNCTIONS(DECLARE)
#undef DECLARE
    PFN_vkCmdBeginRenderingKHR CmdBeginRendering; /* these four may be missing */
    PFN_vkCmdEndRenderingKHR CmdEndRendering;
    PFN_vkCmdBeginDebugUtilsLabelEXT CmdBeginLabel;
    PFN_vkCmdEndDebugUtilsLabelEXT CmdEndLabel;
} vk_api;

/* The builds of a fragment shader. Most have only the first. */
typedef enum vk_flavor {
    FLAVOR_PLAIN,
    FLAVOR_DUAL,
    FLAVOR_UNSIGNED,
    FLAVOR_SIGNED,
    FLAVOR_MULTISAMPLED,
    FLAVOR_COUNT,
} vk_flavor;

/* A kind of target, with all the pipelines that draw to it. */
typedef struct vk_layout {
    unsigned kind; /* an FSK_ON_ flag */
    uint32_t color_count;
    VkFormat colors[FSK_VK_MAX_COLORS], depth_stencil;
    VkSampleCountFlagBits samples;
    VkRenderPass pass; /* compatible with the host's, or null for dynamic rendering */
    bool dual;

    /* The last index is the attachment for one that restores, else whether depth is reversed. */
    VkPipeline pipelines[FSK_PIPELINE_COUNT][FSK_STENCIL_MODE_COUNT][FSK_VK_MAX_COLORS];
} vk_layout;

enum { LAYOUT_RGBA8, LAYOUT_RGBA32UI, FIRST_HOST_LAYOUT };

/* One that shaders read is left ready for them after each use. */
typedef struct vk_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view, sampled; /* of all its aspects, and of the one that shaders read */
    VkImageAspectFlags aspects;
    VkImageLayout layout;
} vk_image;

struct fsk_scratch {
    struct fsk_scratch *next; /* in the list of those retired */
    const vk_layout *layout;  /* if it can be drawn to */
    uint32_t width, height;
    vk_image colors[FSK_VK_MAX_COLORS], depth_stencil;
    vk_image resolved; /* of a multisampled canvas's first colour */
    VkFramebuffer framebuffer;
};

/* Memory that the CPU writes, and the descriptors that are made alongside. */
typedef struct vk_block {
    struct vk_block *next;
    VkBuffer buffer;
    VkDeviceMemory memory;
    char *mapped;
    VkDeviceSize size, used;
    VkDescriptorPool pool;
    uint32_t sets_used;
} vk_block;

/* What must wait for one of the host's frames to finish. */
typedef struct vk_slot {
    uint64_t frame;
    vk_block *blocks;
    fsk_scratch *retired;
} vk_slot;

typedef struct vk_frame {
    fsk_vk_target target;
    const vk_layout *layout; /* NULL if the frame could not begin */
    fsk_frame desc;
} vk_frame;

typedef struct vk_backend {
    fsk_context *k;
    fsk_host host;
    vk_api vk;
    VkDevice device;
    const VkAllocationCallbacks *allocator;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t largest_image;

    VkSampler nearest, linear;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    vk_layout *layouts;
    uint32_t layout_count;

    vk_slot slots[FSK_VK_MAX_FRAMES_IN_FLIGHT], *slot;
    uint32_t slot_count;

    const fsk_vk_target *next_target; /* during fsk_vk_begin */
    vk_frame frames[FSK_MAX_NESTED_FRAMES], *frame;
    fsk_scratch *scratch; /* being drawn to */
    bool in_scratch_pass;
    fsk_area painted; /* in that pass, so as to resolve no more */
    fsk_vk_state state;
} vk_backend;

/* vulkan.c. These report a failure. */
bool fski_vk_check(vk_backend *b, VkResult result, const char *making);
void *fski_vk_allocate(vk_backend *b, size_t size); /* zeroed */

/* layouts.c */
const char *fski_vk_read_layout(const vk_backend *b, const fsk_vk_layout *given, vk_layout *out);
bool fski_vk_make_pass(vk_backend *b, const VkRenderPassCreateInfo *like, vk_layout *layout);
VkImageAspectFlags fski_vk_aspects(VkFormat format);
vk_flavor fski_vk_texel_flavor(VkFormat format);
void fski_vk_describe(const vk_layout *layout, fsk_target_info *info);

/* pipelines.c */
bool fski_vk_make_pipelines(vk_backend *b, VkPipelineCache cache, vk_layout *layout);
void fski_vk_destroy_pipelines(vk_backend *b, vk_layout *layout);
fsk_vk_state fski_vk_state_of(const fsk_host_command *host);

/* memory.c. What these take lasts until the GPU has finished the frame. */
bool fski_vk_allocate_memory(vk_backend *b, VkMemoryRequirements needs, VkMemoryPropertyFlags flags,
                             VkDeviceMemory *out);
bool fski_vk_stream(vk_backend *b, const void *bytes, size_t size, VkBuffer *buffer,
                    VkDeviceSize *offset);
VkDescriptorSet fski_vk_take_set(vk_backend *b);
void fski_vk_recycle(vk_backend *b, vk_slot *slot);
void fski_vk_free_slot(vk_backend *b, vk_slot *slot);

/* scratch.c */
fsk_scratch *fski_vk_create_scratch(void *self, fsk_format format, int width, int height);
void fski_vk_retire_scratch(void *self, fsk_scratch *image);
void fski_vk_free_scratch(vk_backend *b, fsk_scratch *image);

/* passes.c: all that happens outside the host's render pass. */
void fski_vk_begin_scratch_pass(vk_backend *b);
void fski_vk_end_scratch_pass(vk_backend *b);
void fski_vk_copy(vk_backend *b, const fsk_copy_command *copy);
void fski_vk_upload(vk_backend *b, fsk_scratch *to, const uint8_t *bytes, int width, int height);

/* run.c */
void fski_vk_run(void *self, const fsk_command_list *list);

#endif
