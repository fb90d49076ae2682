/* Reads a scene file: its settings, its camera and its nodes. */
#include "scene/fields.h"

#include <cglm/cglm.h>
#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PLACEMENT_KEYS "scale", "rotate", "translate"
#define RAW_KEYS "stencil", "color_write", "depth_write", "depth_test"

static const char *const *const NODE_KEYS[] = {
    [NODE_FILL] = KEYS("fill", "color", "image", RAW_KEYS),
    [NODE_MASK] = KEYS("mask", "edge", "draw"),
    [NODE_MODEL] = KEYS("model", PLACEMENT_KEYS, "color", "unlit", "outline", "cap", RAW_KEYS),
    [NODE_LENS] = KEYS("lens", "edge", "inside", "outside", "color", "image"),
    [NODE_MIRROR] = KEYS("mirror", "depth", "edge"),
    [NODE_PORTAL] = KEYS("portal", "exit", "depth", "edge"),
    [NODE_SECTION] = KEYS("section", "cap", "draw"),
};

static const char *const ROOT_KEYS[] = {"draw",         "size",   "background", "samples",
                                        "stencil_bits", "camera", "$schema",    NULL};
static const char *const CAMERA_KEYS[] = {"eye",    "target", "up",  "fov",
                                          "height", "near",   "far", NULL};
static const char *const OUTLINE_KEYS[] = {"width", "color", "method", "hull",
                                           "grow",  "group", "hidden", NULL};
static const char *const PLANE_KEYS[] = {"point", "normal", NULL};

void scene_list_keys(void (*visit)(void *user, const char *key), void *user)
{
    const char *const *const others[] = {ROOT_KEYS, CAMERA_KEYS, OUTLINE_KEYS, PLANE_KEYS};
    const char *const *const *const groups[] = {others, NODE_KEYS, SHAPE_KEYS};
    const size_t counts[] = {COUNT_OF(others), COUNT_OF(NODE_KEYS), SHAPE_NOT + 1};
    for (size_t group = 0; group < COUNT_OF(groups); group++)
        for (size_t i = 0; i < counts[group]; i++)
            for (const char *const *key = groups[group][i]; *key; key++)
                visit(user, *key);
}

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
    if (!member(f, "edge").json)
        return true;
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
    if (!check_keys(&f, OUTLINE_KEYS) ||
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
    if (method == FSK_OUTLINE_SCALE && style->grow > 0 && style->grow < 1)
        return fail_at(&f, "for the method scale, \"grow\" is a factor, such as 1.05");
    if (style->hull && style->grow == 0 && !member(&f, "width").json)
        style->width = 0; /* the file is the larger mesh already */
    else if (style->width == 0 && style->grow == 0)
        out->outline = NULL;
    return get_color(&f, "hidden", &style->hidden);
}

static void keep_state(void *user, const fsk_stencil *state)
{
    *(fsk_stencil *)user = *state;
}

static bool get_raw_state(const reader *r, const field *f, node *out)
{
    bool color_write = true, depth_write = true, depth_test = true;
    const char *text = NULL;
    if (!get_flag(f, "color_write", &color_write) || !get_flag(f, "depth_write", &depth_write) ||
        !get_flag(f, "depth_test", &depth_test) || !get_text(f, "stencil", &text))
        return false;
    out->keeps_color = !color_write;
    out->keeps_depth = !depth_write;
    out->ignores_depth = !depth_test;
    if (!text)
        return true;
    fsk_stencil *state = scene_allocate(r->scene, 1, sizeof *state);
    const fsk_shaderlab_result result =
        fsk_read_shaderlab(&(fsk_shaderlab_desc){text, .bare = true, .block = keep_state, state});
    const field where = member(f, "stencil");
    out->stencil = state;
    return result.error == FSK_OK ||
           fail_at(&where, "column %zu: %s", result.column, result.message);
}

/* To frisket, a colour that is all zero means its default. */
static bool get_cap(const field *f, fsk_color *out)
{
    const bool ok = get_color(f, "cap", out);
    if (member(f, "cap").json && out->a == 0)
        *out = (fsk_color){1, 1, 1, 0};
    return ok;
}

static bool get_quad(const field *f, const char *key, float out[16])
{
    const field quad = member(f, key);
    return require(f, key, "{\"translate\": [0, 0, -5]}") &&
           check_keys(&quad, KEYS(PLACEMENT_KEYS)) && get_placement(&quad, out);
}

static bool read_lens(const reader *r, const field *f, node *out)
{
    const field lens = member(f, "lens");
    const bool is_placed = (json_is_object(lens.json) && json_object_size(lens.json) == 0) ||
                           member(&lens, "scale").json || member(&lens, "rotate").json ||
                           member(&lens, "translate").json;
    return (is_placed ? get_quad(f, "lens", out->world) : get_shape(r, f, "lens", out)) &&
           get_edge(f, &out->edge) && get_asset(r, f, "image", false, &out->asset) &&
           read_nodes(r, member(f, "outside"), &out->outside) &&
           read_nodes(r, member(f, "inside"), &out->children);
}

/* Its edge is as smooth as the models' are. */
static bool read_portal(const reader *r, const field *f, node *out)
{
    double depth = 4;
    out->edge = r->scene->samples > 1 ? FSK_SMOOTH : FSK_HARD;
    if (!get_quad(f, NODE_KEYS[out->kind][0], out->world) || !get_edge(f, &out->edge) ||
        (out->kind == NODE_PORTAL && !get_quad(f, "exit", out->exit)) ||
        !get_number(f, "depth", (range){0, FSK_MAX_RECURSION, true}, &depth))
        return false;
    out->depth = (int)depth;
    return true;
}

static bool read_section(const reader *r, const field *f, node *out)
{
    const field plane = member(f, "section");
    fsk_section_desc *s = &out->section;
    return check_keys(&plane, PLANE_KEYS) && require(&plane, "normal", "[0, 0, 1]") &&
           get_vector(&plane, "point", s->point) && get_vector(&plane, "normal", s->normal) &&
           (!glm_vec3_eq(s->normal, 0) ||
            fail_at(&plane, "\"normal\" is zero; point it to the side to remove")) &&
           get_cap(f, &s->cap) && read_nodes(r, member(f, "draw"), &out->children);
}

static bool read_node(const reader *r, const field *f, node *out)
{
    int kind;
    if (!find_kind(f, "node", NODE_KEYS, COUNT_OF(NODE_KEYS), &kind))
        return false;
    *out = (node){kind, f->where, .color = {1, 1, 1, 1}, .has_color = member(f, "color").json};
    if (!get_color(f, "color", &out->color) || !get_raw_state(r, f, out))
        return false;

    switch (out->kind) {
    case NODE_FILL:
        return get_shape(r, f, "fill", out) && get_asset(r, f, "image", false, &out->asset) &&
               (out->asset || out->keeps_color ||
                require(f, "color", "\"#3080ff\" (or \"image\": a file)"));
    case NODE_MASK:
        return get_shape(r, f, "mask", out) && get_edge(f, &out->edge) &&
               read_nodes(r, member(f, "draw"), &out->children);
    case NODE_MODEL:
        return get_placement(f, out->world) && get_flag(f, "unlit", &out->unlit) &&
               get_outline(r, f, out) && get_cap(f, &out->section.cap) &&
               get_asset(r, f, "model", true, &out->asset);
    case NODE_LENS: return read_lens(r, f, out);
    case NODE_MIRROR:
    case NODE_PORTAL: return read_portal(r, f, out);
    case NODE_SECTION: return read_section(r, f, out);
    }
    return false;
}

static bool read_nodes(const reader *r, field f, node_list *out)
{
    if (f.json && !json_is_array(f.json))
        return fail_at(&f, "expected an array of nodes, in square brackets");
    if ((r->scene->node_count += json_array_size(f.json)) > MOST_NODES)
        return fail_at(&f, "the scene has more than %d nodes, which is the limit; split it",
                       MOST_NODES);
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
    if (!check_keys(&f, CAMERA_KEYS) || !get_vector(&f, "eye", c->eye) ||
        !get_vector(&f, "target", c->target) || !get_vector(&f, "up", c->up) ||
        !get_number(&f, "fov", (range){0.01, 179}, &fov) ||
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
        return fail_at(&f, "\"eye\" and \"target\" are the same point; move one (the target "
                           "is at the origin unless it is given)");
    return !glm_vec3_eq(c->up, 0) || fail_at(&f, "\"up\" is zero; give a direction");
}

static bool read_root(const reader *r, const field *root)
{
    scene *s = r->scene;
    double size[2] = {s->width, s->height}, samples = s->samples, bits = s->stencil_bits;
    if (!check_keys(root, ROOT_KEYS) ||
        !get_numbers(root, "size", 2, (range){1, FSK_MAX_TARGET_SIZE, true}, size) ||
        !get_text(root, "$schema", &(const char *){NULL}) ||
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

/* Before parsing, since each value takes fifty times its text in memory. A node nests two deep. */
static bool check_limits(const char *path, const char *text, size_t size)
{
    size_t values = 0;
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < size; i++) {
        const char c = text[i];
        i += quoted && c == '\\';
        quoted ^= c == '"';
        depth += quoted ? 0 : (c == '[' || c == '{') - (c == ']' || c == '}');
        values += !quoted && (c == ',' || c == '[' || c == '{');
        if (depth > 2 * MOST_NESTING + 10)
            return fail("%s nests more than %d deep, which is the limit; flatten it", path,
                        MOST_NESTING);
    }
    return values <= MOST_SCENE_VALUES ||
           fail("%s holds more than %d values, which is the limit; split it", path,
                MOST_SCENE_VALUES);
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
    if (!document && (json_error_code(&error) == json_error_out_of_memory || !error.text[0]))
        fail("%s does not fit in memory; split it", path);
    else if (!document)
        fail("%s: line %d, column %d: %s%s", path, error.line, error.column, error.text,
             json_error_code(&error) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
    return document;
}

bool scene_parse(const char *path, const char *text, size_t size, scene *out)
{
    *out = scene_empty();
    out->document = check_limits(path, text, size) ? parse(path, text, size) : NULL;
    if (!out->document)
        return false;
    const reader r = {out, path};
    return read_root(&r, keep_field(&r, (field){out->document})) || fail("%s: %s", path, failure());
}

bool scene_read(const char *path, scene *out)
{
    size_t size;
    *out = scene_empty();
    char *text = (char *)read_file(path, MOST_SCENE_BYTES, &size);
    const bool ok = text && scene_parse(path, text, size, out);
    free(text);
    return ok;
}
