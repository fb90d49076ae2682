#include "desktop.h"

#include "../support/testing.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE = 30 }; /* seconds */

extern char **environ;

static pid_t server, program;
static FILE *program_output;
static Display *display;
static Window window;

/* Both of its output streams go to `output`, unless that is NULL. */
static pid_t spawn(const char *const *arguments, FILE *output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDOUT_FILENO; output && stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_adddup2(&actions, fileno(output), stream);
    pid_t child;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    check(!error, "cannot run %s: %s", arguments[0], strerror(error));
    return child;
}

static void stop(pid_t *child, int signal)
{
    if (*child > 0) {
        kill(*child, signal);
        waitpid(*child, NULL, 0);
    }
    *child = 0;
}

/* Sleeps a moment, and says whether there is time for another try. */
static bool may_retry(time_t start)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    return time(NULL) - start < PATIENCE;
}

/* The server picks a free display and prints its number, so tests may run side by side. */
int start_desktop(void **state)
{
    (void)state;
    int ends[2];
    check(pipe(ends) == 0, "no pipe");
    char descriptor[12], name[16] = ":";
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    server = spawn((const char *[]){"Xvfb", "-displayfd", descriptor, "-screen", "0",
                                    "1600x1200x24", "-nolisten", "tcp", "-terminate", NULL},
                   NULL);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    check(answer && fscanf(answer, "%14[0-9]%*c", name + 1) == 1, "Xvfb did not start");
    fclose(answer);
    setenv("DISPLAY", name, true);
    unsetenv("WAYLAND_DISPLAY");
    display = XOpenDisplay(name);
    return !display;
}

int stop_desktop(void **state)
{
    (void)state;
    stop(&program, SIGKILL);
    if (program_output)
        fclose(program_output);
    program_output = NULL;
    XCloseDisplay(display);
    stop(&server, SIGTERM);
    return 0;
}

/* Toolkits make and drop trial windows, so one may be gone by the time it is asked about. */
static int ignore_error(Display *source, XErrorEvent *error)
{
    (void)source, (void)error;
    return 0;
}

static bool find_window(XWindowAttributes *found)
{
    Window root, parent, *children = NULL;
    unsigned count = 0;
    XSetErrorHandler(ignore_error);
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    window = None;
    for (unsigned i = 0; i < count && !window; i++)
        if (XGetWindowAttributes(display, children[i], found) && found->map_state == IsViewable)
            window = children[i];
    XFree(children);
    return window != None;
}

void launch(const char *path)
{
    program_output = tmpfile();
    check(program_output, "no temporary file");
    program = spawn((const char *[]){path, NULL}, program_output);
    for (const time_t start = time(NULL); !find_window(&(XWindowAttributes){0});)
        check(may_retry(start), "%s opened no window", path);
}

/* Returns whether the window agrees with the picture, and otherwise says where it does not. */
static bool shows(picture *wanted, char *complaint, size_t size)
{
    XWindowAttributes w;
    XImage *image = find_window(&w) ? XGetImage(display, window, 0, 0, (unsigned)w.width,
                                                (unsigned)w.height, AllPlanes, ZPixmap)
                                    : NULL;
    if (!image) {
        snprintf(complaint, size, "the window is gone");
        return false;
    }
    bool agrees = true;
    for (int i = 0; agrees && i < w.width * w.height; i++) {
        const int x = i % w.width, y = i / w.width;
        const color seen = (color)(XGetPixel(image, x, y) & 0xFFFFFF);
        const color expected = picture_pixel(wanted, x, y);
        agrees = colors_agree(seen, expected);
        if (!agrees)
            snprintf(complaint, size, "(%d, %d) is #%06x, not #%06x", x, y, seen, expected);
    }
    XDestroyImage(image);
    return agrees;
}

void expect_picture(picture *wanted)
{
    char complaint[80];
    for (const time_t start = time(NULL); !shows(wanted, complaint, sizeof complaint);)
        check(may_retry(start), "%s", complaint);
}

void click(int x, int y)
{
    char id[24], column[12], row[12];
    snprintf(id, sizeof id, "%lu", window);
    snprintf(column, sizeof column, "%d", x);
    snprintf(row, sizeof row, "%d", y);
    const char *arguments[] = {"xdotool", "mousemove", "--window", id, column,
                               row,       "click",     "1",        0};
    int status;
    waitpid(spawn(arguments, NULL), &status, 0);
    check(status == 0, "xdotool failed");
}

void resize(int width, int height)
{
    XResizeWindow(display, window, (unsigned)width, (unsigned)height);
    XSync(display, False);
}

void expect_clean_exit(void)
{
    XEvent request = {
        .xclient = {.type = ClientMessage,
                    .window = window,
                    .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                    .format = 32,
                    .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, window, False, NoEventMask, &request);
    XFlush(display);

    int status = 0;
    for (const time_t start = time(NULL); waitpid(program, &status, WNOHANG) == 0;)
        check(may_retry(start), "the program ignored its close button");
    program = 0;

    /* Drivers may chatter, but frisket should have no error and no missing stencil to speak of. */
    char printed[4096] = "";
    check(pread(fileno(program_output), printed, sizeof printed - 1, 0) >= 0, "output lost");
    check(status == 0 && !strstr(printed, "FSK_") && !strstr(printed, "stencil"),
          "status %#x, after printing \"%s\"", (unsigned)status, printed);
}
