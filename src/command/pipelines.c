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
#define MODE(name) (1u << FSK_STENCIL_##name)
#define LEVELS (MODE(RAISE) | MODE(LOWER) | MODE(FLIP))
#define MASKED (MODE(AT_LEAST) | MODE(EXCEPT))
#define PIPELINE(name, shader, defines, ...)                                                       \
    [FSK_PIPELINE_##name] = {"frisket " #name, defines, shader##_glsl, __VA_ARGS__},

const fsk_pipeline_info *fsk_describe_pipeline(fsk_pipeline pipeline)
{
    static const fsk_pipeline_info pipelines[FSK_PIPELINE_COUNT] = {
#include "command/pipelines.def"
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
