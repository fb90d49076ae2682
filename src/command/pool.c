#include "command/pool.h"

/* Sizes are rounded up, so that dragging a window's corner does not make new images every frame. */
static int round_size(int size)
{
    return (size + 63) & ~63;
}

size_t fski_image_bytes(const fsk_target_info *target, fsk_format format, int width, int height)
{
    static const uint8_t pixel_bytes[] = {
        [FSK_FORMAT_SNAPSHOT_DEPTH] = 4, [FSK_FORMAT_CANVAS] = 8, [FSK_FORMAT_CANVAS_4X] = 32,
        [FSK_FORMAT_RGBA8] = 4,          [FSK_FORMAT_R8] = 1,     [FSK_FORMAT_RGBA32UI] = 16};
    const uint64_t bytes =
        (uint64_t)round_size(width) * (uint64_t)round_size(height) *
        (uint64_t)(format == FSK_FORMAT_SNAPSHOT ? target->snapshot_bytes : pixel_bytes[format]);
    return bytes > SIZE_MAX / 4 ? SIZE_MAX / 4 : (size_t)bytes;
}

size_t fski_pool_room(const image_pool *pool)
{
    return pool->encoder->lib->host.scratch_limit - pool->busy_bytes;
}

static void destroy_image(image_pool *pool, size_t index)
{
    encoder *e = pool->encoder;
    if (e->target == pool->images.items[index].handle)
        fski_set_target(e, NULL);
    fski_submit(e);
    e->backend.destroy_scratch(e->backend.self, pool->images.items[index].handle);
    e->counters.scratch_bytes -= pool->images.items[index].bytes;
    pool->images.items[index] = pool->images.items[--pool->images.count];
}

static pooled_image *find_idle(image_pool *pool, const pooled_image *wanted)
{
    pooled_image *best = NULL;
    for (size_t i = 0; i < pool->images.count; i++) {
        pooled_image *image = &pool->images.items[i];
        if (!image->busy && image->format == wanted->format &&
            image->format_key == wanted->format_key && image->width >= wanted->width &&
            image->height >= wanted->height && (!best || image->bytes < best->bytes))
            best = image;
    }
    return best;
}

/* Destroys one idle image that `wanted` has outgrown, and any more that it takes to fit. */
static void make_room(image_pool *pool, const pooled_image *wanted)
{
    const encoder *e = pool->encoder;
    bool replaced = false;
    for (size_t i = pool->images.count; i-- > 0;) {
        const pooled_image *image = &pool->images.items[i];
        const bool outgrown = !replaced && image->format == wanted->format &&
                              image->format_key == wanted->format_key &&
                              image->width <= wanted->width && image->height <= wanted->height;
        const bool over = e->counters.scratch_bytes + wanted->bytes > e->lib->host.scratch_limit;
        if (!image->busy && (outgrown || over)) {
            replaced |= outgrown;
            destroy_image(pool, i);
        }
    }
}

static pooled_image *create_image(image_pool *pool, pooled_image wanted)
{
    encoder *e = pool->encoder;
    if (wanted.bytes > fski_pool_room(pool)) {
        fski_fail(e->lib, FSK_ERROR_LIMIT,
                  "scratch images would take more than the %zu MiB allowed; raise "
                  "fsk_host.scratch_limit, or nest fewer feathered and soft masks",
                  e->lib->host.scratch_limit >> 20);
        return NULL;
    }
    fski_take_control(e);
    make_room(pool, &wanted);
    if (!RESERVE(e->lib, pool->images, 1))
        return NULL;
    wanted.handle =
        e->backend.create_scratch(e->backend.self, wanted.format, wanted.width, wanted.height);
    if (!wanted.handle)
        return NULL;
    e->counters.scratch_bytes += wanted.bytes;
    pool->images.items[pool->images.count] = wanted;
    return &pool->images.items[pool->images.count++];
}

fsk_scratch *fski_acquire_image(image_pool *pool, const fsk_target_info *target, fsk_format format,
                                int width, int height)
{
    const bool follows_target = format <= FSK_FORMAT_CANVAS_4X;
    const pooled_image wanted = {.format = format,
                                 .width = round_size(width),
                                 .height = round_size(height),
                                 .format_key = follows_target ? target->format_key : 0,
                                 .bytes = fski_image_bytes(target, format, width, height)};
    pooled_image *image = find_idle(pool, &wanted);
    if (!image)
        image = create_image(pool, wanted);
    if (!image)
        return NULL;
    image->busy = true;
    pool->busy_bytes += image->bytes;
    return image->handle;
}

void fski_release_image(image_pool *pool, fsk_scratch *image)
{
    for (size_t i = 0; image && i < pool->images.count; i++) {
        if (pool->images.items[i].handle == image) {
            pool->images.items[i].busy = false;
            pool->busy_bytes -= pool->images.items[i].bytes;
        }
    }
}

void fski_free_pool(image_pool *pool)
{
    while (pool->images.count > 0)
        destroy_image(pool, 0);
    fski_free(pool->encoder->lib, pool->images.items);
}
