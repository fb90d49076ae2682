#include "support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static char message[2000];

void set_failure(const char *format, ...)
{
    char next[sizeof message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next, sizeof next, format, arguments);
    va_end(arguments);
    memcpy(message, next, strlen(next) + 1);
}

const char *failure(void)
{
    return message;
}

void say(const char *format, ...)
{
    char line[sizeof message + 100];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    /* Messages quote the user's files, which must not get to drive the terminal. */
    for (char *c = line; *c; c++)
        if ((*c > 0 && *c < ' ') || *c == 127)
            *c = '?';
    fprintf(stderr, "frisket: %s\n", line);
}

bool flush_output(void)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail("cannot write to standard output: %s", strerror(errno));
}

static void *checked(void *block)
{
    if (!block) {
        say("out of memory; try a smaller picture or model");
        exit(EXIT_FAILURE);
    }
    return block;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *reallocate(void *block, size_t count, size_t size)
{
    return checked(count < SIZE_MAX / size ? realloc(block, (count ? count : 1) * size) : NULL);
}

char *format_text(const char *format, ...)
{
    char *text = NULL;
    size_t size;
    FILE *stream = checked(open_memstream(&text, &size));
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fclose(stream);
    return checked(text);
}

uint8_t *read_file(const char *path, size_t limit, size_t *size)
{
    enum { BLOCK = 1 << 16 };
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        fail("cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    LIST(uint8_t) bytes = {0};
    do {
        LIST_RESERVE(bytes, BLOCK + 1);
        bytes.count += fread(bytes.items + bytes.count, 1, BLOCK, file);
    } while (!feof(file) && !ferror(file) && bytes.count <= limit);

    const bool ok = ferror(file) ? fail("cannot read %s: %s", path, strerror(errno))
                    : bytes.count > limit
                        ? fail("%s is larger than the limit of %zu MiB", path, limit >> 20)
                        : true;
    if (file != stdin)
        fclose(file);
    if (!ok) {
        free(bytes.items);
        return NULL;
    }
    bytes.items[ *size = bytes.count] = 0;
    return bytes.items;
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_beside(const char *base, const char *path)
{
    const int folder_length = path[0] == '/' ? 0 : (int)(file_name(base) - base);
    char *joined =
        format_text("%.*s%s", folder_length, base, strcmp(path, "-") == 0 ? "./-" : path);
    for (char *c = joined + folder_length; (c = strchr(c, '\\'));)
        *c = '/';
    return joined;
}

double now_ms(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e3 + (double)t.tv_nsec / 1e6;
}

static int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_reals);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
