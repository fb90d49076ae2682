/* The CPU stencil rule, against worked examples and against the driver. */
#include "support/stage.h"

static uint8_t after(fsk_stencil_op op, uint8_t write_mask, uint8_t stored)
{
    fsk_stencil rule = fsk_stencil_default();
    rule.front.pass = op;
    rule.write_mask = write_mask;
    return fsk_stencil_evaluate(&rule, stored, true, true).value;
}

TEST(operations_act_on_the_whole_byte_before_the_write_mask)
{
    assert_int_equal(after(FSK_INCREMENT_CLAMP, 0x0F, 0x0F), 0x00);
    assert_int_equal(after(FSK_INCREMENT_CLAMP, 0x0F, 0xFF), 0xFF);
    assert_int_equal(after(FSK_DECREMENT_CLAMP, 0x0F, 0x10), 0x1F);
    assert_int_equal(after(FSK_INCREMENT_CLAMP, 0xF0, 0x10), 0x10);
    assert_int_equal(after(FSK_DECREMENT_WRAP, 0xFF, 0x00), 0xFF);
}

TEST(the_reference_is_the_left_operand)
{
    fsk_stencil rule = fsk_stencil_default();
    rule.front.compare = FSK_LESS;
    rule.ref = 3;
    assert_true(fsk_stencil_evaluate(&rule, 4, true, true).passed);
    assert_false(fsk_stencil_evaluate(&rule, 2, true, true).passed);
}

TEST(a_disabled_test_passes_and_writes_nothing)
{
    const fsk_stencil rule = {.write_mask = 255,
                              .front = {FSK_NEVER, FSK_ZERO, FSK_ZERO, FSK_ZERO}};
    const fsk_stencil_outcome outcome = fsk_stencil_evaluate(&rule, 7, true, true);
    assert_true(outcome.passed);
    assert_int_equal(outcome.value, 7);
}

TEST(names_are_spelt_as_in_webgpu)
{
    assert_string_equal(fsk_compare_name(FSK_NOT_EQUAL), "not-equal");
    assert_string_equal(fsk_stencil_op_name(FSK_INCREMENT_CLAMP), "increment-clamp");
    assert_string_equal(fsk_stencil_op_name(FSK_DECREMENT_WRAP), "decrement-wrap");
}

static void set_face(GLenum side, const fsk_stencil *rule, const fsk_stencil_face *face)
{
    static const GLenum compares[] = {
        [FSK_NEVER] = GL_NEVER,     [FSK_LESS] = GL_LESS,           [FSK_EQUAL] = GL_EQUAL,
        [FSK_GREATER] = GL_GREATER, [FSK_LESS_EQUAL] = GL_LEQUAL,   [FSK_NOT_EQUAL] = GL_NOTEQUAL,
        [FSK_ALWAYS] = GL_ALWAYS,   [FSK_GREATER_EQUAL] = GL_GEQUAL};
    static const GLenum ops[] = {[FSK_KEEP] = GL_KEEP,
                                 [FSK_ZERO] = GL_ZERO,
                                 [FSK_REPLACE] = GL_REPLACE,
                                 [FSK_INCREMENT_CLAMP] = GL_INCR,
                                 [FSK_DECREMENT_CLAMP] = GL_DECR,
                                 [FSK_INVERT] = GL_INVERT,
                                 [FSK_INCREMENT_WRAP] = GL_INCR_WRAP,
                                 [FSK_DECREMENT_WRAP] = GL_DECR_WRAP};
    glStencilFuncSeparate(side, compares[face->compare], rule->ref, rule->read_mask);
    glStencilOpSeparate(side, ops[face->fail], ops[face->depth_fail], ops[face->pass]);
}

/* Column x starts with the value x. Odd rows fail the depth test, and the last two face away. */
static void check_on_driver(stage *s, const fsk_stencil *rule)
{
    stage_clear(s, BLACK);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 255, 255);
    glStencilOp(GL_REPLACE, GL_KEEP, GL_KEEP);
    glStencilMask(255);
    glClear(GL_STENCIL_BUFFER_BIT);
    for (int bit = 1; bit < 256; bit *= 2) {
        glStencilMask((GLuint)bit);
        for (int x = bit; x < 256; x += 2 * bit)
            stage_fill(s, (fsk_bounds){x, 0, bit, 4}, WHITE);
        stage_flush(s);
    }

    set_face(GL_FRONT, rule, &rule->front);
    set_face(GL_BACK, rule, &rule->back);
    glStencilMask(rule->write_mask);
    for (int y = 0; y < 4; y++)
        stage_fill_at(s, y < 2 ? (fsk_bounds){0, y, 256, 1} : (fsk_bounds){256, y, -256, 1}, WHITE,
                      y % 2 ? 0.5f : -0.5f);
    stage_read(s);

    uint8_t *values = stage_read_stencil(s);
    for (int i = 0; i < 4 * 256; i++) {
        const int x = i % 256, y = i / 256;
        const fsk_stencil_outcome wanted =
            fsk_stencil_evaluate(rule, (uint8_t)x, y < 2, y % 2 == 0);
        assert_int_equal(values[i], wanted.value);
        assert_int_equal(pixel_at(s, x, y).r == 1, wanted.passed && y % 2 == 0);
    }
    free(values);
}

static stage *open_strip(void)
{
    stage *s = stage_open((stage_desc){{256, 4}});
    glEnable(GL_DEPTH_TEST);
    glClearDepthf(0.5f);
    return s;
}

TEST(all_512_operation_triples_match_the_driver)
{
    stage *s = open_strip();
    rng r = {1};
    for (int i = 0; i < 512; i++) {
        fsk_stencil rule = fsk_stencil_default();
        rule.ref = (uint8_t)(0x41 + random_below(&r, 128)) | 1;
        rule.read_mask = one_in(&r, 2) ? 255 : 0x3D;
        rule.write_mask = one_in(&r, 2) ? 255 : 0x5B;
        rule.front = (fsk_stencil_face){FSK_LESS, i & 7, i >> 3 & 7, i >> 6};
        rule.back = (fsk_stencil_face){FSK_GREATER_EQUAL, i >> 6, i & 7, i >> 3 & 7};
        check_on_driver(s, &rule);
    }
    stage_close(s);
}

TEST(all_64_pairs_of_front_and_back_comparisons_match_the_driver)
{
    stage *s = open_strip();
    for (int i = 0; i < 64; i++) {
        const fsk_stencil rule = {true,
                                  (uint8_t)(37 * i + 5),
                                  i % 3 ? 255 : 0xE7,
                                  255,
                                  {i & 7, FSK_INVERT, FSK_DECREMENT_WRAP, FSK_INCREMENT_WRAP},
                                  {i >> 3, FSK_ZERO, FSK_INCREMENT_CLAMP, FSK_REPLACE}};
        check_on_driver(s, &rule);
    }
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_act_on_the_whole_byte_before_the_write_mask),
        cmocka_unit_test(the_reference_is_the_left_operand),
        cmocka_unit_test(a_disabled_test_passes_and_writes_nothing),
        cmocka_unit_test(names_are_spelt_as_in_webgpu),
        cmocka_unit_test(all_512_operation_triples_match_the_driver),
        cmocka_unit_test(all_64_pairs_of_front_and_back_comparisons_match_the_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
