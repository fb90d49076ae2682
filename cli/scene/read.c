/* Reads a scene file: its settings, its camera and its nodes. */
#include "scene/fields.h"

#include <cglm/cglm.h>
#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PLACEMENT_KEYS "scale", "rotate", "translate"

static const char *const *const NODE_KEYS[] = {
    [NODE_FILL] = KEYS("fill", "color", "image"),
    [NODE_MASK] = KEYS("mask", "edge", "draw"),
    [NODE_MODEL] = KEYS("model", PLACEMENT_KEYS, "color", "unlit", "outline"),
};

static bool read_nodes(const reader *r, field f, node_list *out);

static bool get_shape(const reader *r, const field *f, const char *key, node *out)
{
    shape *s = scene_allocate(r->scene, 1, sizeof *s);
    out->shape = s;
    return read_shape(r, member(f, key), s);
}

static bool get_edge(const field *f, double *out)
{
    int choice = 0;
    *out = FSK_SMOOTH;
    if (json_is_number(member(f, "edge").json))
        return get_number(f, "edge", (range){0, FSK_MAX_FEATHER}, out);
    if (!get_choice(f, "edge", KEYS("smooth", "hard"), &choice))
        return fail("%s, or a feather width in pixels", failure());
    *out = choice ? FSK_HARD : FSK_SMOOTH;
    return true;
}

static bool get_placement(const field *f, float out[16])
{
    double scale[3] = {1, 1, 1};
    vec3 degrees = {0}, translation = {0};
    if (!get_one_or_all(f, "scale", 3, ANY_NUMBER, scale) || !get_vector(f, "rotate", degrees) ||
        !get_vector(f, "translate", translation))
        return false;
    mat4 m;
    glm_translate_make(m, translation);
    glm_rotate_z(m, glm_rad(degrees[2]), m);
    glm_rotate_y(m, glm_rad(degrees[1]), m);
    glm_rotate_x(m, glm_rad(degrees[0]), m);
    glm_scale(m, (vec3){(float)scale[0], (float)scale[1], (float)scale[2]});
    memcpy(out, m, sizeof m);
    return true;
}

static bool get_outline(const reader *r, const field *model_field, node *out)
{
    const field f = member(model_field, "outline");
    if (!f.json)
        return true;
    outline_style *style = scene_allocate(r->scene, 1, sizeof *style);
    *style = outline_defaults();
    out->outline = style;
    int method = member(&f, "hull").json ? FSK_OUTLINE_HULL : FSK_OUTLINE_EXACT;
    double group = NAN;
    if (!check_keys(&f, KEYS("width", "color", "method", "hull", "grow", "group", "hidden")) ||
        !get_number(&f, "width", (range){0, FSK_MAX_OUTLINE_WIDTH}, &style->width) ||
        !get_color(&f, "color", &style->color) ||
        !get_choice(&f, "method", OUTLINE_METHOD_NAMES, &method) ||
        !get_asset(r, &f, "hull", true, &style->hull) ||
        !get_number(&f, "grow", (range){1e-30, 1e15}, &style->grow) ||
        !get_number(&f, "group", (range){-1e9, 1e9, true}, &group))
        return false;
    style->method = method;
    style->group = isnan(group) ? 0 : (uint32_t)(group + 2e9); /* 0 is a group like any other */
    style->hidden = style->color;

    if (style->hull && method != FSK_OUTLINE_HULL)
        return fail_at(&f, "\"hull\" needs \"method\": \"hull\"");
    if (style->grow > 0 && method == FSK_OUTLINE_EXACT)
        return fail_at(&f, "\"grow\" is for the methods scale, normals and hull; the exact outline "
                           "takes \"width\"");
    if (style->hull && style->grow == 0 && !member(&f, "width").json)
        style->width = 0; /* the file is the larger mesh already */
    else if (style->width == 0 && style->grow == 0)
        out->outline = NULL;
    return get_color(&f, "hidden", &style->hidden);
}

static bool read_node(const reader *r, const field *f, node *out)
{
    int kind;
    if (!find_kind(f, "node", NODE_KEYS, COUNT_OF(NODE_KEYS), &kind))
        return false;
    *out = (node){kind, f->where, .color = {1, 1, 1, 1}, .has_color = member(f, "color").json};
    if (!get_color(f, "color", &out->color))
        return false;

    switch (out->kind) {
    case NODE_FILL:
        return get_shape(r, f, "fill", out) && get_asset(r, f, "image", false, &out->asset) &&
               (out->asset || require(f, "color", "\"#3080ff\" (or \"image\": a file)"));
    case NODE_MASK:
        return get_shape(r, f, "mask", out) && get_edge(f, &out->edge) &&
               read_nodes(r, member(f, "draw"), &out->children);
    case NODE_MODEL:
        return get_placement(f, out->world) && get_flag(f, "unlit", &out->unlit) &&
               get_outline(r, f, out) && get_asset(r, f, "model", true, &out->asset);
    }
    return false;
}

static bool read_nodes(const reader *r, field f, node_list *out)
{
    if (f.json && !json_is_array(f.json))
        return fail_at(&f, "expected an array of nodes, in square brackets");
    const field *list = keep_field(r, f);
    out->count = json_array_size(f.json);
    out->items = scene_allocate(r->scene, out->count, sizeof *out->items);
    for (size_t i = 0; i < out->count; i++)
        if (!read_node(r, keep_field(r, element(list, i)), &out->items[i]))
            return false;
    return true;
}

static bool get_camera(const field *root, camera *c)
{
    const field f = member(root, "camera");
    double fov = c->fov, height = 0, near = 0, far = INFINITY;
    if (!f.json)
        return true;
    if (!check_keys(&f, KEYS("eye", "target", "up", "fov", "height", "near", "far")) ||
        !get_vector(&f, "eye", c->eye) || !get_vector(&f, "target", c->target) ||
        !get_vector(&f, "up", c->up) || !get_number(&f, "fov", (range){0.01, 179}, &fov) ||
        !get_number(&f, "height", (range){1e-15, 1e15}, &height) ||
        !get_number(&f, "near", height > 0 ? ANY_NUMBER : (range){1e-15, 1e15}, &near) ||
        !get_number(&f, "far", ANY_NUMBER, &far))
        return false;
    c->has_eye = member(&f, "eye").json;
    c->has_target = member(&f, "target").json;
    c->has_near = member(&f, "near").json;
    c->has_far = member(&f, "far").json;
    c->fov = (float)fov;
    c->height = (float)height;
    c->near = (float)near;
    c->far = (float)far;

    if (height > 0 && member(&f, "fov").json)
        return fail_at(&f, "give \"fov\" for perspective or \"height\" for orthographic, not both");
    if (c->far <= c->near)
        return fail_at(&f, "\"far\" must be greater than \"near\"");
    if (c->has_eye && glm_vec3_eqv(c->eye, c->target))
        return fail_at(&f, "\"eye\" and \"target\" are the same point; move one");
    return !glm_vec3_eq(c->up, 0) || fail_at(&f, "\"up\" is zero; give a direction");
}

static bool read_root(const reader *r, const field *root)
{
    scene *s = r->scene;
    double size[2] = {s->width, s->height}, samples = s->samples, bits = s->stencil_bits;
    if (!check_keys(root, KEYS("draw", "size", "background", "samples", "stencil_bits", "camera",
                               "$schema")) ||
        !get_numbers(root, "size", 2, (range){1, FSK_MAX_TARGET_SIZE, true}, size) ||
        !get_color(root, "background", &s->background) ||
        !get_number(root, "samples", (range){1, 32, true}, &samples) ||
        !get_number(root, "stencil_bits", (range){0, 255, true}, &bits) ||
        !get_camera(root, &s->camera))
        return false;
    s->width = (int)size[0];
    s->height = (int)size[1];
    s->samples = (int)samples;
    s->stencil_bits = (uint8_t)bits;
    return read_nodes(r, member(root, "draw"), &s->nodes);
}

static json_t *parse(const char *path, const char *text, size_t size)
{
    if (memchr(text, 0, size < 4 ? size : 4)) {
        fail("%s is not UTF-8 text (is it UTF-16?); save it as UTF-8", path);
        return NULL;
    }
    const size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *document = json_loadb(text + mark, size - mark,
                                  JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!document)
        fail("%s: line %d, column %d: %s%s", path, error.line, error.column, error.text,
             json_error_code(&error) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
    return document;
}

bool scene_read(const char *path, scene *out)
{
    *out = scene_empty();
    size_t size;
    char *text = (char *)read_file(path, MOST_SCENE_BYTES, &size);
    out->document = text ? parse(path, text, size) : NULL;
    free(text);
    if (!out->document)
        return false;
    const reader r = {out, path};
    return read_root(&r, keep_field(&r, (field){out->document})) || fail("%s: %s", path, failure());
}
