/* The ShaderLab reader, on each form that people write. */
#include "support/testing.h"

#include <frisket/frisket.h>
#include <stdio.h>

typedef struct blocks {
    fsk_stencil first[4];
    size_t count;
    fsk_shaderlab_result result;
} blocks;

static void keep(void *user, const fsk_stencil *state)
{
    blocks *b = user;
    if (b->count < COUNT_OF(b->first))
        b->first[b->count] = *state;
    b->count++;
}

static blocks read_with(const char *text, const char *name, const char *value)
{
    blocks b = {0};
    b.result = fsk_read_shaderlab(&(fsk_shaderlab_desc){
        text, 0, false, &(fsk_shaderlab_value){name, value}, name != NULL, keep, &b});
    return b;
}

static void assert_state(fsk_stencil a, fsk_stencil b)
{
    assert_true(a.enabled == b.enabled && a.ref == b.ref && a.read_mask == b.read_mask &&
                a.write_mask == b.write_mask);
    assert_memory_equal(&a.front, &b.front, sizeof a.front);
    assert_memory_equal(&a.back, &b.back, sizeof a.back);
}

static fsk_stencil only_block(const char *text)
{
    const blocks b = read_with(text, NULL, NULL);
    check(b.result.error == FSK_OK && b.count == 1, "%zu blocks; %s", b.count, b.result.message);
    return b.first[0];
}

TEST(every_word_and_number_has_unitys_meaning)
{
    static const char *const comparisons[] = {"Never",   "less",     "EQUAL",        "LEqual",
                                              "Greater", "NotEqual", "GreaterEqual", "Always"};
    static const char *const operations[] = {
        "Keep",   "zero",          "Replace", "IncrSat", "DecrementSaturate",
        "Invert", "IncrementWrap", "DecrWrap"};
    static const char *const meanings[][2] = {{"never", "keep"},
                                              {"less", "zero"},
                                              {"equal", "replace"},
                                              {"less-equal", "increment-clamp"},
                                              {"greater", "decrement-clamp"},
                                              {"not-equal", "invert"},
                                              {"greater-equal", "increment-wrap"},
                                              {"always", "decrement-wrap"}};
    for (int i = 0; i < 8; i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "stencil{compFRONT %s CompBack %d ZFailFront %s zfailback %d.0}", comparisons[i],
                 i + 1, operations[i], i);
        const fsk_stencil s = only_block(text);
        assert_string_equal(fsk_compare_name(s.front.compare), meanings[i][0]);
        assert_string_equal(fsk_stencil_op_name(s.front.depth_fail), meanings[i][1]);
        assert_memory_equal(&s.front, &s.back, sizeof s.front);
    }
}

TEST(defaults_faces_and_disabled)
{
    assert_state(only_block("Stencil {}"), fsk_stencil_default());
    assert_state(only_block("Stencil { Pass Replace Ref 7 PassBack Zero }"), fsk_stencil_clip(7));
    assert_state(only_block("Stencil { ReadMask 3 WriteMask 12 FailBack Invert }"),
                 (fsk_stencil){true, 0, 3, 12, {FSK_ALWAYS}, {FSK_ALWAYS, FSK_INVERT}});
    assert_false(only_block("Stencil { Comp Disabled Pass Replace }").enabled);
}

static void count_block(void *count, const fsk_stencil *state)
{
    (void)state;
    ++*(int *)count;
}

TEST(a_bare_block_that_ends_in_an_open_comment_gives_no_state)
{
    int count = 0;
    const fsk_shaderlab_desc desc = {"Ref 1 /* Comp Never", .bare = true, .block = count_block,
                                     &count};
    assert_int_equal(fsk_read_shaderlab(&desc).error, FSK_ERROR_SYNTAX);
    assert_int_equal(count, 0);
}

TEST(a_property_with_no_name_does_not_spoil_the_others)
{
    const char *text = "Properties { (\"\", Int) = 1 _Ref (\"\", Int) = 2 } Stencil { Ref [_Ref] }";
    assert_int_equal(read_with(text, NULL, NULL).first[0].ref, 2);
}

static const char SHADER[] =
    "\xEF\xBB\xBFShader \"A {Stencil {\" {\r\n"
    "  Properties {\r\n"
    "    [Header(It's the Stencil {)] _Tex (\"Map (RGB)\", 2D) = \"white\" {}\r\n"
    "    [Enum(UnityEngine.Rendering.CompareFunction)] _Comp (\"a) = 1\", Float) = 0\r\n"
    "    _Color (\"Tint\", Color) = (1, 1, 1, 1)\r\n"
    "    [IntRange]_Ref(\"\", Range(0,255))=3.0 _Op (\"\", int) = 2\r\n"
    "  }\r\n"
    "  CGINCLUDE struct Stencil { int Ref; }; // ENDCG\r\n Stencil { ENDCG\r\n"
    "  Category { Stencil { Ref 1 } SubShader {\r\n"
    "    /* Stencil { Ref 9 } */ // Stencil { Ref 9 }\r\n"
    "    Stencil // why\r\n { Ref[_Ref] Comp [ _Comp ] // Ref 9\r\n Pass[_Op] }\r\n"
    "    Pass { Stencil { Pass Invert } HLSLPROGRAM } } ENDHLSL }\r\n"
    "} } }";

TEST(a_whole_shader_gives_its_blocks_in_order_with_its_properties)
{
    blocks b = read_with(SHADER, NULL, NULL);
    check(b.result.error == FSK_OK && b.count == 3, "%zu blocks; %s", b.count, b.result.message);
    assert_true(b.first[0].ref == 1 && b.first[2].ref == 0 && b.first[2].back.pass == FSK_INVERT);
    assert_true(!b.first[1].enabled && b.first[1].ref == 3);
    assert_state(read_with(SHADER, "_Comp", "8").first[1], fsk_stencil_clip(3));
    assert_int_equal(read_with(SHADER, "_Comp", "notequal").first[1].back.compare, FSK_NOT_EQUAL);
    assert_int_equal(read_with(SHADER, "_Color", "1").result.error, FSK_OK);
    assert_int_equal(read_with("Stencil { Ref [_Free] }", "_Free", "200").first[0].ref, 200);
}

TEST(mistakes_are_named_with_their_place_and_never_guessed)
{
    static const struct {
        const char *text, *mention;
        size_t line, column;
    } cases[] = {
        {"Stencil {\r\n Ref 901 }", "\"901\"; it takes a whole number from 0 to 255", 2, 6},
        {"\xEF\xBB\xBF/* \xC3\xA9 */Stencil { Ref -1 }", "\"-1\"", 1, 22},
        {"Stencil { Ref 1.5 }", "\"1.5\"", 1, 15},
        {"Stencil { Comp 9 }", "0 to 8", 1, 16},
        {"Stencil { Pass Always }", "Keep, Zero", 1, 16},
        {"Stencil { Reff 1 }", "\"Reff\" is not a stencil key", 1, 11},
        {"Stencil { Ref }", "Ref is \"}\"", 1, 15},
        {"Properties { _ref(\"\", Int) = 1 }\rStencil { Ref [_Ref] }", "\"_Ref\" is not declared",
         2, 16},
        {"Properties { _R(\"\", Int) = 256 }\nStencil { Ref [_R] }", "defaults to \"256\"", 2, 16},
        {"\n\nStencil { Ref 1", "never ends", 3, 1},
        {"Pass { CGPROGRAM Stencil { }", "\"CGPROGRAM\" never ends", 1, 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const fsk_shaderlab_result r = read_with(cases[i].text, NULL, NULL).result;
        assert_int_equal(r.error, FSK_ERROR_SYNTAX);
        assert_mentions(r.message, cases[i].mention);
        check(r.line == cases[i].line && r.column == cases[i].column, "%s at %zu:%zu", r.message,
              r.line, r.column);
    }
    assert_mentions(read_with(SHADER, "_comp", "1").result.message, "neither declares nor uses");
    assert_mentions(read_with(SHADER, "_Ref", "300").result.message, "is set to \"300\"");
    assert_mentions(fsk_read_shaderlab(&(fsk_shaderlab_desc){"\xFF\xFES\0t\0", 6}).message,
                    "UTF-16");
}

/* Looking each name up in a list would take 1,800,000,000 comparisons. */
TEST(a_shader_of_three_megabytes_with_as_many_properties_as_blocks_is_read)
{
    enum { COUNT = 60000 };
    char *text = zeroed(COUNT, 100), *at = text + sprintf(text, "Properties {\n");
    for (int i = 0; i < COUNT; i++)
        at += sprintf(at, "_P%d (\"\", Float) = %d\n", i, i % 256);
    at += sprintf(at, "}\n");
    for (int i = COUNT; i-- > 0;)
        at += sprintf(at, "Stencil { Ref [_P%d] }\n", i);
    const blocks b = read_with(text, NULL, NULL);
    assert_true(at - text > 3000000 && b.count == COUNT && b.first[0].ref == (COUNT - 1) % 256);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_word_and_number_has_unitys_meaning),
        cmocka_unit_test(defaults_faces_and_disabled),
        cmocka_unit_test(a_bare_block_that_ends_in_an_open_comment_gives_no_state),
        cmocka_unit_test(a_property_with_no_name_does_not_spoil_the_others),
        cmocka_unit_test(a_whole_shader_gives_its_blocks_in_order_with_its_properties),
        cmocka_unit_test(mistakes_are_named_with_their_place_and_never_guessed),
        cmocka_unit_test(a_shader_of_three_megabytes_with_as_many_properties_as_blocks_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
