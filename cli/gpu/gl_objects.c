#include "gpu/gl.h"

#include <stdio.h>
#include <string.h>

static void attach(const gl_target *t, GLuint buffer, GLenum format, GLenum point)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, t->desc.samples > 1 ? t->desc.samples : 0,
                                     format, t->desc.width, t->desc.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
}

bool target_create(gl_target *t, target_desc desc)
{
    if (!desc.color)
        desc.color = GL_RGBA8;
    *t = (gl_target){desc};
    glGenFramebuffers(1, &t->framebuffer);
    glGenRenderbuffers(2, t->buffers);
    target_bind(t);
    attach(t, t->buffers[0], desc.color, GL_COLOR_ATTACHMENT0);

    const GLenum depth = desc.depth_stencil;
    const bool has_stencil = depth == GL_DEPTH24_STENCIL8 || depth == GL_DEPTH32F_STENCIL8;
    if (depth)
        attach(t, t->buffers[1], depth,
               has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void target_bind(const gl_target *t)
{
    glBindFramebuffer(GL_FRAMEBUFFER, t->framebuffer);
    glViewport(0, 0, t->desc.width, t->desc.height);
}

void target_destroy(gl_target *t)
{
    glDeleteFramebuffers(1, &t->framebuffer);
    glDeleteRenderbuffers(2, t->buffers);
    *t = (gl_target){0};
}

void target_read(const gl_target *t, GLenum type, void *pixels)
{
    const int width = t->desc.width, height = t->desc.height;
    gl_target resolved = {0};
    if (t->desc.samples > 1 && t->framebuffer) {
        target_create(&resolved, (target_desc){width, height, .color = t->desc.color});
        glBindFramebuffer(GL_READ_FRAMEBUFFER, t->framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    target_bind(resolved.framebuffer ? &resolved : t);
    glReadPixels(0, 0, width, height, GL_RGBA, type, pixels);
    target_destroy(&resolved);
    target_bind(t);
}

GLuint build_program(const char *defines, const char *vertex, const char *fragment)
{
    const bool es = strstr((const char *)glGetString(GL_VERSION), "OpenGL ES");
    const GLuint program = glCreateProgram();
    char log[2][1000] = {"", ""};
    for (int i = 0; i < 2; i++) {
        const char *pieces[] = {es ? "#version 300 es\n" : "#version 330\n",
                                i == 0 ? "#define VERTEX\n"
                                       : "precision highp float;\nprecision highp int;\n",
                                defines, i == 0 ? vertex : fragment};
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 4, pieces, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log[i], NULL, log[i]);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    fprintf(stderr, "the driver refused a shader:\n%s%s", log[0], log[1]);
    glDeleteProgram(program);
    return 0;
}
