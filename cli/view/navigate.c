/* Moves the viewer's camera. */
#include "view/viewer.h"

#include <cglm/cglm.h>
#include <string.h>

static const float RADIANS_PER_UNIT = 0.008f;

void view_axis(const viewer *v, int axis, vec3 out)
{
    for (int i = 0; i < 3; i++)
        out[i] = v->renderer.camera.view[4 * i + axis];
}

void take_camera(viewer *v)
{
    const renderer *r = &v->renderer;
    camera *c = &v->scene->camera;
    vec3 box[2] = {{0}}, back, center;
    bool is_first = true;
    for (size_t i = 0; i < r->script.steps.count; i++) {
        const node *n = r->script.steps.items[i].node;
        mat4 world;
        vec3 own[2];
        if (n->kind != NODE_MODEL)
            continue;
        memcpy(world, n->world, sizeof world);
        memcpy(own, &n->asset->model.box, sizeof own);
        glm_aabb_transform(own, world, own);
        glm_aabb_merge(is_first ? own : box, own, box);
        is_first = false;
    }
    v->size = fmaxf(glm_aabb_size(box), 1e-9f);
    glm_aabb_center(box, center);
    if (!c->has_eye) {
        mat4 view;
        memcpy(view, r->camera.view, sizeof view);
        glm_inv_tr(view);
        glm_vec3_copy(view[3], c->eye);
        view_axis(v, 2, back);
        glm_vec3_copy(c->eye, c->target);
        glm_vec3_muladds(
            back, -fmaxf(glm_vec3_dot(c->eye, back) - glm_vec3_dot(center, back), v->size / 100),
            c->target);
    }
    c->has_eye = c->has_target = true;
    v->first_camera = *c;
}

void drag_in_world(const viewer *v, fsk_point drag, float *at, vec3 out)
{
    camera *c = &v->scene->camera;
    vec3 axes[3];
    for (int i = 0; i < 3; i++)
        view_axis(v, i, axes[i]);
    const float distance = glm_vec3_dot(c->eye, axes[2]) - glm_vec3_dot(at, axes[2]);
    const float unit = (c->height > 0 ? c->height : 2 * distance * tanf(glm_rad(c->fov) / 2)) /
                       (float)v->scene->height;
    glm_vec3_scale(axes[0], (float)drag.x * unit, out);
    glm_vec3_muladds(axes[1], (float)-drag.y * unit, out);
}

void orbit(viewer *v, fsk_point drag)
{
    camera *c = &v->scene->camera;
    vec3 offset, right, up;
    glm_vec3_normalize_to(c->up, up);
    glm_vec3_sub(c->eye, c->target, offset);
    glm_vec3_crossn(up, offset, right);
    if (glm_vec3_eq(right, 0))
        view_axis(v, 0, right);
    const float tilt = acosf(glm_clamp(glm_vec3_dot(offset, up) / glm_vec3_norm(offset), -1, 1));
    glm_vec3_rotate(
        offset, glm_clamp(tilt - (float)drag.y * RADIANS_PER_UNIT, 0.01f, GLM_PIf - 0.01f) - tilt,
        right);
    glm_vec3_rotate(offset, (float)-drag.x * RADIANS_PER_UNIT, up);
    glm_vec3_add(c->target, offset, c->eye);
}

void pan(viewer *v, fsk_point drag)
{
    camera *c = &v->scene->camera;
    vec3 shift;
    drag_in_world(v, drag, c->target, shift);
    glm_vec3_sub(c->eye, shift, c->eye);
    glm_vec3_sub(c->target, shift, c->target);
}

void zoom(viewer *v, float factor)
{
    camera *c = &v->scene->camera;
    const float now = c->height > 0 ? c->height : glm_vec3_distance(c->eye, c->target);
    factor = glm_clamp(factor, fminf(v->size / 1000 / now, 1), fmaxf(v->size * 1000 / now, 1));
    if (c->height > 0)
        c->height *= factor;
    else
        glm_vec3_lerp(c->target, c->eye, factor, c->eye);
}
