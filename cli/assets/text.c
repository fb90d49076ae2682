#include "assets/text.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

/* Scenes use one font for many labels, and matching it is slow. */
static struct {
    char *family;
    hb_font_t *font;
} last;

static bool is_generic(const char *family)
{
    static const char *const generics[] = {"serif", "sans", "sans-serif", "mono", "monospace"};
    for (size_t i = 0; i < COUNT_OF(generics); i++)
        if (strcasecmp(family, generics[i]) == 0)
            return true;
    return false;
}

static hb_font_t *open_match(const FcPattern *match, const char *wanted)
{
    FcChar8 *file, *family;
    int index = 0;
    if (!match || FcPatternGetString(match, FC_FILE, 0, &file) != FcResultMatch)
        return NULL;
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    if (FcPatternGetString(match, FC_FAMILY, 0, &family) == FcResultMatch && !is_generic(wanted) &&
        strncasecmp(wanted, (const char *)family, strlen((const char *)family)) != 0)
        say("warning: the font \"%s\" is not installed, so \"%s\" stands in", wanted, family);

    hb_blob_t *blob = hb_blob_create_from_file((const char *)file);
    hb_face_t *face = hb_face_create(blob, (unsigned)index);
    hb_font_t *font = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

static FcPattern *best_match(const char *family)
{
    FcResult result;
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcPattern *match = FcFontMatch(NULL, pattern, &result);
    FcPatternDestroy(pattern);
    return match;
}

/* A full name such as "DejaVu Sans Bold" picks a style. Anything else is a family. */
static FcPattern *match_font(const char *name)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FULLNAME, FcTypeString, name, NULL);
    FcObjectSet *wanted = FcObjectSetBuild(FC_FILE, FC_INDEX, FC_FAMILY, NULL);
    FcFontSet *named = FcFontList(NULL, pattern, wanted);
    FcPattern *match =
        named && named->nfont > 0 ? FcPatternDuplicate(named->fonts[0]) : best_match(name);
    if (named)
        FcFontSetDestroy(named);
    FcObjectSetDestroy(wanted);
    FcPatternDestroy(pattern);
    return match;
}

static hb_font_t *find_font(const char *family)
{
    if (last.family && strcmp(last.family, family) == 0)
        return last.font;
    FcPattern *match = match_font(family);
    hb_font_destroy(last.font);
    free(last.family);
    last.font = open_match(match, family);
    last.family = format_text("%s", family);
    if (match)
        FcPatternDestroy(match);
    return last.font;
}

typedef struct glyph_pen {
    stroke_list *out;
    fsk_point origin;
    double scale;
} glyph_pen;

static fsk_point place(const glyph_pen *pen, float x, float y)
{
    return (fsk_point){pen->origin.x + x * pen->scale, pen->origin.y - y * pen->scale};
}

/* `kind` points to the kind of stroke that this callback was registered for. */
static void straight_to(hb_draw_funcs_t *funcs, void *data, hb_draw_state_t *state, float x,
                        float y, void *kind)
{
    (void)funcs, (void)state;
    const glyph_pen *pen = data;
    LIST_ADD(*pen->out, (stroke){((const stroke *)kind)->kind, {[2] = place(pen, x, y)}});
}

static void cubic_to(hb_draw_funcs_t *funcs, void *data, hb_draw_state_t *state, float x1, float y1,
                     float x2, float y2, float x, float y, void *unused)
{
    (void)funcs, (void)state, (void)unused;
    const glyph_pen *pen = data;
    LIST_ADD(*pen->out,
             (stroke){STROKE_CUBIC, {place(pen, x1, y1), place(pen, x2, y2), place(pen, x, y)}});
}

/* Returns whether the font had every glyph. */
static bool outline_line(hb_font_t *font, const char *text, size_t length, glyph_pen pen)
{
    hb_draw_funcs_t *funcs = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(funcs, straight_to, &(stroke){STROKE_MOVE}, NULL);
    hb_draw_funcs_set_line_to_func(funcs, straight_to, &(stroke){STROKE_LINE}, NULL);
    hb_draw_funcs_set_cubic_to_func(funcs, cubic_to, NULL, NULL);

    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, (int)length, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, NULL, 0);
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);

    bool complete = true;
    for (unsigned i = 0; i < count; i++) {
        glyph_pen glyph = pen;
        glyph.origin = place(&pen, (float)positions[i].x_offset, (float)positions[i].y_offset);
        hb_font_draw_glyph(font, glyphs[i].codepoint, funcs, &glyph);
        pen.origin = place(&pen, (float)positions[i].x_advance, (float)positions[i].y_advance);
        complete = complete && glyphs[i].codepoint != 0;
    }
    hb_buffer_destroy(buffer);
    hb_draw_funcs_destroy(funcs);
    return complete;
}

bool text_outline(const char *text, const char *family, double size, fsk_point at, stroke_list *out)
{
    hb_font_t *font = find_font(family);
    if (!font)
        return fail("no font is installed; install one, such as the package fonts-dejavu-core");
    glyph_pen pen = {out, at, size / hb_face_get_upem(hb_font_get_face(font))};
    hb_font_extents_t extents;
    hb_font_get_h_extents(font, &extents);

    bool complete = true;
    for (const char *line = text; *line;) {
        complete &= outline_line(font, line, strcspn(line, "\r\n"), pen);
        line += strcspn(line, "\n");
        line += *line == '\n';
        pen.origin.y += (extents.ascender - extents.descender + extents.line_gap) * pen.scale;
    }
    if (!complete)
        say("warning: the font \"%s\" lacks some characters of \"%s\"; name another with \"font\"",
            family, text);
    return true;
}
