/* A scene's defaults, and what it owns. */
#include "scene/scene.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

const char *const OUTLINE_METHOD_NAMES[] = {"exact", "scale", "normals", "hull", NULL};

scene scene_empty(void)
{
    return (scene){1280, 720, 1, 255,
                   .camera = {.up = {0, 1, 0}, .direction = {0.55f, 0.4f, 1}, .fov = 45}};
}

outline_style outline_defaults(void)
{
    outline_style style = {.width = 4};
    parse_color("orange", &style.color);
    style.hidden = style.color;
    return style;
}

void *scene_allocate(scene *s, size_t count, size_t size)
{
    void *block = allocate(count, size);
    LIST_ADD(s->blocks, block);
    return block;
}

const asset *scene_asset(scene *s, const char *path, bool is_model)
{
    for (size_t i = 0; i < s->assets.count; i++)
        if (s->assets.items[i]->is_model == is_model && strcmp(s->assets.items[i]->path, path) == 0)
            return s->assets.items[i];
    asset *a = scene_allocate(s, 1, sizeof *a);
    if (!(is_model ? model_load(path, &a->model) : image_load(path, &a->image)))
        return NULL;
    a->path = format_text("%s", path);
    a->number = s->assets.count;
    a->is_model = is_model;
    LIST_ADD(s->assets, a);
    return a;
}

node *scene_add_model(scene *s, const char *path)
{
    node *n = scene_allocate(s, 1, sizeof *n);
    *n = (node){NODE_MODEL, .asset = scene_asset(s, path, true),
                .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    s->nodes = (node_list){n, 1};
    return n->asset ? n : NULL;
}

void scene_free(scene *s)
{
    for (size_t i = 0; i < s->assets.count; i++) {
        free(s->assets.items[i]->path);
        free(s->assets.items[i]->image.pixels);
        model_free(&s->assets.items[i]->model);
    }
    for (size_t i = 0; i < s->blocks.count; i++)
        free(s->blocks.items[i]);
    free(s->assets.items);
    free((void *)s->paths.items);
    free(s->blocks.items);
    json_decref(s->document);
    *s = (scene){0};
}
