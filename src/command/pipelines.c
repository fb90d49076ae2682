/* The fixed lists that a back end builds its pipelines from. */
#include <frisket/backend.h>

#include "shaders.h" /* generated from src/shaders */

fsk_stencil fsk_stencil_of(fsk_stencil_use use)
{
    static const fsk_stencil_face faces[FSK_STENCIL_MODE_COUNT] = {
        [FSK_STENCIL_OFF] = {FSK_ALWAYS},
        [FSK_STENCIL_AT_LEAST] = {FSK_LESS_EQUAL},
        [FSK_STENCIL_EXCEPT] = {FSK_NOT_EQUAL},
        [FSK_STENCIL_FLATTEN] = {FSK_LESS_EQUAL, .pass = FSK_REPLACE},
        [FSK_STENCIL_STAMP] = {FSK_ALWAYS, .pass = FSK_REPLACE},
        [FSK_STENCIL_RAISE] = {FSK_EQUAL, .pass = FSK_INCREMENT_CLAMP},
        [FSK_STENCIL_LOWER] = {FSK_EQUAL, .pass = FSK_DECREMENT_CLAMP},
        [FSK_STENCIL_FLIP] = {FSK_EQUAL, .pass = FSK_INVERT},
        [FSK_STENCIL_RECORD] = {FSK_ALWAYS, .depth_fail = FSK_INCREMENT_CLAMP, .pass = FSK_REPLACE},
        [FSK_STENCIL_COUNT] = {FSK_LESS_EQUAL, .pass = FSK_DECREMENT_WRAP},
    };
    fsk_stencil state = {use.mode != FSK_STENCIL_OFF,
                         use.ref,
                         use.read_mask,
                         use.write_mask,
                         faces[use.mode],
                         faces[use.mode]};
    if (use.mode == FSK_STENCIL_COUNT)
        state.back.pass = FSK_INCREMENT_WRAP;
    return state;
}

fsk_stencil fsk_host_stencil(const fsk_host_command *command)
{
    return command->raw ? *command->raw : fsk_stencil_of(command->stencil);
}

#define WITH(flag) "#define " #flag "\n"
#define WRITES_WORDS "#define TEXEL uvec4\n"
#define PIPELINE(name, ...) [FSK_PIPELINE_##name] = {#name, __VA_ARGS__}
#define PLANE(name, defines, blend, tested)                                                        \
    PIPELINE(name, defines, plane_glsl, blend, tested, .writes_depth = true, .is_content = true)
#define RESTORE(name, defines, blend) PIPELINE(name, defines, restore_glsl, blend, .restores = true)
#define RESTORE_DEPTH(name, defines)                                                               \
    PIPELINE(name, defines WITH(DEPTH) WITH(NO_COLOR), restore_glsl, .writes_depth = true)

const fsk_pipeline_info *fsk_describe_pipeline(fsk_pipeline pipeline)
{
    static const fsk_pipeline_info pipelines[FSK_PIPELINE_COUNT] = {
        PIPELINE(MARK_COVER, WITH(NO_COLOR), mark_glsl),
        PIPELINE(MARK_RUNS, WITH(NO_COLOR) WITH(RUNS), mark_glsl),
        PIPELINE(MARK_IMAGE, WITH(NO_COLOR), image_glsl),
        PIPELINE(MARK_PLANE, WITH(NO_COLOR) WITH(RUNS), plane_glsl, .tests_depth = true),
        PIPELINE(PAINT, "", paint_glsl, FSK_BLEND_REPLACE, .is_content = true),
        PIPELINE(TINT, "", paint_glsl, FSK_BLEND_OVER, .is_content = true),
        PLANE(PLANE_PAINT, "", FSK_BLEND_REPLACE, false),
        PLANE(PLANE_SEAL, WITH(NO_COLOR), FSK_BLEND_NO_COLOR, false),
        PLANE(PLANE_CAP, "", FSK_BLEND_OVER, true),
        PIPELINE(SHOW_BIT, "", paint_glsl, FSK_BLEND_ADD),
        PIPELINE(SHOW_STENCIL, "", show_stencil_glsl, FSK_BLEND_REPLACE),
        RESTORE(RESTORE_RUNS, WITH(RUNS), FSK_BLEND_REPLACE),
        RESTORE_DEPTH(RESTORE_RUNS_DEPTH, WITH(RUNS)),
        RESTORE(RESTORE_BOX, "", FSK_BLEND_FADE),
        RESTORE(RESTORE_BOX_ALPHA, WITH(ALPHA), FSK_BLEND_ADD),
        RESTORE_DEPTH(RESTORE_BOX_DEPTH, ""),
        RESTORE(RESTORE_MAP, WITH(MAP), FSK_BLEND_FADE),
        RESTORE(RESTORE_MAP_ALPHA, WITH(MAP) WITH(ALPHA), FSK_BLEND_ADD),
        RESTORE_DEPTH(RESTORE_MAP_DEPTH, WITH(MAP)),
        PIPELINE(COVERAGE_MAP, "", coverage_glsl, FSK_BLEND_REPLACE),
        PIPELINE(COVERAGE_IMAGE, "", image_glsl, FSK_BLEND_REPLACE),
        PIPELINE(COVERAGE_MATTE, WITH(MATTE), coverage_glsl, FSK_BLEND_REPLACE),
        PIPELINE(COVERAGE_AND, "", coverage_glsl, FSK_BLEND_MULTIPLY),
        PIPELINE(COVERAGE_XOR, "", coverage_glsl, FSK_BLEND_EXCLUSION),
        PIPELINE(COVERAGE_BLUR, WITH(BLUR), coverage_glsl, FSK_BLEND_REPLACE),
        PIPELINE(OUTLINE_PACK, WRITES_WORDS, outline_pack_glsl, FSK_BLEND_REPLACE),
        PIPELINE(OUTLINE_PACK_STENCIL, WRITES_WORDS WITH(STENCIL), outline_pack_glsl,
                 FSK_BLEND_REPLACE, .reads_stencil = true),
        PIPELINE(OUTLINE_REACH, "", outline_reach_glsl, FSK_BLEND_REPLACE),
        PIPELINE(OUTLINE_ROWS, WRITES_WORDS, outline_rows_glsl, FSK_BLEND_REPLACE),
        PIPELINE(OUTLINE_COLUMNS, "", outline_columns_glsl, FSK_BLEND_REPLACE),
        PIPELINE(OUTLINE_COLOR, "", outline_color_glsl, FSK_BLEND_OVER, .is_content = true),
    };
    return &pipelines[pipeline];
}

const char *fsk_shader_prelude(void)
{
    return prelude_glsl;
}

const char *fsk_vertex_shader(void)
{
    return vertex_glsl;
}
