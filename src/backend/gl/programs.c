/* Builds each pipeline's program when it is first needed. */
#include "backend/gl/backend.h"

#include <stdio.h>

static GLuint attach_shader(const gl_api *gl, GLuint program, GLenum stage, const char *defines,
                            const char *prelude, const char *source)
{
    const char *pieces[] = {gl->es ? "#version 300 es\n#define SCREEN_LINEAR\n"
                                   : "#version 330\n#define SCREEN_LINEAR noperspective\n",
                            defines, prelude, source};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 4, pieces, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    return shader;
}

static void report_failure(gl_backend *b, const fsk_pipeline_info *info, GLuint program,
                           GLuint fragment)
{
    char log[200] = "", message[320];
    b->gl.GetShaderInfoLog(fragment, sizeof log, NULL, log);
    if (!log[0])
        b->gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    snprintf(message, sizeof message,
             "the driver refused the shader %s, or has lost its context: %s", info->name, log);
    fsk_report(b->k, FSK_ERROR_DEVICE, message);
}

static GLuint link_program(gl_backend *b, fsk_pipeline pipeline, gl_variant variant)
{
    static const char *const texel_defines[TEXEL_KIND_COUNT] = {
        [TEXEL_FLOAT] = "",
        [TEXEL_UNSIGNED] = "#define UNSIGNED\n",
        [TEXEL_SIGNED] = "#define SIGNED\n"};
    const gl_api *gl = &b->gl;
    const fsk_pipeline_info *info = fsk_describe_pipeline(pipeline);
    char vertex_defines[40] = "", fragment_defines[300];
    if (variant.inline_vertices)
        snprintf(vertex_defines, sizeof vertex_defines, "#define INLINE_VERTICES %d\n",
                 MOST_INLINE_VERTICES);
    snprintf(fragment_defines, sizeof fragment_defines, "%s%s%s%s#define OUTPUT_LOCATION %d\n",
             variant.dual && gl->es ? DUAL_BLENDING_EXTENSION : "",
             variant.dual ? "#define DUAL\n" : "", info->defines, texel_defines[variant.kind],
             variant.attachment);

    const GLuint program = gl->CreateProgram();
    const GLuint vertex =
        attach_shader(gl, program, GL_VERTEX_SHADER, vertex_defines, "", fsk_vertex_shader());
    const GLuint fragment = attach_shader(gl, program, GL_FRAGMENT_SHADER, fragment_defines,
                                          fsk_shader_prelude(), info->fragment);
    GLint linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        report_failure(b, info, program, fragment);
        gl->DeleteProgram(program);
    }
    gl->DeleteShader(vertex);
    gl->DeleteShader(fragment);
    return linked ? program : 0;
}

static gl_program *build_program(gl_backend *b, fsk_pipeline pipeline, gl_variant variant)
{
    const gl_api *gl = &b->gl;
    gl_program *program = fski_gl_allocate(b, sizeof *program);
    const GLuint name = program ? link_program(b, pipeline, variant) : 0;
    if (!name) {
        fsk_reallocate(&b->host, program, 0);
        return NULL;
    }
    *program = (gl_program){b->programs[pipeline],
                            variant,
                            name,
                            gl->GetUniformLocation(name, "target_size"),
                            gl->GetUniformLocation(name, "params"),
                            gl->GetUniformLocation(name, "inline_vertices")};
    GL_SET(&b->state, SLOT_PROGRAM, (GLint)name);
    gl->Uniform1i(gl->GetUniformLocation(name, "image1"), 1);
    return b->programs[pipeline] = program;
}

gl_program *fski_gl_use_program(gl_backend *b, fsk_pipeline pipeline, gl_variant variant)
{
    for (gl_program *program = b->programs[pipeline]; program; program = program->next) {
        if (program->variant.inline_vertices == variant.inline_vertices &&
            program->variant.attachment == variant.attachment &&
            program->variant.kind == variant.kind && program->variant.dual == variant.dual) {
            GL_SET(&b->state, SLOT_PROGRAM, (GLint)program->name);
            return program;
        }
    }
    return build_program(b, pipeline, variant);
}

void fski_gl_destroy_programs(gl_backend *b)
{
    for (int i = 0; i < FSK_PIPELINE_COUNT; i++) {
        for (gl_program *program = b->programs[i], *next; program; program = next) {
            next = program->next;
            b->gl.DeleteProgram(program->name);
            fsk_reallocate(&b->host, program, 0);
        }
    }
}
