/* Builds frisket's pipelines, and says what the host's must be like. */
#include "backend/vulkan/backend.h"

#include <string.h>

typedef struct spirv {
    const uint32_t *words;
    size_t size;
} spirv;

#include "spirv.h" /* generated from src/shaders: `vertex_spirv`, and `fragments` by pipeline and flavor */

/* The build puts the output of a shader that restores here, where it is easy to find and move. */
enum { MOVABLE_LOCATION = 7, OP_DECORATE = 4 << 16 | 71, DECORATION_LOCATION = 30 };

/* ---- States ---------------------------------------------------------------------------------- */

/* frisket's enumerations are in Vulkan's order. */
static VkStencilOpState face_state(const fsk_stencil_face *face)
{
    return (VkStencilOpState){(VkStencilOp)face->fail, (VkStencilOp)face->pass,
                              (VkStencilOp)face->depth_fail, (VkCompareOp)face->compare};
}

static void set_stencil(VkPipelineDepthStencilStateCreateInfo *depth, fsk_stencil stencil)
{
    depth->stencilTestEnable = stencil.enabled;
    depth->front = face_state(&stencil.front);
    depth->back = face_state(&stencil.back);
}

static VkPipelineColorBlendAttachmentState blend_state(fsk_blend blend, bool dual)
{
#define F(name) VK_BLEND_FACTOR_##name
    static const VkBlendFactor factors[][4] = {
        [FSK_BLEND_OVER] = {F(ONE), F(ONE_MINUS_SRC_ALPHA), F(ONE), F(ONE_MINUS_SRC_ALPHA)},
        [FSK_BLEND_FADE] = {F(SRC_ALPHA), F(ONE_MINUS_SRC_ALPHA), F(ZERO), F(ONE_MINUS_SRC_ALPHA)},
        [FSK_BLEND_ADD] = {F(ONE), F(ONE), F(ONE), F(ONE)},
        [FSK_BLEND_MULTIPLY] = {F(DST_COLOR), F(ZERO), F(DST_COLOR), F(ZERO)},
        [FSK_BLEND_EXCLUSION] = {F(ONE_MINUS_DST_COLOR), F(ONE_MINUS_SRC_COLOR),
                                 F(ONE_MINUS_DST_COLOR), F(ONE_MINUS_SRC_COLOR)}};
    static const VkBlendFactor two_sources[4] = {F(SRC1_ALPHA), F(ONE_MINUS_SRC1_ALPHA),
                                                 F(SRC1_ALPHA), F(ONE_MINUS_SRC1_ALPHA)};
#undef F
    const VkBlendFactor *f = dual ? two_sources : factors[blend];
    return (VkPipelineColorBlendAttachmentState){blend > FSK_BLEND_REPLACE,
                                                 f[0],
                                                 f[1],
                                                 VK_BLEND_OP_ADD,
                                                 f[2],
                                                 f[3],
                                                 VK_BLEND_OP_ADD,
                                                 blend == FSK_BLEND_NO_COLOR ? 0 : 15};
}

/* ---- The host's pipelines -------------------------------------------------------------------- */

/* A variant that tests depth follows the one that does not, and is left out here. */
static const fsk_stencil_mode VARIANT_MODES[FSK_VK_VARIANT_COUNT] = {
    [FSK_VK_CONTENT] = FSK_STENCIL_AT_LEAST,   [FSK_VK_CONTENT_EXCEPT] = FSK_STENCIL_EXCEPT,
    [FSK_VK_SILHOUETTE] = FSK_STENCIL_RECORD,  [FSK_VK_SHAPE_RAISE] = FSK_STENCIL_RAISE,
    [FSK_VK_SHAPE_LOWER] = FSK_STENCIL_LOWER,  [FSK_VK_SHAPE_FLIP] = FSK_STENCIL_FLIP,
    [FSK_VK_SHAPE_STAMP] = FSK_STENCIL_STAMP,  [FSK_VK_SHAPE_ALPHA] = FSK_STENCIL_AT_LEAST,
    [FSK_VK_SECTION_COUNT] = FSK_STENCIL_COUNT};

fsk_vk_state fski_vk_state_of(const fsk_host_command *host)
{
    fsk_vk_state state = {FSK_VK_CONTENT, fsk_host_stencil(host)};
    if (host->raw || host->role == FSK_ROLE_MASK_ALPHA)
        state.variant = host->raw ? FSK_VK_CONTENT_RAW : FSK_VK_SHAPE_ALPHA;
    else if (host->stencil.mode != FSK_STENCIL_OFF)
        while (state.variant < FSK_VK_SECTION_COUNT &&
               VARIANT_MODES[state.variant] != host->stencil.mode)
            state.variant++;
    state.variant += host->depth >= FSK_DEPTH_LESS_EQUAL;
    return state;
}

void fsk_vk_adapt(const fsk_vk_state *state, VkPipelineDepthStencilStateCreateInfo *depth,
                  VkPipelineRasterizationStateCreateInfo *raster,
                  VkPipelineColorBlendAttachmentState *blends, uint32_t blend_count)
{
    const fsk_vk_variant variant = state->variant;
    if (variant == FSK_VK_CONTENT_RAW) {
        set_stencil(depth, state->stencil);
        return;
    }
    const bool tested = VARIANT_MODES[variant] == FSK_STENCIL_OFF;
    set_stencil(depth, fsk_stencil_of((fsk_stencil_use){VARIANT_MODES[variant - tested]}));
    if (variant < FSK_VK_CONTENT_RAW)
        return;

    const bool reversed = depth->depthCompareOp == VK_COMPARE_OP_GREATER ||
                          depth->depthCompareOp == VK_COMPARE_OP_GREATER_OR_EQUAL;
    depth->depthTestEnable = raster->depthBiasEnable = tested;
    depth->depthWriteEnable = false;
    depth->depthCompareOp = reversed ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL;
    raster->depthBiasSlopeFactor = reversed ? 1 : -1;
    raster->depthBiasConstantFactor = reversed ? 4 : -4;
    if (variant == FSK_VK_SECTION_COUNT) {
        raster->cullMode = VK_CULL_MODE_NONE;
        raster->depthClampEnable = false;
    }
    for (uint32_t i = 0; i < blend_count; i++)
        if (variant != FSK_VK_SHAPE_ALPHA)
            blends[i].colorWriteMask = 0;
        else if (i == 0 && !blends[i].blendEnable)
            blends[i] = blend_state(FSK_BLEND_FADE, false);
}

/* ---- frisket's own --------------------------------------------------------------------------- */

static bool make_module(vk_backend *b, spirv code, uint32_t location, VkShaderModule *out)
{
    uint32_t *words = fski_vk_allocate(b, code.size);
    if (!words)
        return false;
    memcpy(words, code.words, code.size);
    for (size_t i = 5; i < code.size / 4; i += words[i] >> 16)
        if (words[i] == OP_DECORATE && words[i + 2] == DECORATION_LOCATION &&
            words[i + 3] == MOVABLE_LOCATION)
            words[i + 3] = location;
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.size, words};
    const VkResult result = b->vk.CreateShaderModule(b->device, &info, b->allocator, out);
    fsk_reallocate(&b->host, words, 0);
    return fski_vk_check(b, result, "a shader");
}

typedef struct recipe {
    VkPipelineCache cache;
    VkShaderModule vertex, fragment;
    const fsk_pipeline_info *info;
    vk_flavor flavor;
    uint32_t attachment;
    bool reversed;
    fsk_stencil_mode mode;
} recipe;

static bool make_pipeline(vk_backend *b, const vk_layout *layout, const recipe *r, VkPipeline *out)
{
#define TYPE(name) VK_STRUCTURE_TYPE_PIPELINE_##name##_CREATE_INFO
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R16G16_SINT, offsetof(fsk_vertex, x)},
        {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(fsk_vertex, u)},
        {2, 0, VK_FORMAT_R32G32B32A32_UINT, offsetof(fsk_vertex, data)}};
    static const VkDynamicState dynamic[] = {
        VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_STENCIL_REFERENCE,
        VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK, VK_DYNAMIC_STATE_STENCIL_WRITE_MASK};
    const VkImageAspectFlags aspects = fski_vk_aspects(layout->depth_stencil);
    const VkCompareOp nearer =
        r->reversed ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL;
    VkPipelineDepthStencilStateCreateInfo depth = {
        TYPE(DEPTH_STENCIL_STATE), .depthTestEnable = r->info->tests_depth || r->info->writes_depth,
        r->info->writes_depth, r->info->tests_depth ? nearer : VK_COMPARE_OP_ALWAYS};
    set_stencil(&depth, fsk_stencil_of((fsk_stencil_use){r->mode}));

    VkPipelineColorBlendAttachmentState blends[FSK_VK_MAX_COLORS] = {{0}};
    const bool integers = r->flavor == FLAVOR_UNSIGNED || r->flavor == FLAVOR_SIGNED;
    blends[r->attachment] =
        blend_state(integers ? FSK_BLEND_REPLACE : r->info->blend, r->flavor == FLAVOR_DUAL);

    const VkPipelineRenderingCreateInfoKHR rendering = {
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
        .colorAttachmentCount = layout->color_count, layout->colors,
        aspects & VK_IMAGE_ASPECT_DEPTH_BIT ? layout->depth_stencil : VK_FORMAT_UNDEFINED,
        aspects & VK_IMAGE_ASPECT_STENCIL_BIT ? layout->depth_stencil : VK_FORMAT_UNDEFINED};
    const VkPipelineShaderStageCreateInfo stages[] = {
        {TYPE(SHADER_STAGE), .stage = VK_SHADER_STAGE_VERTEX_BIT, r->vertex, "main"},
        {TYPE(SHADER_STAGE), .stage = VK_SHADER_STAGE_FRAGMENT_BIT, r->fragment, "main"}};
    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        layout->pass ? NULL : &rendering,
        0,
        2,
        stages,
        &(VkPipelineVertexInputStateCreateInfo){
            TYPE(VERTEX_INPUT_STATE), NULL, 0, 1,
            &(VkVertexInputBindingDescription){0, sizeof(fsk_vertex)}, 3, attributes},
        &(VkPipelineInputAssemblyStateCreateInfo){TYPE(INPUT_ASSEMBLY_STATE),
                                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        NULL,
        &(VkPipelineViewportStateCreateInfo){TYPE(VIEWPORT_STATE), .viewportCount = 1,
                                             .scissorCount = 1},
        &(VkPipelineRasterizationStateCreateInfo){TYPE(RASTERIZATION_STATE), .lineWidth = 1},
        &(VkPipelineMultisampleStateCreateInfo){TYPE(MULTISAMPLE_STATE),
                                                .rasterizationSamples = layout->samples},
        &depth,
        &(VkPipelineColorBlendStateCreateInfo){TYPE(COLOR_BLEND_STATE),
                                               .attachmentCount = layout->color_count, blends},
        &(VkPipelineDynamicStateCreateInfo){TYPE(DYNAMIC_STATE), NULL, 0, 5, dynamic},
        b->pipeline_layout,
        layout->pass};
#undef TYPE
    return fski_vk_check(
        b, b->vk.CreateGraphicsPipelines(b->device, r->cache, 1, &info, b->allocator, out),
        "a pipeline");
}

/* FLAVOR_COUNT if the layout has no use for it. */
static vk_flavor flavor_for(const vk_layout *layout, fsk_pipeline pipeline, uint32_t attachment)
{
    const fsk_pipeline_info *info = fsk_describe_pipeline(pipeline);
    const vk_flavor texels = fski_vk_texel_flavor(layout->colors[attachment]);
    if (!(info->targets & layout->kind) || (info->restores && info->blend == FSK_BLEND_ADD &&
                                            (layout->dual || texels != FLAVOR_PLAIN)))
        return FLAVOR_COUNT;
    if (info->restores)
        return layout->dual && info->blend == FSK_BLEND_FADE ? FLAVOR_DUAL : texels;
    return layout->samples > 1 && fragments[pipeline][FLAVOR_MULTISAMPLED].words
               ? FLAVOR_MULTISAMPLED
               : FLAVOR_PLAIN;
}

static bool make_modes(vk_backend *b, vk_layout *layout, fsk_pipeline pipeline, recipe r)
{
    const unsigned modes =
        layout->kind == FSK_ON_TARGET ? r.info->stencil_modes : 1u << FSK_STENCIL_OFF;
    bool ok = make_module(b, fragments[pipeline][r.flavor], r.attachment, &r.fragment);
    for (r.mode = 0; ok && r.mode < FSK_STENCIL_MODE_COUNT; r.mode++)
        if (modes >> r.mode & 1)
            ok = make_pipeline(b, layout, &r,
                               &layout->pipelines[pipeline][r.mode][r.attachment + r.reversed]);
    b->vk.DestroyShaderModule(b->device, r.fragment, b->allocator);
    return ok;
}

bool fski_vk_make_pipelines(vk_backend *b, VkPipelineCache cache, vk_layout *layout)
{
    recipe r = {cache};
    bool ok = make_module(b, (spirv){vertex_spirv, sizeof vertex_spirv}, 0, &r.vertex);
    for (fsk_pipeline pipeline = 0; ok && pipeline < FSK_PIPELINE_COUNT; pipeline++) {
        r.info = fsk_describe_pipeline(pipeline);
        for (uint32_t i = 0;
             ok && i < (r.info->restores ? layout->color_count : 1u + r.info->tests_depth); i++) {
            r.attachment = r.info->restores ? i : 0;
            r.reversed = !r.info->restores && i;
            r.flavor = flavor_for(layout, pipeline, r.attachment);
            ok = r.flavor == FLAVOR_COUNT || make_modes(b, layout, pipeline, r);
        }
    }
    b->vk.DestroyShaderModule(b->device, r.vertex, b->allocator);
    return ok;
}

void fski_vk_destroy_pipelines(vk_backend *b, vk_layout *layout)
{
    for (int pipeline = 0; pipeline < FSK_PIPELINE_COUNT; pipeline++)
        for (int mode = 0; mode < FSK_STENCIL_MODE_COUNT; mode++)
            for (int i = 0; i < FSK_VK_MAX_COLORS; i++)
                if (layout->pipelines[pipeline][mode][i])
                    b->vk.DestroyPipeline(b->device, layout->pipelines[pipeline][mode][i],
                                          b->allocator);
}
