/* What the mouse and the keys do. */
#include "explain/history.h"
#include "view/viewer.h"

#include <cglm/cglm.h>
#include <string.h>

static const double CLICK_SLACK = 4; /* units that the mouse may move in a click */
static const float RADIANS_PER_UNIT = 0.008f, ZOOM_PER_NOTCH = 0.85f;

/* ---- The camera ------------------------------------------------------------------------------ */

/* 0 is right, 1 up, and 2 towards the eye. */
static void view_axis(const viewer *v, int axis, vec3 out)
{
    for (int i = 0; i < 3; i++)
        out[i] = v->renderer.camera.view[4 * i + axis];
}

/* Pins down a camera that framed itself, with its target amid the models. */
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

/* What a drag across the screen spans in the world, at a point. */
static void drag_in_world(const viewer *v, fsk_point drag, float *at, vec3 out)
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

static void orbit(viewer *v, fsk_point drag)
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

static void pan(viewer *v, fsk_point drag)
{
    camera *c = &v->scene->camera;
    vec3 shift;
    drag_in_world(v, drag, c->target, shift);
    glm_vec3_sub(c->eye, shift, c->eye);
    glm_vec3_sub(c->target, shift, c->target);
}

static void zoom(viewer *v, float factor)
{
    camera *c = &v->scene->camera;
    const float now = c->height > 0 ? c->height : glm_vec3_distance(c->eye, c->target);
    factor = glm_clamp(factor, fminf(v->size / 1000 / now, 1), fmaxf(v->size * 1000 / now, 1));
    if (c->height > 0)
        c->height *= factor;
    else
        glm_vec3_lerp(c->target, c->eye, factor, c->eye);
}

/* ---- Nodes ----------------------------------------------------------------------------------- */

/* The viewer owns the scene, so it may change what the script only reads. */
static node *find_section(const viewer *v)
{
    for (size_t i = 0; i < v->renderer.script.scopes.count; i++)
        if (v->renderer.script.scopes.items[i]->node->kind == NODE_SECTION)
            return (node *)v->renderer.script.scopes.items[i]->node;
    return NULL;
}

static void slide_section(viewer *v, double share)
{
    node *n = find_section(v);
    if (n)
        glm_vec3_muladds(n->section.normal,
                         (float)share * v->size / glm_vec3_norm(n->section.normal),
                         n->section.point);
    else
        snprintf(v->status, sizeof v->status, "there is no section to slide; C adds one");
}

static void toggle_cut(viewer *v)
{
    scene *s = v->scene;
    if (s->nodes.items == &v->cut) {
        s->nodes = v->cut.children;
        return;
    }
    v->cut = (node){NODE_SECTION, .children = s->nodes, .section.cap = {1, 0.7f, 0.33f, 1}};
    glm_vec3_copy(s->camera.target, v->cut.section.point);
    view_axis(v, 2, v->cut.section.normal);
    s->nodes = (node_list){&v->cut, 1};
}

static void move_lens(viewer *v, fsk_point drag)
{
    shape *area = (shape *)v->lens->shape;
    vec3 shift;
    if (area) {
        area->transformed = true;
        area->transform.e += drag.x;
        area->transform.f += drag.y;
    } else {
        drag_in_world(v, drag, v->lens->world + 12, shift);
        glm_vec3_add(v->lens->world + 12, shift, v->lens->world + 12);
    }
}

static node *find_lens_at_cursor(viewer *v)
{
    renderer *r = &v->renderer;
    node *found = NULL;
    r->gpu->calls->begin(r->gpu, r->target, r->k, (fsk_color){0});
    fsk_begin(r->k, &(fsk_frame){r->width, r->height, .scale = r->gpu->scale});
    fsk_set_camera(r->k, &r->camera);
    fsk_begin_batch(r->k);
    for (size_t i = 0; i < r->script.scopes.count; i++) {
        const scope *s = r->script.scopes.items[i];
        if (s->node->kind != NODE_LENS || s->is_outside)
            continue;
        if (push_scope(r, s) && fsk_contains(r->k, v->cursor))
            found = (node *)s->node;
        fsk_pop(r->k);
    }
    fsk_end_batch(r->k);
    fsk_end(r->k);
    return found;
}

static node *find_model_at_cursor(viewer *v)
{
    renderer *r = &v->renderer;
    const int samples = v->scene->samples;
    const int x = (int)(v->cursor.x * r->gpu->scale), y = (int)(v->cursor.y * r->gpu->scale);
    node *found = NULL;
    history h = {0};
    v->scene->samples = 1;
    if (renderer_update(r) && x >= 0 && x < r->width && y >= 0 && y < r->height &&
        trace_pixel(r, x, y, &h))
        for (const event *e = h.events.items; e < h.events.items + h.events.count; e++)
            if (e->step->node->kind == NODE_MODEL && e->verdict == SHOWN &&
                !e->step->node->keeps_color)
                found = (node *)e->step->node;
    v->scene->samples = samples;
    free(h.events.items);
    return found;
}

static void select_model(viewer *v)
{
    node *found = find_model_at_cursor(v);
    if (v->selected)
        v->selected->outline = v->replaced;
    v->selected = found;
    v->status[0] = '\0';
    if (!found)
        return;
    v->replaced = found->outline;
    found->outline = &v->selection;
    char *path = json_path_text(&found->where);
    snprintf(v->status, sizeof v->status, "selected %s %s", file_name(found->asset->path), path);
    free(path);
}

/* ---- Events ---------------------------------------------------------------------------------- */

static viewer *wake(GLFWwindow *window)
{
    viewer *v = glfwGetWindowUserPointer(window);
    v->is_stale = true;
    return v;
}

static void on_refresh(GLFWwindow *window)
{
    wake(window);
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)width, (void)height;
    wake(window);
}

static void on_scroll(GLFWwindow *window, double x, double y)
{
    (void)x;
    viewer *v = wake(window);
    zoom(v, powf(ZOOM_PER_NOTCH, (float)y));
    v->has_moved = true;
}

static void on_move(GLFWwindow *window, double x, double y)
{
    viewer *v = glfwGetWindowUserPointer(window);
    int width;
    glfwGetWindowSize(window, &width, NULL);
    const double unit = (double)v->scene->width / (width > 0 ? width : 1);
    const fsk_point from = v->dragging == DRAG_CLICK ? v->pressed : v->cursor;
    v->cursor = (fsk_point){x * unit, y * unit};
    const fsk_point drag = {v->cursor.x - from.x, v->cursor.y - from.y};
    if (v->dragging == DRAG_CLICK && hypot(drag.x, drag.y) > CLICK_SLACK)
        v->dragging = v->lens ? DRAG_LENS : DRAG_ORBIT;
    switch (v->dragging) {
    case DRAG_ORBIT: orbit(v, drag); break;
    case DRAG_PAN: pan(v, drag); break;
    case DRAG_LENS: move_lens(v, drag); break;
    case DRAG_SECTION: slide_section(v, drag.x / v->scene->width); break;
    default: return;
    }
    v->has_moved |= v->dragging == DRAG_ORBIT || v->dragging == DRAG_PAN;
    v->is_stale = true;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    viewer *v = wake(window);
    if (action == GLFW_RELEASE && v->dragging == DRAG_CLICK)
        select_model(v);
    v->dragging = action == GLFW_RELEASE             ? DRAG_NOTHING
                  : button != GLFW_MOUSE_BUTTON_LEFT ? DRAG_PAN
                  : modifiers & GLFW_MOD_SHIFT       ? DRAG_SECTION
                                                     : DRAG_CLICK;
    v->pressed = v->cursor;
    if (v->dragging == DRAG_CLICK && renderer_update(&v->renderer))
        v->lens = find_lens_at_cursor(v);
}

/* By character, so that the keys are where the list says on any keyboard. */
static void on_character(GLFWwindow *window, unsigned character)
{
    viewer *v = wake(window);
    renderer *r = &v->renderer;
    switch (character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character) {
    case 'c': toggle_cut(v); break;
    case '[': slide_section(v, -0.02); break;
    case ']': slide_section(v, 0.02); break;
    case 's':
        r->stencil_view = r->stencil_view == STENCIL_HIDDEN ? STENCIL_OVERLAID : STENCIL_HIDDEN;
        break;
    case 'p': save_screenshot(v, false); break;
    case 'w': save_screenshot(v, true); break;
    case 'h': v->hides_keys = !v->hides_keys; break;
    case 'q': glfwSetWindowShouldClose(window, GLFW_TRUE); break;
    case 'r':
        v->scene->camera = v->first_camera;
        v->has_moved = false;
        break;
    case 'm':
        v->selection.method = (v->selection.method + 1) % (FSK_OUTLINE_HULL + 1);
        snprintf(v->status, sizeof v->status, "outline method: %s",
                 OUTLINE_METHOD_NAMES[v->selection.method]);
        break;
    default: break;
    }
    renderer_update(r); /* the next event may come before the next frame */
}

static void on_key(GLFWwindow *window, int key, int code, int action, int modifiers)
{
    (void)code, (void)modifiers;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

void listen_to_input(viewer *v)
{
    glfwSetWindowUserPointer(v->window, v);
    glfwSetWindowRefreshCallback(v->window, on_refresh);
    glfwSetFramebufferSizeCallback(v->window, on_resize);
    glfwSetScrollCallback(v->window, on_scroll);
    glfwSetCursorPosCallback(v->window, on_move);
    glfwSetMouseButtonCallback(v->window, on_button);
    glfwSetCharCallback(v->window, on_character);
    glfwSetKeyCallback(v->window, on_key);
}
