/* The benchmark's scenes as one line of JSON each, so that peers draw from the same definitions.
 * scenes.js has the types. The text lasts until the next call. */
#ifndef DESCRIBE_H
#define DESCRIBE_H

#include "crowds.h"
#include "workloads.h"

const char *describe_scenes(const char *driver);
const char *describe_masks(const workload *w, bool spills);
const char *describe_crowd(const crowd *c, const knot_crowd *knots);
const char *describe_knot(int rings, int sides);

#endif
