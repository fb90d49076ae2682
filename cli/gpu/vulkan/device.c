/* Finds a Vulkan device, and makes what lasts as long as it does.
 *
 * FRISKET_VALIDATE turns on the validation layers, whose every message is then a failure.
 * FRISKET_VULKAN_BASIC keeps to Vulkan 1.1: render passes, and no optional feature that can be done
 * without. */
#include "gpu/vulkan/host.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DEVICES = 16, MOST_FAMILIES = 16, MOST_STREAMS = 1024 };

bool vk_check(vk_gpu *g, VkResult result)
{
    g->failed |= result != VK_SUCCESS;
    return result == VK_SUCCESS ||
           fail("Vulkan reported error %d; if memory ran out, use a smaller size or model", result);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL note_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                   void *user)
{
    (void)severity, (void)types;
    say("Vulkan validation: %s", data->pMessage);
    fail("Vulkan validation: %s", data->pMessage);
    ((vk_gpu *)user)->failed = true;
    return VK_FALSE;
}

static bool open_instance(vk_gpu *g, uint32_t version)
{
    static const char *const layers[] = {"VK_LAYER_KHRONOS_validation"};
    static const char *const extensions[] = {"VK_EXT_debug_utils", "VK_EXT_validation_features"};
    const bool validates = getenv("FRISKET_VALIDATE");
    const VkValidationFeaturesEXT synchronisation = {
        VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, NULL, 1,
        &(VkValidationFeatureEnableEXT){
            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       validates ? &synchronisation : NULL,
                                       0,
                                       &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                            NULL, "frisket", .apiVersion = version},
                                       validates,
                                       layers,
                                       validates ? 2 : 1,
                                       extensions};
    if (vkCreateInstance(&info, NULL, &g->instance) != VK_SUCCESS)
        return false;
    const VkDebugUtilsMessengerCreateInfoEXT messages = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        NULL,
        0,
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
            VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        note_message,
        g};
    return !validates || ((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                             g->instance, "vkCreateDebugUtilsMessengerEXT"))(
                             g->instance, &messages, NULL, &g->messenger) == VK_SUCCESS;
}

/* A GPU if there is one. */
static bool choose_device(vk_gpu *g, VkPhysicalDeviceProperties *chosen)
{
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    if (vkEnumeratePhysicalDevices(g->instance, &count, devices) < 0)
        return false;
    for (uint32_t i = 0; i < count && (!g->physical || g->base.is_software); i++) {
        VkQueueFamilyProperties families[MOST_FAMILIES];
        uint32_t family_count = MOST_FAMILIES, family = 0;
        vkGetPhysicalDeviceQueueFamilyProperties(devices[i], &family_count, families);
        while (family < family_count && !(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
            family++;
        if (family == family_count)
            continue;
        vkGetPhysicalDeviceProperties(devices[i], chosen);
        g->physical = devices[i];
        g->family = family;
        g->base.is_software = chosen->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    }
    return g->physical;
}

static bool open_device(vk_gpu *g, const VkPhysicalDeviceProperties *p, bool basic)
{
    VkPhysicalDeviceFeatures offered;
    VkFormatProperties packed;
    vkGetPhysicalDeviceFeatures(g->physical, &offered);
    vkGetPhysicalDeviceFormatProperties(g->physical, VK_FORMAT_D24_UNORM_S8_UINT, &packed);
    g->depth_format = packed.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                          ? VK_FORMAT_D24_UNORM_S8_UINT
                          : VK_FORMAT_D32_SFLOAT_S8_UINT;
    g->dual_source = offered.dualSrcBlend && !basic;
    g->dynamic_rendering = p->apiVersion >= VK_API_VERSION_1_3 && !basic;
    g->tick_ms = p->limits.timestampPeriod / 1e6;
    snprintf(g->base.name, sizeof g->base.name, "%.199s", p->deviceName);
    g->base.largest_texture = (int)p->limits.maxImageDimension2D;
    g->base.sample_counts =
        p->limits.framebufferColorSampleCounts & p->limits.sampledImageDepthSampleCounts;

    const VkPhysicalDeviceDynamicRenderingFeatures dynamic = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, NULL, true};
    const VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        g->dynamic_rendering ? &dynamic : NULL,
        0,
        1,
        &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, g->family,
                                   1, &(float){1}},
        .pEnabledFeatures =
            &(VkPhysicalDeviceFeatures){.dualSrcBlend = g->dual_source,
                                        .independentBlend = offered.independentBlend,
                                        .shaderClipDistance = true}};
    if (!vk_check(g, vkCreateDevice(g->physical, &info, NULL, &g->device)))
        return false;
    vkGetDeviceQueue(g->device, g->family, 0, &g->queue);
    return true;
}

static void make_fixtures(vk_gpu *g)
{
    vk_check(g, vkCreateCommandPool(g->device,
                                    &(VkCommandPoolCreateInfo){
                                        VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                        VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, g->family},
                                    NULL, &g->command_pool));
    vk_check(g, vkCreateQueryPool(g->device,
                                  &(VkQueryPoolCreateInfo){VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                           NULL, 0, VK_QUERY_TYPE_TIMESTAMP, 2},
                                  NULL, &g->timer));
    vk_check(g, vkCreateDescriptorPool(
                    g->device,
                    &(VkDescriptorPoolCreateInfo){
                        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, MOST_STREAMS, 1,
                        &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                                MOST_STREAMS}},
                    NULL, &g->stream_pool));
    for (int i = 0; i < 2; i++) {
        const VkSamplerAddressMode wrap =
            i ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        const VkDescriptorSetLayoutBinding binding = {
            0,
            i ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
              : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT};
        vk_check(g,
                 vkCreateSampler(g->device,
                                 &(VkSamplerCreateInfo){VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, NULL,
                                                        0, VK_FILTER_LINEAR, VK_FILTER_LINEAR,
                                                        VK_SAMPLER_MIPMAP_MODE_LINEAR, wrap, wrap,
                                                        wrap, .maxLod = VK_LOD_CLAMP_NONE},
                                 NULL, &g->samplers[i]));
        vk_check(g,
                 vkCreateDescriptorSetLayout(
                     g->device,
                     &(VkDescriptorSetLayoutCreateInfo){
                         VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 1, &binding},
                     NULL, &g->set_layouts[i]));
    }
    for (flight *f = g->flights; !g->failed && f < g->flights + FRAMES_IN_FLIGHT; f++) {
        vk_check(g,
                 vkAllocateCommandBuffers(g->device,
                                          &(VkCommandBufferAllocateInfo){
                                              VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                              g->command_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1},
                                          &f->commands));
        vk_check(g, vkCreateFence(g->device,
                                  &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL,
                                                       VK_FENCE_CREATE_SIGNALED_BIT},
                                  NULL, &f->done));
    }
    if (!g->failed)
        vk_check(g, vkCreatePipelineLayout(
                        g->device,
                        &(VkPipelineLayoutCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                      NULL, 0, 2, g->set_layouts},
                        NULL, &g->pipeline_layout));
}

bool vk_open_device(vk_gpu *g)
{
    const bool basic = getenv("FRISKET_VULKAN_BASIC");
    VkPhysicalDeviceProperties properties = {0};
    if (!open_instance(g, basic ? VK_API_VERSION_1_1 : VK_API_VERSION_1_3) ||
        !choose_device(g, &properties))
        return fail("cannot start Vulkan; install a GPU driver, or Mesa's (the package "
                    "mesa-vulkan-drivers)");
    if (open_device(g, &properties, basic))
        make_fixtures(g);
    return !g->failed;
}

static void destroy_fixtures(vk_gpu *g)
{
    vkDeviceWaitIdle(g->device);
    for (flight *f = g->flights; f < g->flights + FRAMES_IN_FLIGHT; f++) {
        for (size_t i = 0; i < f->streams.count; i++)
            vk_destroy_buffer(g, &f->streams.items[i]);
        free(f->streams.items);
        vkDestroyFence(g->device, f->done, NULL);
    }
    for (size_t i = 0; i < g->pipelines.count; i++)
        vkDestroyPipeline(g->device, g->pipelines.items[i].pipeline, NULL);
    free(g->pipelines.items);
    for (size_t i = 0; i < COUNT_OF(g->passes); i++)
        vkDestroyRenderPass(g->device, g->passes[i], NULL);
    for (int i = 0; i < 2; i++) {
        vkDestroySampler(g->device, g->samplers[i], NULL);
        vkDestroyDescriptorSetLayout(g->device, g->set_layouts[i], NULL);
    }
    vkDestroyPipelineLayout(g->device, g->pipeline_layout, NULL);
    vkDestroyDescriptorPool(g->device, g->stream_pool, NULL);
    vkDestroyQueryPool(g->device, g->timer, NULL);
    vkDestroyCommandPool(g->device, g->command_pool, NULL);
}

void vk_close_device(vk_gpu *g)
{
    if (g->device)
        destroy_fixtures(g);
    vkDestroyDevice(g->device, NULL);
    if (g->messenger)
        ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            g->instance, "vkDestroyDebugUtilsMessengerEXT"))(g->instance, g->messenger, NULL);
    vkDestroyInstance(g->instance, NULL);
}
