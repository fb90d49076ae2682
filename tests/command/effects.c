/* Lenses, mirrors, portals and sections, against a ray caster, on every API. */
#include "support/worlds.h"

#include <stdio.h>

static const char *const SETTINGS[] = {"", "'stencil_bits': 7,", "'samples': 4,",
                                       "'stencil_bits': 0,", "'stencil_bits': 180,"};

static placement at(double x, double y, double z, double size, double degrees_about_y)
{
    return (placement){{size, size, size}, {0, degrees_about_y, 0}, {x, y, z}};
}

/* Returns the deepest view that shows. */
static int check_everywhere(const world *w)
{
    survey wanted = survey_world(w);
    for (gpu_api api = 0; api < (gpu_api)TESTED_APIS; api++) {
        renderer r;
        check(renderer_open(&r, gpu_open(api)), "%s", failure());
        for (size_t i = 0; i < (api == GPU_GL ? COUNT_OF(SETTINGS) : 1); i++)
            check_world(&r, w, &wanted, SETTINGS[i]);
        renderer_close(&r);
    }
    free_survey(&wanted);
    return wanted.depth;
}

TEST(every_effect_is_right_inside_every_other)
{
    enum { WORLDS = 40 };
    static random_world worlds[WORLDS];
    survey surveys[WORLDS];
    uint64_t pairs = 0;
    for (size_t i = 0; i < WORLDS; i++) {
        make_random_world(i, &worlds[i]);
        surveys[i] = survey_world(&worlds[i].world);
        pairs |= surveys[i].pairs;
    }
    for (int pair = 0; pair < EFFECT_COUNT * EFFECT_COUNT; pair++)
        check(pairs >> pair & 1, "no world shows effect %d in %d", pair % EFFECT_COUNT,
              pair / EFFECT_COUNT);

    for (gpu_api api = 0; api < (gpu_api)TESTED_APIS; api++) {
        renderer r;
        check(renderer_open(&r, gpu_open(api)), "%s", failure());
        for (size_t i = 0; i < WORLDS; i++) {
            const size_t which =
                i % 8 * COUNT_OF(SETTINGS) + i / 8; /* so that settings change seldom */
            r.immediate = (which + api) % 2;
            check_world(&r, &worlds[which].world, &surveys[which],
                        SETTINGS[(i / 8 + api) % COUNT_OF(SETTINGS)]);
        }
        renderer_close(&r);
    }
    for (size_t i = 0; i < WORLDS; i++)
        free_survey(&surveys[i]);
}

/* The wall is in the mirror's very plane, and the second box lies behind both. */
TEST(a_mirror_shows_what_is_before_it_and_not_its_wall_or_what_is_behind)
{
    const thing hidden = {THING_BOX, at(0, 0, -4, 1, 20), .color = 0xFF0000};
    const thing box = {THING_BOX, at(1, -0.5, 1, 1, 30), .color = 0x00FF00, .next = &hidden};
    const thing mirror = {THING_MIRROR, at(0, 0, -2, 4, 20), .depth = 4, .next = &box};
    const thing wall = {
        THING_QUAD, {{3, 8, 1}, {0, 20, 0}, {0, 0, -2.00001}}, .color = 0xFF, .next = &mirror};
    assert_int_equal(check_everywhere(&(world){160, 120, {0, 0, 6}, 45, .things = &wall}), 1);
    assert_int_equal(
        check_everywhere(&(world){160, 120, {0, 0, 6}, .view_height = 6, .things = &wall}), 1);
}

TEST(facing_mirrors_repeat_to_their_depth)
{
    const thing ball = {THING_SPHERE, at(1.6, -1.5, 0, 1.5, 0), .color = 0xFFCC00};
    const thing back = {THING_MIRROR, at(0, 0, 2, 5, 180), .depth = 5, .next = &ball};
    const thing front = {THING_MIRROR, at(0, 0, -2, 5, 0), .depth = 5, .next = &back};
    assert_int_equal(check_everywhere(&(world){200, 150, {0.3, 0.2, 1.9}, 70, .things = &front}),
                     5);
}

/* It ends further away than the far plane, and a box stands between the exit and its camera. */
TEST(a_portal_recurses_six_levels)
{
    const thing blocker = {THING_BOX, at(0, 0, 6.5, 3, 0), .color = 0xFF0000};
    const thing ball = {THING_SPHERE, at(-1.8, -1.2, 0, 1.6, 0), .color = 0x00CCFF,
                        .next = &blocker};
    const thing later = {THING_QUAD, at(0, 0, -3, 5, 0), .color = 0x808080, .next = &ball};
    const thing portal = {THING_PORTAL, at(0, 0, -2, 4, 0), at(0.1, 0, 4.5, 4, 1), .depth = 6,
                          .next = &later};
    assert_int_equal(check_everywhere(&(world){200, 150, {0, 0, 4}, 45, .things = &portal}), 6);
}

TEST(sections_cap_overlapping_solids_on_several_planes_and_no_open_mesh)
{
    const thing sheet = {THING_QUAD, at(-2, 1.5, 0, 2, 60), .color = 0xFFFFFF};
    const thing ball = {THING_SPHERE, at(0.8, 0, 0, 2.5, 0), .color = 0x00FF00, .next = &sheet};
    const thing box = {
        THING_BOX, {{-2.5, 2, 3}, {10, 20, 0}, {-0.5, 0, 0}}, .color = 0xFF, .next = &ball};
    const thing top = {THING_SECTION, .color = 0xFFFF00, .point = {0, 0.6}, .normal = {0, 1, 0.5},
                       .inside = &box};
    const thing front = {THING_SECTION, .color = 0xFF0000, .normal = {0.2, 0, 1}, .inside = &top};
    check_everywhere(&(world){160, 120, {0, 1, 7}, 45, .things = &front});
    check_everywhere(&(world){160, 120, {0, 0, -0.3}, 90, .things = &front}); /* from within */
}

TEST(a_lens_cuts_no_hole_where_it_is_behind_the_body)
{
    const thing bone = {THING_SPHERE, at(0, 0, 0, 1.5, 0), .color = 0xFFFFFF};
    const thing body = {THING_BOX, at(0, 0, 0, 3, 0), .color = 0x00FF00};
    const thing lens = {THING_LENS, at(0, 0, 1.5, 2.5, 50), .inside = &bone, .outside = &body};
    const world w = {160, 120, {0, 0, 7}, 45, .things = &lens};
    check_everywhere(&w);
    assert_int_equal(cast_ray(&w, (fsk_point){72, 60}).color, 0xFFFFFF);
    assert_int_equal(cast_ray(&w, (fsk_point){88, 60}).color, 0x00FF00);
}

TEST(a_smooth_lens_shows_no_background_in_its_seam_and_takes_its_tint)
{
    static const char *const edges[] = {"'smooth'", "9", "'hard'"};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        image p = render_scene(NULL,
                               "{'size': [64, 64], 'background': 'blue', 'draw': [{'edge': %s,"
                               "'lens': {'ellipse': [32.3, 31.6, 20, 17]}, 'color': '#00ff0080',"
                               "'outside': [{'fill': {'rect': [0, 0, 64, 64]}, 'color': 'red'}],"
                               "'inside': [{'fill': {'rect': [0, 0, 64, 64]}, 'color': 'red'}]}]}",
                               edges[i]);
        for (int pixel = 0; pixel < 64 * 64; pixel++) {
            const uint32_t c = color_at(&p, pixel % 64, pixel / 64);
            check((c & 0xFFFF) == 0xFF && abs((int)(c >> 24) + (int)(c >> 16 & 255) - 255) <= 2,
                  "#%08x", c);
        }
        assert_color(&p, 32, 32, 0x7F8000FF);
        assert_color(&p, 2, 2, 0xFF0000FF);
        free(p.pixels);
    }
}

TEST(a_mirror_that_stands_on_a_floor_joins_it_but_for_the_odd_pixel)
{
    for (int smooth = 0; smooth < 2; smooth++) {
        image p = render_scene(
            NULL,
            "{'size': [300, 200], 'background': 'black', 'camera': {'eye': [2, 3, 7], 'fov': 20}, "
            "'draw': [{'model': 'quad', 'scale': 20, 'rotate': [-90, 0, 0], 'color': 'white', "
            "'unlit': true}, {'mirror': {'scale': [6, 2.6, 1], 'translate': [0, 1.3, 0]}, "
            "'edge': '%s'}]}",
            smooth ? "smooth" : "hard");
        int dark = 0;
        for (int at = 0; at < 300 * 200; at++)
            dark += color_at(&p, at % 300, at / 300) != 0xFFFFFFFF;
        assert_in_range(dark, 0, 9); /* of 300 along the join */
        free(p.pixels);
    }
}

/* Two cubes in one mesh overlap; the first has a face wound wrongly; a third lacks its back. */
TEST(only_the_closed_shells_of_a_model_get_caps)
{
    static const int faces[6][4] = {{1, 3, 4, 2}, {5, 6, 8, 7}, {1, 2, 6, 5},
                                    {3, 7, 8, 4}, {1, 5, 7, 3}, {2, 4, 8, 6}};
    FILE *file = fopen("shells.obj", "w");
    for (int cube = 0; cube < 3; cube++) {
        for (int v = 0; v < 8; v++)
            fprintf(file, "v %g %d %d\n", (double[]){-4, -2.9, 2}[cube] + 2 * (v & 1), (v & 2) - 1,
                    (v & 4) / 2 - 1);
        for (int f = cube == 2 ? 1 : 0; f < 6; f++) {
            const bool wrong = cube == 0 && f == 0;
            fprintf(file, "f %d %d %d %d\n", 8 * cube + faces[f][0],
                    8 * cube + faces[f][wrong ? 3 : 1], 8 * cube + faces[f][2],
                    8 * cube + faces[f][wrong ? 1 : 3]);
        }
    }
    fclose(file);
    image p =
        render_scene(NULL, "{'size': [100, 100], 'camera': {'eye': [0, 0, 5], 'fov': 90},"
                           "'draw': [{'section': {'normal': [0, 0, 1]}, 'cap': 'red', 'draw': ["
                           "{'model': 'shells.obj', 'color': 'blue', 'unlit': true}]}]}");
    for (int x = 12; x < 39; x++)
        assert_color(&p, x, 50, 0xFF0000FF);
    for (int pixel = 0; pixel < 50 * 100; pixel++)
        assert_int_not_equal(color_at(&p, 50 + pixel % 50, pixel / 50), 0xFF0000FF);
    free(p.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_is_right_inside_every_other),
        cmocka_unit_test(a_mirror_shows_what_is_before_it_and_not_its_wall_or_what_is_behind),
        cmocka_unit_test(facing_mirrors_repeat_to_their_depth),
        cmocka_unit_test(a_portal_recurses_six_levels),
        cmocka_unit_test(sections_cap_overlapping_solids_on_several_planes_and_no_open_mesh),
        cmocka_unit_test(a_lens_cuts_no_hole_where_it_is_behind_the_body),
        cmocka_unit_test(a_smooth_lens_shows_no_background_in_its_seam_and_takes_its_tint),
        cmocka_unit_test(a_mirror_that_stands_on_a_floor_joins_it_but_for_the_odd_pixel),
        cmocka_unit_test(only_the_closed_shells_of_a_model_get_caps),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
