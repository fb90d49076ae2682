/* What the files of the renderer on Vulkan share. */
#ifndef VULKAN_HOST_H
#define VULKAN_HOST_H

#include "gpu/gpu.h"

#include <frisket/vulkan.h>

enum { FRAMES_IN_FLIGHT = 2 };
static const VkFormat COLOR_FORMAT = VK_FORMAT_R8G8B8A8_UNORM;

/* The CPU can write it. */
typedef struct vk_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    char *mapped;
    size_t size, used;
    VkDescriptorSet set; /* of a stream, for uniforms */
} vk_buffer;

typedef struct vk_picture {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} vk_picture;

struct gpu_target {
    int width, height, samples;
    vk_picture color, depth;
    VkFramebuffer framebuffer;
};

struct gpu_texture {
    vk_picture picture;
    VkDescriptorPool pool;
    VkDescriptorSet set;
};

struct gpu_mesh {
    vk_buffer vertices, indices;
};

typedef struct flight {
    VkCommandBuffer commands;
    VkFence done;
    LIST(vk_buffer) streams;
} flight;

/* Compared as bytes, so it has no padding. */
typedef struct pipeline_key {
    int program, samples, flags;
    fsk_vk_variant variant;
    fsk_stencil_face faces[2];
} pipeline_key;

typedef struct cached_pipeline {
    pipeline_key key;
    VkPipeline pipeline;
} cached_pipeline;

typedef struct vk_gpu {
    gpu base;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    uint32_t family;
    VkFormat depth_format;
    double tick_ms;
    bool dual_source, dynamic_rendering;
    bool failed; /* since the last `finish`, which has set `failure` */

    VkCommandPool command_pool;
    VkQueryPool timer;
    VkSampler samplers[2]; /* by whether it repeats */
    VkDescriptorSetLayout set_layouts[2];
    VkDescriptorPool stream_pool;
    VkPipelineLayout pipeline_layout;
    VkRenderPass passes[VK_SAMPLE_COUNT_64_BIT + 1]; /* by samples */
    LIST(cached_pipeline) pipelines;

    flight flights[FRAMES_IN_FLIGHT], *flight;
    uint64_t frame;
    gpu_target *target;
    fsk_context *k;
} vk_gpu;

/* host.c: frisket's hooks, whose argument is the gpu. */
void vk_suspend(void *user);
void vk_resume(void *user);

/* device.c */
bool vk_check(vk_gpu *g, VkResult result);
bool vk_open_device(vk_gpu *g);
void vk_close_device(vk_gpu *g);

/* objects.c */
bool vk_create_buffer(vk_gpu *g, size_t size, const void *bytes, vk_buffer *out);
void vk_destroy_buffer(vk_gpu *g, const vk_buffer *b);
VkCommandBuffer vk_begin_commands(vk_gpu *g);
bool vk_submit(vk_gpu *g, bool waits);
void vk_barrier(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange range,
                VkImageLayout from, VkImageLayout to);
gpu_target *vk_create_target(gpu *base, int width, int height, int samples);
gpu_texture *vk_create_texture(gpu *base, gpu_texture_desc desc);
gpu_mesh *vk_create_mesh(gpu *base, gpu_mesh_desc desc);
void vk_destroy_target(gpu *base, gpu_target *t);
void vk_destroy_texture(gpu *base, gpu_texture *t);
void vk_destroy_mesh(gpu *base, gpu_mesh *m);
void vk_read(gpu *base, gpu_target *t, uint8_t *pixels);

/* pipelines.c */
typedef struct pass_description {
    VkAttachmentDescription attachments[2];
    VkAttachmentReference uses[2];
    VkSubpassDescription subpass;
    VkRenderPassCreateInfo info;
} pass_description;

void vk_describe_pass(const vk_gpu *g, int samples, pass_description *out);
VkRenderPass vk_render_pass(vk_gpu *g, int samples); /* null with dynamic rendering */
VkPipeline vk_pipeline(vk_gpu *g, const gpu_draw *draw);

#endif
