#include "draw/upload.h"

#include <stdlib.h>
#include <string.h>

static gpu_mesh upload_triangles(const void *vertices, size_t vertex_count, size_t stride,
                                 const uint32_t *indices, size_t index_count)
{
    gpu_mesh mesh = {.index_count = index_count};
    glGenVertexArrays(1, &mesh.vertex_array);
    glGenBuffers(2, mesh.buffers);
    glBindVertexArray(mesh.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * stride), vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *indices), indices,
                 GL_STATIC_DRAW);

    _Static_assert(offsetof(model_vertex, normal) == offsetof(fsk_hull_vertex, normal),
                   "both kinds of vertex start alike");
    glVertexAttribPointer(0, 3, GL_FLOAT, false, (GLsizei)stride, NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, false, (GLsizei)stride,
                          (void *)offsetof(model_vertex, normal));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return mesh;
}

static gpu_mesh upload_model(const model *m)
{
    const GLsizei stride = sizeof(model_vertex);
    const gpu_mesh mesh = upload_triangles(m->vertices.items, m->vertices.count, stride,
                                           m->indices.items, m->indices.count);
    glVertexAttribPointer(2, 2, GL_FLOAT, false, stride, (void *)offsetof(model_vertex, uv));
    glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, true, stride, (void *)offsetof(model_vertex, color));
    glEnableVertexAttribArray(2);
    glEnableVertexAttribArray(3);
    return mesh;
}

bool upload_hull(fsk_context *k, const model *m, const bool *parts, gpu_mesh *out)
{
    uint32_t *indices = allocate(m->indices.count, sizeof *indices);
    fsk_mesh mesh = {m->vertices.items->position, sizeof(model_vertex), m->vertices.count, indices};
    for (size_t i = 0; i < m->parts.count; i++) {
        const model_part *part = &m->parts.items[i];
        if (parts && !parts[i])
            continue;
        memcpy(indices + mesh.index_count, m->indices.items + part->first,
               part->count * sizeof *indices);
        mesh.index_count += part->count;
    }
    fsk_hull hull = fsk_make_hull(k, &mesh);
    *out = upload_triangles(hull.vertices, hull.vertex_count, sizeof *hull.vertices, hull.indices,
                            hull.index_count);
    fsk_free_hull(k, &hull);
    free(indices);
    return out->index_count > 0 || fail("cannot make a hull: %s", fsk_error_code(k) != FSK_OK
                                                                      ? fsk_error_message(k)
                                                                      : "no triangle has any area");
}

/* Flat images are premultiplied, so that filtering brings no colour in from where they are clear. */
static bool upload_texture(const image *source, bool flat, GLuint texture)
{
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (source->width > largest || source->height > largest)
        return fail("a texture is %d by %d pixels, and this driver's limit is %d; scale it down",
                    source->width, source->height, largest);

    const size_t size = flat ? (size_t)source->width * (size_t)source->height * 4 : 0;
    uint8_t *premultiplied = allocate(size, 1);
    for (size_t i = 0; i < size; i++)
        premultiplied[i] =
            i % 4 == 3 ? source->pixels[i] : (source->pixels[i] * source->pixels[i | 3] + 127) / 255;

    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, source->width, source->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, flat ? premultiplied : source->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, flat ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, flat ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    free(premultiplied);
    return true;
}

bool upload_asset(const asset *source, gpu_asset *out)
{
    const image *images = source->is_model ? source->model.textures.items : &source->image;
    out->texture_count = source->is_model ? source->model.textures.count : 1;
    out->textures = allocate(out->texture_count, sizeof *out->textures);
    glGenTextures((GLsizei)out->texture_count, out->textures);
    if (source->is_model)
        out->mesh = upload_model(&source->model);
    for (size_t i = 0; i < out->texture_count; i++)
        if (!upload_texture(&images[i], !source->is_model, out->textures[i]))
            return fail("%s: %s", source->path, failure());
    return true;
}

void free_gpu_mesh(gpu_mesh *mesh)
{
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(2, mesh->buffers);
}

void free_gpu_asset(gpu_asset *a)
{
    glDeleteTextures((GLsizei)a->texture_count, a->textures);
    free(a->textures);
    free_gpu_mesh(&a->mesh);
}
