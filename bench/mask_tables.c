/* The tables of masks: hard and smooth, flat and spilling, the core workloads and the wider ones.
 */
#include "masks.h"
#include "race.h"

static void draw(void *user, const runner *r, int frame)
{
    play_masks(user, r->k, r->style, frame);
}

static bool check(void *user, const runner *r, int frame, const uint8_t *pixels)
{
    const mask_player *p = user;
    return r->style == STYLE_CONTENT || check_masks(p->workload, p->texture, frame, pixels);
}

static void run_row(track *t, table *in, const workload *w, bool smooth, bool spills)
{
    gpu *g = t->gpu;
    gpu_target *target = g->calls->create_target(g, w->width, w->height, 1);
    gpu_target *multisampled = smooth ? g->calls->create_target(g, w->width, w->height, 4) : NULL;
    mask_player player = open_player(g, w, spills);
    const race hard_race = {w->name,
                            &player,
                            draw,
                            check,
                            {{"content", target, NULL, STYLE_CONTENT},
                             {"classic", target, NULL, STYLE_CLASSIC},
                             {"defaults", target, t->cautious, STYLE_IMMEDIATE},
                             {"immediate", target, t->tidy, STYLE_IMMEDIATE},
                             {"batched", target, t->tidy, STYLE_BATCHED}},
                            5};
    const race smooth_race = {w->name,
                              &player,
                              draw,
                              check,
                              {{"hard", target, t->tidy, STYLE_BATCHED},
                               {"classic 4x", multisampled, NULL, STYLE_CLASSIC},
                               {"immediate", target, t->tidy, STYLE_IMMEDIATE | STYLE_SMOOTH},
                               {"batched", target, t->tidy, STYLE_BATCHED | STYLE_SMOOTH}},
                              4};
    race r = smooth ? smooth_race : hard_race;
    if (target && (multisampled || !smooth)) {
        run_race(t, &r);
        print_row(in, &r);
    } else {
        say("%s: %s", w->name, failure());
        t->failed = true;
    }
    close_player(&player);
    g->calls->destroy_target(g, target);
    g->calls->destroy_target(g, multisampled);
}

void bench_masks(track *t)
{
    static const char *const titles[2][3] = {
        {"Hard masks, flat content", "Hard masks, spilling content", "Hard masks, wider set"},
        {"Smooth masks, flat content", "Smooth masks, spilling content",
         "Smooth masks, wider set"}};
    static const table kinds[2] = {
        {.ratios = {{"defaults", 1, 2}, {"immediate", 1, 3}, {"batched", 1, 4}}, {1, 4}},
        {.ratios = {{"immediate", 1, 2}, {"batched", 1, 3}, {"cost over hard", 3, 0}}, {1, 3}}};
    for (int smooth = 0; smooth < 2; smooth++) {
        for (int set = 0; set < 3; set++) {
            table current = kinds[smooth];
            current.title = titles[smooth][set];
            for (int i = set == 2 ? CORE_WORKLOADS : 0;
                 i < (set == 2 ? WORKLOAD_COUNT : CORE_WORKLOADS); i++) {
                workload w = make_workload(i);
                if (is_wanted(t, &current, w.name))
                    run_row(t, &current, &w, smooth, set == 1);
                free_workload(&w);
            }
            print_means(&current);
        }
    }
}
