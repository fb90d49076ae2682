/* Scratch images, kept from frame to frame within the host's memory limit. */
#ifndef FSKI_POOL_H
#define FSKI_POOL_H

#include "base/memory.h"
#include "command/encoder.h"

typedef struct pooled_image {
    fsk_scratch *handle;
    fsk_format format;
    int width, height;
    uint64_t format_key;
    size_t bytes;
    bool busy;
} pooled_image;

typedef struct image_pool {
    encoder *encoder;
    ARRAY(pooled_image) images;
    size_t busy_bytes;
} image_pool;

size_t fski_image_bytes(const fsk_target_info *target, fsk_format format, int width, int height);

/* How many more bytes may be in use at once. */
size_t fski_pool_room(const image_pool *pool);

/* An image of at least this size, with undefined contents, or NULL after an error. */
fsk_scratch *fski_acquire_image(image_pool *pool, const fsk_target_info *target, fsk_format format,
                                int width, int height);

/* NULL is allowed. Commands that use the image may still be pending. */
void fski_release_image(image_pool *pool, fsk_scratch *image);

void fski_free_pool(image_pool *pool);

#endif
