/* The benchmark: frisket against the usual recipes, in one run, with every picture checked. */
#include "race.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: frisket-bench [-b gl|gles|vulkan] [-r ROUNDS] [TEXT]\n"
                            "Runs the rows whose \"table: row\" holds TEXT, or all of them.\n";

static bool parse(int argc, char **argv, track *t, gpu_api *api)
{
    for (int option; (option = getopt(argc, argv, "b:r:")) != -1;) {
        if (option == 'r')
            t->rounds = atoi(optarg);
        else if (option != 'b')
            return false;
        else
            for (*api = 0; GPU_API_NAMES[*api] && strcmp(GPU_API_NAMES[*api], optarg) != 0;)
                ++*api;
    }
    if (optind < argc)
        t->only = argv[optind++];
    return optind == argc && t->rounds > 0 && *api < GPU_API_COUNT;
}

int main(int argc, char **argv)
{
    track t = {.only = "", .rounds = 9};
    gpu_api api = GPU_GL;
    if (!parse(argc, argv, &t, &api)) {
        fputs(USAGE, stderr);
        return 2;
    }
    t.gpu = gpu_open(api);
    t.tidy = t.gpu ? gpu_create_frisket(t.gpu, 1, true) : NULL;
    t.cautious = t.tidy ? gpu_create_frisket(t.gpu, 1, false) : NULL;
    if (!t.cautious) {
        say("%s", failure());
        return EXIT_FAILURE;
    }
    t.gpu->timed = !t.gpu->is_software && api != GPU_GLES;
    printf("## %s, through %s\n\nMedians of %d frames, by %s.\n", t.gpu->name, GPU_API_NAMES[api],
           t.rounds, t.gpu->timed ? "the slower of the CPU and the GPU's timer" : "the clock");

    bench_masks(&t);
    bench_planning(&t);
    bench_outlines(&t);
    bench_portals(&t);
    fsk_destroy(t.tidy);
    fsk_destroy(t.cautious);
    gpu_close(t.gpu);
    return t.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
