#include "draw/upload.h"

#include <stdlib.h>
#include <string.h>

static bool upload_triangles(gpu *g, const solid_vertex *vertices, size_t vertex_count,
                             const uint32_t *indices, size_t index_count, bare_mesh *out)
{
    const gpu_mesh_desc desc = {true, vertices, vertex_count, indices, index_count};
    *out = (bare_mesh){g->calls->create_mesh(g, desc), index_count};
    return out->mesh;
}

bool upload_hull(gpu *g, fsk_context *k, const model *m, const bool *parts, bare_mesh *out)
{
    uint32_t *indices = allocate(m->indices.count, sizeof *indices);
    fsk_mesh mesh = {m->vertices.items->position, sizeof(solid_vertex), m->vertices.count, indices};
    for (size_t i = 0; i < m->parts.count; i++) {
        const model_part *part = &m->parts.items[i];
        if (parts && !parts[i])
            continue;
        memcpy(indices + mesh.index_count, m->indices.items + part->first,
               part->count * sizeof *indices);
        mesh.index_count += part->count;
    }
    fsk_hull hull = fsk_make_hull(k, &mesh);
    solid_vertex *vertices = allocate(hull.vertex_count, sizeof *vertices);
    for (size_t i = 0; i < hull.vertex_count; i++) {
        memcpy(vertices[i].position, hull.vertices[i].position, sizeof vertices->position);
        memcpy(vertices[i].normal, hull.vertices[i].normal, sizeof vertices->normal);
    }
    const bool ok =
        hull.index_count > 0
            ? upload_triangles(g, vertices, hull.vertex_count, hull.indices, hull.index_count, out)
            : fail("cannot make a hull: %s",
                   fsk_error_code(k) != FSK_OK ? fsk_error_message(k) : "no triangle has any area");
    fsk_free_hull(k, &hull);
    free(vertices);
    free(indices);
    return ok;
}

bool upload_closed(gpu *g, fsk_context *k, const model *m, gpu_asset *out)
{
    uint32_t *indices = allocate(m->indices.count, sizeof *indices);
    const fsk_mesh mesh = {m->vertices.items->position, sizeof(solid_vertex), m->vertices.count,
                           m->indices.items, m->indices.count};
    const size_t count = fsk_closed_triangles(k, &mesh, indices);
    out->has_closed = count > 0 ? upload_triangles(g, m->vertices.items, m->vertices.count, indices,
                                                   count, &out->closed)
                                : fsk_error_code(k) == FSK_OK;
    free(indices);
    return out->has_closed;
}

/* Flat images are premultiplied, so that filtering brings no colour in from where they are clear.
 */
static bool upload_texture(gpu *g, const image *source, bool flat, gpu_texture **out)
{
    if (source->width > g->largest_texture || source->height > g->largest_texture)
        return fail("a texture is %d by %d pixels, and this driver's limit is %d; scale it down",
                    source->width, source->height, g->largest_texture);

    const size_t size = flat ? (size_t)source->width * (size_t)source->height * 4 : 0;
    uint8_t *premultiplied = allocate(size, 1);
    for (size_t i = 0; i < size; i++)
        premultiplied[i] = i % 4 == 3 ? source->pixels[i]
                                      : (source->pixels[i] * source->pixels[i | 3] + 127) / 255;
    *out = g->calls->create_texture(g, (gpu_texture_desc){source->width, source->height,
                                                          flat ? premultiplied : source->pixels,
                                                          .repeats = !flat});
    free(premultiplied);
    return *out;
}

bool upload_asset(gpu *g, const asset *source, gpu_asset *out)
{
    const model *m = &source->model;
    const image *images = source->is_model ? m->textures.items : &source->image;
    out->texture_count = source->is_model ? m->textures.count : 1;
    out->textures = allocate(out->texture_count, sizeof(gpu_texture *));
    bool ok =
        !source->is_model || upload_triangles(g, m->vertices.items, m->vertices.count,
                                              m->indices.items, m->indices.count, &out->whole);
    for (size_t i = 0; ok && i < out->texture_count; i++)
        ok = upload_texture(g, &images[i], !source->is_model, &out->textures[i]);
    return ok || fail("%s: %s", source->path, failure());
}

void free_gpu_asset(gpu *g, gpu_asset *a)
{
    for (size_t i = 0; i < a->texture_count; i++)
        g->calls->destroy_texture(g, a->textures[i]);
    free((void *)a->textures);
    g->calls->destroy_mesh(g, a->whole.mesh);
    g->calls->destroy_mesh(g, a->hull.mesh);
    g->calls->destroy_mesh(g, a->closed.mesh);
}
