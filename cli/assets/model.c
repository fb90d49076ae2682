/* Loads models in a child process. assimp can crash on a damaged file, or never return from one,
 * and neither may take the command with it. */
#include "assets/model.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Processor time that an import may take. Sound files load many times faster. */
enum { BASE_SECONDS = 5, BYTES_PER_SECOND = 4 << 20 };

/* Both ends of the pipe run the same code, one writing and one reading. */
typedef struct channel {
    FILE *file;
    bool writing, ok;
} channel;

static void pass_bytes(channel *c, void *bytes, size_t size)
{
    if (c->ok && size > 0)
        c->ok =
            (c->writing ? fwrite(bytes, size, 1, c->file) : fread(bytes, size, 1, c->file)) == 1;
}

static void *pass_array(channel *c, void *items, size_t *count, size_t size)
{
    pass_bytes(c, count, sizeof *count);
    if (!c->ok)
        *count = 0;
    if (!c->writing)
        items = allocate(*count, size);
    pass_bytes(c, items, *count * size);
    return items;
}

#define PASS_LIST(c, list)                                                                         \
    ((list).items = pass_array(c, (list).items, &(list).count, sizeof(*(list).items)))

static void pass_model(channel *c, model *m)
{
    PASS_LIST(c, m->vertices);
    PASS_LIST(c, m->indices);
    PASS_LIST(c, m->parts);
    PASS_LIST(c, m->nodes);
    PASS_LIST(c, m->textures);
    for (image *texture = m->textures.items; texture < m->textures.items + m->textures.count;
         texture++) {
        size_t count = (size_t)texture->width * (size_t)texture->height;
        texture->pixels = pass_array(c, texture->pixels, &count, 4);
    }
}

static _Noreturn void run_child(const char *path, off_t size, FILE *pipe_end)
{
    const rlim_t seconds = BASE_SECONDS + (rlim_t)size / BYTES_PER_SECOND;
    signal(SIGINT, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});

    model m = {0};
    char reason[500] = "";
    if (!import_model(path, &m))
        snprintf(reason, sizeof reason, "%s", failure());
    channel c = {pipe_end, true, true};
    pass_bytes(&c, reason, sizeof reason);
    if (!reason[0]) {
        LIST_RESERVE(m.textures, 1);
        pass_model(&c, &m);
    }
    _exit(fflush(pipe_end) != 0);
}

static bool receive(FILE *pipe_end, pid_t child, model *out)
{
    char reason[500] = "";
    channel c = {pipe_end, false, true};
    pass_bytes(&c, reason, sizeof reason);
    if (!reason[0])
        pass_model(&c, out);
    fclose(pipe_end);

    int status = 0;
    waitpid(child, &status, 0);
    if (c.ok)
        return !reason[0] || fail("%s", reason);
    return fail("it is damaged or cut short (the importer %s); export it again",
                WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU ? "never finished" : "crashed");
}

/* An import that is under way. */
typedef struct import {
    char *path;
    pid_t child;
    FILE *pipe_end;
} import;

static import started; /* by model_prefetch */

static bool start_import(const char *path, import *out)
{
    struct stat status;
    int ends[2];
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return fail("%s%s", strerror(errno),
                    strchr(path, '.') ? ""
                                      : "; the built-in models are box, sphere, torus and quad");
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return fail(S_ISREG(status.st_mode) ? "the file is empty" : "it is not a file");
    if (pipe(ends) != 0)
        return fail("%s", strerror(errno));

    fflush(NULL);
    const pid_t child = fork();
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0)
        run_child(path, status.st_size, fdopen(ends[1], "wb"));
    if (child < 0) {
        close(ends[0]);
        return fail("cannot start the importer: %s", strerror(errno));
    }
    *out = (import){format_text("%s", path), child, fdopen(ends[0], "rb")};
    return true;
}

void model_prefetch(const char *path)
{
    if (started.path) {
        kill(started.child, SIGKILL);
        waitpid(started.child, NULL, 0);
        fclose(started.pipe_end);
        free(started.path);
    }
    started = (import){0};
    if (path && !is_primitive(path))
        start_import(path, &started);
}

static bool load_file(const char *path, model *out)
{
import own = started;
    if (started.path && strcmp(started.path, path) == 0)
        started = (import){0};
    else if (!start_import(path, &own))
        return false;
    free(own.path);
    return receive(own.pipe_end, own.child, out);
}

static void measure(model *m)
{
    m->box = (fsk_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < m->indices.count; i++) {
        const float *p = m->vertices.items[m->indices.items[i]].position;
        for (int axis = 0; axis < 3; axis++) {
            m->box.min[axis] = p[axis] < m->box.min[axis] ? p[axis] : m->box.min[axis];
            m->box.max[axis] = p[axis] > m->box.max[axis] ? p[axis] : m->box.max[axis];
        }
    }
}

bool model_load(const char *path, model *out)
{
    *out = (model){0};
    if (is_primitive(path)) {
        make_primitive(path, out);
    } else if (!load_file(path, out)) {
        model_free(out);
        return fail("cannot load %s: %s", path, failure());
    }
    measure(out);
    return true;
}

void model_free(model *m)
{
    for (size_t i = 0; i < m->textures.count; i++)
        free(m->textures.items[i].pixels);
    free(m->textures.items);
    free(m->vertices.items);
    free(m->indices.items);
    free(m->parts.items);
    free(m->nodes.items);
    *m = (model){0};
}

bool model_select(const model *m, const char *name, bool *parts)
{
    bool found = false;
    for (size_t i = 0; i < m->parts.count; i++)
        for (int node = (int)m->parts.items[i].node; node >= 0; node = m->nodes.items[node].parent)
            if (strcmp(m->nodes.items[node].name, name) == 0)
                parts[i] = found = true;
    if (found)
        return true;

    fail("no node named \"%s\" holds any triangles; these do:", name);
    for (size_t i = 0; i < m->parts.count; i++)
        if (i == 0 || m->parts.items[i].node != m->parts.items[i - 1].node)
            fail("%s \"%s\"", failure(), m->nodes.items[m->parts.items[i].node].name);
    return false;
}
