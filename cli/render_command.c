/* frisket render: a scene file to a PNG. */
#include "commands.h"
#include "draw/renderer.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct request {
    const char *scene, *output, *stencil_output;
    gpu_api api;
    bool immediate, stats, shows_stencil;
    int frames;
} request;

static bool parse(int argc, char **argv, request *q)
{
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'}, {"backend", required_argument, NULL, 'b'},
        {"immediate", no_argument, NULL, 'i'},    {"frames", required_argument, NULL, 'f'},
        {"stats", no_argument, NULL, 's'},        {"stencil-out", required_argument, NULL, 'S'},
        {"show-stencil", no_argument, NULL, 'v'}, {0}};
    bool ok = true;
    for (int option; ok && (option = next_option(argc, argv, options)) != -1;) {
        switch (option) {
        case 'o': q->output = optarg; break;
        case 'b': ok = parse_backend(optarg, &q->api); break;
        case 'i': q->immediate = true; break;
        case 'f': ok = parse_count("--frames", optarg, 1, 1000000, &q->frames); break;
        case 's': q->stats = true; break;
        case 'S': q->stencil_output = optarg; break;
        case 'v': q->shows_stencil = true; break;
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

static json_t *gather_stats(const renderer *r, int frames, double median_ms)
{
    const fsk_counters c = fsk_get_counters(r->k);
    return json_pack("{s:f, s:i, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:s}", "frame_ms",
                     median_ms, "frames", frames, "draws", (json_int_t)renderer_draw_count(r),
                     "host_draws", (json_int_t)r->gpu->draws, "masks", (json_int_t)c.masks, "views",
                     (json_int_t)c.views, "copies", (json_int_t)c.copies, "passes",
                     (json_int_t)c.passes, "pass_breaks", (json_int_t)c.pass_breaks,
                     "scratch_bytes", (json_int_t)c.scratch_bytes, "renderer", r->gpu->name);
}

static bool read_stencil(renderer *r, image *grey)
{
    r->stencil_view = STENCIL_ALONE;
    if (!renderer_draw(r))
        return false;
    *grey = renderer_picture(r);
    for (size_t i = 0; i < (size_t)grey->width * (size_t)grey->height; i++)
        grey->pixels[i] = grey->pixels[4 * i];
    return true;
}

static bool print_stats(const renderer *r, int frames, double median_ms)
{
    json_t *stats = gather_stats(r, frames, median_ms);
    json_dumpf(stats, stdout, JSON_REAL_PRECISION(5));
    json_decref(stats);
    putchar('\n');
    return flush_output();
}

static bool render(renderer *r, const scene *s, const request *q)
{
    double median_ms;
    r->immediate = q->immediate;
    r->stencil_view = q->shows_stencil ? STENCIL_OVERLAID : STENCIL_HIDDEN;
    if (!renderer_load(r, s) || !draw_frames(r, q->frames, &median_ms))
        return fail("%s: %s", q->scene, failure());
    image picture = renderer_picture(r), grey = {0};
    const picture_file files[] = {{q->output, &picture, 4}, {q->stencil_output, &grey, 1}};
    const bool saved = (!q->stats || print_stats(r, q->frames, median_ms)) &&
                       (!q->stencil_output || read_stencil(r, &grey)) &&
                       images_save(files, q->stencil_output ? 2 : 1);
    free(picture.pixels);
    free(grey.pixels);
    return saved;
}

static bool spares_inputs(const request *q, const scene *s)
{
    for (size_t i = 0; i <= s->assets.count; i++) {
        const char *input = i < s->assets.count ? s->assets.items[i]->path : q->scene;
        if (!check_distinct(input, q->output) ||
            (q->stencil_output && !check_distinct(input, q->stencil_output)))
            return false;
    }
    return true;
}

static int run(int argc, char **argv)
{
    request q = {.frames = 1};
    if (!parse(argc, argv, &q))
        return EXIT_USAGE;
    scene s = {0};
    renderer r = {0};
    const bool ok = scene_read(q.scene, &s) && spares_inputs(&q, &s) &&
                    renderer_open(&r, gpu_open(q.api)) && render(&r, &s, &q);
    renderer_close(&r);
    scene_free(&s);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command RENDER_COMMAND = {
    "render", "SCENE -o OUT.png [options]", "Draw a scene file to a PNG",
    "  -o, --output FILE   where the picture goes\n"
    "  --backend NAME      gl (the default), gl-compatibility, gles or vulkan\n"
    "  --immediate         push masks one at a time, and do not batch them\n"
    "  --frames N          draw the scene N times, and save the last\n"
    "  --stats             print the median frame time and the draw count as JSON\n"
    "  --stencil-out FILE  also save the stencil after the last node, as grey\n"
    "  --show-stencil      draw the stencil's values over the picture\n"
    "\n"
    "examples:\n"
    "  frisket render panel.json -o panel.png\n"
    "  frisket render panel.json -o panel.png --frames 50 --stats\n",
    run};
