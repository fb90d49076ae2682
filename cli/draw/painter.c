#include "draw/painter.h"

#include <cglm/cglm.h>
#include <string.h>

static bool is_mirroring(const float world[16])
{
    mat4 m;
    memcpy(m, world, sizeof m);
    return glm_mat4_det(m) < 0;
}

static void paint_part(painter p, const node *n, const gpu_mesh *mesh, model_part part,
                       const gpu_texture *texture, const fsk_call *call)
{
    const bool is_content = call->role == FSK_ROLE_CONTENT;
    solid_uniforms uniforms = gpu_uniforms(call, n->world);
    memcpy(uniforms.color, part.color, sizeof uniforms.color);
    memcpy(uniforms.view_from_world, p.lighting, sizeof uniforms.view_from_world);
    uniforms.cutoff = part.cutoff;
    uniforms.material = !n->has_color;
    uniforms.blended = part.blended;

    gpu_draw draw = {PROGRAM_SOLID,
                     {!is_content, part.blended, !n->ignores_depth, n->keeps_depth, n->keeps_color,
                      call->view->mirrored != is_mirroring(n->world)},
                     is_content || part.cutoff > 0 ? texture : NULL,
                     &uniforms,
                     mesh,
                     .first = part.first,
                     .count = part.count};
    draw.program |= (draw.texture ? PROGRAM_TEXTURED : 0) |
                    (is_content && !n->unlit ? PROGRAM_LIT : 0) |
                    (call->view->plane_count > 0 ? PROGRAM_CUT : 0);
    gpu_flush(p.gpu);

    /* With its depth down first, a translucent colour blends once, whatever the triangles' order.
     */
    if (is_content && n->has_color && part.blended && !n->stencil && !n->keeps_color &&
        !n->keeps_depth && !n->ignores_depth) {
        draw.state.keeps_color = true;
        p.gpu->calls->draw(p.gpu, &draw);
        draw.state.keeps_color = false;
        draw.state.passes_equal_depth = true;
    }
    p.gpu->calls->draw(p.gpu, &draw);
}

void paint_bare(painter p, const node *n, bare_mesh mesh, const fsk_call *call)
{
    const fsk_color c = n->color;
    const model_part all = {
        0, (uint32_t)mesh.index_count, {c.r, c.g, c.b, c.a}, .blended = c.a < 1};
    paint_part(p, n, mesh.mesh, all, NULL, call);
}

void paint_model(painter p, const node *n, const gpu_asset *uploaded, const bool *parts,
                 const fsk_call *call)
{
    if (n->has_color) {
        paint_bare(p, n, uploaded->whole, call);
        return;
    }
    const model *m = &n->asset->model;
    for (int blended = 0; blended < 2; blended++) {
        for (size_t i = 0; i < m->parts.count; i++) {
            const model_part part = m->parts.items[i];
            if (part.blended == blended && (!parts || parts[i]))
                paint_part(p, n, uploaded->whole.mesh, part,
                           part.texture >= 0 ? uploaded->textures[part.texture] : NULL, call);
        }
    }
}
