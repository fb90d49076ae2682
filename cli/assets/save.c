/* Writes pictures so that a failure, or Ctrl-C, leaves what was there before. */
#include "assets/image.h"

#include <arpa/inet.h>
#include <errno.h>
#include <libdeflate.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_chunk(FILE *file, const char name[4], const void *bytes, size_t size)
{
    const uint32_t length = htonl((uint32_t)size);
    const uint32_t check = htonl(libdeflate_crc32(libdeflate_crc32(0, name, 4), bytes, size));
    return fwrite(&length, 4, 1, file) && fwrite(name, 4, 1, file) &&
           fwrite(bytes, 1, size, file) == size && fwrite(&check, 4, 1, file);
}

/* Each row as its difference from the one above, after the byte that names that filter. */
static uint8_t *filter_rows(const uint8_t *pixels, size_t stride, size_t height)
{
    enum { UP = 2 };
    uint8_t *rows = allocate(height, stride + 1);
    memcpy(rows + 1, pixels, stride);
    for (size_t y = 1; y < height; y++) {
        const uint8_t *own = pixels + y * stride, *above = own - stride;
        uint8_t *row = rows + y * (stride + 1);
        *row++ = UP;
#pragma omp simd
        for (size_t i = 0; i < stride; i++)
            row[i] = (uint8_t)(own[i] - above[i]);
    }
    return rows;
}

/* Not through libpng, whose zlib would take a tenth of a whole run at its quickest level. */
static bool encode(FILE *file, const image *picture, int channels)
{
    enum { GREY = 0, RGBA = 6 };
    const size_t stride = (size_t)picture->width * (size_t)channels,
                 height = (size_t)picture->height;
    const size_t size = (stride + 1) * height, room = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *rows = filter_rows(picture->pixels, stride, height), *packed = allocate(room, 1);
    uint8_t header[13] = {[8] = 8, channels == 1 ? GREY : RGBA};
    memcpy(header, (uint32_t[]){htonl((uint32_t)picture->width), htonl((uint32_t)height)}, 8);

    struct libdeflate_compressor *deflate = libdeflate_alloc_compressor(1);
    const bool ok = deflate && fputs("\x89PNG\r\n\x1A\n", file) >= 0 &&
                    write_chunk(file, "IHDR", header, sizeof header) &&
                    write_chunk(file, "IDAT", packed,
                                libdeflate_zlib_compress(deflate, rows, size, packed, room)) &&
                    write_chunk(file, "IEND", "", 0);
    libdeflate_free_compressor(deflate);
    free(rows);
    free(packed);
    return ok;
}

static bool cannot_write(const picture_file *f)
{
    return fail("cannot write %s: %s", f->path, strerror(errno));
}

static bool write_png(const char *path, const char *mode, const picture_file *f)
{
    FILE *file = fopen(path, mode);
    if (!file)
        return cannot_write(f);
    const bool encoded = encode(file, f->picture, f->channels);
    return (fclose(file) == 0 && encoded) || cannot_write(f);
}

/* Where a file goes, and what stands in for it until then. Both are NULL for a device or a pipe. */
typedef struct replacement {
    char *destination, *temporary;
    struct stat old; /* its mode is 0 if there is none */
} replacement;

static bool check_extension(const char *path)
{
    static const char *const others[] = {".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(others); i++)
        if (strcasecmp(dot, others[i]) == 0)
            return fail("cannot write %s: pictures are PNG; end the name with .png", path);
    return true;
}

static bool plan_replacement(const picture_file *f, size_t number, replacement *r)
{
    if (!check_extension(f->path))
        return false;
    if (stat(f->path, &r->old) == 0 && !S_ISREG(r->old.st_mode))
        return true;
    char *beside = path_beside(f->path, "."), *folder = realpath(beside, NULL);
    r->destination = r->old.st_mode ? realpath(f->path, NULL)
                     : folder       ? format_text("%s/%s", folder, file_name(f->path))
                                    : NULL;
    const bool found = r->destination || cannot_write(f);
    if (found)
        r->temporary = format_text("%.*s.frisket-%ld-%zu.tmp",
                                   (int)(file_name(r->destination) - r->destination),
                                   r->destination, (long)getpid(), number);
    free(beside);
    free(folder);
    return found;
}

/* Signals wait meanwhile, so that Ctrl-C leaves no temporary file. */
static bool replace_all(const picture_file *files, const replacement *all, size_t count)
{
    sigset_t every, before;
    sigfillset(&every);
    sigprocmask(SIG_BLOCK, &every, &before);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = !all[i].temporary || write_png(all[i].temporary, "wbx", &files[i]);
    for (size_t i = 0; i < count; i++) {
        if (!all[i].temporary)
            continue;
        if (all[i].old.st_mode)
            chmod(all[i].temporary, all[i].old.st_mode & 0777);
        ok = ok && (rename(all[i].temporary, all[i].destination) == 0 || cannot_write(&files[i]));
        if (!ok)
            unlink(all[i].temporary);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

bool images_save(const picture_file *files, size_t count)
{
    replacement *all = allocate(count, sizeof *all);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = plan_replacement(&files[i], i, &all[i]);
        for (size_t j = 0; ok && all[i].destination && j < i; j++)
            if (all[j].destination && strcmp(all[i].destination, all[j].destination) == 0)
                ok = fail("%s and %s are the same file; name two", files[j].path, files[i].path);
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = all[i].temporary || write_png(files[i].path, "wb", &files[i]);
    ok = ok && replace_all(files, all, count);
    for (size_t i = 0; i < count; i++) {
        free(all[i].destination);
        free(all[i].temporary);
    }
    free(all);
    return ok;
}
