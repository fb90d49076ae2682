/* What `explain` says of a pixel, against the picture and the stencil of a separate run. */
#include "explain/history.h"
#include "support/worlds.h"

#include <jansson.h>

static void write_shape(FILE *f, rng *r)
{
    const int x = random_below(r, 40), y = random_below(r, 30), w = 15 + random_below(r, 30),
              h = 15 + random_below(r, 25);
    fprintf(f,
            one_in(r, 2) ? "{'rect': [%d, %d, %d, %d]}" : "{'rect': [%d, %d, %d, %d], 'radius': 9}",
            x, y, w, h);
}

static void write_state(FILE *f, rng *r, bool may_write)
{
    if (one_in(r, 2))
        fprintf(f, "'stencil': 'ReadMask 15 WriteMask 15 Ref %d Comp %d Pass %d Fail %d', ",
                random_below(r, 3), 1 + random_below(r, 8), may_write * random_below(r, 8),
                may_write * random_below(r, 8));
}

static void write_nodes(FILE *f, rng *r, int depth)
{
    for (int i = 0; i < (depth ? 2 : 7); i++) {
        const int kind = random_below(r, depth < 2 ? 4 : 2);
        fputs(i ? ", {" : "[{", f);
        if (kind < 2) {
            write_state(f, r, depth == 0);
            fprintf(f, "'color': '#%06x', ", (unsigned)random_bits(r) & 0xFFFFFF);
        }
        if (kind == 1) {
            fprintf(f,
                    "'model': 'quad', 'unlit': true, 'scale': 5, 'rotate': [%d, %d, 0], "
                    "'translate': [%d, 0, %f]}",
                    random_below(r, 50), random_below(r, 360), random_below(r, 5) - 2,
                    random_between(r, -2, 2));
            continue;
        }
        fprintf(f, "'%s': ", (const char *[]){"fill", "", "mask", "lens"}[kind]);
        write_shape(f, r);
        for (int side = 0; side < kind - 1; side++) {
            fprintf(f, ", '%s': ", kind == 2 ? "draw" : side ? "inside" : "outside");
            write_nodes(f, r, depth + 1);
        }
        fputs(kind > 1 && one_in(r, 2) ? ", 'edge': 'hard'}" : "}", f);
    }
    fputs("]", f);
}

/* Everything is opaque, so the last node that shows gives the colour. */
static void check_pixel(renderer *r, const image *picture, const image *stencil, int x, int y,
                        int verdicts[4])
{
    history h;
    uint32_t color = 0;
    uint8_t value = 0;
    bool on_an_edge = false;
    check(trace_pixel(r, x, y, &h), "%s", failure());
    for (const event *e = h.events.items; e < h.events.items + h.events.count; e++) {
        const fsk_color c = e->step->node->color;
        on_an_edge |= e->coverage > 0 && e->coverage < 1;
        verdicts[e->verdict]++;
        if (e->verdict == SHOWN)
            color = (uint32_t)lroundf(255 * c.r) << 24 | (uint32_t)lroundf(255 * c.g) << 16 |
                    (uint32_t)lroundf(255 * c.b) << 8 | 255;
        if (e->was_drawn && e->step->node->stencil && !e->step->scope)
            value =
                fsk_stencil_evaluate(&e->state, value, e->faces[1], e->verdict != HIDDEN_BY_DEPTH)
                    .value;
    }
    check(on_an_edge || color_distance(color_at(picture, x, y), color) <= 1,
          "pixel %d, %d is not #%08x", x, y, color);
    assert_int_equal(color_at(stencil, x, y) >> 24, value);
    free(h.events.items);
}

TEST(on_random_scenes_it_agrees_with_the_picture_and_the_stencil)
{
    int verdicts[4] = {0};
    renderer r;
    check(renderer_open(&r, gpu_open(GPU_GL)), "%s", failure());
    r.cautious = true;
    for (uint64_t seed = 0; seed < 10; seed++) {
        rng random = {seed};
        char *text;
        size_t size;
        FILE *f = open_memstream(&text, &size);
        write_nodes(f, &random, 0);
        fclose(f);
        write_scene("s.json", "{'size': [64, 48], 'camera': {'eye': [0, 0, 9]}, 'draw': %s}", text);
        assert_succeeds("render", "s.json", "-o", "a.png", "--stencil-out", "b.png");
        image picture = load_picture("a.png"), stencil = load_picture("b.png");
        scene s;
        check(scene_read("s.json", &s) && renderer_load(&r, &s), "%s", failure());
        for (int i = 0; i < 25; i++)
            check_pixel(&r, &picture, &stencil, random_below(&random, 64),
                        random_below(&random, 48), verdicts);
        renderer_load(&r, NULL);
        scene_free(&s);
        free(picture.pixels);
        free(stencil.pixels);
        free(text);
    }
    renderer_close(&r);
    for (int i = 0; i < 4; i++)
        check(verdicts[i] > 5, "verdict %d came up %d times", i, verdicts[i]);
}

TEST(json_names_the_outermost_mask_a_section_a_placed_lens_and_each_test)
{
    static const char *const wanted[][2] = {{"draw[0].draw[0].draw[0]", "draw[0]"},
                                            {"draw[1]", NULL},
                                            {"draw[2]", "depth"},
                                            {"draw[3]", "stencil"},
                                            {"draw[4].draw[0]", "draw[4]"},
                                            {"draw[5].outside[0]", "draw[5]"},
                                            {"draw[5].inside[0]", NULL}};
    write_scene(
        "s.json",
        "{'size': [40, 40], 'camera': {'eye': [0, 0, 9]}, 'draw': ["
        "{'mask': {'ellipse': [0, 0, 5, 5]}, 'draw': [{'mask': {'rect': [0, 0, 2, 2]}, 'draw': "
        "[{'model': 'box'}]}]},"
        "{'model': 'box'}, {'model': 'quad'}, {'fill': {'rect': [0, 0, 40, 40]}, 'color': 'red', "
        "'stencil': 'Ref 3 Comp Equal'},"
        "{'section': {'point': [0, 0, -1], 'normal': [0, 0, 1]}, 'draw': [{'model': 'box'}]},"
        "{'lens': {'translate': [0, 0, 4]}, 'outside': [{'model': 'box', 'scale': 2}], 'inside': "
        "[{'model': 'box', 'scale': 3}]},"
        "{'fill': {'rect': [0, 0, 4, 4]}, 'color': 'red'}]}");
    json_t *events = json_loads(run("explain", "s.json", "20", "20", "--json").out, 0, NULL);
    assert_int_equal(json_array_size(events), COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const json_t *e = json_array_get(events, i), *culprit = json_object_get(e, "hidden_by");
        assert_string_equal(json_string_value(json_object_get(e, "node")), wanted[i][0]);
        assert_string_equal(json_is_null(culprit) ? "" : json_string_value(culprit),
                            wanted[i][1] ? wanted[i][1] : "");
    }
    json_decref(events);
    assert_mentions(run("explain", "s.json", "20", "20").out,
                    "stencil test: ref 3 == stored 0, so it fails");
    assert_mentions(run("explain", "s.json", "40", "20").err, "outside the picture");
    assert_int_equal(run("explain", "s.json", "20").status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_random_scenes_it_agrees_with_the_picture_and_the_stencil),
        cmocka_unit_test(json_names_the_outermost_mask_a_section_a_placed_lens_and_each_test),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
