/* frisket explain: why a pixel of a scene is as it is. */
#include "commands.h"
#include "explain/history.h"

#include <stdlib.h>

typedef struct request {
    const char *scene;
    int x, y;
    bool json;
} request;

static bool parse(int argc, char **argv, request *q)
{
    static const struct option options[] = {{"json", no_argument, NULL, 'j'}, {0}};
    for (int option; (option = next_option(argc, argv, options)) != -1; q->json = true)
        if (option != 'j')
            return option == '?' ? false : fail("explain prints its result, and takes no -o");
    q->scene = argv[optind];
    return (argc - optind == 3 || fail("explain takes a scene file, and a pixel's X and Y")) &&
           parse_count("X", argv[optind + 1], 0, INT32_MAX, &q->x) &&
           parse_count("Y", argv[optind + 2], 0, INT32_MAX, &q->y);
}

static bool explain(renderer *r, scene *s, const request *q)
{
    history h = {0};
    if (q->x >= s->width || q->y >= s->height)
        return fail("pixel %d, %d is outside the picture, which is %d by %d", q->x, q->y, s->width,
                    s->height);
    s->samples = 1;
    r->cautious = true; /* so that the stencil, and not the scissor, does the masking */
    const bool ok = (renderer_load(r, s) && trace_pixel(r, q->x, q->y, &h)) ||
                    fail("%s: %s", q->scene, failure());
    if (ok && q->json)
        print_history_as_json(&h);
    else if (ok)
        tell_history(&h, q->x, q->y);
    free(h.events.items);
    return ok;
}

static int run(int argc, char **argv)
{
    request q = {0};
    if (!parse(argc, argv, &q))
        return EXIT_USAGE;
    scene s = {0};
    renderer r = {0};
    const bool ok =
        scene_read(q.scene, &s) && renderer_open(&r, gpu_open(GPU_GL)) && explain(&r, &s, &q);
    renderer_close(&r);
    scene_free(&s);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command EXPLAIN_COMMAND = {"explain", "SCENE X Y [--json]",
                                 "Tell what happened to one pixel of a scene",
                                 "Names each fill and model that covers the pixel, the tests that "
                                 "it met, and what hid it. X and\n"
                                 "Y count from 0 at the top left.\n"
                                 "\n"
                                 "  --json              the same for scripts\n"
                                 "\n"
                                 "examples:\n"
                                 "  frisket explain panel.json 120 48\n"
                                 "  frisket explain panel.json 120 48 --json\n",
                                 run};
