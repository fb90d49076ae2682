#include "draw/painter.h"

#include "shaders.h" /* generated from draw/shaders */

#include <cglm/cglm.h>
#include <string.h>

static void blend_over(bool enabled)
{
    (enabled ? glEnable : glDisable)(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

/* ---- Quads ----------------------------------------------------------------------------------- */

void paint_quad(painter *p, fsk_bounds bounds, fsk_color color, GLuint texture,
                const fsk_affine *to_texture)
{
    if (texture != p->quad_texture)
        flush_quads(p);
    p->quad_texture = texture;

    static const int corners[6] = {0, 2, 1, 1, 2, 3};
    quad_vertex vertex = {.color = {(uint8_t)(color.r * 255 + 0.5f), (uint8_t)(color.g * 255 + 0.5f),
                                    (uint8_t)(color.b * 255 + 0.5f),
                                    (uint8_t)(color.a * 255 + 0.5f)}};
    for (int i = 0; i < 6; i++) {
        const double x = bounds.x + (corners[i] & 1 ? bounds.width : 0);
        const double y = bounds.y + (corners[i] & 2 ? bounds.height : 0);
        vertex.x = (float)x;
        vertex.y = (float)y;
        if (texture) {
            vertex.u = (float)(to_texture->a * x + to_texture->c * y + to_texture->e);
            vertex.v = (float)(to_texture->b * x + to_texture->d * y + to_texture->f);
        }
        LIST_ADD(p->quads, vertex);
    }
}

static void bind_quad_buffer(painter *p)
{
    const bool is_new = !p->quad_array;
    if (is_new) {
        glGenVertexArrays(1, &p->quad_array);
        glGenBuffers(1, &p->quad_buffer);
    }
    glBindVertexArray(p->quad_array);
    glBindBuffer(GL_ARRAY_BUFFER, p->quad_buffer);
    if (!is_new)
        return;
    const GLsizei stride = sizeof(quad_vertex);
    glVertexAttribPointer(0, 2, GL_FLOAT, false, stride, NULL);
    glVertexAttribPointer(1, 2, GL_FLOAT, false, stride, (void *)offsetof(quad_vertex, u));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, true, stride, (void *)offsetof(quad_vertex, color));
    for (GLuint i = 0; i < 3; i++)
        glEnableVertexAttribArray(i);
}

void flush_quads(painter *p)
{
    if (p->quads.count == 0)
        return;
    const bool textured = p->quad_texture;
    GLuint *program = &p->quad_programs[textured];
    if (!*program) {
        *program = build_program(textured ? "#define TEXTURED\n" : "", quad_vertex_glsl,
                                 quad_fragment_glsl);
        p->size_uniforms[textured] = glGetUniformLocation(*program, "size");
    }
    glUseProgram(*program);
    glUniform2f(p->size_uniforms[textured], (float)p->width, (float)p->height);
    if (textured)
        glBindTexture(GL_TEXTURE_2D, p->quad_texture);
    glDisable(GL_DEPTH_TEST);
    blend_over(true);

    bind_quad_buffer(p);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(p->quads.count * sizeof(quad_vertex)), p->quads.items,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)p->quads.count);
    p->quads.count = 0;
    p->draws++;
}

/* ---- Models ---------------------------------------------------------------------------------- */

static const GLint *use_mesh_program(painter *p, bool textured, bool lit, const node *n,
                                     const fsk_call *call)
{
    static const char *const defines[2][2] = {{"", "#define LIT\n"},
                                              {"#define TEXTURED\n", "#define TEXTURED\n#define LIT\n"}};
    static const char *const names[UNIFORM_COUNT] = {
        "world_from_model", "world_from_normal", "view_from_world", "clip_from_world", "grow",
        "color",            "cutoff",            "material",        "blended"};
    mesh_program *program = &p->mesh_programs[textured][lit];
    if (!program->name) {
        program->name = build_program(defines[textured][lit], mesh_vertex_glsl, mesh_fragment_glsl);
        for (int i = 0; i < UNIFORM_COUNT; i++)
            program->uniforms[i] = glGetUniformLocation(program->name, names[i]);
    }

    /* The cofactors turn normals as the inverse transpose does, and exist for a flattened model. */
    vec3 axes[3];
    mat3 normals;
    for (size_t i = 0; i < 3; i++)
        memcpy(axes[i], n->world + 4 * i, sizeof(vec3));
    for (int i = 0; i < 3; i++)
        glm_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3], normals[i]);
    glm_mat3_scale(normals, glm_vec3_dot(normals[0], axes[0]) < 0 ? -1 : 1);

    const GLint *u = program->uniforms;
    glUseProgram(program->name);
    glUniformMatrix4fv(u[UNIFORM_WORLD_FROM_MODEL], 1, false, n->world);
    glUniformMatrix3fv(u[UNIFORM_WORLD_FROM_NORMAL], 1, false, normals[0]);
    glUniformMatrix4fv(u[UNIFORM_VIEW_FROM_WORLD], 1, false, call->view->camera.view);
    glUniformMatrix4fv(u[UNIFORM_CLIP_FROM_WORLD], 1, false, call->view->clip_from_world);
    glUniform4fv(u[UNIFORM_GROW], 1, call->grow);
    return u;
}

static void draw_triangles(painter *p, size_t first, size_t count)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
    glDrawElements(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT, (void *)(first * sizeof(uint32_t)));
    p->draws++;
}

static void paint_part(painter *p, const node *n, const gpu_asset *gpu, model_part part,
                       const fsk_call *call)
{
    const bool is_content = call->role == FSK_ROLE_CONTENT;
    const bool textured = part.texture >= 0 && (is_content || part.cutoff > 0);
    const GLint *u = use_mesh_program(p, textured, is_content && !n->unlit, n, call);
    glUniform4fv(u[UNIFORM_COLOR], 1, part.color);
    glUniform1f(u[UNIFORM_CUTOFF], part.cutoff);
    glUniform1f(u[UNIFORM_MATERIAL], !n->has_color);
    glUniform1f(u[UNIFORM_BLENDED], part.blended);
    if (textured)
        glBindTexture(GL_TEXTURE_2D, gpu->textures[part.texture]);
    if (is_content)
        blend_over(part.blended);
    draw_triangles(p, part.first, part.count);
}

void paint_model(painter *p, const node *n, const gpu_asset *gpu, const bool *parts,
                 const fsk_call *call)
{
    flush_quads(p);
    if (call->role == FSK_ROLE_CONTENT) {
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LESS);
    }
    glBindVertexArray(gpu->mesh.vertex_array);
    const fsk_color c = n->color;
    if (n->has_color) {
        paint_part(p, n, gpu,
                   (model_part){0, (uint32_t)gpu->mesh.index_count, {c.r, c.g, c.b, c.a}, -1,
                                .blended = c.a < 1},
                   call);
        return;
    }
    const model *m = &n->asset->model;
    for (int blended = 0; blended < 2; blended++)
        for (size_t i = 0; i < m->parts.count; i++)
            if (m->parts.items[i].blended == blended && (!parts || parts[i]))
                paint_part(p, n, gpu, m->parts.items[i], call);
}

void paint_hull(painter *p, const node *n, const gpu_mesh *hull, const fsk_call *call)
{
    use_mesh_program(p, false, false, n, call);
    glBindVertexArray(hull->vertex_array);
    draw_triangles(p, 0, hull->index_count);
}

void painter_destroy(painter *p)
{
    for (int i = 0; i < 4; i++)
        glDeleteProgram(p->mesh_programs[i / 2][i % 2].name);
    glDeleteProgram(p->quad_programs[0]);
    glDeleteProgram(p->quad_programs[1]);
    glDeleteVertexArrays(1, &p->quad_array);
    glDeleteBuffers(1, &p->quad_buffer);
    free(p->quads.items);
}
