/* Any text gives a whole scene, or a message that names the file.
 *
 * Loaders of its own stand in for the command's, so it opens no file and runs no importer. */
#include "scene/scene.h"

#include "fuzz.h"

#include <math.h>

static bool pretend_to_open(const char *path)
{
    return !strstr(path, "missing") || fail("cannot open %s", path);
}

bool image_load(const char *path, image *out)
{
    if (!pretend_to_open(path))
        return false;
    *out = (image){2, 1, allocate(2, 4)};
    return true;
}

bool model_load(const char *path, model *out)
{
    *out = (model){0};
    if (!pretend_to_open(path))
        return false;
    LIST_ADD(out->indices, 0);
    return true;
}

void model_free(model *m)
{
    free(m->indices.items);
}

bool is_primitive(const char *name)
{
    return strcmp(name, "box") == 0;
}

bool text_outline(const char *text, const char *family, double size, fsk_point at, stroke_list *out)
{
    for (; *text; text++, at.x += size)
        LIST_ADD(*out, (stroke){STROKE_MOVE, {[2] = at}});
    return pretend_to_open(family);
}

/* Follows every pointer that the renderer would, including those that only an error needs. */
static void check_place(const json_path *where)
{
    char *text = json_path_text(where);
    expect(strncmp(text, "draw[", 5) == 0);
    free(text);
}

static void check_shape(const shape *s)
{
    check_place(&s->where);
    for (int i = 0; i < 4; i++)
        expect(isfinite(s->numbers[i]) && s->radii[i] >= 0);
    expect(s->kind != SHAPE_PATH || s->path_data);
    expect(s->kind != SHAPE_IMAGE || s->image->image.pixels);
    expect(s->kind < SHAPE_AND || s->count > 0);
    for (size_t i = 0; s->kind == SHAPE_POLYGON && i < s->count; i++)
        expect(isfinite(s->points[i].x) && isfinite(s->points[i].y));
    for (size_t i = 0; s->kind >= SHAPE_AND && i < s->count; i++)
        check_shape(&s->operands[i]);
}

/* Returns how many there are at every depth. */
static size_t check_nodes(node_list list)
{
    size_t count = list.count;
    for (size_t i = 0; i < list.count; i++) {
        const node *n = &list.items[i];
        check_place(&n->where);
        expect(n->kind > NODE_MASK || n->shape);
        expect(n->kind != NODE_MODEL || n->asset->is_model);
        expect(n->edge == FSK_HARD || (n->edge >= 0 && n->edge <= FSK_MAX_FEATHER));
        for (int j = 0; j < 16; j++)
            expect(isfinite(n->world[j]) && isfinite(n->exit[j]));
        if (n->shape)
            check_shape(n->shape);
        count += check_nodes(n->children) + check_nodes(n->outside);
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = as_text(data, size);
    scene s;
    if (scene_parse("folder/scene.json", text, size, &s)) {
        expect(s.width >= 1 && s.width <= FSK_MAX_TARGET_SIZE);
        expect(s.height >= 1 && s.height <= FSK_MAX_TARGET_SIZE);
        expect(check_nodes(s.nodes) == s.node_count);
    } else {
        expect(strncmp(failure(), "folder/scene.json", 17) == 0);
    }
    scene_free(&s);
    free(text);
    return 0;
}
