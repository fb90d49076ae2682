#include "backend/gl/api.h"

#include <string.h>

/* WebGL also lists extensions that the page has not enabled, and only the compiler can tell. */
static bool offers_dual_blending(const gl_api *gl)
{
    const char *extensions = (const char *)gl->GetString(GL_EXTENSIONS);
    GLint usable = extensions && strstr(extensions, "_blend_func_extended");
    if (usable && gl->web) {
        const char *source = "#version 300 es\n" DUAL_BLENDING_EXTENSION "void main() {}";
        const GLuint shader = gl->CreateShader(GL_FRAGMENT_SHADER);
        gl->ShaderSource(shader, 1, &source, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &usable);
        gl->DeleteShader(shader);
    }
    return usable;
}

const char *fski_gl_load(gl_api *gl, fsk_gl_proc (*get_proc)(const char *name), bool labels)
{
    bool complete = true;
#define LOAD(result, name, ...)                                                                    \
    gl->name = (result(GL_CALL *)(__VA_ARGS__))get_proc("gl" #name);                               \
    complete = complete && gl->name;
    GL_FUNCTIONS(LOAD)

    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version)
        return "no OpenGL context is current; make the host's current before fsk_gl_create";
    gl->es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    gl->web = strstr(version, "WebGL") != NULL;

    /* Read from the string, since older contexts would take the integer query for an error. */
    const char *digits = version + strcspn(version, "0123456789");
    const int number = digits[0] && digits[1] == '.' ? 10 * (digits[0] - '0') + digits[2] - '0' : 0;
    if (number < (gl->es ? 30 : 33) || !complete)
        return "frisket needs OpenGL 3.3 or OpenGL ES 3.0; ask for such a context, and pass a "
               "get_proc that finds its core functions";

    if (!gl->es) {
        GL_DESKTOP_FUNCTIONS(LOAD)
        if (number < 45)
            gl->ClipControl = NULL;
        gl->compatibility =
            !(gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
    }
    if (labels && number >= (gl->es ? 32 : 43)) {
        GL_LABEL_FUNCTIONS(LOAD)
    }
#undef LOAD
    gl->dual_blending = !gl->es || offers_dual_blending(gl);
    gl->stencil_texturing = number >= (gl->es ? 31 : 43);
    gl->most_draw_buffers = gl_integer(gl, GL_MAX_DRAW_BUFFERS);
    gl->most_samples = gl_integer(gl, GL_MAX_SAMPLES);
    gl->largest_texture = gl_integer(gl, GL_MAX_TEXTURE_SIZE);
    return NULL;
}
