/* The window, the file and the loop. */
#include "view/viewer.h"

#include "gpu/gl.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_LOOKS = 0.25; /* at the file */

/* ---- The file -------------------------------------------------------------------------------- */

static bool read_scene_or_model(const char *path, scene *s)
{
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".json") == 0)
        return scene_read(path, s);
    *s = scene_empty();
    s->samples = 4;
    parse_color("#20242e", &s->background);
    return scene_add_model(s, path);
}

static void discard(scene *s)
{
    if (s)
        scene_free(s);
    free(s);
}

/* A scene takes the window's size, as a web page does. */
static void fit_window(const viewer *v, scene *s)
{
    int width, height;
    float scale;
    glfwGetFramebufferSize(v->window, &width, &height);
    glfwGetWindowContentScale(v->window, &scale, NULL);
    v->renderer.gpu->scale = scale;
    s->width = (int)fmaxf(ceilf((float)width / scale), 1);
    s->height = (int)fmaxf(ceilf((float)height / scale), 1);
}

static bool adopt(viewer *v, scene *s)
{
    renderer *r = &v->renderer;
    fit_window(v, s);
    if (!renderer_load(r, s) || !renderer_draw(r)) {
        fail("%s: %s", v->path, failure());
        return false;
    }
    scene *old = v->scene;
    v->scene = s;
    v->selected = v->lens = NULL;
    v->dragging = DRAG_NOTHING;
    take_camera(v);
    if (old && v->has_moved)
        s->camera = old->camera;
    discard(old);
    return true;
}

static bool has_file_changed(viewer *v)
{
    struct stat now = {0};
    stat(v->path, &now);
    const struct stat before = v->file;
    v->file = now;
    return now.st_ino != before.st_ino || now.st_size != before.st_size ||
           now.st_mtim.tv_sec != before.st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != before.st_mtim.tv_nsec;
}

static void reload(viewer *v)
{
    scene *s = allocate(1, sizeof *s);
    v->is_stale = true;
    v->error[0] = '\0';
    if (read_scene_or_model(v->path, s) && adopt(v, s)) {
        say("reloaded %s", v->path);
        return;
    }
    snprintf(v->error, sizeof v->error, "%s", failure());
    say("%s", v->error);
    if (v->renderer.scene == s)
        renderer_load(&v->renderer, v->scene);
    discard(s);
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static bool draw(viewer *v, bool with_text)
{
    renderer *r = &v->renderer;
    fit_window(v, v->scene);
    r->overlay = with_text ? draw_text : NULL;
    return renderer_update(r) && renderer_draw(r);
}

static void present(viewer *v)
{
    const renderer *r = &v->renderer;
    int height;
    v->is_stale = false;
    if (!draw(v, true)) {
        say("%s", failure());
        return;
    }
    glfwGetFramebufferSize(v->window, NULL, &height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gl_target_of(r->target)->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, r->width, r->height, 0, height - r->height, r->width, height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(v->window);
}

void save_screenshot(viewer *v, bool with_text)
{
    char name[40];
    int number = 1;
    do
        snprintf(name, sizeof name, "frisket-%d.png", number++);
    while (access(name, F_OK) == 0);
    const image picture = draw(v, with_text) ? renderer_picture(&v->renderer) : (image){0};
    if (picture.pixels && image_save(name, &picture, 4))
        snprintf(v->status, sizeof v->status, "saved %s", name);
    else
        snprintf(v->status, sizeof v->status, "%.299s", failure());
    say("%s", v->status);
    free(picture.pixels);
}

/* ---- The window ------------------------------------------------------------------------------ */

static bool open_window(viewer *v, const scene *s)
{
    const char *reason = NULL;
    if (glfwInit()) {
        const GLFWvidmode *screen = glfwGetVideoMode(glfwGetPrimaryMonitor());
        char *title = format_text("%s - frisket", file_name(v->path));
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        v->window = glfwCreateWindow(
            screen && screen->width < s->width ? screen->width : s->width,
            screen && screen->height < s->height ? screen->height : s->height, title, NULL, NULL);
        free(title);
    }
    glfwGetError(&reason);
    if (!v->window)
        return fail("cannot open a window (%s); without a display, use `frisket render` or "
                    "`frisket outline`",
                    reason ? reason : "no reason was given");
    glfwMakeContextCurrent(v->window);
    glfwSwapInterval(1);
    listen_to_input(v);
    return renderer_open(&v->renderer, gpu_adopt_gl(GPU_GL));
}

bool view_file(const char *path)
{
    viewer v = {.path = path, .selection = outline_defaults(), .is_stale = true};
    scene *first = allocate(1, sizeof *first);
    has_file_changed(&v);
    const bool ok = read_scene_or_model(path, first) && open_window(&v, first) && adopt(&v, first);
    while (ok && !glfwWindowShouldClose(v.window)) {
        if (has_file_changed(&v))
            reload(&v);
        if (v.is_stale)
            present(&v);
        glfwWaitEventsTimeout(SECONDS_BETWEEN_LOOKS);
    }
    renderer_close(&v.renderer);
    discard(ok ? v.scene : first);
    glfwTerminate();
    return ok;
}
