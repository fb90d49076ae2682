/* What the mouse and the keys do. */
#include "view/viewer.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

static const double CLICK_SLACK = 4; /* units that the mouse may move in a click */
static const float ZOOM_PER_NOTCH = 0.85f;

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
