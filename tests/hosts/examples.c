/* Each example's window, against the picture that its geometry implies. */
#include "desktop.h"

#include "../support/testing.h"

enum { BLACK = 0, WHITE = 0xFFFFFF, ORANGE = 0xFF9900, AZURE = 0x0099FF, NAVY = 0x0066CC };

/* ---- minimal.c ------------------------------------------------------------------------------- */

static color bitten_card(double x, double y)
{
    if (!in_box(x, y, 50, 50, 300, 200, 40) || in_disc(x, y, 330, 70, 60))
        return BLACK;
    return y < 150 ? AZURE : ORANGE;
}

TEST(the_minimal_program_clips_smoothly)
{
    launch(EXAMPLES "/example-minimal");
    expect_picture(bitten_card);
    expect_clean_exit();
}

/* ---- glfw.c ---------------------------------------------------------------------------------- */

static int selected_ring;

/* Seen without perspective, a torus is all that lies within its tube's radius of an ellipse. */
static double distance_to_ellipse(double x, double y, double radius_x, double radius_y)
{
    x = fabs(x), y = fabs(y);
    double low = 0, high = M_PI / 2; /* in one quadrant, the distance has a single minimum */
    for (int i = 0; i < 12; i++) {
        const double t = (low + high) / 2, c = cos(t), s = sin(t);
        const double slope = (x - radius_x * c) * radius_x * s - (y - radius_y * s) * radius_y * c;
        *(slope < 0 ? &low : &high) = t;
    }
    return hypot(x - radius_x * cos(low), y - radius_y * sin(low));
}

static color rings(double x, double y)
{
    static const double tilts[] = {0, 0.5, 0.8, 1, 1.2, 1.5};
    const int column = (int)(x / 200), row = (int)(y / 200), index = 3 * row + column;
    x -= 110 + 190 * column, y -= 110 + 180 * row;
    if (hypot(x, y) > 90)
        return BLACK;

    /* The host's edges are not smooth, so each is allowed a pixel. */
    const double tube = 16, width = index == selected_ring ? 6 : 0;
    const double outside = distance_to_ellipse(x, y, 60, 60 * cos(tilts[index])) - tube;
    if (outside > width + 0.5)
        return BLACK;
    if (outside > 0.5 && outside < width - 0.5)
        return ORANGE;
    if (outside > -2 || tilts[index] != 0) /* only a ring that faces us has so simple a shading */
        return ANY_COLOR;
    const double light = 0.4 + 0.6 * sqrt(1 - pow(1 + outside / tube, 2));
    return rgb(0, 0.6 * light, light);
}

TEST(a_click_outlines_one_instance)
{
    static const struct {
        int x, y, ring;
    } clicks[] = {{170, 110, 0}, {550, 110, 2}, {50, 290, 3}, {205, 200, -1}};
    launch(EXAMPLES "/example-glfw");
    selected_ring = -1;
    expect_picture(rings);
    for (size_t i = 0; i < COUNT_OF(clicks); i++) {
        click(clicks[i].x, clicks[i].y);
        selected_ring = clicks[i].ring;
        expect_picture(rings);
    }
    expect_clean_exit();
}

/* ---- sdl2.c ---------------------------------------------------------------------------------- */

static color badge(double x, double y, color behind)
{
    if (!in_box(x, y, 0, 0, 100, 100, 24) || in_disc(x, y, 30, 30, 14))
        return behind;
    return y > 60 && in_disc(x, y, 80, 80, 40) ? ORANGE : AZURE;
}

static color badges(double x, double y)
{
    const color grey = 0x202020;
    if (in_disc(x, y, 190, 70, 66) && in_box(x, y, 140, 20, 100, 100, 0))
        return badge(x - 140, y - 20, WHITE);
    return badge(x - 20, y - 20, grey);
}

static color badges_between_side_bars(double x, double y)
{
    return badges((x - 20) / 2, y / 2);
}

/* An odd margin, which SDL_RenderGetViewport would round, and a larger one below than above. */
static color badges_between_uneven_bars(double x, double y)
{
    return badges(x / 2, (y - 31) / 2);
}

static void try_sdl(const char *driver)
{
    setenv("SDL_VIDEODRIVER", "x11", true);
    setenv("SDL_RENDER_DRIVER", driver, true);
    launch(EXAMPLES "/example-sdl2");
    expect_picture(badges_between_side_bars);
    resize(520, 343);
    expect_picture(badges_between_uneven_bars);
    expect_clean_exit();
}

TEST(sdl_masks_its_window_and_a_texture_on_opengl)
{
    try_sdl("opengl");
}

TEST(sdl_masks_its_window_and_a_texture_on_opengles2)
{
    try_sdl("opengles2");
}

/* ---- imgui.cpp ------------------------------------------------------------------------------- */

static color contacts(double x, double y)
{
    if (!in_box(x, y, 40, 40, 320, 220, 40))
        return BLACK;
    x -= 40, y = fmod(y - 40, 50);
    if (y > 48)
        return BLACK;
    if (in_box(x, y, 130, 16, 60, 16, 0)) /* the name */
        return ANY_COLOR;
    return in_disc(x, y, 24, 24, 22) && !in_disc(x, y, 40, 40, 8) ? ORANGE : NAVY;
}

TEST(imgui_widgets_are_clipped_smoothly)
{
    launch(EXAMPLES "/example-imgui");
    expect_picture(contacts);
    expect_clean_exit();
}

TEST(imgui_masks_survive_a_reset_and_another_frame)
{
    launch(IMGUI_UPSETS);
    expect_picture(bitten_card);
    expect_clean_exit();
}

/* ---- legacy.c -------------------------------------------------------------------------------- */

/* Whether a position, in the font's pixels, is on the ink of a repeated "FRISKET ". */
static bool on_ink(double x, double y)
{
    static const int glyphs[8] = {074644, 065655, 072227, 074717, 055655, 074647, 072222, 0};
    if (x < 0 || y < 0 || y >= 5 || (int)x % 4 == 3)
        return false;
    return glyphs[(int)x / 4 % 8] >> (14 - 3 * (int)y - (int)x % 4) & 1;
}

static color overlay(double x, double y)
{
    if (on_ink((x - 24) / 16, (y - 30) / 16))
        return rgb(1, (110 - y) / 80, 0);
    if (in_box(x, y, 40, 150, 400, 60, 30))
        return on_ink((x - 8) / 8, (y - 160) / 8) ? WHITE : NAVY;
    return BLACK;
}

TEST(legacy_text_masks_and_is_masked)
{
    launch(EXAMPLES "/example-legacy");
    expect_picture(overlay);
    expect_clean_exit();
}

#define ON_DESKTOP(test) cmocka_unit_test_setup_teardown(test, start_desktop, stop_desktop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_DESKTOP(the_minimal_program_clips_smoothly),
        ON_DESKTOP(a_click_outlines_one_instance),
        ON_DESKTOP(sdl_masks_its_window_and_a_texture_on_opengl),
        ON_DESKTOP(sdl_masks_its_window_and_a_texture_on_opengles2),
        ON_DESKTOP(imgui_widgets_are_clipped_smoothly),
        ON_DESKTOP(imgui_masks_survive_a_reset_and_another_frame),
        ON_DESKTOP(legacy_text_masks_and_is_masked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
