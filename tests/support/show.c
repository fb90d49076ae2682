#include "support/show.h"

/* Everything is centred on one of these columns, in the row y = 24. */
enum { OUTLINED = 14, LENS = 26, MIRROR = 38, CAP = 50 };

static fsk_bounds block(double x, double half)
{
    return (fsk_bounds){x - half, 24 - half, 2 * half, 2 * half};
}

static void draw_block(void *user, const fsk_call *call)
{
    stage_fill_at(user, block((double)call->index, call->index == OUTLINED ? 2 : 5), RED, 0.5f);
}

static void draw_nothing(void *user, const fsk_call *call)
{
    (void)user, (void)call;
}

/* The world is in units, from the middle row. It is symmetric, so either way up will do. */
static fsk_camera camera_for(const stage *s)
{
    const fsk_viewport v = s->desc.frame.viewport;
    const float up = 2.0f / (float)v.height, from_top = 1 - 24 * up;
    const bool y_down = s->vulkan && !s->desc.negative_viewport;
    return (fsk_camera){{1, [5] = 1, [10] = 1, [14] = -1, 1},
                        {2.0f / (float)v.width, [5] = up, [10] = -0.5f, [12] = -1,
                         y_down ? -from_top : from_top, 0, 1},
                        .depth_zero_to_one = s->vulkan};
}

void play_show(stage *s)
{
    fsk_context *k = s->k;
    const fsk_camera camera = camera_for(s);
    fsk_set_camera(k, &camera);
    fsk_push(k, fsk_ellipse(k, (fsk_point){32, 24}, 28, 20), FSK_SMOOTH);
    fsk_fill(k, BLUE);

    fsk_begin_batch(k);
    fsk_push(k, fsk_svg_path(k, "M20 2h24v10h-24z", FSK_NONZERO), 2);
    fsk_fill(k, WHITE);
    fsk_pop(k);
    fsk_end_batch(k);

    fsk_outline(k, &(fsk_outline_desc){{draw_block, s, OUTLINED}, .width = 3, .color = WHITE}, 1);
    fsk_lens(k, &(fsk_lens_desc){fsk_rounded_rect(k, block(LENS, 3), 2),
                                 .inside = {draw_block, s, LENS}});
    fsk_portal(k, &(fsk_portal_desc){fsk_rect(k, (fsk_bounds){-3, -3, 6, 6}),
                                     (float[16]){1, [5] = 1, [10] = 1, [12] = MIRROR, [15] = 1},
                                     .world = {draw_nothing}, GREEN});
    fsk_push_section(k, &(fsk_section_desc){.normal = {0, 0, 1}, WHITE});
    fsk_cap(k, &(fsk_solid){{draw_block, s, CAP}, {{CAP - 5, -5, -1}, {CAP + 5, 5, 1}}}, 1);
    fsk_pop(k);
    fsk_pop(k);
}

void check_show_is_confined(const stage *s)
{
    for (int y = 0; y < s->desc.frame.height; y++)
        for (int x = 0; x < s->desc.frame.width; x++)
            if (hypot((x - 31.5) / 29, (y - 23.5) / 21) > 1)
                assert_pixel(s, x, y, BLACK);
}

void check_show(const stage *s)
{
    check_show_is_confined(s);
    assert_pixel(s, 32, 8, WHITE);
    assert_pixel(s, OUTLINED, 24, BLUE);
    assert_pixel(s, OUTLINED + 3, 24, WHITE);
    assert_pixel(s, LENS, 24, RED);
    assert_pixel(s, LENS + 4, 24, BLUE);
    assert_pixel(s, MIRROR, 24, GREEN);
    assert_pixel(s, CAP, 24, WHITE);
    assert_pixel(s, 32, 36, BLUE);
}
