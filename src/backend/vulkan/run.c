/* Records command lists. */
#include "backend/vulkan/backend.h"
#include "base/area.h"

#include <string.h>

static fsk_area whole_target(const vk_backend *b)
{
    return b->scratch ? (fsk_area){0, 0, (int32_t)b->scratch->width, (int32_t)b->scratch->height}
                      : (fsk_area){0, 0, b->frame->desc.width, b->frame->desc.height};
}

static VkRect2D rect_of(fsk_area a)
{
    return area_empty(a)
               ? (VkRect2D){{0, 0}, {0, 0}}
               : (VkRect2D){{a.x0, a.y0}, {(uint32_t)(a.x1 - a.x0), (uint32_t)(a.y1 - a.y0)}};
}

static VkViewport viewport_of(fsk_area a)
{
    return (VkViewport){(float)a.x0, (float)a.y0, (float)(a.x1 - a.x0), (float)(a.y1 - a.y0), 0, 1};
}

static void set_dynamic_state(const vk_backend *b, VkViewport viewport, fsk_area scissor,
                              fsk_stencil stencil)
{
    VkCommandBuffer commands = b->frame->target.commands;
    const VkRect2D rect = rect_of(area_intersect(scissor, whole_target(b)));
    b->vk.CmdSetViewport(commands, 0, 1, &viewport);
    b->vk.CmdSetScissor(commands, 0, 1, &rect);
    b->vk.CmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil.ref);
    b->vk.CmdSetStencilCompareMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil.read_mask);
    b->vk.CmdSetStencilWriteMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil.write_mask);
}

/* ---- Draws ----------------------------------------------------------------------------------- */

static VkImageView view_of(const fsk_scratch *image, bool as_stencil, uint32_t attachment)
{
    return as_stencil || !image->colors[0].image ? image->depth_stencil.sampled
           : image->resolved.image               ? image->resolved.sampled
                                                 : image->colors[attachment].sampled;
}

static bool bind_images(vk_backend *b, const fsk_draw_command *draw, uint32_t attachment)
{
    VkDescriptorImageInfo images[2] = {
        {b->linear, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
    uint32_t count = draw->host_texture != 0;
    memcpy(&images[0].imageView, &draw->host_texture, sizeof draw->host_texture);
    for (; count < 2 && draw->images[count]; count++)
        images[count] = (VkDescriptorImageInfo){
            b->nearest,
            view_of(draw->images[count], fsk_describe_pipeline(draw->pipeline)->reads_stencil,
                    count == 0 ? attachment : 0),
            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkDescriptorSet set = count > 0 ? fski_vk_take_set(b) : VK_NULL_HANDLE;
    if (!set)
        return count == 0;
    images[1] = images[count - 1]; /* some drivers read a binding that the shader does not */
    b->vk.UpdateDescriptorSets(
        b->device, 1,
        &(VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, set, 0, 0, 2,
                                VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, images},
        0, NULL);
    b->vk.CmdBindDescriptorSets(b->frame->target.commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                b->pipeline_layout, 0, 1, &set, 0, NULL);
    return true;
}

static void run_draw(vk_backend *b, const fsk_draw_command *draw, uint32_t first_bound)
{
    VkCommandBuffer commands = b->frame->target.commands;
    const fsk_pipeline_info *info = fsk_describe_pipeline(draw->pipeline);
    const vk_layout *layout = b->scratch ? b->scratch->layout : b->frame->layout;
    const fsk_area whole = whole_target(b);
    fsk_stencil_mode mode = draw->stencil.mode;
    if (mode == FSK_STENCIL_OFF && layout->kind == FSK_ON_TARGET && !(info->stencil_modes & 1))
        mode = FSK_STENCIL_AT_LEAST;

    float constants[14] = {[12] = (float)whole.x1, (float)whole.y1};
    memcpy(constants, draw->params, sizeof draw->params);
    b->vk.CmdPushConstants(commands, b->pipeline_layout,
                           VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                           sizeof constants, constants);
    set_dynamic_state(b, viewport_of(whole), draw->scissored ? draw->scissor : whole,
                      fsk_stencil_of(draw->stencil));
    if (b->vk.CmdBeginLabel)
        b->vk.CmdBeginLabel(
            commands,
            &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, info->name});
    for (uint32_t i = 0; i < (info->restores ? layout->color_count : 1); i++) {
        VkPipeline pipeline =
            layout
                ->pipelines[draw->pipeline][mode][i + (info->tests_depth && draw->depth_reversed)];
        if (!pipeline || !bind_images(b, draw, i))
            continue;
        b->vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        b->vk.CmdDraw(commands, draw->count, 1, draw->first - first_bound, 0);
    }
    if (b->vk.CmdBeginLabel)
        b->vk.CmdEndLabel(commands);
}

/* The host draws to a canvas only where frisket has painted it first. */
static void note_painting(vk_backend *b, const fsk_draw_command *draw, const fsk_vertex *vertices)
{
    if (!b->scratch || !b->scratch->resolved.image ||
        fsk_describe_pipeline(draw->pipeline)->blend == FSK_BLEND_NO_COLOR)
        return;
    for (const fsk_vertex *v = vertices + draw->first; v < vertices + draw->first + draw->count;
         v++)
        b->painted = area_union(b->painted, (fsk_area){v->x - 1, v->y - 1, v->x + 1, v->y + 1});
    b->painted = area_intersect(b->painted, whole_target(b));
}

static void hand_over(vk_backend *b, const fsk_host_command *host)
{
    const fsk_viewport v = b->frame->desc.viewport;
    VkViewport viewport = viewport_of(
        b->scratch ? host->viewport : (fsk_area){v.x, v.y, v.x + v.width, v.y + v.height});
    viewport.x += host->jitter[0];
    viewport.y += host->jitter[1];
    if (b->frame->target.negative_viewport) {
        viewport.y += viewport.height;
        viewport.height *= -1;
    }
    b->state = fski_vk_state_of(host);
    set_dynamic_state(b, viewport, host->scissored ? host->scissor : EVERYWHERE, b->state.stencil);
}

static void clear_stencil(const vk_backend *b)
{
    b->vk.CmdClearAttachments(b->frame->target.commands, 1,
                              &(VkClearAttachment){VK_IMAGE_ASPECT_STENCIL_BIT}, 1,
                              &(VkClearRect){rect_of(whole_target(b)), 0, 1});
}

/* A list may share its vertices with earlier ones, which need not be sent again. */
static bool bind_vertices(vk_backend *b, const fsk_command_list *list, uint32_t first)
{
    VkBuffer buffer;
    VkDeviceSize offset;
    if (!fski_vk_stream(b, list->vertices + first,
                        (list->vertex_count - first) * sizeof *list->vertices, &buffer, &offset))
        return false;
    b->vk.CmdBindVertexBuffers(b->frame->target.commands, 0, 1, &buffer, &offset);
    return true;
}

void fski_vk_run(void *self, const fsk_command_list *list)
{
    vk_backend *b = self;
    uint32_t first_bound = UINT32_MAX;
    for (size_t i = 0; b->frame->layout && i < list->command_count; i++) {
        const fsk_command *c = &list->commands[i];
        switch (c->kind) {
        case FSK_COMMAND_DRAW:
            fski_vk_begin_scratch_pass(b);
            note_painting(b, &c->as.draw, list->vertices);
            if (c->as.draw.first < first_bound && bind_vertices(b, list, c->as.draw.first))
                first_bound = c->as.draw.first;
            if (c->as.draw.first >= first_bound)
                run_draw(b, &c->as.draw, first_bound);
            break;
        case FSK_COMMAND_HOST:
            fski_vk_begin_scratch_pass(b);
            hand_over(b, &c->as.host);
            break;
        case FSK_COMMAND_TARGET:
            fski_vk_end_scratch_pass(b);
            b->scratch = c->as.target;
            break;
        case FSK_COMMAND_CLEAR_STENCIL: clear_stencil(b); break;
        case FSK_COMMAND_COPY: fski_vk_copy(b, &c->as.copy); break;
        case FSK_COMMAND_UPLOAD:
            fski_vk_upload(b, c->as.upload.to, c->as.upload.bytes, c->as.upload.width,
                           c->as.upload.height);
            break;
        }
    }
}
