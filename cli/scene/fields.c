#include "scene/fields.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_KEY = 40, LONGEST_PATH_SHOWN = 600 };

static void write_path(FILE *stream, const json_path *path)
{
    if (!path->parent)
        return;
    write_path(stream, path->parent);
    if (path->key)
        fprintf(stream, "%s%s", path->parent->parent ? "." : "", path->key);
    else
        fprintf(stream, "[%zu]", path->index);
}

char *json_path_text(const json_path *path)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return format_text("?");
    write_path(stream, path);
    fclose(stream);
    return text;
}

field member(const field *object, const char *key)
{
    return (field){json_object_get(object->json, key), {&object->where, key}};
}

field element(const field *array, size_t index)
{
    return (field){json_array_get(array->json, index), {&array->where, NULL, index}};
}

const field *keep_field(const reader *r, field f)
{
    field *kept = scene_allocate(r->scene, 1, sizeof f);
    *kept = f;
    return kept;
}

bool fail_at(const field *f, const char *format, ...)
{
    char reason[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    char *path = json_path_text(&f->where);
    const size_t length = strlen(path);
    const size_t hidden = length > LONGEST_PATH_SHOWN ? length - LONGEST_PATH_SHOWN : 0;
    fail("%s%s%s%s", hidden ? "..." : "", path + hidden, length ? ": " : "", reason);
    free(path);
    return false;
}

/* ---- Keys ------------------------------------------------------------------------------------ */

/* Levenshtein's, with swapped neighbours as one edit, and case ignored. */
static int edit_distance(const char *a, const char *b)
{
    const int rows = (int)strnlen(a, LONGEST_KEY), columns = (int)strnlen(b, LONGEST_KEY);
    int cost[LONGEST_KEY + 1][LONGEST_KEY + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] + (strncasecmp(a + i - 1, b + j - 1, 1) != 0);
                best = cost[i - 1][j] < best ? cost[i - 1][j] + 1 : best;
                best = cost[i][j - 1] < best ? cost[i][j - 1] + 1 : best;
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
                cost[i - 2][j - 2] < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

static bool is_listed(const char *key, const char *const *names)
{
    while (*names && strcmp(*names, key) != 0)
        names++;
    return *names;
}

static bool check_keys_among(const field *object, const char *const *const *lists, size_t count)
{
    const char *key;
    json_t *value;
    json_object_foreach (object->json, key, value) {
        size_t list = 0;
        while (list < count && !is_listed(key, lists[list]))
            list++;
        if (list < count)
            continue;
        const char *nearest = lists[0][0];
        for (list = 0; list < count; list++)
            for (const char *const *name = lists[list]; *name; name++)
                if (edit_distance(key, *name) < edit_distance(key, nearest))
                    nearest = *name;
        const field unknown = member(object, key);
        if (3 * (size_t)edit_distance(key, nearest) <= strlen(key) + 1)
            return fail_at(&unknown, "unknown key; did you mean \"%s\"?", nearest);
        fail_at(&unknown, "unknown key; the nearest is \"%s\", and here it takes", nearest);
        for (size_t i = 0; count > 1 ? i < count : lists[0][i] != NULL; i++)
            fail("%s%s \"%s\"", failure(), i ? "," : "", count > 1 ? lists[i][0] : lists[0][i]);
        return false;
    }
    return true;
}

bool check_keys(const field *object, const char *const *names)
{
    return json_is_object(object->json)
               ? check_keys_among(object, &names, 1)
               : fail_at(object, "expected an object, such as {\"%s\": ...}", names[0]);
}

bool find_kind(const field *object, const char *what, const char *const *const *kinds, size_t count,
               int *kind)
{
    for (*kind = 0; *kind < (int)count; ++*kind) {
        if (!json_object_get(object->json, kinds[*kind][0]))
            continue;
        for (size_t other = (size_t)*kind + 1; other < count; other++)
            if (json_object_get(object->json, kinds[other][0]) &&
                !is_listed(kinds[other][0], kinds[*kind]))
                return fail_at(object, "has both \"%s\" and \"%s\"; give each a %s of its own",
                               kinds[*kind][0], kinds[other][0], what);
        return check_keys(object, kinds[*kind]);
    }
    if (!check_keys_among(object, kinds, count))
        return false;
    fail_at(object, "expected a %s: an object with one of the keys", what);
    for (size_t i = 0; i < count; i++)
        fail("%s%s \"%s\"", failure(), i ? "," : "", kinds[i][0]);
    return false;
}

bool require(const field *object, const char *key, const char *example)
{
    return json_object_get(object->json, key) ||
           fail_at(object, "needs the key \"%s\", as in \"%s\": %s", key, key, example);
}

/* ---- Values ---------------------------------------------------------------------------------- */

bool read_number(const field *f, range allowed, double *out)
{
    if (!json_is_number(f->json))
        return fail_at(f, "expected a number%s", json_is_string(f->json) ? ", without quotes" : "");
    const double value = json_number_value(f->json);
    if (value < allowed.low || value > allowed.high || (allowed.whole && value != floor(value)))
        return fail_at(f, "%.10g is out of range; use a %snumber from %.10g to %.10g", value,
                       allowed.whole ? "whole " : "", allowed.low, allowed.high);
    *out = value;
    return true;
}

bool read_numbers(const field *f, size_t count, range allowed, double *out)
{
    if (json_array_size(f->json) != count)
        return fail_at(f, "expected an array of %zu numbers", count);
    for (size_t i = 0; i < count; i++) {
        const field number = element(f, i);
        if (!read_number(&number, allowed, &out[i]))
            return false;
    }
    return true;
}

bool get_number(const field *object, const char *key, range allowed, double *out)
{
    const field f = member(object, key);
    return !f.json || read_number(&f, allowed, out);
}

bool get_numbers(const field *object, const char *key, size_t count, range allowed, double *out)
{
    const field f = member(object, key);
    return !f.json || read_numbers(&f, count, allowed, out);
}

bool get_one_or_all(const field *object, const char *key, size_t count, range allowed, double *out)
{
    const field f = member(object, key);
    if (!f.json || json_is_array(f.json))
        return get_numbers(object, key, count, allowed, out);
    if (!read_number(&f, allowed, out))
        return false;
    for (size_t i = 1; i < count; i++)
        out[i] = out[0];
    return true;
}

bool get_vector(const field *object, const char *key, vec3 out)
{
    double v[3] = {out[0], out[1], out[2]};
    const bool ok = get_numbers(object, key, 3, ANY_NUMBER, v);
    for (int i = 0; i < 3; i++)
        out[i] = (float)v[i];
    return ok;
}

bool get_flag(const field *object, const char *key, bool *out)
{
    const field f = member(object, key);
    if (json_is_boolean(f.json))
        *out = json_is_true(f.json);
    return !f.json || json_is_boolean(f.json) || fail_at(&f, "expected true or false");
}

bool get_text(const field *object, const char *key, const char **out)
{
    const field f = member(object, key);
    if (json_is_string(f.json))
        *out = json_string_value(f.json);
    return !f.json || json_is_string(f.json) || fail_at(&f, "expected a string, in quotes");
}

bool get_color(const field *object, const char *key, fsk_color *out)
{
    const field f = member(object, key);
    const char *text = NULL;
    return get_text(object, key, &text) &&
           (!text || parse_color(text, out) || fail_at(&f, "%s", failure()));
}

bool get_choice(const field *object, const char *key, const char *const *names, int *out)
{
    const field f = member(object, key);
    const char *text = NULL;
    if (!get_text(object, key, &text) || !text)
        return !f.json;
    for (*out = 0; names[*out]; ++*out)
        if (strcasecmp(text, names[*out]) == 0)
            return true;
    fail_at(&f, "\"%s\" is not one of", text);
    for (size_t i = 0; names[i]; i++)
        fail("%s%s \"%s\"", failure(), i ? "," : "", names[i]);
    return false;
}

bool get_asset(const reader *r, const field *object, const char *key, bool is_model,
               const asset **out)
{
    const field f = member(object, key);
    const char *name = NULL;
    if (!get_text(object, key, &name) || !name)
        return !f.json;
    char *path = path_beside(is_model && is_primitive(name) ? "" : r->path, name);
    *out = scene_asset(r->scene, path, is_model);
    free(path);
    return *out || fail_at(&f, "%s", failure());
}
