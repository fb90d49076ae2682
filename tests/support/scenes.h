/* Runs the command, in a folder of its own, and reads what it wrote. */
#ifndef SCENES_H
#define SCENES_H

#include "oracles/distance.h"
#include "support/testing.h"

#include "assets/image.h"

#include <sys/types.h>

/* cmocka's set-up and tear-down for a group. */
int enter_scratch_folder(void **state);
int remove_scratch_folder(void **state);

typedef struct outcome {
    int status;
    char out[4000], err[4000];
} outcome;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The last two are files for its output. */
pid_t start_program(const char *const *argv, const char *out, const char *err);
outcome run_program(const char *const *argv);
#define run(...) run_program(ARGUMENTS(FRISKET_COMMAND, __VA_ARGS__))

void read_into(const char *path, char *text, size_t room);

#define assert_succeeds(...)                                                                       \
    do {                                                                                           \
        const outcome result = run(__VA_ARGS__);                                                   \
        check(result.status == 0, "%s", result.err);                                               \
    } while (0)

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/* Writes JSON, in which ' stands for ". */
void write_scene(const char *path, const char *format, ...) PRINTF_LIKE(2);

/* Renders such JSON with one more option, which may be NULL. Free the pixels. */
image render_scene(const char *option, const char *format, ...) PRINTF_LIKE(2);

image load_picture(const char *path);

/* 0xRRGGBBAA */
uint32_t color_at(const image *picture, int x, int y);
int color_distance(uint32_t a, uint32_t b);

#define assert_color(picture, x, y, wanted)                                                        \
    check(color_distance(color_at(picture, x, y), wanted) <= 1, "pixel %d, %d is #%08x", x, y,     \
          color_at(picture, x, y))

#endif
