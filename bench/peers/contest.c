#include "contest.h"
#include "describe.h"
#include "gpu/gl.h"
#include "masks.h"
#include "oracles/distance.h"

#include <math.h>
#include <stdlib.h>

enum { WAY_ALONE, WAY_PLAIN, WAY_FULL };

static gpu *g;
static fsk_context *k;
static gpu_target *target;
static uint8_t *picture;

/* Whichever has a gpu is open. */
static mask_player player;
static crowd objects;
static workload masks;

const char *contest_start(void)
{
#ifdef __EMSCRIPTEN__
    g = gpu_open(GPU_GLES);
#else
    g = gpu_adopt_gl(GPU_GL);
#endif
    k = g ? gpu_create_frisket(g, 1, true) : NULL;
    if (!k) {
        say("%s", failure());
        exit(EXIT_FAILURE);
    }
    return describe_scenes(g->name);
}

static void replace_scene(int width, int height)
{
    if (player.gpu)
        close_player(&player);
    if (objects.gpu)
        free_crowd(&objects);
    player.gpu = objects.gpu = NULL;
    g->calls->destroy_target(g, target);
    target = g->calls->create_target(g, width, height, 1);
    if (!target) {
        say("%s", failure());
        exit(EXIT_FAILURE);
    }
    picture = reallocate(picture, (size_t)width * (size_t)height, 4);
}

const char *contest_open_masks(int number, bool spills)
{
    free_workload(&masks);
    masks = make_workload(number);
    replace_scene(masks.width, masks.height);
    player = open_player(g, &masks, spills);
    return describe_masks(&masks, spills);
}

const char *contest_open_outlines(int number, float width)
{
    replace_scene(CROWD_WIDTH, CROWD_HEIGHT);
    objects = make_knot_crowd(g, &CORE_CROWDS[number]);
    objects.width = width;
    return describe_crowd(&objects, &CORE_CROWDS[number]);
}

const char *contest_knot(int rings, int sides)
{
    return describe_knot(rings, sides);
}

const uint8_t *contest_texture(int index)
{
    static uint8_t texels[TEXTURE_SIZE][TEXTURE_SIZE][4];
    const fsk_color tint = content_of(&masks.masks.items[index], (size_t)index, true).color;
    for (int y = 0; y < TEXTURE_SIZE; y++) {
        for (int x = 0; x < TEXTURE_SIZE; x++) {
            const fsk_color c = texture_at((x + 0.5) / TEXTURE_SIZE, (y + 0.5) / TEXTURE_SIZE);
            const float channels[4] = {c.r * tint.r, c.g * tint.g, c.b * tint.b, 1};
            for (int i = 0; i < 4; i++)
                texels[y][x][i] = (uint8_t)(255 * channels[i] + 0.5f);
        }
    }
    return texels[0][0];
}

void contest_draw(int way, int frame)
{
    static const int styles[] = {STYLE_CONTENT, STYLE_BATCHED, STYLE_BATCHED | STYLE_SMOOTH};
    fsk_context *used = way == WAY_ALONE ? NULL : k;
    g->calls->begin(g, target, used, (fsk_color){0, 0, 0, 1});
    if (player.gpu)
        play_masks(&player, used, styles[way], frame);
    else if (used)
        outline_crowd(&objects, k, way == WAY_FULL);
    else
        draw_crowd(&objects);

    /* A browser's glFinish does not wait. */
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture);
}

uint8_t *contest_picture(void)
{
    return picture;
}

const char *contest_check(int way, int frame)
{
    if (!g->calls->finish(g) || (way != WAY_ALONE && fsk_error_code(k) != FSK_OK))
        return failure();
    g->calls->read(g, target, picture);
    if (way == WAY_ALONE && objects.gpu)
        keep_silhouette(&objects, picture);
    const bool ok =
        way == WAY_ALONE || (objects.gpu ? check_outline(&objects, picture, 0)
                                         : check_masks(&masks, player.texture, frame, picture));
    return ok ? "" : failure();
}

/* A blurred outline has no exact width. With any light counted as full, it must cover the pixels
 * that touch the silhouette, stay out of the object, and end within SLACK pixels of the corners of
 * its square kernel. One pixel in twenty may be missed, and as many stray. */
static bool check_glow(void)
{
    enum { PIXELS = CROWD_WIDTH * CROWD_HEIGHT, SLACK = 4 };
    const bool *inside = objects.inside;
    float *lit = allocate(PIXELS, sizeof *lit);
    for (size_t i = 0; i < PIXELS; i++)
        lit[i] = picture[4 * i] > 0;
    const ring_errors near = compare_ring(inside, lit, CROWD_WIDTH, CROWD_HEIGHT, 2);
    const ring_errors far =
        compare_ring(inside, lit, CROWD_WIDTH, CROWD_HEIGHT, M_SQRT2 * objects.width + SLACK);
    free(lit);
    return (near.missed < near.ideal / 20 && far.stray < far.ideal / 20) ||
           fail("%zu of the nearest %zu pixels are dark, and %zu stray", near.missed, near.ideal,
                far.stray);
}

const char *contest_check_peer(int frame)
{
    const bool ok =
        objects.gpu ? check_glow() : check_masks(&masks, player.texture, frame, picture);
    return ok ? "" : failure();
}
