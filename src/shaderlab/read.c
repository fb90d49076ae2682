/* Reads the text twice: for its properties, wherever they stand, and then for its Stencil blocks.
 */
#include "base/sort.h"
#include "shaderlab/tokens.h"

#include <frisket/shaderlab.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 40 };

#define QUOTED "\"%.*s\""
#define QUOTE(t) (int)((t).length < LONGEST_QUOTE ? (t).length : LONGEST_QUOTE), (t).start

typedef struct property {
    token name, value;
    bool is_set;   /* by the caller, and not by a default */
    bool is_known; /* to the text */
} property;

typedef struct reader {
    library lib;
    arena memory;
    lexer lexer;
    const char *error_at;
    ARRAY(property) properties;
    keyed *by_hash; /* in which those that are set come first */
} reader;

#define FAIL_AT(r, where, ...)                                                                     \
    ((r)->error_at = (where).start, fski_fail(&(r)->lib, FSK_ERROR_SYNTAX, __VA_ARGS__))

static token peek(const reader *r)
{
    lexer ahead = r->lexer;
    return fski_next_token(&ahead);
}

static bool accept(reader *r, const char *text)
{
    const bool found = fski_token_is(peek(r), text);
    if (found)
        fski_next_token(&r->lexer);
    return found;
}

/* ---- Properties ------------------------------------------------------------------------------ */

/* `_Name ("label", Range(0, 8)) = 3`, from after its first bracket. */
static bool read_property(reader *r, token name)
{
    for (int depth = 1; depth > 0;) {
        const token t = fski_next_token(&r->lexer);
        depth += t.length == 0 ? -depth : fski_token_is(t, "(") - fski_token_is(t, ")");
    }
    return !accept(r, "=") ||
           APPEND(&r->lib, r->properties, (property){name, peek(r), .is_known = true});
}

static bool read_properties(reader *r)
{
    token last = {r->lexer.at};
    for (int depth = 1; depth > 0;) {
        const token t = fski_next_token(&r->lexer);
        depth += t.length == 0 ? -depth : fski_token_is(t, "{") - fski_token_is(t, "}");
        if (fski_token_is(t, "["))
            fski_skip_attribute(&r->lexer);
        else if (fski_token_is(t, "(") && !read_property(r, last))
            return false;
        last = t;
    }
    return true;
}

static uint32_t hash_of(token name)
{
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ (uint8_t)name.start[i]) * 16777619u;
    return hash;
}

static bool gather_properties(reader *r, const fsk_shaderlab_desc *desc)
{
    for (size_t i = desc->value_count; i-- > 0;) { /* so that the last of a name wins */
        const fsk_shaderlab_value *v = &desc->values[i];
        if (!v->name || !v->value)
            return fski_fail(&r->lib, FSK_ERROR_ARGUMENT, "value %zu needs a name and a value", i);
        if (!APPEND(&r->lib, r->properties,
                    (property){{v->name, strlen(v->name)}, {v->value, strlen(v->value)}, true}))
            return false;
    }
    const lexer start = r->lexer;
    for (token t; !desc->bare && (t = fski_next_token(&r->lexer)).length > 0;)
        if (fski_token_is(t, "Properties") && accept(r, "{") && !read_properties(r))
            return false;
    r->lexer = start;

    r->by_hash = TAKE(&r->memory, keyed, r->properties.count);
    for (uint32_t i = 0; r->by_hash && i < r->properties.count; i++)
        r->by_hash[i] = (keyed){hash_of(r->properties.items[i].name), i};
    return r->by_hash && fski_sort(r->by_hash, r->properties.count, &r->memory);
}

static property *find_property(const reader *r, token name)
{
    const uint32_t hash = hash_of(name);
    size_t at = 0;
    for (size_t end = r->properties.count; at < end;) {
        const size_t middle = at + (end - at) / 2;
        if (r->by_hash[middle].key < hash)
            at = middle + 1;
        else
            end = middle;
    }
    for (; at < r->properties.count && r->by_hash[at].key == hash; at++) {
        property *p = &r->properties.items[r->by_hash[at].index];
        if (p->name.length == name.length && memcmp(p->name.start, name.start, name.length) == 0)
            return p;
    }
    return NULL;
}

/* A misspelt name would otherwise leave the default in force, and say nothing. */
static bool check_set_names(reader *r)
{
    for (size_t i = 0; i < r->properties.count; i++)
        if (!r->properties.items[i].is_set)
            find_property(r, r->properties.items[i].name)->is_known = true;
    for (size_t i = 0; i < r->properties.count; i++)
        if (!find_property(r, r->properties.items[i].name)->is_known)
            return fski_fail(&r->lib, FSK_ERROR_ARGUMENT,
                             "a value is set for " QUOTED ", which the shader neither declares nor "
                             "uses; check its spelling and its capitals",
                             QUOTE(r->properties.items[i].name));
    return true;
}

/* ---- Blocks ---------------------------------------------------------------------------------- */

/* What a key's value may be. Unity numbers the words in this order. */
typedef struct domain {
    int highest;
    const char *words[9][2]; /* ShaderLab's spelling, and C#'s */
    const char *advice;
} domain;

static const domain BYTES = {255, {{NULL}}, "a whole number from 0 to 255"};
static const domain COMPARISONS = {
    8,
    {{"Disabled"},
     {"Never"},
     {"Less"},
     {"Equal"},
     {"LEqual", "LessEqual"},
     {"Greater"},
     {"NotEqual"},
     {"GEqual", "GreaterEqual"},
     {"Always"}},
    "Disabled, Never, Less, Equal, LEqual, Greater, NotEqual, GEqual, Always, or 0 to 8"};
static const domain OPERATIONS = {
    7,
    {{"Keep"},
     {"Zero"},
     {"Replace"},
     {"IncrSat", "IncrementSaturate"},
     {"DecrSat", "DecrementSaturate"},
     {"Invert"},
     {"IncrWrap", "IncrementWrap"},
     {"DecrWrap", "DecrementWrap"}},
    "Keep, Zero, Replace, IncrSat, DecrSat, Invert, IncrWrap, DecrWrap, or 0 to 7"};

/* After the first three, each key is followed by its forms for the front and the back. */
enum { REF, READ_MASK, WRITE_MASK, COMP, PASS = COMP + 3, FAIL = PASS + 3, Z_FAIL = FAIL + 3 };
static const char *const KEYS[] = {"Ref",       "ReadMask", "WriteMask", "Comp",       "CompFront",
                                   "CompBack",  "Pass",     "PassFront", "PassBack",   "Fail",
                                   "FailFront", "FailBack", "ZFail",     "ZFailFront", "ZFailBack"};

/* -1 if it is not one. */
static int value_in(const domain *d, token t)
{
    double number;
    if (fski_token_number(t, &number))
        return number >= 0 && number <= d->highest && number == (int)number ? (int)number : -1;
    for (int i = 0; i < (int)COUNT_OF(d->words); i++)
        for (int j = 0; j < 2 && d->words[i][j]; j++)
            if (fski_token_is(t, d->words[i][j]))
                return i;
    return -1;
}

static bool read_value(reader *r, int key, int *out)
{
    const domain *d = key < COMP ? &BYTES : key < PASS ? &COMPARISONS : &OPERATIONS;
    const bool is_property = accept(r, "[");
    const token t = fski_next_token(&r->lexer);
    if (!is_property)
        return (*out = value_in(d, t)) >= 0 ||
               FAIL_AT(r, t, "%s is " QUOTED "; it takes %s", KEYS[key], QUOTE(t), d->advice);
    if (!accept(r, "]"))
        return FAIL_AT(r, t, "expected a property's name and \"]\", as in %s [_Value]", KEYS[key]);
    property *p = find_property(r, t);
    if (!p)
        return FAIL_AT(r, t,
                       "the property " QUOTED
                       " is not declared; add it to Properties with the same "
                       "capitals, or set its value",
                       QUOTE(t));
    p->is_known = true;
    return (*out = value_in(d, p->value)) >= 0 ||
           FAIL_AT(r, t, QUOTED " %s " QUOTED "; %s takes %s", QUOTE(t),
                   p->is_set ? "is set to" : "defaults to", QUOTE(p->value), KEYS[key], d->advice);
}

/* A plain key wins over one for a face. */
static int face_value(const int *values, int key, int back, int otherwise)
{
    return values[key] >= 0              ? values[key]
           : values[key + 1 + back] >= 0 ? values[key + 1 + back]
                                         : otherwise;
}

static fsk_stencil state_of(const int *values)
{
    fsk_stencil state = {false, (uint8_t)values[REF], (uint8_t)values[READ_MASK],
                         (uint8_t)values[WRITE_MASK]};
    for (int back = 0; back < 2; back++) {
        const int comparison = face_value(values, COMP, back, 1 + FSK_ALWAYS);
        state.enabled |= comparison > 0;
        *(back ? &state.back : &state.front) = (fsk_stencil_face){
            comparison > 0 ? comparison - 1 : FSK_ALWAYS, face_value(values, FAIL, back, FSK_KEEP),
            face_value(values, Z_FAIL, back, FSK_KEEP), face_value(values, PASS, back, FSK_KEEP)};
    }
    return state;
}

static bool read_block(reader *r, token start, const fsk_shaderlab_desc *desc)
{
    int values[COUNT_OF(KEYS)] = {0, 255, 255};
    for (size_t key = COMP; key < COUNT_OF(KEYS); key++)
        values[key] = -1;
    for (token t; !fski_token_is(t = fski_next_token(&r->lexer), desc->bare ? "" : "}");) {
        int key = 0;
        while (key < (int)COUNT_OF(KEYS) && !fski_token_is(t, KEYS[key]))
            key++;
        if (t.length == 0)
            return FAIL_AT(r, start, "this Stencil block never ends; close it with \"}\"");
        if (key == COUNT_OF(KEYS))
            return FAIL_AT(r, t,
                           QUOTED
                           " is not a stencil key; use Ref, ReadMask, WriteMask, Comp, Pass, "
                           "Fail or ZFail, the last four also with Front or Back",
                           QUOTE(t));
        if (!read_value(r, key, &values[key]))
            return false;
    }
    const fsk_stencil state = state_of(values);
    if (desc->block && !r->lexer.unclosed.start)
        desc->block(desc->user, &state);
    return true;
}

static bool read_blocks(reader *r, const fsk_shaderlab_desc *desc)
{
    if (desc->bare && !read_block(r, (token){0}, desc))
        return false;
    for (token t; (t = fski_next_token(&r->lexer)).length > 0;) {
        if (fski_token_is(t, "["))
            fski_skip_attribute(&r->lexer);
        else if (fski_token_is(t, "Stencil") && accept(r, "{") && !read_block(r, t, desc))
            return false;
    }
    const token unclosed = r->lexer.unclosed;
    return !unclosed.start ||
           FAIL_AT(r, unclosed, "this " QUOTED " never ends; the file may be cut short",
                   QUOTE(unclosed));
}

static void locate(const char *text, const char *at, fsk_shaderlab_result *result)
{
    result->line = result->column = 1;
    if (at - text >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    for (const char *c = text; c < at; c++) {
        const bool ends_line = *c == '\r' || (*c == '\n' && (c == text || c[-1] != '\r'));
        result->line += ends_line;
        result->column = *c == '\r' || *c == '\n' ? 1 : result->column + ((*c & 0xC0) != 0x80);
    }
}

fsk_shaderlab_result fsk_read_shaderlab(const fsk_shaderlab_desc *desc)
{
    fsk_shaderlab_result result = {0};
    if (!desc || !desc->text || (desc->value_count > 0 && !desc->values))
        return (fsk_shaderlab_result){FSK_ERROR_ARGUMENT,
                                      .message = "fsk_read_shaderlab needs text"};
    const size_t length = desc->length ? desc->length : strlen(desc->text);
    reader r = {.lexer = {desc->text, desc->text + length}};
    r.memory.lib = &r.lib;
    if (desc->host)
        r.lib.host = (fsk_host){desc->host->user, .reallocate = desc->host->reallocate};

    const char *zero = memchr(desc->text, 0, length);
    if (zero)
        FAIL_AT(&r, (token){zero}, "this is not UTF-8 text (is it UTF-16?); save it as UTF-8");
    else if (gather_properties(&r, desc) && read_blocks(&r, desc))
        check_set_names(&r);
    fski_free(&r.lib, r.properties.items);
    fski_free_arena(&r.memory);

    result.error = r.lib.error;
    if (r.error_at)
        locate(desc->text, r.error_at, &result);
    if (result.error != FSK_OK)
        snprintf(result.message, sizeof result.message, "%.299s",
                 r.lib.message + strlen(fsk_error_name(result.error)) + strlen(": "));
    return result;
}
