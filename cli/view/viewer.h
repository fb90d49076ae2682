/* A scene in a window. */
#ifndef VIEWER_H
#define VIEWER_H

#include "draw/renderer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <sys/stat.h>

typedef enum dragging {
    DRAG_NOTHING,
    DRAG_CLICK,
    DRAG_ORBIT,
    DRAG_PAN,
    DRAG_LENS,
    DRAG_SECTION
} dragging;

typedef struct viewer {
    renderer renderer; /* first, so that its overlay can find the rest */
    GLFWwindow *window;
    const char *path;
    struct stat file; /* as it was when it was last read */
    scene *scene;     /* the last good one */
    camera first_camera;
    bool has_moved; /* the camera, which then outlasts a reload */
    float size;     /* of the world, roughly */

    node *selected, *lens;
    const outline_style *replaced; /* the selected node's own */
    outline_style selection;
    node cut; /* a section round the whole scene, for those that have none */

    dragging dragging;
    fsk_point cursor, pressed; /* in units */
    bool is_stale, hides_keys;
    char status[300], error[2000];
} viewer;

/* viewer.c. Runs until the window is closed. */
bool view_file(const char *path);
void save_screenshot(viewer *v, bool with_text);

/* controls.c */
void listen_to_input(viewer *v);

/* navigate.c */
/* 0 is right, 1 up, and 2 towards the eye. */
void view_axis(const viewer *v, int axis, vec3 out);
/* Pins down a camera that framed itself, with its target amid the models. */
void take_camera(viewer *v);
/* What a drag across the screen spans in the world, at a point. */
void drag_in_world(const viewer *v, fsk_point drag, float *at, vec3 out);
void orbit(viewer *v, fsk_point drag);
void pan(viewer *v, fsk_point drag);
void zoom(viewer *v, float factor);

/* edit.c */
/* Moves the first section along its normal, by a share of the world's size. */
void slide_section(viewer *v, double share);
/* Puts a section round the whole scene, or takes it away. */
void toggle_cut(viewer *v);
void move_lens(viewer *v, fsk_point drag);
node *find_lens_at_cursor(viewer *v);
/* Outlines the model under the cursor, in place of the one before. */
void select_model(viewer *v);

/* text.c: the keys, the status and any error. */
void draw_text(renderer *r);

#endif
