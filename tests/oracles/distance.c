#include "oracles/distance.h"

#include <math.h>
#include <stdlib.h>

float *distance_transform(const bool *inside, int width, int height, int limit)
{
    const size_t size = (size_t)width * (size_t)height;
    int *gaps = calloc(size, sizeof *gaps); /* to the nearest in the same row */
    float *distances = calloc(size, sizeof *distances);
    if (!gaps || !distances)
        abort();
    for (int y = 0; y < height; y++) {
        int *row = gaps + (size_t)y * width;
        for (int x = 0, gap = limit + 1; x < width; x++)
            row[x] = gap = inside[(size_t)y * width + x] ? 0 : gap + 1;
        for (int x = width - 2; x >= 0; x--)
            row[x] = row[x] < row[x + 1] + 1 ? row[x] : row[x + 1] + 1;
    }
    for (size_t i = 0; i < size; i++) {
        const int y = (int)(i / (size_t)width);
        int least = (limit + 1) * (limit + 1);
        for (int dy = 0; dy * dy < least; dy++) {
            for (int other = y - dy; other <= y + dy; other += dy ? 2 * dy : 1) {
                const int gap = other >= 0 && other < height
                                    ? gaps[(size_t)other * width + i % (size_t)width]
                                    : limit + 1;
                least = gap * gap + dy * dy < least ? gap * gap + dy * dy : least;
            }
        }
        distances[i] = sqrtf((float)least);
    }
    free(gaps);
    return distances;
}

static bool is_enclosed(const bool *inside, int width, int height, size_t i)
{
    const int x = (int)(i % (size_t)width), y = (int)(i / (size_t)width);
    for (int dy = y > 0 ? -1 : 0; dy <= (y + 1 < height); dy++)
        for (int dx = x > 0 ? -1 : 0; dx <= (x + 1 < width); dx++)
            if (!inside[(size_t)(y + dy) * width + x + dx])
                return false;
    return true;
}

/* The silhouette's edge lies half a pixel beyond the centres of its last pixels. */
static double ideal_area(const float *distances, size_t size, double width)
{
    double area = 0;
    for (size_t i = 0; i < size; i++)
        if (distances[i] > 0 && distances[i] < width + 1)
            area += fmin(width + 1 - distances[i], 1);
    return area;
}

ring_errors compare_ring(const bool *inside, const float *opacity, int width, int height,
                         double outline_width)
{
    const size_t size = (size_t)width * (size_t)height;
    float *distances = distance_transform(inside, width, height, (int)outline_width + 6);
    ring_errors errors = {0};
    double drawn = 0;
    for (size_t i = 0; i < size; i++) {
        const double away = distances[i] - 0.5;
        if (inside[i]) {
            errors.stray += opacity[i] > 0.02f && is_enclosed(inside, width, height, i);
            continue;
        }
        drawn += opacity[i];
        errors.ideal += away <= outline_width;
        errors.missed += away <= outline_width - 1 && opacity[i] < 0.98f;
        errors.stray += away >= outline_width + 1 && opacity[i] > 0.02f;
    }
    double low = 0, high = outline_width + 4;
    for (int i = 0; i < 10; i++) {
        errors.width = (low + high) / 2;
        *(ideal_area(distances, size, errors.width) < drawn ? &low : &high) = errors.width;
    }
    free(distances);
    return errors;
}
