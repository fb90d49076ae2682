/* Reads SVG path data, as the SVG 2 specification's "Paths" chapter defines it. */
#include "shape/store.h"

#include <string.h>

typedef struct reader {
    fsk_context *k;
    const char *next;
    const char *expected; /* set by the first syntax error */
    fsk_point pen, contour_start;
    fsk_point control; /* the last curve's, for S and T to reflect */
    char previous;     /* the last command, in upper case */
} reader;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void skip_space(reader *r)
{
    r->next += strspn(r->next, " \t\r\n\f");
}

static void skip_separator(reader *r)
{
    skip_space(r);
    if (*r->next == ',')
        r->next++;
    skip_space(r);
}

static int read_sign(const char **text)
{
    const char c = **text;
    *text += c == '-' || c == '+';
    return c == '-' ? -1 : 1;
}

/* strtod would follow the host's locale, and accept hexadecimal and "nan". */
static double read_number(reader *r)
{
    if (r->expected)
        return 0;
    const char *text = r->next;
    const int sign = read_sign(&text);
    double mantissa = 0, exponent = 0;
    bool any_digit = false, in_fraction = false;
    for (; is_digit(*text) || (*text == '.' && !in_fraction); text++) {
        if (*text == '.') {
            in_fraction = true;
            continue;
        }
        any_digit = true;
        if (mantissa < 1e18)
            mantissa = mantissa * 10 + (*text - '0');
        else
            exponent++;
        exponent -= in_fraction;
    }
    if (!any_digit) {
        r->expected = "a number";
        return 0;
    }
    if (*text == 'e' || *text == 'E') {
        const char *digits = text + 1;
        const int exponent_sign = read_sign(&digits);
        double written = 0;
        for (; is_digit(*digits); text = ++digits)
            written = written * 10 + (*digits - '0');
        exponent += exponent_sign * written;
    }
    r->next = text;
    skip_separator(r);
    if (mantissa == 0)
        return 0;
    return sign * (exponent < 0 ? mantissa / pow(10, -exponent) : mantissa * pow(10, exponent));
}

/* Flags need no separator: "a1 1 0 011 1" is legal. */
static bool read_flag(reader *r)
{
    if (!r->expected && *r->next != '0' && *r->next != '1')
        r->expected = "an arc flag, 0 or 1";
    if (r->expected)
        return false;
    const bool flag = *r->next++ == '1';
    skip_separator(r);
    return flag;
}

static fsk_point read_point(reader *r, fsk_point origin)
{
    const double x = read_number(r);
    return (fsk_point){origin.x + x, origin.y + read_number(r)};
}

static fsk_point reflected_control(const reader *r, const char *after_commands)
{
    if (!strchr(after_commands, r->previous))
        return r->pen;
    return (fsk_point){2 * r->pen.x - r->control.x, 2 * r->pen.y - r->control.y};
}

static void read_command(reader *r, char command, fsk_point origin)
{
    fsk_context *k = r->k;
    switch (command) {
    case 'M': fsk_move_to(k, r->pen = r->contour_start = read_point(r, origin)); break;
    case 'L': fsk_line_to(k, r->pen = read_point(r, origin)); break;
    case 'Z': fsk_move_to(k, r->pen = r->contour_start); break;
    case 'H':
        r->pen.x = origin.x + read_number(r);
        fsk_line_to(k, r->pen);
        break;
    case 'V':
        r->pen.y = origin.y + read_number(r);
        fsk_line_to(k, r->pen);
        break;
    case 'C':
    case 'S': {
        const fsk_point first = command == 'C' ? read_point(r, origin) : reflected_control(r, "CS");
        r->control = read_point(r, origin);
        fsk_cubic_to(k, first, r->control, r->pen = read_point(r, origin));
        break;
    }
    case 'Q':
    case 'T':
        r->control = command == 'Q' ? read_point(r, origin) : reflected_control(r, "QT");
        fsk_quadratic_to(k, r->control, r->pen = read_point(r, origin));
        break;
    default: {
        fsk_arc arc;
        arc.radius_x = read_number(r);
        arc.radius_y = read_number(r);
        arc.rotation = read_number(r);
        arc.large = read_flag(r);
        arc.clockwise = read_flag(r);
        fsk_arc_to(k, arc, r->pen = read_point(r, origin));
    }
    }
    r->previous = command;
}

static void read_path(reader *r)
{
    bool relative = false;
    for (skip_space(r); *r->next && !r->expected;) {
        const char letter = (char)(*r->next & ~0x20);
        const bool is_command = letter >= 'A' && strchr("MLHVCSQTAZ", letter);
        if (!r->previous && letter != 'M') {
            r->expected = "M, which starts every path";
            return;
        }
        if (!is_command && (r->previous == 'Z' || !strchr("0123456789+-.", *r->next))) {
            r->expected = "a command: one of M L H V C S Q T A Z";
            return;
        }
        /* Further numbers repeat the command, except that those after a move are lines. */
        char command = r->previous;
        if (is_command) {
            command = letter;
            relative = *r->next++ != letter;
            skip_space(r);
        } else if (command == 'M') {
            command = 'L';
        }
        read_command(r, command, relative ? r->pen : (fsk_point){0, 0});
    }
}

fsk_shape fsk_svg_path(fsk_context *k, const char *data, fsk_fill_rule rule)
{
    shape_store *store = store_of(k);
    if (!data) {
        fski_fail(store->lib, FSK_ERROR_ARGUMENT, "fsk_svg_path needs path data, not NULL");
        return (fsk_shape){0};
    }
    if (store->open_path.count > 0) {
        fski_fail(store->lib, FSK_ERROR_CALL_ORDER,
                  "fsk_svg_path was called with a path open; finish that with fsk_path first");
        return (fsk_shape){0};
    }
    reader r = {.k = k, .next = data};
    read_path(&r);
    if (r.expected) {
        fski_fail(store->lib, FSK_ERROR_SYNTAX, "at character %zu of the path data, expected %s",
                  (size_t)(r.next - data) + 1, r.expected);
        store->open_path_failed = true;
    }
    return fsk_path(k, rule);
}
