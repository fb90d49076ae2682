#include "support/worlds.h"

#include <stdio.h>

/* ---- Random worlds --------------------------------------------------------------------------- */

static double between(random_world *w, double low, double high)
{
    return random_between(&w->rng, low, high);
}

static uint32_t random_color(random_world *w)
{
    return (uint32_t)random_bits(&w->rng) & 0xFFFFFF;
}

static placement random_place(random_world *w, double least, double most, double tilt)
{
    return (placement){{between(w, least, most), between(w, least, most), between(w, least, most)},
                       {between(w, -tilt, tilt), between(w, -tilt, tilt), between(w, -tilt, tilt)},
                       {between(w, -2.5, 2.5), between(w, -2, 2), between(w, -2, 2)}};
}

static const figure *random_shape(random_world *w)
{
    figure *f = &w->figures[w->figure_count++];
    const double radius = between(w, 0, 15);
    *f = (figure){
        one_in(&w->rng, 2) ? FIGURE_RECT : FIGURE_ELLIPSE,
        {between(w, -10, 40), between(w, -10, 30), between(w, 50, 110), between(w, 40, 90)},
        .radii = {radius, radius, radius, radius}};
    return f;
}

static const thing *random_things(random_world *w, int count, int depth, int cuts)
{
    if (count == 0 || w->thing_count == COUNT_OF(w->things))
        return NULL;
    static const thing_kind kinds[] = {THING_BOX,    THING_SPHERE, THING_BOX,  THING_MIRROR,
                                       THING_PORTAL, THING_MASK,   THING_LENS, THING_SECTION};
    thing *t = &w->things[w->thing_count++];
    *t = (thing){kinds[random_below(&w->rng, depth < 2 ? 8 : 5)], random_place(w, 1, 2.5, 90),
                 .color = random_color(w), .edge = one_in(&w->rng, 2) ? "'hard'" : "'smooth'"};
    if (t->kind >= THING_BOX && cuts < 2 && one_in(&w->rng, 2)) {
        t->outline_width = between(w, 5, 8);
        t->outline_color = random_color(w);
    } else if (t->kind == THING_MIRROR || t->kind == THING_PORTAL) {
        t->place = t->exit = random_place(w, 4, 7, 35);
        t->place.translate[2] -= 2.5;
        if (one_in(&w->rng, 4)) { /* behind the camera, so that only other views show it */
            t->place.translate[2] += 14;
            t->place.degrees[1] += 180;
            t->place.scale[0] = t->place.scale[1] = 25;
        }
        t->exit.translate[2] = 4;
        t->exit.degrees[1] = between(w, -20, 20);
        t->depth = 2 + random_below(&w->rng, 2);
    } else if (t->kind == THING_SECTION) {
        for (int i = 0; i < 3; i++) {
            t->point[i] = between(w, -0.5, 1);
            t->normal[i] = between(w, -0.6, 1);
        }
    } else if (t->kind == THING_MASK || (t->kind == THING_LENS && one_in(&w->rng, 2))) {
        t->shape = random_shape(w);
    } else if (t->kind == THING_LENS) {
        t->place = random_place(w, 2.5, 4, 40);
        t->place.translate[2] += 1.5;
    }
    if (t->kind == THING_LENS)
        t->outside = random_things(w, 2, depth + 1, cuts);
    if (t->kind == THING_MASK || t->kind == THING_LENS || t->kind == THING_SECTION)
        t->inside = random_things(w, 2, depth + 1, cuts + (t->kind == THING_SECTION));
    t->next = random_things(w, count - 1, depth, cuts);
    return t;
}

void make_random_world(uint64_t seed, random_world *out)
{
    *out = (random_world){{120, 90, {0, 0, 9}, 45, seed % 4 == 3 ? 8 : 0, 0x102030}, .rng = {seed}};
    out->world.things = random_things(out, 4, 0, 0);
}

/* ---- As JSON --------------------------------------------------------------------------------- */

static void write_vector(FILE *f, const char *key, const double v[3])
{
    fprintf(f, "'%s': [%.9g, %.9g, %.9g]", key, v[0], v[1], v[2]);
}

static void write_place(FILE *f, const char *before, const placement *p, const char *after)
{
    fputs(before, f);
    write_vector(f, "scale", p->scale);
    fputs(", ", f);
    write_vector(f, "rotate", p->degrees);
    fputs(", ", f);
    write_vector(f, "translate", p->translate);
    fputs(after, f);
}

static void write_shape(FILE *f, const char *key, const figure *area)
{
    const fsk_bounds b = area->bounds;
    if (area->kind == FIGURE_RECT)
        fprintf(f, "'%s': {'rect': [%f, %f, %f, %f], 'radius': %f}", key, b.x, b.y, b.width,
                b.height, area->radii[0]);
    else
        fprintf(f, "'%s': {'ellipse': [%f, %f, %f, %f]}", key, b.x + b.width / 2,
                b.y + b.height / 2, b.width / 2, b.height / 2);
}

static void write_things(FILE *f, const char *key, const thing *things);

static void write_thing(FILE *f, const thing *t)
{
    static const char *const solids[] = {"box", "sphere", "quad"};
    if (t->kind >= THING_BOX) {
        fprintf(f, "'model': '%s', 'unlit': true, 'color': '#%06x'", solids[t->kind - THING_BOX],
                t->color);
        write_place(f, ", ", &t->place, "");
        if (t->outline_width > 0)
            fprintf(f, ", 'outline': {'width': %f, 'color': '#%06x'}", t->outline_width,
                    t->outline_color);
    } else if (t->kind == THING_SECTION) {
        fprintf(f, "'cap': '#%06x', 'section': {", t->color);
        write_vector(f, "point", t->point);
        fputs(", ", f);
        write_vector(f, "normal", t->normal);
        fputs("}", f);
    } else if (t->shape) {
        write_shape(f, t->kind == THING_MASK ? "mask" : "lens", t->shape);
    } else {
        write_place(f,
                    t->kind == THING_LENS     ? "'lens': {"
                    : t->kind == THING_MIRROR ? "'mirror': {"
                                              : "'portal': {",
                    &t->place, "}");
    }
    if (t->kind == THING_PORTAL)
        write_place(f, ", 'exit': {", &t->exit, "}");
    if (t->depth > 0)
        fprintf(f, ", 'depth': %d", t->depth);
    if (t->edge && t->kind < THING_SECTION)
        fprintf(f, ", 'edge': %s", t->edge);
    if (t->inside)
        write_things(f, t->kind == THING_LENS ? "inside" : "draw", t->inside);
    if (t->outside)
        write_things(f, "outside", t->outside);
}

static void write_things(FILE *f, const char *key, const thing *things)
{
    fprintf(f, ", '%s': [", key);
    for (const thing *t = things; t; t = t->next) {
        fputs("\n{", f);
        write_thing(f, t);
        fputs(t->next ? "}," : "}", f);
    }
    fputs("]", f);
}

void write_world(const char *path, const world *w, const char *settings)
{
    char *text;
    size_t size;
    FILE *f = open_memstream(&text, &size);
    fprintf(f, "{%s 'size': [%d, %d], 'background': '#%06x', 'camera': {'%s': %g, ", settings,
            w->width, w->height, w->background, w->view_height > 0 ? "height" : "fov",
            w->view_height > 0 ? w->view_height : w->fov);
    write_vector(f, "eye", w->eye);
    fputs(", ", f);
    write_vector(f, "target", (double[]){w->eye[0], w->eye[1], w->eye[2] - 1});
    fputs("}", f);
    write_things(f, "draw", w->things);
    fputs("}\n", f);
    fclose(f);
    write_scene(path, "%s", text);
    free(text);
}

/* ---- Checking -------------------------------------------------------------------------------- */

survey survey_world(const world *w)
{
    enum { REACH = 2, SEVERAL = 5 };
    const size_t size = (size_t)w->width * (size_t)w->height;
    survey s = {zeroed(size, sizeof *s.seen), zeroed(size, sizeof *s.sure)};
    int counts[EFFECT_COUNT * EFFECT_COUNT] = {0};
    for (int y = 0; y < w->height; y++)
        for (int x = 0; x < w->width; x++)
            s.seen[y * w->width + x] = cast_ray(w, (fsk_point){x + 0.5, y + 0.5});
    for (int y = REACH; y < w->height - REACH; y++) {
        for (int x = REACH, at = y * w->width + x; x < w->width - REACH; x++, at++) {
            s.sure[at] = true;
            for (int dy = -REACH; dy <= REACH; dy++) {
                for (int dx = -REACH; dx <= REACH; dx++) {
                    const sighting *near = &s.seen[at + dy * w->width + dx];
                    s.sure[at] &=
                        near->color == s.seen[at].color && near->route == s.seen[at].route;
                }
            }
            for (size_t pair = 0; s.sure[at] && pair < COUNT_OF(counts); pair++)
                if (s.seen[at].pairs >> pair & 1 && ++counts[pair] == SEVERAL)
                    s.pairs |= (uint64_t)1 << pair;
            if (s.sure[at] && s.seen[at].depth > s.depth)
                s.depth = s.seen[at].depth;
        }
    }
    return s;
}

void free_survey(survey *s)
{
    free(s->seen);
    free(s->sure);
}

/* A sliver between the pixels' centres escapes the survey, and can still tint a smooth edge or
 * bear an outline. So a pixel is wrong only if the rays round it all agree. */
static bool is_near_a_sliver(const world *w, int x, int y, uint32_t color)
{
    for (int i = 0; i < 200; i++) {
        const fsk_point p = pixel_sample(0, 0, i, 200);
        if (cast_ray(w, (fsk_point){x - 1 + 3 * p.x, y - 1 + 3 * p.y}).color != color)
            return true;
    }
    return false;
}

void check_world(renderer *r, const world *w, const survey *wanted, const char *settings)
{
    scene s;
    write_world("world.json", w, settings);
    check(scene_read("world.json", &s) && renderer_load(r, &s) && renderer_draw(r), "%s",
          failure());
    const image picture = renderer_picture(r);
    for (int at = 0; at < w->width * w->height; at++) {
        const int x = at % w->width, y = at / w->width;
        const uint32_t color = wanted->seen[at].color;
        if (!wanted->sure[at] || color_distance(color_at(&picture, x, y), color << 8 | 255) <= 1 ||
            is_near_a_sliver(w, x, y, color))
            continue;
        size_t size;
        fputs((const char *)read_file("world.json", 1 << 20, &size), stderr);
        check(false, "on %s, pixel %d, %d is #%08x and not #%06x", GPU_API_NAMES[r->gpu->api], x, y,
              color_at(&picture, x, y), color);
    }
    free(picture.pixels);
    renderer_load(r, NULL);
    scene_free(&s);
}
