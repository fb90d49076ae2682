/* Writes pictures so that a failure, or Ctrl-C, leaves what was there before. */
#include "assets/image.h"

#include <errno.h>
#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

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
