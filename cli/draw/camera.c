#include "draw/camera.h"

#include <cglm/cglm.h>
#include <string.h>

static const float MARGIN = 0.08f; /* of the picture's shorter side */

/* The camera's axes in the world. */
typedef struct basis {
    vec3 right, up, back;
} basis;

static basis make_basis(const camera *c)
{
    basis b;
    vec3 up;
    for (int i = 0; i < 3; i++) {
        b.back[i] = c->has_eye ? c->eye[i] - c->target[i] : c->direction[i];
        up[i] = c->up[i];
    }
    glm_vec3_divs(b.back, glm_vec3_norm(b.back), b.back);
    glm_vec3_divs(up, glm_vec3_norm(up), up);
    if (fabsf(glm_vec3_dot(up, b.back)) > 0.999999f) /* looking straight along `up` */
        glm_vec3_copy(fabsf(b.back[1]) > 0.5f ? (vec3){0, 0, -b.back[1]} : (vec3){0, 1, 0}, up);
    glm_vec3_crossn(up, b.back, b.right);
    glm_vec3_cross(b.back, b.right, b.up);
    return b;
}

/* Mirrors, portals and placed lenses are quads. */
static const model *model_of(const node *n)
{
    static const model quad = {.box = {{-0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}}};
    return n->kind == NODE_MODEL ? &n->asset->model : &quad;
}

static void farthest_point(const model *m, vec3 direction, bool by_vertex, vec3 out)
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = direction[axis] > 0 ? m->box.max[axis] : m->box.min[axis];
    float farthest = -INFINITY;
    for (size_t i = 0; by_vertex && i < m->vertices.count; i++) {
        float *position = m->vertices.items[i].position;
        const float reach = glm_vec3_dot(position, direction);
        if (reach > farthest) {
            farthest = reach;
            glm_vec3_copy(position, out);
        }
    }
}

/* The points that lie farthest along each direction: of the models' vertices, or else of the boxes
 * round all that is in the world. */
static void find_extremes(const script *steps, vec3 *directions, int count, bool by_vertex,
                          vec3 *extremes)
{
    float farthest[6];
    for (int i = 0; i < count; i++) {
        farthest[i] = -INFINITY;
        glm_vec3_copy(directions[i], extremes[i]);
    }
    for (size_t at = 0; at < steps->steps.count; at++) {
        const node *n = steps->steps.items[at].node;
        if (n->kind != NODE_MODEL && (by_vertex || n->shape))
            continue;
        mat4 world;
        memcpy(world, n->world, sizeof world);
        const model *m = model_of(n);
        for (int i = 0; i < count; i++) {
            vec3 point, local = {glm_vec3_dot(world[0], directions[i]),
                                 glm_vec3_dot(world[1], directions[i]),
                                 glm_vec3_dot(world[2], directions[i])};
            farthest_point(m, local, by_vertex, point);
            glm_mat4_mulv3(world, point, 1, point);
            const float reach = glm_vec3_dot(point, directions[i]);
            if (reach > farthest[i]) {
                farthest[i] = reach;
                glm_vec3_copy(point, extremes[i]);
            }
        }
    }
}

/* Where two opposite sides of a view touch the models, along its axis and towards the eye. */
typedef struct contact {
    float high, low, high_back, low_back;
} contact;

static contact touch_sides(const script *steps, basis *b, float *axis, float slope)
{
    vec3 sides[2], points[2];
    for (int i = 0; i < 2; i++) {
        glm_vec3_scale(axis, i ? -1 : 1, sides[i]);
        glm_vec3_muladds(b->back, slope, sides[i]);
    }
    find_extremes(steps, sides, 2, true, points);
    return (contact){glm_vec3_dot(points[0], axis), glm_vec3_dot(points[1], axis),
                     glm_vec3_dot(points[0], b->back), glm_vec3_dot(points[1], b->back)};
}

static float center_of(contact t, float slope)
{
    return (t.high + t.low + slope * (t.high_back - t.low_back)) / 2;
}

/* Pushes the four sides of the view, less the margin, up against the models. */
static void frame_models(const scene *s, const script *steps, basis *b, vec3 eye)
{
    const camera *c = &s->camera;
    const float size[2] = {(float)s->width, (float)s->height};
    const float margin = fmaxf(MARGIN * fminf(size[0], size[1]), c->margin);
    float *const axes[2] = {b->right, b->up};
    vec3 nearest, target = {c->target[0], c->target[1], c->target[2]};
    find_extremes(steps, &b->back, 1, true, &nearest);
    const float front = glm_vec3_dot(nearest, b->back);
    float distance = front + fmaxf(c->height, 1e-6f * fabsf(front));

    contact contacts[2];
    for (int i = 0; i < 2; i++) {
        const float room = fmaxf(size[i] - 2 * margin, size[i] / 8);
        const float slope = c->height > 0 ? 0 : tanf(glm_rad(c->fov) / 2) * room / size[1];
        const contact t = contacts[i] = touch_sides(steps, b, axes[i], slope);
        const float center = c->has_target ? glm_vec3_dot(target, axes[i]) : center_of(t, slope);
        if (slope > 0)
            distance = fmaxf(distance, fmaxf((t.high - center) / slope + t.high_back,
                                             (center - t.low) / slope + t.low_back));
    }

    /* From there one pair of sides has room to spare. Closing it in centres the picture. */
    glm_vec3_scale(b->back, distance, eye);
    for (int i = 0; i < 2; i++) {
        contact t = contacts[i];
        float slope = 0;
        for (int round = 0; round < 2 && c->height == 0; round++) {
            slope = (t.high - t.low) / fmaxf(2 * distance - t.high_back - t.low_back, 1e-30f);
            t = touch_sides(steps, b, axes[i], slope);
        }
        glm_vec3_muladds(axes[i],
                         c->has_target ? glm_vec3_dot(target, axes[i]) : center_of(t, slope), eye);
    }
}

/* How far the near plane can go without cutting a model that the eye is outside of. */
static float room_before_models(const scene *s, const script *steps, vec3 eye)
{
    const float slope =
        tanf(glm_rad(s->camera.fov) / 2) * hypotf(1, (float)s->width / (float)s->height);
    float room = INFINITY;
    for (size_t i = 0; i < steps->steps.count; i++) {
        const node *n = steps->steps.items[i].node;
        if (n->kind != NODE_MODEL && n->shape)
            continue;
        const fsk_box *box = &model_of(n)->box;
        vec3 away; /* from the box's nearest point, since a placement's axes are at right angles */
        float size = 0;
        for (int row = 0; row < 3; row++)
            away[row] = eye[row] - n->world[12 + row];
        for (size_t axis = 0; axis < 3; axis++) {
            vec3 along = {n->world[4 * axis], n->world[4 * axis + 1], n->world[4 * axis + 2]};
            const float at = glm_vec3_dot(away, along) / fmaxf(glm_vec3_norm2(along), 1e-30f);
            glm_vec3_muladds(along, -glm_clamp(at, box->min[axis], box->max[axis]), away);
            size += glm_vec3_norm(along) * (box->max[axis] - box->min[axis]);
        }
        room = fminf(room, fmaxf(glm_vec3_norm(away) / hypotf(1, slope) / 2, size / 80000));
    }
    return room;
}

static void find_depth_range(const scene *s, const script *steps, basis *b, vec3 eye, float *near,
                             float *far)
{
    const camera *c = &s->camera;
    vec3 directions[6], extremes[6];
    float *const axes[3] = {b->back, b->right, b->up}, size = 0;
    for (int i = 0; i < 6; i++)
        glm_vec3_scale(axes[i / 2], i % 2 ? -1 : 1, directions[i]);
    find_extremes(steps, directions, 6, false, extremes);
    for (int i = 0; i < 6; i++)
        size += glm_vec3_dot(extremes[i], directions[i]);

    /* There is room on both sides for the grown copies that classic outlines draw, and a view
     * through a mirror can reach right across the scene. */
    const float nearest = glm_vec3_dot(eye, b->back) - glm_vec3_dot(extremes[0], b->back);
    const float farthest = glm_vec3_dot(eye, b->back) - glm_vec3_dot(extremes[1], b->back);
    const float slack =
        fmaxf(fmaxf(fabsf(farthest), fabsf(nearest)), fmaxf(c->height, fmaxf(size, 1e-12f)));
    *far = fmaxf(farthest, 0) + slack;
    *near = c->height > 0 ? nearest - slack
                          : fmaxf(nearest / 4, glm_clamp(room_before_models(s, steps, eye),
                                                         *far / 1e7f, *far / 100));
    if (c->has_near)
        *near = c->near;
    *far = c->has_far ? c->far : fmaxf(*far, *near + slack);
    if (*near >= *far)
        *near = c->height > 0 ? *far - slack : *far / 1000;
}

fsk_camera place_camera(const scene *s, const script *steps)
{
    const camera *c = &s->camera;
    basis b = make_basis(c);
    vec3 eye = {c->eye[0], c->eye[1], c->eye[2]};
    if (!c->has_eye)
        frame_models(s, steps, &b, eye);
    float near, far;
    find_depth_range(s, steps, &b, eye, &near, &far);

    mat4 view = GLM_MAT4_IDENTITY_INIT, projection;
    float *const rows[3] = {b.right, b.up, b.back};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            view[column][row] = rows[row][column];
        view[3][row] = -glm_vec3_dot(rows[row], eye);
    }
    const float aspect = (float)s->width / (float)s->height, half = c->height / 2;
    if (c->height > 0)
        glm_ortho(-half * aspect, half * aspect, -half, half, near, far, projection);
    else
        glm_perspective(glm_rad(c->fov), aspect, near, far, projection);

    fsk_camera result = {0};
    memcpy(result.view, view, sizeof view);
    memcpy(result.projection, projection, sizeof projection);
    return result;
}

fsk_bounds bounds_on_screen(const fsk_camera *c, const node *n, fsk_point size, double margin)
{
    mat4 m, view, world;
    memcpy(m, c->projection, sizeof m);
    memcpy(view, c->view, sizeof view);
    memcpy(world, n->world, sizeof world);
    glm_mat4_mul(m, view, m);
    glm_mat4_mul(m, world, m);
    vec4 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    const model *of = &n->asset->model;
    for (const solid_vertex *v = of->vertices.items; v < of->vertices.items + of->vertices.count;
         v++) {
        vec4 p = {v->position[0], v->position[1], v->position[2], 1};
        glm_mat4_mulv(m, p, p);
        if (!(p[3] > 0))
            return (fsk_bounds){0};
        glm_vec4_divs(p, p[3], p);
        glm_vec4_minv(low, p, low);
        glm_vec4_maxv(high, p, high);
    }
    const double x = floor((1 + low[0]) * size.x / 2 - margin);
    const double y = floor((1 - high[1]) * size.y / 2 - margin);
    return (fsk_bounds){x, y, ceil((1 + high[0]) * size.x / 2 + margin) - x,
                        ceil((1 - low[1]) * size.y / 2 + margin) - y};
}

void crop_camera(fsk_camera *c, fsk_point size, fsk_bounds crop)
{
    const double scale[2] = {size.x / crop.width, size.y / crop.height};
    const double shift[2] = {(size.x - 2 * crop.x) / crop.width - 1,
                             1 - (size.y - 2 * crop.y) / crop.height};
    for (float *column = c->projection; column < c->projection + 16; column += 4)
        for (int row = 0; row < 2; row++)
            column[row] = (float)(scale[row] * column[row] + shift[row] * column[3]);
}
