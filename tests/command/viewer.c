/* The viewer, with real mouse and key events. It needs an X server with no window manager. */
#include "support/scenes.h"

#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define xdotool(...) assert_int_equal(run_program(ARGUMENTS("xdotool", __VA_ARGS__)).status, 0)
#define WINDOW "search", "--sync", "--onlyvisible", "--name", "frisket$"
#define DRAG(button, x0, y0, x1, y1)                                                               \
    xdotool("mousemove", #x0, #y0, "mousedown", #button, "mousemove", #x1, #y1, "mouseup", #button)

enum { BACKGROUND = 0x000000FF, BLUE = 0x0000FFFF, GREEN = 0x00FF00FF, PATIENCE = 3000 };
static const uint32_t RED = 0xFF0000FF, WHITE = 0xFFFFFFFF, ORANGE = 0xFFA500FF;

static pid_t viewer;
static image shot;

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){0, 10000000}, NULL);
}

static void open_viewer(const char *path)
{
    viewer = start_program(ARGUMENTS(FRISKET_COMMAND, "view", path), "view.out", "view.err");
    xdotool(WINDOW, "windowmove", "0", "0", "mousemove", "5", "5");
}

static void take_shot(const char *key)
{
    xdotool("key", key);
    for (int i = 0; i < PATIENCE && access("frisket-1.png", F_OK) != 0; i++)
        pause_briefly();
    free(shot.pixels);
    shot = load_picture("frisket-1.png");
    remove("frisket-1.png");
}

static void wait_for_message(const char *words)
{
    char log[8000] = "";
    for (int i = 0; i < PATIENCE && !strstr(log, words); i++, pause_briefly())
        read_into("view.err", log, sizeof log);
    assert_mentions(log, words);
}

static void close_viewer(void)
{
    int status;
    xdotool("key", "q");
    assert_int_equal(waitpid(viewer, &status, 0), viewer);
    char log[8000];
    read_into("view.err", log, sizeof log);
    check(status == 0, "the viewer ended badly: %s", log);
    free(shot.pixels);
    shot.pixels = NULL;
}

static int count_color(uint32_t color)
{
    int count = 0;
    for (int at = 0; at < shot.width * shot.height; at++)
        count += color_at(&shot, at % shot.width, at / shot.width) == color;
    return count;
}

/* At 40 pixels a unit: a cube in the middle, a lens on the left, and a cut ball on the right. */
static void write_room(const char *cube_color)
{
    write_scene("next.json",
                "{'size': [400, 300], 'background': 'black', 'camera': {'eye': [0, 0, 9], "
                "'height': 7.5}, 'draw': ["
                "{'model': 'box', 'scale': 2, 'color': '%s', 'unlit': true},"
                "{'lens': {'ellipse': [60, 60, 30, 30]}, 'color': 'lime'},"
                "{'section': {'normal': [0, 0, 1]}, 'cap': 'red', 'draw': ["
                "{'model': 'sphere', 'scale': 2, 'translate': [3, 0, 0], 'color': 'white', "
                "'unlit': true}]}]}",
                cube_color);
    assert_int_equal(rename("next.json", "room.json"), 0);
}

TEST(the_mouse_selects_drags_the_lens_slides_the_section_and_moves_the_camera)
{
    write_room("blue");
    open_viewer("room.json");
    xdotool("mousemove", "200", "150", "click", "1");
    take_shot("p");
    assert_color(&shot, 200, 150, BLUE);
    assert_color(&shot, 242, 150, ORANGE);
    assert_color(&shot, 243, 193, BACKGROUND); /* the exact outline's corners are round */
    xdotool("key", "m");
    take_shot("p");
    assert_color(&shot, 243, 193, ORANGE); /* and a scaled copy's are not */
    xdotool("mousemove", "200", "20", "click", "1");

    DRAG(1, 60, 60, 60, 160);
    xdotool("keydown", "shift");
    DRAG(1, 200, 20, 250, 20);
    xdotool("keyup", "shift");
    take_shot("p");
    assert_int_equal(count_color(ORANGE), 0);
    assert_color(&shot, 60, 60, BACKGROUND);
    assert_color(&shot, 60, 160, GREEN);
    assert_color(&shot, 320, 150, RED);
    assert_color(&shot, 355, 150, WHITE); /* the cap has shrunk towards the ball's pole */

    DRAG(3, 200, 20, 200, 80);
    take_shot("p");
    assert_color(&shot, 200, 168, BACKGROUND);
    assert_color(&shot, 200, 248, BLUE);
    xdotool("key", "r", "click", "--repeat", "2", "4");
    take_shot("p");
    assert_near(count_color(BLUE), 6400 / pow(0.85, 4), 250);
    xdotool("key", "r");
    DRAG(1, 200, 20, 298, 20);
    take_shot("p");
    assert_color(&shot, 200 - 54, 150,
                 BLUE); /* from 45 degrees, the cube is as wide as its diagonal */
    assert_color(&shot, 200 - 59, 150, BACKGROUND);
    close_viewer();
}

TEST(it_reloads_keeps_the_last_good_picture_and_follows_the_window)
{
    write_room("blue");
    open_viewer("room.json");
    take_shot("w");
    assert_true(count_color(BLUE) == 6400 &&
                color_distance(color_at(&shot, 2, 298), BACKGROUND) == 0);
    const int plain = count_color(BACKGROUND);
    xdotool("key", "h");
    write_room("nocolor");
    wait_for_message("draw[0].color");
    take_shot("w");
    assert_color(&shot, 200, 150, BLUE);
    assert_true(count_color(0x990000FF) > 5000);

    write_room("lime");
    wait_for_message("reloaded");
    take_shot("p");
    assert_color(&shot, 200, 150, GREEN);
    assert_true(count_color(BACKGROUND) > plain + 2000); /* the keys were listed */
    xdotool("key", "s");
    take_shot("p");
    assert_color(&shot, 200, 150, 0x009900FF);
    xdotool("key", "s", WINDOW, "windowsize", "--sync", "600", "450");
    take_shot("p");
    assert_true(shot.width == 600 && shot.height == 450 && color_at(&shot, 357, 225) == GREEN);
    close_viewer();
}

static long sleeps_of(pid_t process)
{
    char *path = format_text("/proc/%d/status", (int)process), text[4000];
    read_into(path, text, sizeof text);
    free(path);
    return strtol(strstr(text, "voluntary_ctxt_switches:") + strlen("voluntary_ctxt_switches:"),
                  NULL, 10);
}

TEST(a_model_opens_can_be_cut_and_lets_the_viewer_sleep)
{
    open_viewer(EXAMPLE_SCENES "/models/robot.obj");
    xdotool("key", "c");
    take_shot("p");
    assert_true(count_color(0xFFB354FF) + count_color(0xFFB254FF) > 5000);
    sleep(2);
    const long before = sleeps_of(viewer);
    sleep(1);
    assert_in_range(sleeps_of(viewer) - before, 1, 60);
    close_viewer();
}

TEST(a_dense_screen_gets_more_pixels_for_the_same_picture)
{
    write_text("resources", "Xft.dpi: 192\n");
    assert_int_equal(run_program(ARGUMENTS("xrdb", "-nocpp", "-retain", "resources")).status, 0);
    write_room("blue");
    open_viewer("room.json");
    xdotool("mousemove", "400", "300", "click", "1");
    take_shot("p");
    assert_true(shot.width == 800 && count_color(BLUE) == 4 * 6400);
    assert_color(&shot, 170, 120, GREEN);
    assert_color(&shot, 486, 300, ORANGE);
    close_viewer();
}

TEST(without_a_display_it_says_to_use_render)
{
    const outcome result = run_program(
        ARGUMENTS("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", FRISKET_COMMAND, "view", "box"));
    assert_int_equal(result.status, 1);
    assert_mentions(result.err, "frisket render");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_selects_drags_the_lens_slides_the_section_and_moves_the_camera),
        cmocka_unit_test(it_reloads_keeps_the_last_good_picture_and_follows_the_window),
        cmocka_unit_test(a_model_opens_can_be_cut_and_lets_the_viewer_sleep),
        cmocka_unit_test(a_dense_screen_gets_more_pixels_for_the_same_picture),
        cmocka_unit_test(without_a_display_it_says_to_use_render),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
