/* frisket render: a scene file to a PNG. */
#include "commands.h"
#include "draw/renderer.h"

#include <jansson.h>
#include <stdlib.h>

typedef struct request {
    const char *scene, *output;
    gpu_api api;
    bool immediate, stats;
    int frames;
} request;

static bool parse(int argc, char **argv, request *q)
{
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"backend", required_argument, NULL, 'b'},
                                            {"immediate", no_argument, NULL, 'i'},
                                            {"frames", required_argument, NULL, 'f'},
                                            {"stats", no_argument, NULL, 's'},
                                            {0}};
    bool ok = true;
    for (int option; ok && (option = next_option(argc, argv, options)) != -1;) {
        switch (option) {
        case 'o': q->output = optarg; break;
        case 'b': ok = parse_backend(optarg, &q->api); break;
        case 'i': q->immediate = true; break;
        case 'f': ok = parse_count("--frames", optarg, 1, 1000000, &q->frames); break;
        case 's': q->stats = true; break;
        default: ok = false;
        }
    }
    q->scene = argv[optind];
    return ok && (argc - optind == 1 || fail("render takes one scene file")) &&
           (q->output || fail("say where the picture goes, with -o OUT.png"));
}

static bool draw_frames(renderer *r, int frames, double *median_ms)
{
    double *times = allocate((size_t)frames, sizeof *times);
    bool ok = true;
    for (int i = 0; ok && i < frames; i++) {
        const double start = now_ms();
        ok = renderer_draw(r);
        times[i] = now_ms() - start;
    }
    *median_ms = median(times, (size_t)frames);
    free(times);
    return ok;
}

static void print_stats(const renderer *r, int frames, double median_ms)
{
    const fsk_counters c = fsk_get_counters(r->k);
    json_t *stats = json_pack(
        "{s:f, s:i, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:s}", "frame_ms", median_ms, "frames", frames,
        "draws", (json_int_t)renderer_draw_count(r), "host_draws", (json_int_t)r->gpu->draws,
        "masks", (json_int_t)c.masks, "copies", (json_int_t)c.copies, "passes", (json_int_t)c.passes,
        "pass_breaks", (json_int_t)c.pass_breaks, "scratch_bytes", (json_int_t)c.scratch_bytes,
        "renderer", r->gpu->name);
    json_dumpf(stats, stdout, JSON_REAL_PRECISION(5));
    putchar('\n');
    json_decref(stats);
}

static bool render(renderer *r, const scene *s, const request *q)
{
    double median_ms;
    r->immediate = q->immediate;
    if (!renderer_load(r, s) || !draw_frames(r, q->frames, &median_ms))
        return fail("%s: %s", q->scene, failure());
    const image picture = renderer_picture(r);
    const bool saved = image_save(q->output, &picture, 4);
    free(picture.pixels);
    if (saved && q->stats)
        print_stats(r, q->frames, median_ms);
    return saved;
}

static int run(int argc, char **argv)
{
    request q = {.frames = 1};
    if (!parse(argc, argv, &q))
        return EXIT_USAGE;
    scene s = {0};
    renderer r = {0};
    const bool ok = check_distinct(q.scene, q.output) && scene_read(q.scene, &s) &&
                    renderer_open(&r, gpu_open(q.api)) && render(&r, &s, &q);
    renderer_close(&r);
    scene_free(&s);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command RENDER_COMMAND = {
    "render", "SCENE -o OUT.png [options]", "Draw a scene file to a PNG",
    "  -o, --output FILE   where the picture goes\n"
    "  --backend NAME      gl (the default) or gles\n"
    "  --immediate         push masks one at a time, and do not batch them\n"
    "  --frames N          draw the scene N times, and save the last\n"
    "  --stats             print the median frame time and the draw count as JSON\n"
    "\n"
    "examples:\n"
    "  frisket render panel.json -o panel.png\n"
    "  frisket render panel.json -o panel.png --frames 50 --stats\n",
    run};
