#include "support/scenes.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char folder[] = "/tmp/frisket-test-XXXXXX";

int enter_scratch_folder(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int remove_scratch_folder(void **state)
{
    (void)state;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void read_into(const char *path, char *text, size_t room)
{
    size_t size;
    char *whole = (char *)read_file(path, 1 << 20, &size);
    snprintf(text, room, "%s", whole);
    free(whole);
}

pid_t start_program(const char *const *argv, const char *out, const char *err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    assert_int_equal(posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ),
                     0);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

outcome run_program(const char *const *argv)
{
    int status;
    const pid_t child = start_program(argv, "stdout.txt", "stderr.txt");
    assert_int_equal(waitpid(child, &status, 0), child);

    outcome result = {WEXITSTATUS(status)};
    read_into("stdout.txt", result.out, sizeof result.out);
    read_into("stderr.txt", result.err, sizeof result.err);
    check(WIFEXITED(status) && !strstr(result.err, "Sanitizer") &&
              !strstr(result.err, "Vulkan validation"),
          "it broke: %s", result.err);
    return result;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    check(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static void write_json(const char *path, const char *format, va_list arguments)
{
    static char text[40000];
    assert_true(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_text(path, text);
}

void write_scene(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_json(path, format, arguments);
    va_end(arguments);
}

image load_picture(const char *path)
{
    image picture;
    check(image_load(path, &picture), "%s", failure());
    return picture;
}

image render_scene(const char *option, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_json("scene.json", format, arguments);
    va_end(arguments);
    assert_succeeds("render", "scene.json", "-o", "scene.png", option);
    return load_picture("scene.png");
}

uint32_t color_at(const image *picture, int x, int y)
{
    const uint8_t *p = picture->pixels + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

int color_distance(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int gap = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        most = gap > most ? gap : most;
    }
    return most;
}
