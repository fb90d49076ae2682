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
void take_camera(viewer *v);

/* text.c: the keys, the status and any error. */
void draw_text(renderer *r);

#endif
