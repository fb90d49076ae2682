#include "assets/image.h"

#include <errno.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <turbojpeg.h>
#include <unistd.h>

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

/* ---- Saving ---------------------------------------------------------------------------------- */

static void stop_quietly(png_structp png, png_const_charp reason)
{
    (void)reason;
    png_longjmp(png, 1);
}

static bool encode(FILE *file, const image *picture, int channels)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, stop_quietly, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info || setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_init_io(png, file);
    png_set_compression_level(png, 1); /* several times faster than the default, a little larger */
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height, 8,
                 channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int y = 0; y < picture->height; y++)
        png_write_row(png, picture->pixels + (size_t)y * picture->width * channels);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return true;
}

static bool write_png(const char *path, const char *mode, const image *picture, int channels)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    const bool encoded = encode(file, picture, channels);
    return fclose(file) == 0 && encoded;
}

/* Signals wait meanwhile, so that Ctrl-C leaves no temporary file. */
static bool replace_file(const char *path, const image *picture, int channels)
{
    char *linked = realpath(path, NULL);
    const char *destination = linked ? linked : path;
    char *temporary =
        format_text("%.*s.frisket-%ld.tmp", (int)(file_name(destination) - destination),
                    destination, (long)getpid());
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    const bool ok =
        write_png(temporary, "wbx", picture, channels) && rename(temporary, destination) == 0;
    const int reason = errno;
    if (!ok)
        unlink(temporary);

    sigprocmask(SIG_SETMASK, &before, NULL);
    free(temporary);
    free(linked);
    errno = reason;
    return ok;
}

bool image_save(const char *path, const image *picture, int channels)
{
    struct stat status;
    const bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    return (is_special ? write_png(path, "wb", picture, channels)
                       : replace_file(path, picture, channels)) ||
           fail("cannot write %s: %s", path, strerror(errno));
}
