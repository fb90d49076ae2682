#include "assets/image.h"

#include <png.h>
#include <stdlib.h>
#include <turbojpeg.h>

enum { MOST_IMAGE_BYTES = 512 << 20 };

static bool make_room(image *out, uint32_t width, uint32_t height)
{
    if (width > MOST_IMAGE_SIDE || height > MOST_IMAGE_SIDE)
        return fail("it is %u by %u pixels, and the most is %d a side", width, height,
                    MOST_IMAGE_SIDE);
    *out = (image){(int)width, (int)height, allocate((size_t)width * height, 4)};
    return true;
}

static bool decode_png(const uint8_t *bytes, size_t size, image *out)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes, size))
        return fail("it is a damaged PNG (%s)", png.message);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    const bool ok = make_room(out, png.width, png.height) &&
                    (png_image_finish_read(&png, NULL, out->pixels, 0, NULL) ||
                     fail("it is a damaged PNG (%s)", png.message));
    png_image_free(&png);
    return ok;
}

static bool decode_jpeg(const uint8_t *bytes, size_t size, image *out)
{
    tjhandle jpeg = tjInitDecompress();
    int width = 0, height = 0, subsampling, colorspace;
    bool ok = !tjDecompressHeader3(jpeg, bytes, size, &width, &height, &subsampling, &colorspace) ||
              fail("it is a damaged JPEG (%s)", tjGetErrorStr2(jpeg));
    ok = ok && make_room(out, (uint32_t)width, (uint32_t)height) &&
         (!tjDecompress2(jpeg, bytes, size, out->pixels, width, 0, height, TJPF_RGBA, 0) ||
          fail("it is a damaged JPEG (%s)", tjGetErrorStr2(jpeg)));
    tjDestroy(jpeg);
    return ok;
}

bool image_decode(const uint8_t *bytes, size_t size, image *out)
{
    *out = (image){0};
    const bool ok = size >= 8 && png_sig_cmp(bytes, 0, 8) == 0 ? decode_png(bytes, size, out)
                    : size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xD8
                        ? decode_jpeg(bytes, size, out)
                        : fail("it is neither a PNG nor a JPEG; save it as one of those");
    if (!ok) {
        free(out->pixels);
        *out = (image){0};
    }
    return ok;
}

bool image_load(const char *path, image *out)
{
    size_t size;
    uint8_t *bytes = read_file(path, MOST_IMAGE_BYTES, &size);
    const bool ok =
        bytes && (image_decode(bytes, size, out) || fail("cannot use %s: %s", path, failure()));
    free(bytes);
    return ok;
}
