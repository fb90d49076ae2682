/* Colours as scenes and options spell them. */
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *find_name(const char *text)
{
    static const char *const names[][2] = {
        {"black", "#000"},       {"silver", "#c0c0c0"}, {"gray", "#808080"},  {"grey", "#808080"},
        {"white", "#fff"},       {"maroon", "#800000"}, {"red", "#f00"},      {"purple", "#800080"},
        {"fuchsia", "#f0f"},     {"magenta", "#f0f"},   {"green", "#008000"}, {"lime", "#0f0"},
        {"olive", "#808000"},    {"yellow", "#ff0"},    {"navy", "#000080"},  {"blue", "#00f"},
        {"teal", "#008080"},     {"aqua", "#0ff"},      {"cyan", "#0ff"},     {"orange", "#ffa500"},
        {"transparent", "#0000"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(text, names[i][0]) == 0)
            return names[i][1];
    return text;
}

bool parse_color(const char *text, fsk_color *out)
{
    const char *hex = find_name(text);
    const size_t digits = hex[0] == '#' ? strspn(hex + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) || hex[1 + digits])
        return fail("\"%s\" is not a colour; write #rgb, #rrggbb, #rrggbbaa or a basic name such "
                    "as red",
                    text);

    const size_t width = digits > 4 ? 2 : 1;
    float channels[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < digits / width; i++) {
        const char pair[] = {hex[1 + i * width], hex[(i + 1) * width], 0};
        channels[i] = (float)strtol(pair, NULL, 16) / 255;
    }
    *out = (fsk_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}
