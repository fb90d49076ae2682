/* GLFW and a core profile: click one of a set of instanced rings to outline it.
 * The rings exist only in the host's vertex shader, of which frisket knows nothing. */
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <frisket/gl.h>

#include <math.h>
#include <stdio.h>

enum { WIDTH = 600, HEIGHT = 400, RING_COUNT = 6, RING_REACH = 76, RING_VERTICES = 96 * 48 * 6 };

typedef struct ring {
    float x, y, tilt;
} ring;

static const ring rings[RING_COUNT] = {{110, 110, 0.0f}, {300, 110, 0.5f}, {490, 110, 0.8f},
                                       {110, 290, 1.0f}, {300, 290, 1.2f}, {490, 290, 1.5f}};

static const char vertex_shader[] =
    "#version 330\n"
    "layout(location = 0) in vec3 ring;\n"
    "out vec3 normal;\n"
    "const ivec2 CORNERS[6] = ivec2[](ivec2(0), ivec2(1, 0), ivec2(1), ivec2(0), ivec2(1),\n"
    "                                 ivec2(0, 1));\n"
    "void main() {\n"
    "    int quad = gl_VertexID / 6;\n"
    "    ivec2 cell = ivec2(quad % 96, quad / 96) + CORNERS[gl_VertexID % 6];\n"
    "    vec2 angle = radians(360.0) * vec2(cell) / vec2(96, 48);\n"
    "    vec3 spoke = vec3(cos(angle.x), sin(angle.x) * vec2(cos(ring.z), sin(ring.z)));\n"
    "    normal = cos(angle.y) * spoke + sin(angle.y) * vec3(0, -sin(ring.z), cos(ring.z));\n"
    "    vec3 at = vec3(ring.xy, 0) + 60.0 * spoke + 16.0 * normal;\n"
    "    gl_Position = vec4(at / vec3(300, -200, -100) + vec3(-1, 1, 0), 1);\n"
    "}\n";

static const char fragment_shader[] =
    "#version 330\n"
    "in vec3 normal;\n"
    "out vec4 color;\n"
    "void main() { color = vec4(vec3(0, 0.6, 1) * (0.4 + 0.6 * normal.z), 1); }\n";

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* Sets the state once and for all: frisket puts back whatever it borrows. */
static void set_up_rings(void)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);

    GLuint vertex_array, buffer;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(ring), NULL);
    glVertexAttribDivisor(0, 1);
    glEnable(GL_DEPTH_TEST);
}

static void draw_rings(const ring *first, int count)
{
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *first, first, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLES, 0, RING_VERTICES, count);
}

static void draw_one_ring(void *user, const fsk_call *call)
{
    (void)user;
    draw_rings(&rings[call->index], 1);
}

static void outline_ring(fsk_context *k, size_t index)
{
    const ring *r = &rings[index];
    const fsk_bounds bounds = {r->x - RING_REACH, r->y - RING_REACH, 2 * RING_REACH,
                               2 * RING_REACH};
    const fsk_outline_desc outline = {
        .object = {.draw = draw_one_ring, .index = index, .bounds = bounds},
        .width = 6,
        .color = {1, 0.6f, 0, 1}};
    fsk_outline(k, &outline, 1);
}

static void select_ring(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    if (button != GLFW_MOUSE_BUTTON_LEFT || action != GLFW_PRESS)
        return;
    int *selected = glfwGetWindowUserPointer(window);
    double x, y;
    glfwGetCursorPos(window, &x, &y);
    *selected = -1;
    for (int i = 0; i < RING_COUNT; i++)
        if (hypot(x - rings[i].x, y - rings[i].y) < RING_REACH)
            *selected = i;
}

int main(void)
{
    if (!glfwInit())
        return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "Click a ring", NULL, NULL);
    if (!window)
        return 1;
    glfwMakeContextCurrent(window);
    fsk_context *k = fsk_gl_create(&(fsk_gl_desc){.get_proc = glfwGetProcAddress});
    if (!k)
        return 1;

    int selected = -1;
    glfwSetWindowUserPointer(window, &selected);
    glfwSetMouseButtonCallback(window, select_ring);
    set_up_rings();

    fsk_error error = FSK_OK;
    for (int width, height; !error && !glfwWindowShouldClose(window); glfwWaitEvents()) {
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0)
            continue;
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw_rings(rings, RING_COUNT);

        fsk_begin(k, &(fsk_frame){width, height, .scale = (double)width / WIDTH});
        if (selected >= 0)
            outline_ring(k, (size_t)selected);
        error = fsk_end(k);
        glfwSwapBuffers(window);
    }
    fputs(fsk_error_message(k), stderr);
    fsk_destroy(k);
    glfwTerminate();
    return error != FSK_OK;
}
