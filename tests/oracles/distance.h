/* An exact Euclidean distance transform, and how an outline compares with it. */
#ifndef DISTANCE_H
#define DISTANCE_H

#include <stdbool.h>
#include <stddef.h>

/* For each pixel, the distance to the centre of the nearest one that is `inside`, or more than
 * `limit` if there is none that near. Free the result. */
float *distance_transform(const bool *inside, int width, int height, int limit);

typedef struct ring_errors {
    size_t ideal;  /* pixels that an outline of this width should have */
    size_t missed; /* of those, by more than a pixel */
    size_t stray;  /* drawn more than a pixel outside it, or more than a pixel into the object */
    double width;  /* at which the ideal outline has as many pixels as this one has opacity */
} ring_errors;

/* `opacity` is the outline's in each pixel, from 0 to 1. */
ring_errors compare_ring(const bool *inside, const float *opacity, int width, int height,
                         double outline_width);

#endif
