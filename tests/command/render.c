/* frisket render: the scene file's contract, and its errors. */
#include "gpu/gpu.h"
#include "support/scenes.h"

#include <jansson.h>
#include <sys/stat.h>

static const char *const WAYS[] = {NULL, "--immediate", "--backend=gles"};

TEST(fills_blend_source_over_and_the_png_has_straight_alpha)
{
    image p = render_scene(NULL, "{'size': [40, 20], 'draw': ["
                                 "{'fill': {'rect': [0, 0, 20.5, 10.5]}, 'color': 'Blue'},"
                                 "{'fill': {'rect': [10, 0, 20, 20]}, 'color': '#FF000080'}]}");
    assert_true(p.width == 40 && p.height == 20);
    assert_color(&p, 5, 9, 0x0000FFFF);
    assert_color(&p, 5, 10, 0);
    assert_color(&p, 19, 5, 0x80007FFF);
    assert_color(&p, 20, 5, 0xFF000080);
    free(p.pixels);
}

TEST(every_kind_of_shape_masks_on_any_bits_and_in_every_way)
{
    assert_true(image_save("half.png", &(image){2, 1, (uint8_t[]){9, 9, 9, 255, 9, 9, 9, 0}}, 4));
    static const char *const shapes[] = {
        "{'rect': [4, 4, 30, 30], 'radius': [0, 0, 30, 0]}",
        "{'ellipse': [0, 0, 6, 6], 'transform': [2, 0, 0, 2, 12, 12]}",
        "{'polygon': [[0, 0], [40, 0], [0, 40]], 'rule': 'evenodd'}",
        "{'path': 'M0 0H40L0 40Z'}",
        "{'text': 'I', 'at': [-3, 60], 'size': 100}",
        "{'image': 'half.png', 'box': [0, 0, 40, 40], 'cutoff': 0.5}",
        "{'not': {'rect': [20, 20, 20, 20]}}",
        "{'minus': [{'rect': [0, 0, 40, 40]}, {'rect': [0, 20, 5, 5]}, {'rect': [20, 20, 20, "
        "20]}]}",
        "{'xor': [{'rect': [0, 0, 40, 40]}, {'and': [{'or': [{'rect': [20, 20, 20, 20]}]}]}]}"};
    for (size_t i = 0; i < 3 * COUNT_OF(shapes); i++) {
        image p =
            render_scene(WAYS[i % 3],
                         "{'size': [40, 40], 'background': 'white', 'stencil_bits': %d, 'draw': ["
                         "{'mask': %s, 'edge': %s, 'draw': ["
                         "{'fill': {'rect': [0, 0, 40, 40]}, 'color': 'red'}]}]}",
                         (int[]){255, 0, 0x94, 7}[i % 4], shapes[i / 3],
                         (const char *[]){"'hard'", "'smooth'", "3", "'hard'", "0"}[i % 5]);
        assert_color(&p, 12, 12, 0xFF0000FF);
        assert_color(&p, 32, 32, 0xFFFFFFFF);
        free(p.pixels);
    }
}

TEST(an_image_fill_is_stretched_over_its_shape_the_right_way_up)
{
    uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0};
    assert_true(image_save("four.png", &(image){2, 2, texels}, 4));
    image p =
        render_scene(NULL, "{'size': [80, 40], 'draw': ["
                           "{'fill': {'rect': [0, 0, 40, 40]}, 'image': 'four.png'},"
                           "{'fill': {'path': 'M0 0H40V40H0', 'transform': [0, 1, -1, 0, 80, 0]},"
                           " 'image': 'four.png'}]}");
    assert_color(&p, 5, 5, 0xFF0000FF);
    assert_color(&p, 35, 5, 0x00FF00FF);
    assert_color(&p, 35, 35, 0);
    assert_color(&p, 75, 5, 0xFF0000FF);
    assert_color(&p, 45, 5, 0x0000FFFF);
    free(p.pixels);
}

#define FRONT_VIEW "'size': [100, 100], 'camera': {'eye': [0, 0, 5], 'height': 10}"

TEST(placement_scales_then_rotates_then_translates_and_depth_decides)
{
    image p = render_scene(NULL, "{" FRONT_VIEW ", 'draw': ["
                                 "{'model': 'box', 'scale': [4, 1, 1], 'rotate': [90, 0, 90],"
                                 " 'translate': [2, 1, 0], 'color': '#123456', 'unlit': true},"
                                 "{'model': 'quad', 'scale': 8, 'translate': [0, 0, -900],"
                                 " 'color': 'lime', 'unlit': true}]}");
    assert_color(&p, 65, 20, 0x123456FF);
    assert_color(&p, 74, 59, 0x123456FF);
    assert_color(&p, 75, 59, 0x00FF00FF);
    assert_color(&p, 74, 60, 0x00FF00FF);
    free(p.pixels);
}

TEST(outlines_follow_the_models_stay_in_their_masks_and_go_under_later_fills)
{
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        image p = render_scene(
            WAYS[i],
            "{" FRONT_VIEW ", 'draw': ["
            "{'mask': {'rect': [0, 0, 50, 100]}, 'draw': ["
            " {'model': 'quad', 'scale': 4, 'outline': {'width': 5}}]},"
            "{'model': 'quad', 'scale': 9, 'translate': [0, 0, 1], 'color': 'navy', 'unlit': true},"
            "{'fill': {'rect': [0, 0, 100, 40]}, 'color': 'white'}]}");
        assert_color(&p, 27, 50, 0xFFA500FF);
        assert_color(&p, 27, 35, 0xFFFFFFFF);
        assert_color(&p, 72, 50, 0x000080FF);
        free(p.pixels);
    }
}

TEST(stats_are_one_json_object)
{
    write_scene("s.json",
                "{'size': [8, 8], 'draw': [{'fill': {'rect': [0, 0, 4, 4]}, 'color': 'red'},"
                "{'fill': {'rect': [2, 2, 4, 4]}, 'color': 'red'}]}");
    const outcome result = run("render", "s.json", "-o", "s.png", "--frames", "3", "--stats");
    json_t *stats = json_loads(result.out, 0, NULL);
    assert_true(json_number_value(json_object_get(stats, "frame_ms")) > 0);
    assert_int_equal(json_integer_value(json_object_get(stats, "draws")), 1);
    assert_true(json_string_length(json_object_get(stats, "renderer")) > 0);
    json_decref(stats);
}

TEST(a_scene_saved_on_windows_renders_the_same)
{
    assert_int_equal(mkdir("d\xC3\xA9j\xC3\xA0 vu", 0700), 0);
    assert_true(
        image_save("d\xC3\xA9j\xC3\xA0 vu/a b.png", &(image){1, 1, (uint8_t[]){1, 2, 3, 255}}, 4));
    image p = render_scene(
        NULL,
        "\xEF\xBB\xBF{'size': [4.0, 4e0],\r\n'$schema': 'x', 'draw': [\r\n"
        "{'fill': {'rect': [0, 0, 4, 4]}, 'image': 'd\xC3\xA9j\xC3\xA0 vu\\\\a b.png'}]}\r\n");
    assert_color(&p, 2, 2, 0x010203FF);
    free(p.pixels);
}

TEST(bad_scenes_exit_1_with_the_place_and_leave_the_output_alone)
{
    static const char *const cases[][2] = {
        {"{\n'size': [1, 2]\n'draw': []}", "bad.json: line 3"},
        {"", "bad.json: line 1"},
        {"[]", "expected an object"},
        {"{'size': [1, 1], 'size': [2, 2]}", "duplicate"},
        {"{'backgruond': 'red'}", "backgruond: unknown key; did you mean \"background\"?"},
        {"{'draw': [{'mask': {'rect': [0, 0, 1, 1]}, 'draw': [{'fill': {'rect': [0, 0, 1, 1]}, "
         "'colour': 'red'}]}]}",
         "draw[0].draw[0].colour: unknown key; did you mean \"color\"?"},
        {"{'draw': [{'mask': {'or': [{'elipse': [0, 0, 1, 1]}]}}]}",
         "draw[0].mask.or[0].elipse: unknown key; did you mean \"ellipse\"?"},
        {"{'draw': [{'mask': {'circle': [0, 0, 1]}}]}", "it takes \"rect\", \"ellipse\""},
        {"{'draw': [{'model': 'box', 'mask': {}}]}", "draw[0]: has both \"mask\" and \"model\""},
        {"{'draw': [{'model': 'cube'}]}", "the built-in models are box"},
        {"{'draw': [{}]}", "draw[0]: expected a node"},
        {"{'draw': [{'mask': {'rect': [0, '0', 1, 1]}}]}",
         "draw[0].mask.rect[1]: expected a number"},
        {"{'draw': [{'mask': {'path': 'M0 0L'}}]}", "draw[0].mask.path: "},
        {"{'draw': [{'mask': {'rect': [0, 0, 1, 1]}, 'edge': 'soft'}]}", "draw[0].edge: "},
        {"{'background': '#12345'}", "background: \"#12345\" is not a colour"},
        {"{'size': [99999, 10]}", "size[0]: 99999 is out of range"},
        {"{'camera': {'eye': [0, 0, 0]}}", "camera: \"eye\" and \"target\" are the same"},
        {"{'draw': [{'model': 'gone.glb'}]}", "draw[0].model: cannot load gone.glb: No such file"},
        {"{'draw': [{'model': 'box', 'outline': {'width': 300}}]}", "draw[0].outline.width: 300"},
        {"{'draw': [{'fill': {'rect': [0, 0, 1, 1]}, 'image': 'bad.json'}]}", "neither a PNG nor"}};
    write_text("kept.png", "precious");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scene("bad.json", "%s", cases[i][0]);
        const outcome result = run("render", "bad.json", "-o", "kept.png");
        assert_int_equal(result.status, 1);
        assert_mentions(result.err, cases[i][1]);
    }
    assert_mentions(run("render", "gone.json", "-o", "kept.png").err, "cannot open gone.json");
    struct stat kept;
    assert_true(stat("kept.png", &kept) == 0 && kept.st_size == 8);
}

TEST(an_output_that_cannot_be_written_exits_1_and_leaves_the_other_alone)
{
    assert_true(image_save("used.png", &(image){1, 1, (uint8_t[4]){0}}, 4));
    write_scene("s.json", "{'draw': [{'fill': {'rect': [0, 0, 1, 1]}, 'image': 'used.png'}]}");
    write_text("kept.png", "precious");
    static const char *const outputs[][2] = {{"no/such/folder.png", "No such file"},
                                             {"/dev/full", "No space"},
                                             {"s.json", "also an input"},
                                             {"used.png", "also an input"},
                                             {"./kept.png", "the same file"},
                                             {"photo.JPG", "end the name with .png"}};
    for (size_t i = 0; i < 2 * COUNT_OF(outputs); i++) {
        const char *paths[] = {outputs[i / 2][0], "kept.png"};
        const outcome result =
            run("render", "s.json", "-o", paths[i % 2], "--stencil-out", paths[1 - i % 2]);
        assert_int_equal(result.status, 1);
        assert_mentions(result.err, outputs[i / 2][1]);
    }
    struct stat kept;
    assert_true(stat("kept.png", &kept) == 0 && kept.st_size == 8);
    chmod("kept.png", 0600);
    assert_succeeds("render", "s.json", "-o", "kept.png");
    assert_true(stat("kept.png", &kept) == 0 && kept.st_size > 8 && (kept.st_mode & 0777) == 0600);
}

TEST(input_past_a_limit_is_refused_by_name)
{
    static const struct {
        const char *before, *repeated;
        int count;
        const char *after, *mention;
    } cases[] = {{"{'draw': ", "[{'draw': ", 1100, "", "nests more than 1000"},
                 {"{'draw': [", "0,", 500000, "0]}", "more than 500000 nodes"},
                 {"[", "0,", 8000001, "0]", "more than 8000000 values"},
                 {"{", "        ", 9 << 20, "}", "limit of 64 MiB"},
                 {"{'size': [16384, 16384]}", "", 0, "", "million samples"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FILE *file = fopen("big.json", "w");
        for (int piece = -1; piece <= cases[i].count; piece++)
            for (const char *c = piece < 0                ? cases[i].before
                                 : piece < cases[i].count ? cases[i].repeated
                                                          : cases[i].after;
                 *c; c++)
                putc_unlocked(*c == '\'' ? '"' : *c, file);
        fclose(file);
        const outcome result = run("render", "big.json", "-o", "a.png");
        assert_int_equal(result.status, 1);
        assert_mentions(result.err, cases[i].mention);
    }
}

TEST(an_interrupt_or_a_file_size_limit_says_so_and_leaves_the_output_alone)
{
    static const char *const scripts[][2] = {
        {"timeout -s INT 1 \"$0\" render \"$1\" -o kept.png --frames 1000000", "interrupted"},
        {"ulimit -f 8; MESA_SHADER_CACHE_DISABLE=true \"$0\" render \"$1\" -o kept.png",
         "cannot write kept.png"}};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        char kept[20];
        write_text("kept.png", "precious");
        const outcome result = run_program(
            ARGUMENTS("sh", "-c", scripts[i][0], FRISKET_COMMAND, EXAMPLE_SCENES "/masks.json"));
        assert_mentions(result.err, scripts[i][1]);
        read_into("kept.png", kept, sizeof kept);
        assert_string_equal(kept, "precious");
    }
}

TEST(a_raw_state_that_cannot_be_exact_is_refused_with_its_node)
{
    write_scene(
        "s.json",
        "{'draw': [{'mask': {'ellipse': [9, 9, 5, 5]}, 'draw': ["
        "{'fill': {'rect': [0, 0, 20, 20]}, 'color': 'red', 'stencil': 'Ref 1 Pass Replace'}]}]}");
    assert_mentions(run("render", "s.json", "-o", "a.png").err,
                    "draw[0].draw[0]: FSK_ERROR_STENCIL_CONFLICT");
    write_scene("s.json", "{'draw': [{'model': 'box', 'stencil': 'Ref 901'}]}");
    assert_mentions(run("render", "s.json", "-o", "a.png").err,
                    "draw[0].stencil: column 5: Ref is \"901\"");
}

TEST(shaderlab_prints_each_block_as_json)
{
    write_text("a.shader", "Properties { _R (\"\", Int) = 1 } Stencil { Ref [_R] CompBack NotEqual "
                           "PassFront IncrSat }");
    assert_string_equal(
        run("shaderlab", "a.shader", "--set", "_R=9").out,
        "[\n  {\"enabled\": true, \"ref\": 9, \"read_mask\": 255, \"write_mask\": 255, "
        "\"front\": {\"compare\": \"always\", \"fail\": \"keep\", \"depth_fail\": \"keep\", "
        "\"pass\": \"increment-clamp\"}, "
        "\"back\": {\"compare\": \"not-equal\", \"fail\": \"keep\", \"depth_fail\": \"keep\", "
        "\"pass\": \"keep\"}}\n]\n");
    assert_mentions(run("shaderlab", "a.shader", "--set", "_R=256").err,
                    "a.shader: line 1, column 48: ");
    assert_int_equal(run("shaderlab", "a.shader", "--set", "_R").status, 2);
}

/* Outlines on a multisampled target start from other samples on Vulkan, so edges may differ. */
TEST(every_example_agrees_on_every_back_end)
{
    static const char *const names[] = {"masks",    "overview", "nested",
                                        "sections", "raw-xray", "raw-shadow-volume"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = format_text(EXAMPLE_SCENES "/%s.json", names[i]);
        assert_succeeds("render", path, "-o", "a.png");
        image first = load_picture("a.png");
        for (int api = 1; api < TESTED_APIS; api++) {
            assert_succeeds("render", path, "-o", "a.png", "--backend", GPU_API_NAMES[api]);
            image other = load_picture("a.png");
            int size = first.width * first.height, differing = 0;
            for (int at = 0; at < size; at++)
                differing += color_distance(color_at(&first, at, 0), color_at(&other, at, 0)) > 24;
            check(differing < size / 250, "%s differs in %d pixels on %s", names[i], differing,
                  GPU_API_NAMES[api]);
            free(other.pixels);
        }
        free(first.pixels);
        free(path);
    }
}

TEST(wrong_usage_exits_2_and_help_exits_0)
{
    assert_int_equal(run(NULL).status, 2);
    assert_int_equal(run("paint").status, 2);
    assert_int_equal(run("render", "s.json").status, 2);
    assert_int_equal(run("render", "s.json", "-o", "a.png", "--frames", "0").status, 2);
    assert_int_equal(run("render", "s.json", "-o", "a.png", "--fast").status, 2);
    assert_int_equal(run("outline", "box", "-o", "a.png", "--size", "12").status, 2);
    assert_mentions(run("render", "--help").out, "examples:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_blend_source_over_and_the_png_has_straight_alpha),
        cmocka_unit_test(every_kind_of_shape_masks_on_any_bits_and_in_every_way),
        cmocka_unit_test(an_image_fill_is_stretched_over_its_shape_the_right_way_up),
        cmocka_unit_test(placement_scales_then_rotates_then_translates_and_depth_decides),
        cmocka_unit_test(outlines_follow_the_models_stay_in_their_masks_and_go_under_later_fills),
        cmocka_unit_test(stats_are_one_json_object),
        cmocka_unit_test(a_scene_saved_on_windows_renders_the_same),
        cmocka_unit_test(bad_scenes_exit_1_with_the_place_and_leave_the_output_alone),
        cmocka_unit_test(an_output_that_cannot_be_written_exits_1_and_leaves_the_other_alone),
        cmocka_unit_test(input_past_a_limit_is_refused_by_name),
        cmocka_unit_test(an_interrupt_or_a_file_size_limit_says_so_and_leaves_the_output_alone),
        cmocka_unit_test(a_raw_state_that_cannot_be_exact_is_refused_with_its_node),
        cmocka_unit_test(shaderlab_prints_each_block_as_json),
        cmocka_unit_test(every_example_agrees_on_every_back_end),
        cmocka_unit_test(wrong_usage_exits_2_and_help_exits_0),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
