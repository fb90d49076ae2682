/* Pictures in memory, and in PNG and JPEG files. */
#ifndef IMAGE_H
#define IMAGE_H

#include "support.h"

enum { MOST_IMAGE_SIDE = 16384 };

/* 8-bit RGBA with straight alpha, top row first. */
typedef struct image {
    int width, height;
    uint8_t *pixels;
} image;

bool image_decode(const uint8_t *bytes, size_t size, image *out);
bool image_load(const char *path, image *out);

/* `channels` is 4, or 1 for grey. The file appears whole or not at all. */
bool image_save(const char *path, const image *picture, int channels);

#endif
