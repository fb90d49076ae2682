#include "shaderlab/tokens.h"

#include <string.h>

/* Not those of ctype.h, which follow the locale. */
static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static char lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static bool is_in_word(char c)
{
    return is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z') || c == '_' || c == '.' ||
           (c & 0x80);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool starts_with(const lexer *l, const char *text)
{
    return (size_t)(l->end - l->at) >= strlen(text) && memcmp(l->at, text, strlen(text)) == 0;
}

/* Editors and web pages leave byte-order marks and no-break spaces in shaders. */
static size_t space_length(const lexer *l)
{
    return (unsigned char)*l->at <= ' '     ? 1
           : !(*l->at & 0x80)               ? 0
           : starts_with(l, "\xC2\xA0")     ? 2
           : starts_with(l, "\xEF\xBB\xBF") ? 3
                                            : 0;
}

static void skip_space(lexer *l)
{
    while (l->at < l->end) {
        if (space_length(l) > 0) {
            l->at += space_length(l);
        } else if (starts_with(l, "//")) {
            while (l->at < l->end && !is_line_end(*l->at))
                l->at++;
        } else if (starts_with(l, "/*")) {
            const token start = {l->at, 2};
            for (l->at += 2; l->at < l->end && !starts_with(l, "*/");)
                l->at++;
            if (l->at == l->end)
                l->unclosed = start;
            else
                l->at += 2;
        } else {
            return;
        }
    }
}

static token read_token(lexer *l)
{
    skip_space(l);
    const char *start = l->at;
    if (l->at == l->end)
        return (token){start, 0};
    const char first = *l->at++;
    if (first == '"') {
        while (l->at < l->end && !is_line_end(*l->at) && *l->at++ != '"') {
        }
    } else if (is_in_word(first) || first == '-' || first == '+') {
        while (l->at < l->end && is_in_word(*l->at) && space_length(l) == 0)
            l->at++;
    }
    return (token){start, (size_t)(l->at - start)};
}

bool fski_token_is(token t, const char *text)
{
    size_t i = 0;
    while (i < t.length && text[i] && lower(t.start[i]) == lower(text[i]))
        i++;
    return i == t.length && !text[i];
}

static bool is_one_of(token t, const char *const *words)
{
    while (*words && !fski_token_is(t, *words))
        words++;
    return *words;
}

token fski_next_token(lexer *l)
{
    static const char *const starts[] = {"CGPROGRAM",   "HLSLPROGRAM", "GLSLPROGRAM", "CGINCLUDE",
                                         "HLSLINCLUDE", "GLSLINCLUDE", NULL};
    static const char *const ends[] = {"ENDCG", "ENDHLSL", "ENDGLSL", NULL};
    token t = read_token(l);
    while (is_one_of(t, starts)) {
        const token start = t;
        while (t.length > 0 && !is_one_of(t, ends))
            t = read_token(l);
        if (t.length == 0 && !l->unclosed.start)
            l->unclosed = start;
        t = read_token(l);
    }
    return t;
}

void fski_skip_attribute(lexer *l)
{
    while (l->at < l->end && !is_line_end(*l->at) && *l->at++ != ']') {
    }
}

bool fski_token_number(token t, double *out)
{
    const char *at = t.start, *end = at + t.length;
    const double sign = at < end && *at == '-' ? -1 : 1;
    double value = 0, unit = 1;
    bool after_point = false, has_digit = false;
    for (at += at < end && (*at == '-' || *at == '+'); at < end; at++) {
        if (*at == '.' && !after_point)
            after_point = true;
        else if (!is_digit(*at))
            return false;
        else if (after_point)
            value += (*at - '0') * (unit /= 10);
        else
            value = 10 * value + (*at - '0');
        has_digit |= is_digit(*at);
    }
    *out = sign * value;
    return has_digit;
}
