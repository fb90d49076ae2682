/* Every shader passes Khronos's reference compiler, which refuses much that Mesa forgives. */
#include "support/testing.h"

#include <frisket/backend.h>
#include <stdio.h>

static const char *const VERSIONS[] = {"#version 300 es\n#define SCREEN_LINEAR\n",
                                       "#version 330\n#define SCREEN_LINEAR noperspective\n"};

static bool compiles(const char *stage, const char *version, const char *variant,
                     const char *defines, const char *prelude, const char *source)
{
    char command[100];
    snprintf(command, sizeof command, "glslangValidator --stdin -S %s | sed 1d | (! grep .)",
             stage);
    FILE *compiler = popen(command, "w");
    assert_non_null(compiler);
    fprintf(compiler, "%s%s%s%s%s", version, variant, defines, prelude, source);
    return pclose(compiler) == 0;
}

TEST(the_compiler_is_there_and_refuses_what_glsl_es_lacks)
{
    static const char converts[] = "void main() { highp float x = 1; }";
    assert_true(compiles("frag", VERSIONS[1], "", "", "", converts));
    assert_false(compiles("frag", VERSIONS[0], "", "", "", converts));
}

TEST(each_variant_is_glsl_es_300_and_glsl_330_without_a_warning)
{
    static const char *const variants[] = {"", "#define UNSIGNED\n#define OUTPUT_LOCATION 3\n",
                                           "#define SIGNED\n"};
    for (size_t v = 0; v < COUNT_OF(VERSIONS); v++) {
        assert_true(compiles("vert", VERSIONS[v], "", "", "", fsk_vertex_shader()));
        assert_true(compiles("vert", VERSIONS[v], "#define INLINE_VERTICES 36\n", "", "",
                             fsk_vertex_shader()));
        for (fsk_pipeline p = 0; p < FSK_PIPELINE_COUNT; p++) {
            const fsk_pipeline_info *info = fsk_describe_pipeline(p);
            for (size_t i = 0; i < (info->restores ? COUNT_OF(variants) : 1); i++)
                check(compiles("frag", VERSIONS[v], variants[i], info->defines,
                               fsk_shader_prelude(), info->fragment),
                      "%s, %s%s", info->name, VERSIONS[v], variants[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_compiler_is_there_and_refuses_what_glsl_es_lacks),
        cmocka_unit_test(each_variant_is_glsl_es_300_and_glsl_330_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
