#include "flood.h"

#include "shaders.h" /* generated from flood.glsl */

#include <stdlib.h>

enum { SEED, JUMP, COLOR };

flood flood_open(int width, int height)
{
    static const char *const defines[] = {"#define SEED\n", "#define JUMP\n", ""};
    flood f = {width, height};
    glGenTextures(3, f.textures);
    glGenFramebuffers(3, f.framebuffers);
    for (int i = 0; i < 3; i++) {
        f.programs[i] = build_program(defines[i], flood_glsl, flood_glsl);
        glBindTexture(GL_TEXTURE_2D, f.textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, i ? GL_RG16I : GL_R8, width, height, 0,
                     i ? GL_RG_INTEGER : GL_RED, i ? GL_SHORT : GL_UNSIGNED_BYTE, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, f.framebuffers[i]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, f.textures[i],
                               0);
    }
    glGenVertexArrays(1, &f.vertex_array);
    glGenBuffers(1, &f.buffer);
    glBindVertexArray(f.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, f.buffer);
    glVertexAttribIPointer(0, 4, GL_INT, 0, NULL);
    glVertexAttribDivisor(0, 1);
    glEnableVertexAttribArray(0);
    return f;
}

void flood_close(flood *f)
{
    for (int i = 0; i < 3; i++)
        glDeleteProgram(f->programs[i]);
    glDeleteTextures(3, f->textures);
    glDeleteFramebuffers(3, f->framebuffers);
    glDeleteVertexArrays(1, &f->vertex_array);
    glDeleteBuffers(1, &f->buffer);
}

void flood_begin(const flood *f, const fsk_area *areas, size_t count)
{
    glBindBuffer(GL_ARRAY_BUFFER, f->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *areas), areas, GL_STREAM_DRAW);
    glBindFramebuffer(GL_FRAMEBUFFER, f->framebuffers[0]);
    glClearBufferfv(GL_COLOR, 0, (float[4]){0});
}

static void pass(const flood *f, gpu *g, int kind, int from, size_t count, float amount)
{
    glUseProgram(f->programs[kind]);
    glUniform3f(glGetUniformLocation(f->programs[kind], "settings"), (float)f->width,
                (float)f->height, amount);
    glBindTexture(GL_TEXTURE_2D, f->textures[from]);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    g->draws++;
}

void flood_outline(const flood *f, gpu *g, const gl_target *to, size_t count, float width)
{
    int jump = 1, from = 0;
    while (2 * jump - 1 < (int)width)
        jump *= 2;
    glBindVertexArray(f->vertex_array);
    glDisable(GL_BLEND);

    /* The first jump reads the silhouette itself, which saves a pass. */
    for (; jump > 0; jump /= 2) {
        const int next = from == 1 ? 2 : 1;
        glBindFramebuffer(GL_FRAMEBUFFER, f->framebuffers[next]);
        pass(f, g, from == 0 ? SEED : JUMP, from, count, (float)jump);
        from = next;
    }
    target_bind(to);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    pass(f, g, COLOR, from, count, width);
}
