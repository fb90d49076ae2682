/* Draws the ray caster's worlds as scenes, and holds the pictures to it. */
#ifndef WORLDS_H
#define WORLDS_H

#include "draw/renderer.h"
#include "oracles/rays.h"
#include "support/scenes.h"

typedef struct random_world {
    world world;
    thing things[80];
    figure figures[40];
    int thing_count, figure_count;
    rng rng;
} random_world;

/* Solids and effects of every kind, inside each other. *out must stay where it is. */
void make_random_world(uint64_t seed, random_world *out);

/* `settings` are more members of the scene's JSON, each followed by a comma. */
void write_world(const char *path, const world *w, const char *settings);

/* What the ray caster sees in each pixel, and whether it sees the same all round it. */
typedef struct survey {
    sighting *seen;
    bool *sure;
    uint64_t pairs; /* those that several sure pixels show */
    int depth;      /* the greatest of a sure pixel */
} survey;

survey survey_world(const world *w);
void free_survey(survey *s);

/* Draws the world, and fails unless the sure pixels are right. */
void check_world(renderer *r, const world *w, const survey *wanted, const char *settings);

#endif
