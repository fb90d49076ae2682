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

/* ---- save.c ---------------------------------------------------------------------------------- */

typedef struct picture_file {
    const char *path;
    const image *picture;
    int channels; /* 4, or 1 for grey */
} picture_file;

/* As PNG. The files appear whole, and all of them or none. */
bool images_save(const picture_file *files, size_t count);

static inline bool image_save(const char *path, const image *picture, int channels)
{
    return images_save(&(picture_file){path, picture, channels}, 1);
}

static inline uint8_t unpremultiply(uint8_t value, uint8_t alpha)
{
    return alpha == 0 ? value : value >= alpha ? 255 : (uint8_t)((value * 255 + alpha / 2) / alpha);
}

#endif
