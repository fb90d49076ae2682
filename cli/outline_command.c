/* frisket outline: models to outlined pictures, with no scene file. */
#include "commands.h"
#include "draw/renderer.h"

#include <cglm/cglm.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct request {
    const char *output;
    gpu_api api;
    scene settings; /* with no nodes */
    outline_style style;
    LIST(const char *) nodes;
} request;

static bool parse_size(const char *text, scene *s)
{
    char *copy = format_text("%s", text), *cross = strpbrk(copy, "xX");
    if (cross)
        *cross = '\0';
    const bool ok = cross && parse_count("", copy, 1, FSK_MAX_TARGET_SIZE, &s->width) &&
                    parse_count("", cross + 1, 1, FSK_MAX_TARGET_SIZE, &s->height);
    free(copy);
    return ok || fail("--size takes a width and a height up to %d, as in 800x600, not \"%s\"",
                      FSK_MAX_TARGET_SIZE, text);
}

static bool parse_view(const char *text, camera *c)
{
    static const char *const names[] = {"front", "right", "back", "left", "top", "bottom", NULL};
    static const double presets[][2] = {{0, 0}, {90, 0}, {180, 0}, {270, 0}, {0, 90}, {0, -90}};
    double around, up;
    int preset;
    char *end;
    if (parse_choice("--view", text, names, &preset)) {
        around = presets[preset][0];
        up = presets[preset][1];
    } else {
        around = strtod(text, &end);
        if (end == text || *end != ',' || !isfinite(around) ||
            !parse_number("", end + 1, -90, 90, &up))
            return fail("--view takes front, back, left, right, top, bottom, or degrees round and "
                        "up as in 30,20, not \"%s\"",
                        text);
    }
    around *= M_PI / 180;
    up *= M_PI / 180;
    glm_vec3_copy(
        (vec3){(float)(sin(around) * cos(up)), (float)sin(up), (float)(cos(around) * cos(up))},
        c->direction);
    return true;
}

static bool parse_option(int option, request *q)
{
    int method;
    switch (option) {
    case 'o': q->output = optarg; return true;
    case 'n': LIST_ADD(q->nodes, optarg); return true;
    case 'w': return parse_number("--width", optarg, 0, FSK_MAX_OUTLINE_WIDTH, &q->style.width);
    case 'c': return parse_color(optarg, &q->style.color);
    case 'g': return parse_color(optarg, &q->settings.background);
    case 's': return parse_size(optarg, &q->settings);
    case 'v': return parse_view(optarg, &q->settings.camera);
    case 'a': return parse_count("--samples", optarg, 1, 32, &q->settings.samples);
    case 'b': return parse_backend(optarg, &q->api);
    case 'm':
        if (!parse_choice("--method", optarg, OUTLINE_METHOD_NAMES, &method))
            return false;
        q->style.method = method;
        return true;
    default: return false;
    }
}

static bool parse(int argc, char **argv, request *q)
{
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"width", required_argument, NULL, 'w'},
                                            {"color", required_argument, NULL, 'c'},
                                            {"method", required_argument, NULL, 'm'},
                                            {"size", required_argument, NULL, 's'},
                                            {"view", required_argument, NULL, 'v'},
                                            {"background", required_argument, NULL, 'g'},
                                            {"node", required_argument, NULL, 'n'},
                                            {"samples", required_argument, NULL, 'a'},
                                            {"backend", required_argument, NULL, 'b'},
                                            {0}};
    for (int option; (option = next_option(argc, argv, options)) != -1;)
        if (!parse_option(option, q))
            return false;
    const scene *s = &q->settings;
    q->style.hidden = q->style.color;
    q->settings.camera.margin = (float)q->style.width * 1.25f + 3;
    if (2 * q->settings.camera.margin >= (float)(s->width < s->height ? s->width : s->height))
        return fail(
            "an outline of %g pixels leaves no room in %dx%d; raise --size or lower --width",
            q->style.width, s->width, s->height);
    return (optind < argc || fail("outline needs at least one model")) &&
           ((q->output && *q->output) || fail("say where the picture goes, with -o OUT.png"));
}

static bool make_scene(const request *q, const char *path, scene *s)
{
    *s = q->settings;
    node *n = scene_add_model(s, path);
    outline_style *style = scene_allocate(s, 1, sizeof *style);
    *style = q->style;
    if (n && style->width > 0)
        n->outline = style;
    if (!n || q->nodes.count == 0)
        return n;

    bool *parts = scene_allocate(s, n->asset->model.parts.count, sizeof *parts);
    style->parts = parts;
    for (size_t i = 0; i < q->nodes.count; i++)
        if (!model_select(&n->asset->model, q->nodes.items[i], parts))
            return fail("%s: %s", path, failure());
    return true;
}

/* `models` ends with NULL. */
static bool outline_first(renderer *r, const request *q, char *const *models, const char *output)
{
    const char *path = models[0];
    scene s = {0};
    bool ok = check_distinct(path, output) && make_scene(q, path, &s);
    if (ok)
        model_prefetch(models[1]);
    ok = ok && ((renderer_load(r, &s) && renderer_draw(r)) || fail("%s: %s", path, failure()));
    if (ok) {
        const image picture = renderer_picture(r);
        ok = image_save(output, &picture, 4);
        free(picture.pixels);
    }
    renderer_load(r, NULL);
    scene_free(&s);
    return ok;
}

/* The model's own name, numbered if an earlier model has taken that. */
static char *name_output(const char *folder, const char *model_path, char *const *taken, int count)
{
    const char *name = file_name(model_path), *dot = strrchr(name, '.');
    const int length = (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
    const char *slash = *file_name(folder) ? "/" : "";
    char *path = format_text("%s%s%.*s.png", folder, slash, length, name);
    for (int i = 0, number = 1; i < count; i++) {
        if (strcmp(path, taken[i]) == 0) {
            free(path);
            path = format_text("%s%s%.*s-%d.png", folder, slash, length, name, ++number);
            i = -1;
        }
    }
    return path;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool make_folder(const char *path)
{
    char *partial = format_text("%s/", path);
    for (char *slash = partial + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(partial, 0777);
    }
    const int reason = errno;
    free(partial);
    return is_folder(path) || fail("several models go into a folder, and %s cannot be one: %s",
                                   path, strerror(reason));
}

static bool outline_into_folder(renderer *r, const request *q, char **models, int count)
{
    if (!make_folder(q->output))
        return false;
    char **outputs = allocate((size_t)count, sizeof *outputs);
    int failures = 0;
    for (int i = 0; i < count; i++) {
        outputs[i] = name_output(q->output, models[i], outputs, i);
        const bool ok = outline_first(r, q, models + i, outputs[i]);
        if (ok)
            say("[%d/%d] %s -> %s", i + 1, count, models[i], outputs[i]);
        else
            say("[%d/%d] %s", i + 1, count, failure());
        failures += !ok;
    }
    for (int i = 0; i < count; i++)
        free(outputs[i]);
    free(outputs);
    return failures == 0 || fail("%d of %d models failed", failures, count);
}

static int run(int argc, char **argv)
{
    request q = {.settings = scene_empty(), .style = outline_defaults()};
    q.settings.samples = 4;
    int status = EXIT_USAGE;
    if (parse(argc, argv, &q)) {
        const int count = argc - optind;
        const bool to_folder = count > 1 || !*file_name(q.output) || is_folder(q.output);
        renderer r;
        model_prefetch(argv[optind]);
        bool ok = renderer_open(&r, gpu_open(q.api));
        r.crops = q.style.method == FSK_OUTLINE_EXACT;
        ok = ok && (to_folder ? outline_into_folder(&r, &q, argv + optind, count)
                              : outline_first(&r, &q, argv + optind, q.output));
        model_prefetch(NULL);
        renderer_close(&r);
        status = ok ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    free((void *)q.nodes.items);
    return status;
}

const command OUTLINE_COMMAND = {
    "outline", "MODEL... -o OUT [options]", "Draw models with an outline round them",
    "A model is a glTF, GLB, OBJ, STL, FBX, Collada or PLY file. One goes to the PNG that -o "
    "names,\n"
    "and several go into that folder.\n"
    "\n"
    "  -o, --output PATH   where the pictures go\n"
    "  --width PX          0 to 256, fractions too (default 4)\n"
    "  --color C           #rgb, #rrggbb, #rrggbbaa or a name (default orange)\n"
    "  --method M          exact (the default), scale, normals or hull\n"
    "  --size WxH          default 1280x720\n"
    "  --background C      default transparent\n"
    "  --view V            front, back, left, right, top, bottom, or degrees round,up\n"
    "  --node NAME         outline only this node and what is under it; may be repeated\n"
    "  --samples N         samples a pixel (default 4)\n"
    "  --backend NAME      gl (the default), gl-compatibility, gles or vulkan\n"
    "\n"
    "examples:\n"
    "  frisket outline robot.glb -o robot.png\n"
    "  frisket outline robot.glb -o arm.png --node Arm --view 60,15 --background white\n"
    "  frisket outline props/*.glb -o icons --size 256x256 --width 6 --color black\n",
    run};
