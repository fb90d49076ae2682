/* What only Vulkan has: pipelines, render passes, frames in flight, and a device that can fail. */
#include "gpu/vulkan/host.h"
#include "support/show.h"
#include "support/tree.h"

/* ---- A loader that counts, and fails on request ---------------------------------------------- */

static struct {
    int pipelines, allocations, live_allocations, failing_allocation, breaks;
} device_log;

static VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice d, VkPipelineCache cache,
                                                       uint32_t count,
                                                       const VkGraphicsPipelineCreateInfo *infos,
                                                       const VkAllocationCallbacks *a,
                                                       VkPipeline *out)
{
    device_log.pipelines += (int)count;
    return vkCreateGraphicsPipelines(d, cache, count, infos, a, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate_memory(VkDevice d, const VkMemoryAllocateInfo *info,
                                                      const VkAllocationCallbacks *a,
                                                      VkDeviceMemory *out)
{
    if (++device_log.allocations == device_log.failing_allocation)
        return VK_ERROR_DEVICE_LOST;
    device_log.live_allocations++;
    return vkAllocateMemory(d, info, a, out);
}

static VKAPI_ATTR void VKAPI_CALL free_memory(VkDevice d, VkDeviceMemory memory,
                                              const VkAllocationCallbacks *a)
{
    device_log.live_allocations -= memory != VK_NULL_HANDLE;
    vkFreeMemory(d, memory, a);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc(VkDevice d, const char *name)
{
    return strcmp(name, "vkCreateGraphicsPipelines") == 0 ? (PFN_vkVoidFunction)create_pipelines
           : strcmp(name, "vkAllocateMemory") == 0        ? (PFN_vkVoidFunction)allocate_memory
           : strcmp(name, "vkFreeMemory") == 0            ? (PFN_vkVoidFunction)free_memory
                                                          : vkGetDeviceProcAddr(d, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_proc(VkInstance instance, const char *name)
{
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)get_device_proc
                                                    : vkGetInstanceProcAddr(instance, name);
}

static vk_gpu *gpu_of(const stage *s)
{
    return (vk_gpu *)s->vulkan;
}

static void suspend(void *user)
{
    device_log.breaks++;
    vk_suspend(gpu_of(user));
}

static void resume(void *user)
{
    vk_resume(gpu_of(user));
}

static fsk_context *create(const stage *s, fsk_vk_layout layout, fsk_host host)
{
    const vk_gpu *g = gpu_of(s);
    return fsk_vk_create(&(fsk_vk_desc){get_proc, g->instance, g->physical, g->device, &layout, 1,
                                        FRAMES_IN_FLIGHT, g->dual_source, .host = host});
}

/* Replaces the stage's context. */
static void watch(stage *s, bool has_hooks)
{
    pass_description pass;
    fsk_host host = stage_host(s);
    host.suspend = has_hooks ? suspend : NULL;
    host.resume = has_hooks ? resume : NULL;
    vk_describe_pass(gpu_of(s), 1, &pass);
    fsk_destroy(s->k);
    assert_int_equal(device_log.live_allocations, 0);
    memset(&device_log, 0, sizeof device_log);
    s->k = create(s,
                  (fsk_vk_layout){gpu_of(s)->dynamic_rendering ? NULL : &pass.info,
                                  {COLOR_FORMAT},
                                  gpu_of(s)->depth_format},
                  host);
}

static stage *open_watched(bool has_hooks)
{
    stage *s = stage_open((stage_desc){.api = GPU_VULKAN});
    watch(s, has_hooks);
    check(s->k, "%s", s->last_log);
    return s;
}

/* ---- Tests ----------------------------------------------------------------------------------- */

TEST(every_pipeline_is_made_at_creation)
{
    stage *s = open_watched(true);
    const int made = device_log.pipelines;
    print_message("%d pipelines\n", made);
    assert_in_range(made, FSK_PIPELINE_COUNT - 2, 64);
    stage_begin(s, BLACK);
    play_show(s);
    stage_end(s);
    check_show(s);
    assert_int_equal(fsk_get_counters(s->k).pass_breaks, device_log.breaks);
    assert_true(device_log.breaks > 0);
    assert_int_equal(device_log.pipelines, made);
    stage_close(s);
}

TEST(hard_masks_never_leave_the_render_pass_and_all_else_asks_for_the_hooks)
{
    stage *s = open_watched(false);
    for (uint64_t seed = 0; seed < 20; seed++)
        check_random_tree(s, seed,
                          (tree_options){.drawn = true, .images = true, .operator_depth = 2});

    stage_begin(s, BLACK);
    play_show(s);
    assert_int_equal(fsk_end(s->k), FSK_ERROR_ARGUMENT);
    assert_mentions(s->last_log, "fsk_host.suspend");
    stage_read(s);
    check_show_is_confined(s);
    stage_close(s);
}

/* The viewport stays, and the scratch images are outgrown while earlier frames still use them. */
TEST(frames_in_flight_keep_their_memory_until_they_finish)
{
    enum { TARGETS = 6 };
    stage *s = open_watched(true);
    gpu *g = s->vulkan;
    gpu_target *own = s->vulkan_target, *targets[TARGETS];
    for (int i = 0; i < TARGETS; i++)
        targets[i] = g->calls->create_target(g, 64 + 64 * i, 48, 1);
    g->runs_ahead = true;
    int settled = 0;
    for (int frame = 0; frame < 10 * TARGETS; frame++) {
        s->vulkan_target = targets[frame % TARGETS];
        s->desc.frame.width = s->vulkan_target->width;
        stage_begin(s, BLACK);
        play_show(s);
        assert_int_equal(fsk_end(s->k), FSK_OK);
        check(g->calls->finish(g), "%s", failure());
        settled = frame < 2 * TARGETS ? device_log.allocations : settled;
    }
    assert_int_equal(device_log.allocations, settled);

    g->runs_ahead = false;
    s->vulkan_target = own;
    s->desc.frame.width = 64;
    stage_begin(s, BLACK);
    play_show(s);
    stage_end(s);
    check_show(s);
    for (int i = 0; i < TARGETS; i++)
        g->calls->destroy_target(g, targets[i]);
    stage_close(s);
}

TEST(a_device_that_fails_each_allocation_in_turn_is_named_and_nothing_leaks)
{
    stage *s = open_watched(true);
    for (int failing = 1, reached = 1; failing <= reached; failing++) {
        device_log.failing_allocation = failing;
        stage_begin(s, BLACK);
        play_show(s);
        const bool failed = device_log.allocations >= failing;
        assert_int_equal(fsk_end(s->k), failed ? FSK_ERROR_DEVICE : FSK_OK);
        reached += failed;
        stage_read(s);
        check_show_is_confined(s);
        watch(s, true);
    }
    stage_close(s);
}

TEST(creation_that_runs_out_of_memory_says_so_and_leaks_nothing)
{
    stage *s = open_watched(true);
    const size_t count = s->allocations;
    for (size_t failing = 1; failing <= count;
         failing += failing < 4 || failing + 8 > count ? 1 : 7) {
        s->failing_allocation = s->allocations + failing;
        s->last_log[0] = '\0';
        watch(s, true);
        assert_null(s->k);
        assert_mentions(s->last_log, "free some memory");
        assert_int_equal(s->live_bytes, 0);
    }
    stage_close(s);
}

/* ---- Two colour attachments ------------------------------------------------------------------ */

static VkRenderPassBeginInfo double_pass = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                            .renderArea.extent = {64, 48}};

static void resume_double(void *user)
{
    vkCmdBeginRenderPass(gpu_of(user)->flight->commands, &double_pass, VK_SUBPASS_CONTENTS_INLINE);
}

static void suspend_double(void *user)
{
    vkCmdEndRenderPass(gpu_of(user)->flight->commands);
}

TEST(smooth_edges_reach_every_color_attachment)
{
    stage *s = stage_open((stage_desc){.api = GPU_VULKAN});
    vk_gpu *g = gpu_of(s);
    gpu_target *targets[] = {s->vulkan_target, g->base.calls->create_target(&g->base, 64, 48, 1)};
    for (int i = 0; i < 2; i++) {
        s->vulkan_target = targets[i];
        stage_clear(s, i ? GREEN : BLACK);
        assert_true(g->base.calls->finish(&g->base));
    }
    pass_description p;
    vk_describe_pass(g, 1, &p);
    p.info.pAttachments =
        (VkAttachmentDescription[]){p.attachments[0], p.attachments[1], p.attachments[0]};
    p.subpass.pColorAttachments = (VkAttachmentReference[]){p.uses[0], {2, p.uses[0].layout}};
    p.info.attachmentCount = 3;
    p.subpass.colorAttachmentCount = 2;
    const VkImageView views[] = {targets[0]->color.view, targets[0]->depth.view,
                                 targets[1]->color.view};
    vkCreateRenderPass(g->device, &p.info, NULL, &double_pass.renderPass);
    vkCreateFramebuffer(g->device,
                        &(VkFramebufferCreateInfo){VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, NULL,
                                                   0, double_pass.renderPass, 3, views, 64, 48, 1},
                        NULL, &double_pass.framebuffer);
    fsk_context *k = create(s, (fsk_vk_layout){&p.info},
                            (fsk_host){s, .suspend = suspend_double, .resume = resume_double});

    /* A clear stands for the host's draws. It ignores the stencil, so it keeps to the bounds. */
    VkCommandBuffer commands = vk_begin_commands(g);
    resume_double(s);
    fsk_vk_begin(k, &s->desc.frame,
                 &(fsk_vk_target){commands,
                                  .colors = {targets[0]->color.image, targets[1]->color.image},
                                  targets[0]->depth.image});
    fsk_push(k, fsk_rounded_rect(k, (fsk_bounds){10.75, 10, 39.25, 30}, 8), FSK_SMOOTH);
    vkCmdClearAttachments(
        commands, 2,
        (VkClearAttachment[]){{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{1, 0, 0, 1}}}},
                              {VK_IMAGE_ASPECT_COLOR_BIT, 1, {.color = {{0, 0, 1, 1}}}}},
        1, &(VkClearRect){{{10, 10}, {40, 30}}, 0, 1});
    fsk_pop(k);
    check(fsk_end(k) == FSK_OK, "%s", fsk_error_message(k));
    suspend_double(s);
    assert_true(vk_submit(g, true));

    uint8_t pixels[2][48][64][4];
    for (int i = 0; i < 2; i++)
        vk_read(&g->base, targets[i], pixels[i][0][0]);
    assert_near(pixels[0][24][10][0], 64, 1);
    assert_near(pixels[1][24][10][1], 191, 1);
    assert_near(pixels[1][24][10][2], 64, 1);
    assert_memory_equal(pixels[1][10][11], ((uint8_t[]){0, 255, 0, 255}), 4);
    assert_memory_equal(pixels[1][24][30], ((uint8_t[]){0, 0, 255, 255}), 4);

    fsk_destroy(k);
    vkDestroyFramebuffer(g->device, double_pass.framebuffer, NULL);
    vkDestroyRenderPass(g->device, double_pass.renderPass, NULL);
    vk_destroy_target(&g->base, targets[0]);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pipeline_is_made_at_creation),
        cmocka_unit_test(hard_masks_never_leave_the_render_pass_and_all_else_asks_for_the_hooks),
        cmocka_unit_test(frames_in_flight_keep_their_memory_until_they_finish),
        cmocka_unit_test(a_device_that_fails_each_allocation_in_turn_is_named_and_nothing_leaks),
        cmocka_unit_test(creation_that_runs_out_of_memory_says_so_and_leaks_nothing),
        cmocka_unit_test(smooth_edges_reach_every_color_attachment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
