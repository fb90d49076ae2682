/* The Vulkan back end's table of functions, and its life. */
#include "backend/vulkan/backend.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LAYOUTS = 64 };

static bool report(const vk_backend *b, fsk_error error, const char *message)
{
    if (b->k)
        fsk_report(b->k, error, message);
    else if (b->host.log)
        b->host.log(b->host.user, FSK_LOG_ERROR, message);
    return false;
}

bool fski_vk_check(vk_backend *b, VkResult result, const char *making)
{
    char message[200];
    if (result == VK_SUCCESS)
        return true;
    snprintf(message, sizeof message,
             "Vulkan could not make %s (VkResult %d); the device may be lost, or out of memory",
             making, (int)result);
    return report(b, FSK_ERROR_DEVICE, message);
}

void *fski_vk_allocate(vk_backend *b, size_t size)
{
    void *block = fsk_reallocate(&b->host, NULL, size);
    if (!block)
        report(b, FSK_ERROR_MEMORY, "the Vulkan back end could not allocate; free some memory");
    return block ? memset(block, 0, size) : NULL;
}

/* ---- Frames ---------------------------------------------------------------------------------- */

static void begin_frame(void *self, const fsk_frame *desc, fsk_target_info *info)
{
    vk_backend *b = self;
    const fsk_vk_target *target = b->next_target;
    b->frame = b->frame ? b->frame + 1 : b->frames;
    *b->frame = (vk_frame){.desc = *desc};
    *info = (fsk_target_info){.samples = 1};
    if (!target || !target->commands || target->layout >= b->layout_count - FIRST_HOST_LAYOUT) {
        report(b, FSK_ERROR_ARGUMENT,
               "on Vulkan a frame starts with fsk_vk_begin, whose target needs a command buffer "
               "and the index of one of the context's layouts");
        return;
    }
    b->frame->target = *target;
    b->frame->layout = &b->layouts[FIRST_HOST_LAYOUT + target->layout];
    fski_vk_describe(b->frame->layout, info);
    info->flips_clip_y = target->negative_viewport;
    info->format_key = target->layout;
    memcpy(&info->stencil_id, &target->depth_stencil, sizeof info->stencil_id);

    b->slot = &b->slots[target->frame % b->slot_count];
    if (b->slot->frame != target->frame)
        fski_vk_recycle(b, b->slot);
    b->slot->frame = target->frame;
}

static void end_frame(void *self)
{
    vk_backend *b = self;
    b->frame = b->frame > b->frames ? b->frame - 1 : NULL;
}

/* Nothing is known of the command buffer's state, so the frame starts by handing over. */
void fsk_vk_begin(fsk_context *k, const fsk_frame *frame, const fsk_vk_target *target)
{
    vk_backend *b = fsk_backend_self(k);
    const vk_frame *outer = b->frame;
    b->next_target = target;
    fsk_begin(k, frame);
    b->next_target = NULL;
    if (b->frame && !outer)
        fski_vk_run(b, &(fsk_command_list){&(fsk_command){FSK_COMMAND_HOST, .as.host = {0}}, 1});
}

fsk_vk_state fsk_vk_get_state(const fsk_context *k)
{
    return ((const vk_backend *)fsk_backend_self(k))->state;
}

/* ---- Creation -------------------------------------------------------------------------------- */

static void destroy(void *self)
{
    vk_backend *b = self;
    const fsk_host host = b->host;
    for (uint32_t i = 0; i < b->slot_count; i++)
        fski_vk_free_slot(b, &b->slots[i]);
    for (uint32_t i = 0; i < b->layout_count; i++) {
        fski_vk_destroy_pipelines(b, &b->layouts[i]);
        b->vk.DestroyRenderPass(b->device, b->layouts[i].pass, b->allocator);
    }
    if (b->slot) {
        b->vk.DestroyPipelineLayout(b->device, b->pipeline_layout, b->allocator);
        b->vk.DestroyDescriptorSetLayout(b->device, b->set_layout, b->allocator);
        b->vk.DestroySampler(b->device, b->nearest, b->allocator);
        b->vk.DestroySampler(b->device, b->linear, b->allocator);
    }
    fsk_reallocate(&host, b->layouts, 0);
    fsk_reallocate(&host, b, 0);
}

static bool load(vk_backend *b, const fsk_vk_desc *d)
{
#define FROM_INSTANCE(name) ((PFN_vk##name)d->get_proc(d->instance, "vk" #name))
#define FROM_DEVICE(name) FROM_INSTANCE(GetDeviceProcAddr)(d->device, "vk" #name)
#define LOAD(name) complete &= (b->vk.name = (PFN_vk##name)FROM_DEVICE(name)) != NULL;
    bool complete = true;
    VK_FUNCTIONS(LOAD)
    const bool is_core = FROM_DEVICE(CmdBeginRendering);
    b->vk.CmdBeginRendering =
        (PFN_vkCmdBeginRenderingKHR)(is_core ? FROM_DEVICE(CmdBeginRendering)
                                             : FROM_DEVICE(CmdBeginRenderingKHR));
    b->vk.CmdEndRendering = (PFN_vkCmdEndRenderingKHR)(is_core ? FROM_DEVICE(CmdEndRendering)
                                                               : FROM_DEVICE(CmdEndRenderingKHR));
    if (d->host.debug_labels) {
        b->vk.CmdBeginLabel = FROM_INSTANCE(CmdBeginDebugUtilsLabelEXT);
        b->vk.CmdEndLabel = FROM_INSTANCE(CmdEndDebugUtilsLabelEXT);
    }
    VkPhysicalDeviceProperties properties;
    FROM_INSTANCE(GetPhysicalDeviceProperties)(d->physical_device, &properties);
    FROM_INSTANCE(GetPhysicalDeviceMemoryProperties)(d->physical_device, &b->memory);
    b->largest_image = properties.limits.maxImageDimension2D;
    return (complete && properties.apiVersion >= VK_API_VERSION_1_1) ||
           report(b, FSK_ERROR_DEVICE, "frisket needs a device with Vulkan 1.1 or later");
}

static bool make_sampler(vk_backend *b, VkFilter filter, VkSampler *out)
{
    const VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      filter,
                                      .addressModeU = clamp,
                                      clamp,
                                      clamp};
    return fski_vk_check(b, b->vk.CreateSampler(b->device, &info, b->allocator, out), "a sampler");
}

static bool make_bindings(vk_backend *b)
{
    const VkDescriptorSetLayoutBinding images[] = {
        {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
        {1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT}};
    const VkDescriptorSetLayoutCreateInfo set = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 2, images};
    const VkPushConstantRange constants = {
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, 0, 14 * sizeof(float)};
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1, &b->set_layout, 1, &constants};
    return make_sampler(b, VK_FILTER_NEAREST, &b->nearest) &&
           make_sampler(b, VK_FILTER_LINEAR, &b->linear) &&
           fski_vk_check(
               b, b->vk.CreateDescriptorSetLayout(b->device, &set, b->allocator, &b->set_layout),
               "a set layout") &&
           fski_vk_check(
               b, b->vk.CreatePipelineLayout(b->device, &layout, b->allocator, &b->pipeline_layout),
               "a pipeline layout");
}

static bool make_layouts(vk_backend *b, const fsk_vk_desc *d)
{
    const uint32_t count = FIRST_HOST_LAYOUT + (d->layout_count ? d->layout_count : 1);
    b->layouts = fski_vk_allocate(b, count * sizeof *b->layouts);
    for (uint32_t i = 0; b->layouts && i < count; i++) {
        const fsk_vk_layout own = {
            .colors = {i == LAYOUT_RGBA8 ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R32G32B32A32_UINT}};
        const fsk_vk_layout *given =
            i < FIRST_HOST_LAYOUT ? &own : &d->layouts[i - FIRST_HOST_LAYOUT];
        vk_layout *layout = &b->layouts[b->layout_count++];
        layout->kind = i == LAYOUT_RGBA8      ? FSK_ON_RGBA8
                       : i == LAYOUT_RGBA32UI ? FSK_ON_RGBA32UI
                                              : FSK_ON_TARGET;
        const char *obstacle = fski_vk_read_layout(b, given, layout);
        if (obstacle)
            return report(b, FSK_ERROR_ARGUMENT, obstacle);
        layout->dual = d->dual_source_blending && layout->color_count == 1;
        if (((given == &own || given->render_pass) &&
             !fski_vk_make_pass(b, given->render_pass, layout)) ||
            !fski_vk_make_pipelines(b, d->cache, layout))
            return false;
    }
    return b->layouts;
}

static bool set_up(vk_backend *b, const fsk_vk_desc *d)
{
    if (!d->get_proc || !d->instance || !d->physical_device || !d->device || !d->layouts ||
        d->layout_count > MOST_LAYOUTS || d->frames_in_flight > FSK_VK_MAX_FRAMES_IN_FLIGHT)
        return report(
            b, FSK_ERROR_ARGUMENT,
            "fsk_vk_create needs get_proc, an instance, both devices, 1 to 64 layouts, and "
            "at most 8 frames in flight");
    if (!load(b, d))
        return false;
    b->slot_count = d->frames_in_flight ? d->frames_in_flight : 2;
    b->slot = b->slots;
    return make_bindings(b) && make_layouts(b, d);
}

fsk_context *fsk_vk_create(const fsk_vk_desc *desc)
{
    vk_backend *b = desc ? fski_vk_allocate(&(vk_backend){.host = desc->host}, sizeof *b) : NULL;
    if (!b)
        return NULL;
    b->host = desc->host;
    b->device = desc->device;
    b->allocator = desc->allocator;
    if (set_up(b, desc))
        b->k = fsk_create(&(fsk_backend){b, begin_frame, end_frame, fski_vk_create_scratch,
                                         fski_vk_retire_scratch, fski_vk_run, .destroy = destroy},
                          &desc->host);
    if (b->k)
        return b->k;
    destroy(b);
    return NULL;
}
