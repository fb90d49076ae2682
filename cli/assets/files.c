#include "assets/files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct open_file {
    struct aiFile calls;
    FILE *stream;
    long start; /* after any byte-order mark */
    size_t size;
    char *text; /* behind the stream, if it was rewritten */
} open_file;

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count)
{
    return fread(items, size, count, ((open_file *)file)->stream);
}

static size_t tell(struct aiFile *file)
{
    const open_file *f = (open_file *)file;
    return (size_t)(ftell(f->stream) - f->start);
}

static size_t size_of(struct aiFile *file)
{
    return ((open_file *)file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const open_file *f = (open_file *)file;
    const size_t from = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? tell(file) : f->size;
    return fseek(f->stream, f->start + (long)(from + offset), SEEK_SET) == 0 ? aiReturn_SUCCESS
                                                                             : aiReturn_FAILURE;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* assimp does not count ".5" as a number in an OBJ's vertices. */
static void add_leading_zeros(open_file *f)
{
    FILE *copy = open_memstream(&f->text, &f->size);
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, f->stream)) > 0;) {
        const char *rest = line;
        for (const char *dot = line; *line == 'v' && (dot = strchr(dot + 1, '.'));) {
            if (!isblank((unsigned char)dot[-1]))
                continue;
            fprintf(copy, "%.*s0", (int)(dot - rest), rest);
            rest = dot;
        }
        fwrite(rest, 1, (size_t)(line + length - rest), copy);
    }
    free(line);
    fclose(copy);
    fclose(f->stream);
    f->stream = fmemopen(f->text, f->size + 1, "rb");
    f->start = 0;
}

/* assimp tries several names for an OBJ's materials, and does not say if it finds none. */
static struct {
    char first_tried[256];
    bool found;
} materials;

static void note_materials(const char *path, bool found)
{
    if (!materials.first_tried[0])
        snprintf(materials.first_tried, sizeof materials.first_tried, "%s", file_name(path));
    materials.found |= found;
}

const char *missing_materials(void)
{
    return materials.first_tried[0] && !materials.found ? materials.first_tried : NULL;
}

static struct aiFile *open_model_file(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)files, (void)mode;
    FILE *stream = fopen(path, "rb");
    if (has_extension(path, ".mtl"))
        note_materials(path, stream);
    if (!stream)
        return NULL;
    char mark[3];
    open_file *f = allocate(1, sizeof *f);
    *f = (open_file){{read_items, NULL, tell, size_of, seek}, stream};
    f->start = fread(mark, 3, 1, stream) && memcmp(mark, "\xEF\xBB\xBF", 3) == 0 &&
                       !has_extension(path, ".bin")
                   ? 3
                   : 0;
    fseek(stream, 0, SEEK_END);
    f->size = tell(&f->calls);
    seek(&f->calls, 0, aiOrigin_SET);
    if (has_extension(path, ".obj"))
        add_leading_zeros(f);
    return &f->calls;
}

static void close_model_file(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    open_file *f = (open_file *)file;
    fclose(f->stream);
    free(f->text);
    free(f);
}

struct aiFileIO *model_files(void)
{
    static struct aiFileIO files = {open_model_file, close_model_file};
    return &files;
}

bool check_complete(const char *path)
{
    char line[256] = "";
    bool is_text = false;
    size_t promised = 0, lines = 0;
    FILE *file = fopen(path, "rb");
    if (!file)
        return true;
    const bool is_ply = fgets(line, 5, file) && strncmp(line, "ply", 3) == 0;
    while (is_ply && fgets(line, sizeof line, file) && strncmp(line, "end_header", 10) != 0) {
        is_text |= strncmp(line, "format ascii", 12) == 0;
        const char *count = strncmp(line, "element ", 8) == 0 ? strchr(line + 8, ' ') : NULL;
        promised += count ? strtoul(count, NULL, 10) : 0;
    }
    for (int c, last = '\n'; is_text && (c = getc_unlocked(file)) != EOF; last = c)
        lines += last == '\n';
    fclose(file);
    return !is_text || lines >= promised ||
           fail("it is damaged or cut short (it has %zu of its %zu lines); export it again", lines,
                promised);
}
