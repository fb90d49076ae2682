/* Holds the JSON Schema to the reader: a scene that uses everything is spoilt in every small way,
 * and the two must agree on each. */
#include "support/scenes.h"

#include "scene/scene.h"

#include <jansson.h>
#include <regex.h>

static json_t *schema;

/* ---- The part of draft 7 that the schema uses ------------------------------------------------ */

static bool is_valid(json_t *rules, json_t *value);

static bool has_type(const char *type, const json_t *v)
{
    const bool is_whole = json_is_number(v) && json_number_value(v) == floor(json_number_value(v));
    const char *own = json_is_object(v)    ? "object"
                      : json_is_array(v)   ? "array"
                      : json_is_string(v)  ? "string"
                      : json_is_number(v)  ? "number"
                      : json_is_boolean(v) ? "boolean"
                                           : "null";
    return strcmp(type, own) == 0 || (is_whole && strcmp(type, "integer") == 0);
}

static bool matches(const char *pattern, const char *text)
{
    regex_t regex;
    assert_int_equal(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
    const bool found = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

static bool obeys(const char *keyword, json_t *rule, json_t *value)
{
#define IS(name) (strcmp(keyword, name) == 0)
    const double limit = json_number_value(rule), number = json_number_value(value);
    const char *key;
    size_t i, count = 0;
    json_t *item;
    if (IS("$ref"))
        return is_valid(json_object_get(json_object_get(schema, "definitions"),
                                        file_name(json_string_value(rule))),
                        value);
    if (IS("anyOf") || IS("allOf") || IS("enum") || IS("required")) {
        json_array_foreach (rule, i, item)
            count += IS("enum")       ? json_equal(item, value) != 0
                     : IS("required") ? json_object_get(value, json_string_value(item)) != NULL
                                      : is_valid(item, value);
        return IS("anyOf") || IS("enum") ? count > 0 : count == json_array_size(rule);
    }
    if (IS("items")) {
        json_array_foreach (value, i, item)
            count += is_valid(rule, item);
        return count == json_array_size(value);
    }
    if (IS("properties")) { /* which always come with "additionalProperties": false */
        json_object_foreach (value, key, item)
            count += json_object_get(rule, key) && is_valid(json_object_get(rule, key), item);
        return count == json_object_size(value);
    }
    if (IS("minimum") || IS("exclusiveMinimum") || IS("maximum"))
        return IS("minimum") ? number >= limit : IS("maximum") ? number <= limit : number > limit;
    if (IS("minItems") || IS("maxItems"))
        return IS("minItems") ? (double)json_array_size(value) >= limit
                              : (double)json_array_size(value) <= limit;
    if (IS("type") || IS("pattern"))
        return IS("type") ? has_type(json_string_value(rule), value)
                          : matches(json_string_value(rule), json_string_value(value));
    check(strstr("$schema title description definitions additionalProperties", keyword),
          "%s is new", keyword);
    return true;
#undef IS
}

static bool is_valid(json_t *rules, json_t *value)
{
    const char *keyword;
    json_t *rule;
    assert_non_null(rules);
    json_object_foreach (rules, keyword, rule)
        if (!obeys(keyword, rule, value))
            return false;
    return true;
}

/* ---- Spoiling -------------------------------------------------------------------------------- */

typedef struct trial {
    json_t *root, *object;
    int accepted, refused;
} trial;

/* The reader also knows what a schema cannot: files, colours, and how values bear on each other. */
static void compare(trial *t)
{
    scene s;
    char *text = json_dumps(t->root, 0);
    const bool read = scene_parse("s.json", text, strlen(text), &s),
               valid = is_valid(schema, t->root);
    const bool by_form = strstr(failure(), "unknown key") || strstr(failure(), ": expected") ||
                         strstr(failure(), "is not one of") ||
                         (strstr(failure(), "out of range") && !strstr(failure(), "near"));
    check(read ? valid : !valid || !by_form, "the reader says \"%s\" of %s",
          read ? "fine" : failure(), text);
    *(read ? &t->accepted : &t->refused) += 1;
    scene_free(&s);
    free(text);
}

static void try_value(trial *t, const char *key, json_t *value)
{
    json_t *old = json_incref(json_object_get(t->object, key));
    value ? json_object_set(t->object, key, value) : json_object_del(t->object, key);
    compare(t);
    old ? json_object_set_new(t->object, key, old) : json_object_del(t->object, key);
}

static void try_key(void *user, const char *key)
{
    trial *t = user;
    json_t *values = json_loads("[2, [1, 2, 3], true, \"red\", {}, -1, 0, 0.5, 99999, \"HARD\", "
                                "[], [1, 2], [1, 2, 3, 4], null]",
                                0, NULL);
    const size_t count = json_object_get(t->object, key) ? json_array_size(values) + 1 : 5;
    for (size_t i = 0; i < count; i++)
        try_value(t, key, json_array_get(values, i));
    json_decref(values);
}

static void spoil(trial *t, json_t *value)
{
    json_t *copy = json_copy(value), *inner;
    const char *key;
    size_t i;
    if (json_is_object(t->object = value))
        scene_list_keys(try_key, t);
    json_object_foreach (copy, key, inner)
        spoil(t, inner);
    json_array_foreach (copy, i, inner)
        spoil(t, inner);
    json_decref(copy);
}

TEST(the_schema_and_the_reader_agree)
{
    static const char *const scenes[] = {
        "{'$schema': '', 'size': [9, 9], 'background': 'red', 'samples': 1, 'stencil_bits': 7, "
        "'draw': [],"
        "'camera': {'eye': [1, 2, 4], 'target': [0, 0, 0], 'up': [0, 1, 0], 'fov': 9, 'near': 0.1, "
        "'far': 9}}",
        "{'camera': {'height': 1}, 'draw': [{'fill': {'rect': [0, 0, 1, 1], 'radius': 1, "
        "'transform': [1, 0, 0, 1, 0, 0]},"
        "'color': 'red', 'image': 'a.png', 'stencil': '', 'color_write': true, 'depth_write': "
        "true, 'depth_test': true}]}",
        "{'draw': [{'mask': {'and': [{'ellipse': [0, 0, 1, 1]}, {'not': {'path': '', 'rule': "
        "'evenodd'}}]}, 'edge': 2, 'draw': []}]}",
        "{'draw': [{'mask': {'or': [{'xor': [{'minus': [{'polygon': [[0, 0]], 'rule': "
        "'nonzero'}]}]}]}}]}",
        "{'draw': [{'mask': {'text': '', 'at': [0, 0], 'size': 1, 'font': 'DejaVu Sans'}}]}",
        "{'draw': [{'mask': {'image': 'a.png', 'box': [0, 0, 1, 1], 'cutoff': 1}}]}",
        "{'draw': [{'model': 'quad', 'scale': 1, 'rotate': [0, 0, 0], 'translate': [0, 0, 0], "
        "'unlit': true, 'cap': 'red',"
        "'stencil': '', 'outline': {'width': 1, 'method': 'hull', 'hull': 'quad', 'grow': 1, "
        "'group': 1, 'hidden': 'red'}}]}",
        "{'draw': [{'lens': {'scale': 2}, 'edge': 'hard', 'inside': [], 'outside': [], 'image': "
        "'a.png'}, {'mirror': {}, 'depth': 1, 'edge': 0}]}",
        "{'draw': [{'portal': {}, 'exit': {}, 'depth': 1}, {'section': {'point': [0, 0, 0], "
        "'normal': [0, 0, 1]}, 'cap': 'red', 'draw': []}]}"};
    schema = json_load_file(EXAMPLE_SCENES "/../../docs/scene.schema.json", 0, NULL);
    assert_true(image_save("a.png", &(image){1, 1, (uint8_t[4]){0}}, 4));
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        write_scene("s.json", "%s", scenes[i]);
        trial t = {json_load_file("s.json", 0, NULL)};
        compare(&t);
        check(t.accepted == 1, "%s", failure());
        spoil(&t, t.root);
        assert_true(t.accepted > 5 && t.refused > 100);
        json_decref(t.root);
    }
    json_decref(schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_and_the_reader_agree),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
