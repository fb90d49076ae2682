#include "host.h"

#include <emscripten/html5.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char vertex_shader[] =
    "#version 300 es\n"
    "uniform vec4 bounds;\n"
    "uniform float z;\n"
    "out vec2 corner;\n"
    "void main() {\n"
    "    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    gl_Position = vec4((bounds.xy + corner * bounds.zw) * vec2(2, -2) + vec2(-1, 1), z, 1);\n"
    "}\n";

static const char fragment_shader[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "uniform vec4 color;\n"
    "uniform bool is_ring;\n"
    "in vec2 corner;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    if (is_ring && abs(distance(corner, vec2(0.5)) - 0.375) > 0.125)\n"
    "        discard;\n"
    "    result = color;\n"
    "}\n";

static GLuint program;

static void attach_shader(GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static bool is_given(const char *word, int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], word) == 0)
            return true;
    return false;
}

static fsk_gl_proc get_proc(const char *name)
{
    return __extension__(fsk_gl_proc) emscripten_webgl_get_proc_address(name);
}

static void log_to_console(void *user, fsk_log_level level, const char *message)
{
    (void)user;
    fprintf(level == FSK_LOG_ERROR ? stderr : stdout, "%s\n", message);
}

fsk_context *open_canvas(int argc, char **argv, fsk_frame *frame)
{
    const double scale = emscripten_get_device_pixel_ratio();
    *frame = (fsk_frame){lround(WIDTH * scale), lround(HEIGHT * scale), .scale = scale};
    emscripten_set_canvas_element_size("#canvas", frame->width, frame->height);

    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.stencil = is_given("stencil", argc, argv);
    attributes.alpha = is_given("alpha", argc, argv);
    attributes.antialias = is_given("antialias", argc, argv);
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context =
        emscripten_webgl_create_context("#canvas", &attributes);
    if (!context || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS)
        return NULL;

    program = glCreateProgram();
    attach_shader(GL_VERTEX_SHADER, vertex_shader);
    attach_shader(GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    return fsk_gl_create(&(fsk_gl_desc){.get_proc = get_proc, .host.log = log_to_console});
}

static void draw_quad(fsk_bounds b, float z, fsk_color c, bool is_ring)
{
    glUniform4f(glGetUniformLocation(program, "bounds"), b.x / WIDTH, b.y / HEIGHT, b.width / WIDTH,
                b.height / HEIGHT);
    glUniform1f(glGetUniformLocation(program, "z"), z);
    glUniform4f(glGetUniformLocation(program, "color"), c.r, c.g, c.b, c.a);
    glUniform1i(glGetUniformLocation(program, "is_ring"), is_ring);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void draw_rect(fsk_bounds bounds, float z, fsk_color color)
{
    draw_quad(bounds, z, color, false);
}

void draw_ring(fsk_bounds bounds, float z, fsk_color color)
{
    draw_quad(bounds, z, color, true);
}
