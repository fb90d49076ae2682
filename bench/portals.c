/* The table of mirrors and portals. */
#include "race.h"
#include "room.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STYLE_BARE, STYLE_TEXTBOOK, STYLE_UNCULLED, STYLE_CULLED };
enum { PIXELS = ROOM_WIDTH * ROOM_HEIGHT };

typedef struct course {
    room room;
    uint8_t *reference;
} course;

static void draw(void *user, const runner *r, int frame)
{
    (void)frame;
    room shown = ((const course *)user)->room;
    shown.depth *= r->style != STYLE_BARE;
    if (r->k)
        draw_room(&shown, r->k, r->style == STYLE_CULLED);
    else
        draw_room_by_the_book(&shown);
}

static size_t count_differences(const uint8_t *a, const uint8_t *b)
{
    size_t count = 0;
    for (size_t i = 0; i < 4 * (size_t)PIXELS; i += 4)
        count += abs(a[i] - b[i]) + abs(a[i + 1] - b[i + 1]) + abs(a[i + 2] - b[i + 2]) > 12;
    return count;
}

/* The textbook's windows must change the bare room, and frisket must then agree with it. */
static bool check(void *user, const runner *r, int frame, const uint8_t *pixels)
{
    (void)frame;
    course *on = user;
    const size_t different = count_differences(on->reference, pixels);
    if (r->k)
        return different < PIXELS / 5000 || fail("%zu pixels differ from the textbook", different);
    memcpy(on->reference, pixels, 4 * (size_t)PIXELS);
    return different > PIXELS / 20 || fail("only %zu pixels were drawn", different);
}

void bench_portals(track *t)
{
    gpu *g = t->gpu;
    if (g->api == GPU_VULKAN) /* the textbook recursion is written for OpenGL */
        return;
    table in = {"Two portals and a mirror", {{"unculled", 1, 2}, {"culled", 1, 3}}, {1, 3}};
    gpu_target *target = g->calls->create_target(g, ROOM_WIDTH, ROOM_HEIGHT, 1);
    course on = {make_room(g, 0), allocate(PIXELS, 4)};
    for (on.room.depth = 2; on.room.depth <= 6; on.room.depth += 2) {
        char row[20];
        snprintf(row, sizeof row, "%d levels", on.room.depth);
        race r = {row,
                  &on,
                  draw,
                  check,
                  {{"no windows", target, NULL, STYLE_BARE},
                   {"textbook", target, NULL, STYLE_TEXTBOOK},
                   {"unculled", target, t->tidy, STYLE_UNCULLED},
                   {"culled", target, t->tidy, STYLE_CULLED}},
                  4};
        if (!is_wanted(t, &in, row))
            continue;
        run_race(t, &r);
        print_row(&in, &r);
    }
    print_means(&in);
    free(on.reference);
    free_room(&on.room);
    g->calls->destroy_target(g, target);
}
