/* Models, and the four ways of outlining them. */
#include "gpu/gpu.h"
#include "support/scenes.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#define MODELS EXAMPLE_SCENES "/models/"

/* The silhouette is whatever a render without the outline covers. */
static ring_errors measure_in(const char *scene, const char *model, const char *placement,
                              const char *method, double width)
{
    char outline[100];
    snprintf(outline, sizeof outline, ", 'outline': {'method': '%s', 'width': %g}", method, width);
    image plain = render_scene(NULL, scene, model, placement, "");
    image ringed = render_scene(NULL, scene, model, placement, outline);

    enum { SIZE = 400 * 400 };
    bool *inside = zeroed(SIZE, sizeof *inside);
    float *opacity = zeroed(SIZE, sizeof *opacity);
    for (size_t i = 0; i < SIZE; i++) {
        inside[i] = plain.pixels[4 * i + 3] > 0;
        opacity[i] = inside[i]
                         ? (float)(memcmp(plain.pixels + 4 * i, ringed.pixels + 4 * i, 4) != 0)
                         : (float)ringed.pixels[4 * i + 3] / 255;
    }
    const ring_errors errors = compare_ring(inside, opacity, 400, 400, width);
    assert_true(errors.ideal > 100);
    free(inside);
    free(opacity);
    free(plain.pixels);
    free(ringed.pixels);
    return errors;
}

static ring_errors measure(const char *model, const char *placement, const char *method,
                           double width)
{
    return measure_in("{'size': [400, 400], 'draw': [{'model': '%s', %s 'unlit': true%s}]}", model,
                      placement, method, width);
}

static void check_exact(const char *model, double width)
{
    const ring_errors e = measure(model, "", "exact", width);
    check(e.missed == 0 && e.stray == 0 && fabs(e.width - width) <= 0.5,
          "%s: width %g came out %.2f, with %zu missed and %zu stray", model, width, e.width,
          e.missed, e.stray);
}

static double share(size_t part, const ring_errors *e)
{
    return 100.0 * (double)part / (double)e->ideal;
}

/* Prints the table in docs/outlines.md. */
TEST(exact_is_exact_and_the_hull_misses_under_one_percent_of_a_closed_mesh)
{
    static const char *const models[] = {"box", MODELS "key.obj", MODELS "leaf.obj", "torus",
                                         MODELS "robot.obj"};
    static const char *const methods[] = {"exact", "scale", "normals", "hull"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        print_message("%-10s", file_name(models[i]));
        for (size_t m = 0; m < COUNT_OF(methods); m++) {
            const ring_errors e = measure(models[i], "", methods[m], 8);
            print_message(" | %s %4.1f%% missed, %5.1f%% stray", methods[m], share(e.missed, &e),
                          share(e.stray, &e));
            if (m == 0)
                assert_true(e.missed == 0 && e.stray == 0 && fabs(e.width - 8) <= 0.5);
            if (m == 3 && !strstr(models[i], "leaf"))
                assert_true(share(e.missed, &e) < 1 && share(e.stray, &e) < 1);
        }
        print_message("\n");
    }
}

TEST(the_hull_of_a_smooth_mesh_has_no_cracks)
{
    const ring_errors e = measure("sphere", "", "hull", 24);
    check(e.missed == 0, "%zu missed", e.missed);
}

TEST(the_hull_keeps_its_width_on_a_stretched_and_mirrored_model)
{
    const ring_errors e =
        measure("box", "'scale': [-3, 1, 0.4], 'rotate': [10, 20, 30],", "hull", 12);
    check(share(e.missed, &e) < 1 && share(e.stray, &e) < 1, "%zu missed, %zu stray", e.missed,
          e.stray);
}

static int check_model_file(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)walk;
    const char *extension = strrchr(path, '.');
    if (kind == FTW_F && extension && strstr(".glb .gltf .obj .stl .fbx .dae .ply", extension)) {
        print_message("%s\n", file_name(path));
        check_exact(path, 2);
        check_exact(path, 11.5);
        const ring_errors hull = measure(path, "'color': 'white',", "hull", 8);
        check(share(hull.missed, &hull) < 1, "the hull misses %zu", hull.missed);
    }
    return 0;
}

TEST(every_model_in_the_given_folder_matches_the_distance_transform)
{
    const char *folder = getenv("FRISKET_TEST_MODELS");
    const bool given = folder && *folder;
    if (!given)
        print_message("no MODELS folder was given, so this runs on the examples' own\n");
    assert_int_equal(nftw(given ? folder : MODELS, check_model_file, 8, 0), 0);
}

#define FRONT_VIEW "'size': [100, 100], 'camera': {'eye': [0, 0, 5], 'height': 10}"

TEST(classic_outlines_grow_by_pixels_by_a_factor_or_in_world_units)
{
    static const char *const outlines[] = {
        "'method': 'scale', 'grow': 1.5", "'method': 'scale', 'width': 10",
        "'method': 'normals', 'grow': 1", "'method': 'hull', 'width': 10",
        "'method': 'hull', 'grow': 1",    "'method': 'hull', 'hull': 'large.obj'"};
    write_text("large.obj",
               "v -0.75 -0.1 0\nv 0.75 -0.1 0\nv 0.75 0.1 0\nv -0.75 0.1 0\nf 1 2 3 4\n");
    for (size_t i = 0; i < 2 * COUNT_OF(outlines); i++) {
        image p = render_scene(NULL,
                               "{" FRONT_VIEW ", 'stencil_bits': %d, 'draw': [{'model': 'sphere', "
                               "'scale': 4, 'color': 'blue', 'unlit': true, 'outline': {%s}}]}",
                               i % 2 ? 0 : 255, outlines[i / 2]);
        assert_color(&p, 68, 50, 0x0000FFFF);
        assert_color(&p, 70, 50, 0xFFA500FF);
        assert_color(&p, 78, 50, 0xFFA500FF);
        assert_color(&p, 81, 50, 0);
        free(p.pixels);
    }
}

TEST(scaling_is_about_the_models_centre_wherever_its_origin_is)
{
    write_text("far.obj", "v 7 7 0\nv 11 7 0\nv 11 11 0\nv 7 11 0\nf 1 2 3 4\n");
    image p = render_scene(NULL, "{" FRONT_VIEW
                                 ", 'draw': [{'model': 'far.obj', 'translate': [-9, -9, 0],"
                                 "'outline': {'method': 'scale', 'grow': 1.25}}]}");
    for (int side = 0; side < 2; side++) {
        assert_color(&p, side ? 74 : 25, 50, 0xFFA500FF);
        assert_color(&p, side ? 75 : 24, 50, 0);
    }
    free(p.pixels);
}

/* The recipe fills the hidden half with the outline's colour, and loses the outline to the floor.
 */
/* One plane, and a slab in which much of the cap has no face behind it. */
TEST(the_outline_of_a_cut_solid_goes_round_its_caps_by_any_method)
{
    static const char *const methods[] = {"exact", "scale", "normals", "hull"};
    static const char *const slab_sides[] = {"9", "0.1"};
    for (size_t i = 0; i < 2 * COUNT_OF(methods); i++) {
        char scene[400];
        snprintf(scene, sizeof scene,
                 "{'size': [400, 400], 'draw': [{'section': {'point': [0, 0.1, 0], 'normal': "
                 "[0, 1, 0.3]}, 'draw': [{'section': {'point': [0, -%s, 0], 'normal': [0, -1, 0]}, "
                 "'draw': [{'model': '%%s', %%s 'unlit': true%%s}]}]}]}",
                 slab_sides[i % 2]);
        const ring_errors e = measure_in(scene, "sphere", "", methods[i / 2], 6);
        check(e.ideal > 0 && e.missed == 0 && e.stray == 0, "%s: %zu missed, %zu stray",
              methods[i / 2], e.missed, e.stray);
    }
}

TEST(a_solid_is_not_hidden_by_its_own_cap_but_is_by_a_wall)
{
    for (int api = 0; api < TESTED_APIS; api++) {
        char option[40];
        snprintf(option, sizeof option, "--backend=%s", GPU_API_NAMES[api]);
        image p = render_scene(
            option, "{'size': [200, 200], 'camera': {'eye': [0, 2, 3], 'fov': 25}, 'draw': ["
                    "{'model': 'quad', 'scale': [1, 9, 1], 'translate': [0.5, 0, 1]}, "
                    "{'section': {'point': [0, 0.1, 0], 'normal': [0, 1, 0.3]}, 'draw': ["
                    "{'model': 'sphere', 'outline': {'color': 'red', 'hidden': 'blue'}}]}]}");
        int seen[2][2] = {{0}};
        for (int at = 0; at < 200 * 200; at++) {
            const uint32_t color = color_at(&p, at % 200, at / 200);
            if (abs(at % 200 - 100) > 6 && (color == 0xFF0000FF || color == 0x0000FFFF))
                seen[at % 200 > 100][color == 0x0000FFFF]++;
        }
        check(seen[0][0] > 200 && seen[0][1] == 0 && seen[1][0] == 0 && seen[1][1] > 200,
              "red and blue are %d and %d in the open, %d and %d behind", seen[0][0], seen[0][1],
              seen[1][0], seen[1][1]);
        free(p.pixels);
    }
}

TEST(a_group_shares_one_silhouette_across_masks)
{
    image p = render_scene(
        NULL, "{'size': [100, 100], 'camera': {'eye': [0, 0, 5], 'height': 5}, 'draw': ["
              "{'model': 'quad', 'color': 'blue', 'unlit': true, 'outline': {'group': 1}},"
              "{'mask': {'rect': [0, 0, 72, 100]}, 'draw': [{'model': 'quad', 'color': 'blue', "
              "'unlit': true, 'translate': [0.5, 0, 0], 'outline': {'group': 1}}]}]}");
    for (int x = 34; x < 76; x++)
        assert_color(&p, x, 50,
                     x < 36 || x >= 72   ? 0
                     : x < 40 || x >= 70 ? 0xFFA500FF
                                         : 0x0000FFFF);
    free(p.pixels);
}

TEST(a_translucent_model_blends_once)
{
    image p = render_scene(NULL, "{'size': [60, 60], 'draw': [{'model': 'box', 'color': "
                                 "'#ff000080', 'unlit': true}]}");
    assert_color(&p, 30, 30, 0xFF000080);
    for (int at = 0; at < 60 * 60; at++)
        assert_in_set(p.pixels[4 * at + 3], ((LargestIntegralType[]){0, 128}), 2);
    free(p.pixels);
}

TEST(the_default_depth_range_cuts_nothing_off)
{
    static const char *const scenes[] = {
        "'eye': [0, 1, 3], 'target': [0, 1, 0]}, 'draw': [{'model': 'quad', 'scale': 10000, "
        "'rotate': [-90, 0, 0]}, {'scale': 0.1, 'translate': [0, 1, 2.7],",
        "'eye': [0, 0, 5], 'height': 4}, 'draw': [{'portal': {'scale': 3}, 'exit': {'translate': "
        "[100, 0, 0], 'scale': 0.03}}, {'scale': 0.01, 'translate': [100, 0, -20],"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        image p = render_scene(NULL,
                               "{'size': [60, 60], 'camera': {%s 'model': 'sphere', 'color': "
                               "'red', 'unlit': true}]}",
                               scenes[i]);
        assert_color(&p, 30, 30, 0xFF0000FF);
        free(p.pixels);
    }
}

TEST(every_method_survives_a_floor_and_a_wall)
{
    static const char *const methods[] = {"exact", "scale", "normals", "hull"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        image p = render_scene(NULL,
                               "{" FRONT_VIEW ", 'draw': ["
                               "{'model': 'sphere', 'scale': 4, 'outline': {'method': '%s', "
                               "'width': 6, 'hidden': 'red'}},"
                               "{'model': 'quad', 'scale': 10, 'translate': [0, 0, -5], 'color': "
                               "'black', 'unlit': true},"
                               "{'model': 'quad', 'scale': 10, 'translate': [5, 0, 4], 'color': "
                               "'white', 'unlit': true}]}",
                               methods[i]);
        assert_color(&p, 27, 50, 0xFFA500FF);
        assert_color(&p, 60, 50, 0xFFFFFFFF);
        assert_color(&p, 72, 50, 0xFF0000FF);
        free(p.pixels);
    }
}

/* ---- frisket outline ------------------------------------------------------------------------- */

typedef struct extent {
    int x0, y0, x1, y1, count;
} extent;

static extent find_color(const char *path, uint32_t color)
{
    image p = load_picture(path);
    extent e = {p.width, p.height};
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++)
            if (color_at(&p, x, y) == color)
                e = (extent){x < e.x0 ? x : e.x0, y < e.y0 ? y : e.y0, x > e.x1 ? x : e.x1, y,
                             e.count + 1};
    free(p.pixels);
    return e;
}

TEST(framing_fills_the_picture_and_leaves_room_for_the_outline)
{
    assert_succeeds("outline", MODELS "key.obj", "-o", "a.png", "--size", "300x200", "--width",
                    "30", "--color", "#f0f", "--background", "navy");
    const extent ring = find_color("a.png", 0xFF00FFFF);
    assert_in_range(ring.y0, 1, 15);
    assert_in_range(ring.y1, 184, 198);
    assert_in_range(ring.x0 + ring.x1, 294, 304);
    assert_true(find_color("a.png", 0x000080FF).count > 30000);
}

TEST(a_node_can_be_chosen_by_name_and_a_view_by_side)
{
    for (int back = 0; back < 2; back++) {
        assert_succeeds("outline", MODELS "robot.obj", "-o", "a.png", "--size", "200x200", "--node",
                        "LeftArm", "--view", back ? "back" : "0,0");
        const extent ring = find_color("a.png", 0xFFA500FF);
        assert_true(ring.count > 50 && (back ? ring.x1 < 100 : ring.x0 > 100));
    }
    const outcome result = run("outline", MODELS "robot.obj", "-o", "a.png", "--node", "Tail");
    assert_int_equal(result.status, 1);
    assert_mentions(result.err, "\"RightLeg\"");
}

TEST(every_format_gives_the_same_outline)
{
    static const char *const formats[][2] = {{"glb2", "m.glb"},    {"gltf2", "m.gltf"},
                                             {"stlb", "m.STL"},    {"fbxa", "m.fbx"},
                                             {"collada", "m.dae"}, {"plyb", "m.ply"}};
    assert_succeeds("outline", MODELS "key.obj", "-o", "a.png", "--size", "160x160");
    const extent wanted = find_color("a.png", 0xFFA500FF);
    const struct aiScene *key = aiImportFile(MODELS "key.obj", 8 /* triangulate */);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_int_equal(aiExportScene(key, formats[i][0], formats[i][1], 0), 0);
        assert_succeeds("outline", formats[i][1], "-o", "a.png", "--size", "160x160");
        assert_in_range(find_color("a.png", 0xFFA500FF).count, wanted.count - 10,
                        wanted.count + 10);
    }
    aiReleaseImport(key);
}

TEST(a_missing_texture_gets_a_warning_and_the_base_color)
{
    write_text("t.obj",
               "mtllib t.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    write_text("t.mtl", "newmtl a\nKd 0 1 0\nmap_Kd maps\\t.png\n");
    write_scene("t.json", "{'size': [40, 40], 'draw': [{'model': 't.obj', 'unlit': true}]}");
    const outcome result = run("render", "t.json", "-o", "a.png");
    assert_int_equal(result.status, 0);
    assert_mentions(result.err, "warning");
    assert_true(find_color("a.png", 0x00FF00FF).count > 100);
}

TEST(missing_materials_get_a_warning_that_names_their_file)
{
    write_text("m.obj", "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    const outcome missing = run("outline", "m.obj", "-o", "a.png", "--size", "40x40");
    assert_int_equal(missing.status, 0);
    assert_mentions(missing.err, "put paint.mtl beside it");
    write_text("paint.mtl", "newmtl a\nKd 0 1 0\n");
    assert_string_equal(run("outline", "m.obj", "-o", "a.png", "--size", "40x40").err, "");
}

TEST(a_model_whose_triangles_have_no_area_is_refused)
{
    write_text("flat.obj", "v 0 0 0\nv 1 1 0\nv 2 2 0\nf 1 2 3\nf 1 1 2\n");
    const outcome result = run("outline", "flat.obj", "-o", "a.png");
    assert_int_equal(result.status, 1);
    assert_mentions(result.err, "no triangles with any area");
}

TEST(an_obj_with_a_byte_order_mark_or_bare_points_is_read_as_meant)
{
    write_text("clean.obj", "v 0 0 0\nv 1 0.5 0\nv -0.5 1 0\nf 1 2 3\n");
    write_text("saved.obj", "\xEF\xBB\xBFv 0 0 0\r\nv 1 .5 0\r\nv -.5 1 .0\r\nf 1 2 3");
    assert_succeeds("outline", "clean.obj", "saved.obj", "-o", "both", "--size", "64x64");
    image clean = load_picture("both/clean.png"), saved = load_picture("both/saved.png");
    assert_memory_equal(clean.pixels, saved.pixels, (size_t)64 * 64 * 4);
    free(clean.pixels);
    free(saved.pixels);
}

TEST(a_text_ply_that_lacks_its_last_faces_is_refused)
{
    write_text("short.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                            "property float y\nproperty float z\nelement face 2\n"
                            "property list uchar int vertex_indices\nend_header\n"
                            "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    assert_mentions(run("outline", "short.ply", "-o", "a.png").err, "4 of its 5 lines");
}

TEST(bad_models_are_reported_and_the_rest_go_on)
{
    write_text("junk.glb", "glTF but not really");
    write_text("lines.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n");
    write_text("huge.obj", "v 0 0 0\nv 1e39 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nprop");
    write_text("box.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const outcome result = run("outline", "box", "junk.glb", "lines.obj", "huge.obj", "cut.ply",
                               "gone.obj", "box.obj", "-o", "out/icons", "--size", "64x64");
    assert_int_equal(result.status, 1);
    assert_mentions(result.err, "[2/7] cannot load junk.glb: it is damaged");
    assert_mentions(result.err, "[3/7] cannot load lines.obj: it has no triangles");
    assert_mentions(result.err, "[4/7] cannot load huge.obj: a vertex is infinite");
    assert_mentions(result.err, "[5/7] cannot load cut.ply: it is damaged");
    assert_mentions(result.err, "5 of 7 models failed");
    assert_true(access("out/icons/box.png", F_OK) == 0 && access("out/icons/box-2.png", F_OK) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_is_exact_and_the_hull_misses_under_one_percent_of_a_closed_mesh),
        cmocka_unit_test(the_hull_of_a_smooth_mesh_has_no_cracks),
        cmocka_unit_test(the_hull_keeps_its_width_on_a_stretched_and_mirrored_model),
        cmocka_unit_test(every_model_in_the_given_folder_matches_the_distance_transform),
        cmocka_unit_test(classic_outlines_grow_by_pixels_by_a_factor_or_in_world_units),
        cmocka_unit_test(scaling_is_about_the_models_centre_wherever_its_origin_is),
        cmocka_unit_test(the_outline_of_a_cut_solid_goes_round_its_caps_by_any_method),
        cmocka_unit_test(a_solid_is_not_hidden_by_its_own_cap_but_is_by_a_wall),
        cmocka_unit_test(a_group_shares_one_silhouette_across_masks),
        cmocka_unit_test(a_translucent_model_blends_once),
        cmocka_unit_test(the_default_depth_range_cuts_nothing_off),
        cmocka_unit_test(every_method_survives_a_floor_and_a_wall),
        cmocka_unit_test(framing_fills_the_picture_and_leaves_room_for_the_outline),
        cmocka_unit_test(a_node_can_be_chosen_by_name_and_a_view_by_side),
        cmocka_unit_test(every_format_gives_the_same_outline),
        cmocka_unit_test(a_missing_texture_gets_a_warning_and_the_base_color),
        cmocka_unit_test(missing_materials_get_a_warning_that_names_their_file),
        cmocka_unit_test(a_model_whose_triangles_have_no_area_is_refused),
        cmocka_unit_test(an_obj_with_a_byte_order_mark_or_bare_points_is_read_as_meant),
        cmocka_unit_test(a_text_ply_that_lacks_its_last_faces_is_refused),
        cmocka_unit_test(bad_models_are_reported_and_the_rest_go_on),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
