/* Render passes and pipelines, each made when it is first needed. */
#include "gpu/vulkan/host.h"

#include <string.h>

typedef struct spirv {
    const uint32_t *words;
    size_t size;
} spirv;

#include "spirv.h" /* generated from gpu/shaders: `programs` */

enum {
    BLENDS = 1,
    TESTS_DEPTH = 2,
    KEEPS_DEPTH = 4,
    KEEPS_COLOR = 8,
    MIRRORED = 16,
    USES_STENCIL = 32,
    PASSES_EQUAL = 64,
};

/* It keeps what is there, so that it can be resumed. */
void vk_describe_pass(const vk_gpu *g, int samples, pass_description *out)
{
    for (uint32_t i = 0; i < 2; i++) {
        const VkImageLayout layout = i ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                       : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        out->attachments[i] = (VkAttachmentDescription){0, i ? g->depth_format : COLOR_FORMAT,
                                                        (VkSampleCountFlagBits)samples,
                                                        .initialLayout = layout, layout};
        out->uses[i] = (VkAttachmentReference){i, layout};
    }
    out->subpass =
        (VkSubpassDescription){.colorAttachmentCount = 1, &out->uses[0], NULL, &out->uses[1]};
    out->info = (VkRenderPassCreateInfo){
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 2, out->attachments, 1, &out->subpass};
}

VkRenderPass vk_render_pass(vk_gpu *g, int samples)
{
    pass_description pass;
    if (!g->dynamic_rendering && !g->passes[samples]) {
        vk_describe_pass(g, samples, &pass);
        vk_check(g, vkCreateRenderPass(g->device, &pass.info, NULL, &g->passes[samples]));
    }
    return g->passes[samples];
}

static VkPipeline make_pipeline(vk_gpu *g, const pipeline_key *key, const fsk_vk_state *state)
{
#define TYPE(name) VK_STRUCTURE_TYPE_PIPELINE_##name##_CREATE_INFO
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R32_SFLOAT,
                                       VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT,
                                       VK_FORMAT_R32G32B32A32_SFLOAT};
    static const VkDynamicState dynamic[] = {
        VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_STENCIL_REFERENCE,
        VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK, VK_DYNAMIC_STATE_STENCIL_WRITE_MASK};
    const vertex_layout *layout = &VERTEX_LAYOUTS[(key->program & PROGRAM_SOLID) != 0];
    VkVertexInputAttributeDescription attributes[4];
    for (uint32_t i = 0; i < layout->count; i++)
        attributes[i] = (VkVertexInputAttributeDescription){
            i, 0, formats[layout->attributes[i].floats], (uint32_t)layout->attributes[i].offset};
    VkPipelineShaderStageCreateInfo stages[2];
    for (int i = 0; i < 2; i++) {
        const spirv code = programs[key->program][i];
        stages[i] = (VkPipelineShaderStageCreateInfo){TYPE(SHADER_STAGE),
                                                      .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                                 : VK_SHADER_STAGE_VERTEX_BIT,
                                                      .pName = "main"};
        vk_check(g, vkCreateShaderModule(
                        g->device,
                        &(VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                    NULL, 0, code.size, code.words},
                        NULL, &stages[i].module));
    }

    /* For the same positions, Vulkan's winding is OpenGL's reversed. */
    const bool upright = !(key->flags & MIRRORED) != g->base.flips_viewport;
    VkPipelineRasterizationStateCreateInfo raster = {
        TYPE(RASTERIZATION_STATE),
        .frontFace = upright ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    VkPipelineDepthStencilStateCreateInfo depth = {
        TYPE(DEPTH_STENCIL_STATE), .depthTestEnable = (key->flags & TESTS_DEPTH) != 0,
        !(key->flags & KEEPS_DEPTH),
        key->flags & PASSES_EQUAL ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_LESS};
    VkPipelineColorBlendAttachmentState blend = {(key->flags & BLENDS) != 0,
                                                 VK_BLEND_FACTOR_ONE,
                                                 VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 VK_BLEND_OP_ADD,
                                                 VK_BLEND_FACTOR_ONE,
                                                 VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 VK_BLEND_OP_ADD,
                                                 key->flags & KEEPS_COLOR ? 0 : 15};
    if (state->stencil.enabled)
        fsk_vk_adapt(state, &depth, &raster, &blend, 1);

    const VkPipelineRenderingCreateInfo rendering = {
        TYPE(RENDERING), NULL, 0, 1, &COLOR_FORMAT, g->depth_format, g->depth_format};
    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        g->dynamic_rendering ? &rendering : NULL,
        0,
        2,
        stages,
        &(VkPipelineVertexInputStateCreateInfo){
            TYPE(VERTEX_INPUT_STATE), NULL, 0, 1,
            &(VkVertexInputBindingDescription){0, (uint32_t)layout->stride}, layout->count,
            attributes},
        &(VkPipelineInputAssemblyStateCreateInfo){TYPE(INPUT_ASSEMBLY_STATE),
                                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        NULL,
        &(VkPipelineViewportStateCreateInfo){TYPE(VIEWPORT_STATE), .viewportCount = 1,
                                             .scissorCount = 1},
        &raster,
        &(VkPipelineMultisampleStateCreateInfo){
            TYPE(MULTISAMPLE_STATE), .rasterizationSamples = (VkSampleCountFlagBits)key->samples},
        &depth,
        &(VkPipelineColorBlendStateCreateInfo){TYPE(COLOR_BLEND_STATE), .attachmentCount = 1,
                                               &blend},
        &(VkPipelineDynamicStateCreateInfo){TYPE(DYNAMIC_STATE), NULL, 0, COUNT_OF(dynamic),
                                            dynamic},
        g->pipeline_layout,
        vk_render_pass(g, key->samples)};
#undef TYPE
    VkPipeline pipeline = VK_NULL_HANDLE;
    if (stages[0].module && stages[1].module)
        vk_check(g,
                 vkCreateGraphicsPipelines(g->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(g->device, stages[i].module, NULL);
    return pipeline;
}

VkPipeline vk_pipeline(vk_gpu *g, const gpu_draw *draw)
{
    const gpu_state *s = &draw->state;
    const fsk_vk_state state = s->stencil ? (fsk_vk_state){FSK_VK_CONTENT_RAW, *s->stencil}
                               : g->k     ? fsk_vk_get_state(g->k)
                                          : (fsk_vk_state){0};
    const pipeline_key key = {draw->program,
                              g->target->samples,
                              s->blend * BLENDS | s->depth_test * TESTS_DEPTH |
                                  s->keeps_depth * KEEPS_DEPTH | s->keeps_color * KEEPS_COLOR |
                                  s->mirrored * MIRRORED | s->passes_equal_depth * PASSES_EQUAL |
                                  state.stencil.enabled * USES_STENCIL,
                              state.variant,
                              {state.stencil.front, state.stencil.back}};
    for (size_t i = g->pipelines.count; i-- > 0;)
        if (memcmp(&g->pipelines.items[i].key, &key, sizeof key) == 0)
            return g->pipelines.items[i].pipeline;
    LIST_ADD(g->pipelines, (cached_pipeline){key, make_pipeline(g, &key, &state)});
    return g->pipelines.items[g->pipelines.count - 1].pipeline;
}
