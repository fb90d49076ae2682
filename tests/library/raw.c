/* Raw stencil states, and reading the stencil back. */
#include "support/stage.h"

enum { WIDTH = 64, HEIGHT = 48 };

static fsk_point center_of(int pixel)
{
    const int row = pixel / WIDTH;
    return (fsk_point){pixel % WIDTH + 0.5, row + 0.5};
}

static fsk_stencil random_state(rng *r, uint8_t bits)
{
    fsk_stencil state = {!one_in(r, 10), (uint8_t)random_bits(r),
                         (one_in(r, 2) ? 255 : (uint8_t)random_bits(r)) & bits,
                         (one_in(r, 2) ? 255 : (uint8_t)random_bits(r)) & bits};
    for (int back = 0; back < 2; back++)
        *(back ? &state.back : &state.front) = (fsk_stencil_face){
            random_below(r, 8), random_below(r, 8), random_below(r, 8), random_below(r, 8)};
    return state;
}

static void check_stencil(stage *s, const uint8_t *wanted)
{
    fsk_frame frame = s->desc.frame;
    frame.host_stencil_bits = 255;
    stage_begin_frame(s, &frame);
    fsk_show_stencil(s->k, FSK_STENCIL_GREY);
    stage_end(s);
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        check(fabsf(255 * s->pixels[at].g - wanted[at]) < 0.01f, "pixel %d, %d holds %g, not %d",
              at % WIDTH, at / WIDTH, 255 * s->pixels[at].g, wanted[at]);
}

/* Masks come in between, and leave their marks in the other bits. */
TEST(random_states_give_the_cpu_rules_stencil_byte_for_byte)
{
    rng r = {11};
    for (int i = 0; i < 2 * TESTED_APIS; i++) {
        const uint8_t bits = i % 2 ? 0x6C : 255;
        stage *s = stage_open((stage_desc){
            {WIDTH, HEIGHT, .host_stencil_bits = bits}, .api = i / 2, .negative_viewport = true});
        uint8_t wanted[WIDTH * HEIGHT] = {0};
        stage_begin(s, BLACK);
        for (int round = -1; round < 40; round++) {
            fsk_stencil raw = round < 0 ? fsk_stencil_clip(0) : random_state(&r, bits);
            raw.write_mask &= bits;
            const bool front = one_in(&r, 2);
            const fsk_bounds b =
                round < 0 ? (fsk_bounds){0, 0, WIDTH, HEIGHT}
                          : (fsk_bounds){random_below(&r, 50), random_below(&r, 40), 20, 15};
            fsk_push_stencil(s->k, &raw);
            stage_fill(s, front ? b : (fsk_bounds){b.x + b.width, b.y, -b.width, b.height}, WHITE);
            fsk_pop(s->k);
            fsk_push(s->k, fsk_ellipse(s->k, (fsk_point){30, 20}, 25, 12), FSK_HARD);
            fsk_pop(s->k);
            for (int at = 0; at < WIDTH * HEIGHT; at++)
                if (bounds_hold(b, center_of(at)))
                    wanted[at] = fsk_stencil_evaluate(&raw, wanted[at], front, true).value;
        }
        assert_int_equal(fsk_end(s->k), FSK_OK);
        check_stencil(s, wanted);
        stage_close(s);
    }
}

static void fill_rect(void *user, fsk_bounds rect)
{
    stage_fill(user, rect, (fsk_color){0});
}

static void fill_all(void *user, const fsk_call *call)
{
    stage_fill(user, EVERYTHING, call->index ? GREEN : (fsk_color){0});
}

static void draw_under(stage *s, fsk_stencil raw, bool visibly)
{
    raw.read_mask = raw.write_mask = 0x0F;
    fsk_push_stencil(s->k, &raw);
    fsk_draw(s->k, &(fsk_drawable){fill_all, s, visibly});
    fsk_pop(s->k);
}

static const figure LEFT = {FIGURE_ELLIPSE, {4.37, 6.13, 36, 36}},
                    RIGHT = {FIGURE_ELLIPSE, {22.2, 5.4, 37, 36}};

TEST(states_write_and_test_exactly_inside_masks)
{
    stage *s = stage_open((stage_desc){{WIDTH, HEIGHT, .host_stencil_bits = 0x0F}});
    for (int batched = 0; batched < 2; batched++) {
        stage_begin(s, BLACK);
        if (batched)
            fsk_begin_batch(s->k);
        draw_under(s, fsk_stencil_clip(0), false);
        fsk_push(s->k, stage_shape(s, &LEFT), FSK_HARD);
        draw_under(s, fsk_stencil_clip(5), false);
        fsk_pop(s->k);
        fsk_push(s->k, stage_shape(s, &RIGHT), FSK_HARD);
        draw_under(s, fsk_stencil_outside(5), true);
        fsk_pop(s->k);
        if (batched)
            fsk_end_batch(s->k);
        stage_end(s);
        uint8_t wanted[WIDTH * HEIGHT];
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            const fsk_point p = center_of(at);
            wanted[at] = figure_holds(&LEFT, p) ? 5 : 0;
            assert_near(s->pixels[at].g, figure_holds(&RIGHT, p) && !wanted[at], 0);
        }
        check_stencil(s, wanted);
    }
    stage_close(s);
}

TEST(numbered_regions_intersect_by_incrementing)
{
    stage *s = stage_open((stage_desc){{WIDTH, HEIGHT, .host_stencil_bits = 255}});
    stage_begin(s, BLACK);
    draw_under(s, fsk_stencil_clip(0), false);
    for (int i = 0; i < 2; i++) {
        const fsk_stencil raw = i ? fsk_stencil_increment(1) : fsk_stencil_clip(1);
        fsk_push_stencil(s->k, &raw);
        fsk_shape_rects(s->k, stage_shape(s, i ? &RIGHT : &LEFT), fill_rect, s);
        fsk_pop(s->k);
    }
    draw_under(s, fsk_stencil_inside(2), true);
    stage_end(s);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const fsk_point p = center_of(at);
        assert_near(s->pixels[at].g, figure_holds(&LEFT, p) && figure_holds(&RIGHT, p), 0);
    }
    stage_close(s);
}

TEST(what_cannot_be_exact_is_refused_by_name_and_draws_nothing)
{
    stage *s = stage_open((stage_desc){{WIDTH, HEIGHT, .host_stencil_bits = 0x0F}});
    for (int i = 0; i < 3; i++) {
        const fsk_stencil too_wide = fsk_stencil_clip(1);
        stage_begin(s, BLACK);
        if (i == 2)
            fsk_push_stencil(s->k, &too_wide);
        else
            fsk_push(s->k, stage_shape(s, &LEFT), i ? FSK_SMOOTH : FSK_HARD);
        draw_under(s, i ? fsk_stencil_clip(1) : fsk_stencil_increment(0), true);
        fsk_pop(s->k);
        assert_int_equal(fsk_end(s->k), FSK_ERROR_STENCIL_CONFLICT);
        assert_mentions(fsk_error_message(s->k), i == 2 ? "0xF0" : "out of the mask");
        stage_read(s);
        assert_pixel(s, 20, 20, BLACK);
    }
    stage_close(s);
}

TEST(the_overlay_tells_values_apart_and_the_trace_names_each_command)
{
    stage *s = stage_open((stage_desc){{WIDTH, HEIGHT, .host_stencil_bits = 0x0F}});
    stage_begin(s, WHITE);
    stage_write_stencil(s, EVERYTHING, 0);
    stage_write_stencil(s, (fsk_bounds){0, 24, 22, 24}, 1);
    stage_write_stencil(s, (fsk_bounds){22, 24, 22, 24}, 2);
    fsk_show_stencil(s->k, FSK_STENCIL_OVERLAY);
    stage_read(s);
    assert_pixel(s, 60, 30, ((fsk_color){0.6f, 0.6f, 0.6f, 1}));
    for (int value = 1; value <= 2; value++) {
        const fsk_color key = pixel_at(s, 22 * value + 1, 1);
        const fsk_color tinted = {0.27f + 0.55f * key.r, 0.27f + 0.55f * key.g,
                                  0.27f + 0.55f * key.b, 1};
        assert_pixel(s, 22 * value - 20, 28, tinted);
    }
    assert_true(color_error(pixel_at(s, 2, 28), pixel_at(s, 24, 28)) > 60);

    fsk_trace(s->k);
    fsk_push(s->k, stage_shape(s, &LEFT), FSK_HARD);
    assert_mentions(s->last_log, "host draws content; stencil: 16 less-equal stored (read 0xF0)");
    fsk_pop(s->k);
    stage_end(s);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_states_give_the_cpu_rules_stencil_byte_for_byte),
        cmocka_unit_test(states_write_and_test_exactly_inside_masks),
        cmocka_unit_test(numbered_regions_intersect_by_incrementing),
        cmocka_unit_test(what_cannot_be_exact_is_refused_by_name_and_draws_nothing),
        cmocka_unit_test(the_overlay_tells_values_apart_and_the_trace_names_each_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
