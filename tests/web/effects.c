/* What the example page leaves out, one effect to a tile, so that WebGL judges those draws too. */
#include "host.h"

enum { TILE = 128, COLUMNS = WIDTH / TILE };

static const fsk_color white = {1, 1, 1, 1}, red = {1, 0, 0, 1}, green = {0, 1, 0, 1};

/* The world is the canvas seen from +z, with its origin at the top left and y up. */
static const fsk_camera camera = {
    .view = {[0] = 1, [5] = 1, [10] = 1, [14] = -1, [15] = 1},
    .projection = {[0] = 2.0f / WIDTH, [5] = 2.0f / HEIGHT, [10] = -1, [12] = -1, 1, -1, 1}};

static fsk_bounds square(fsk_point center, double half)
{
    return (fsk_bounds){center.x - half, center.y - half, 2 * half, 2 * half};
}

static fsk_box cube(fsk_point center, float half)
{
    return (fsk_box){{center.x - half, -center.y - half, -0.5f},
                     {center.x + half, -center.y + half, 0.5f}};
}

static void draw_square(void *center, const fsk_call *call)
{
    draw_rect(square(*(fsk_point *)center, call->role == FSK_ROLE_GROWN ? 40 : 30), 0.5f, white);
}

static void show_through(fsk_context *k, fsk_point center, fsk_shape shape, double edge)
{
    fsk_push(k, shape, edge);
    draw_rect(square(center, 60), 0, white);
    fsk_pop(k);
}

static void feathered_box(fsk_context *k, fsk_point c)
{
    show_through(k, c, fsk_rounded_rect(k, square(c, 40), 40), 12);
}

static void feathered_ring(fsk_context *k, fsk_point c)
{
    show_through(k, c, fsk_xor(k, fsk_ellipse(k, c, 50, 50), fsk_ellipse(k, c, 20, 20)), 12);
}

static void image(fsk_context *k, fsk_point c, float cutoff, double edge)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (GLubyte[8]){[3] = 255});
    show_through(k, c, fsk_image(k, &(fsk_image_desc){texture, square(c, 40), .cutoff = cutoff}),
                 edge);
}

static void hard_image(fsk_context *k, fsk_point c)
{
    image(k, c, 0.5f, FSK_HARD);
}

static void smooth_image(fsk_context *k, fsk_point c)
{
    image(k, c, 0, FSK_SMOOTH);
}

static void drawn_geometry(fsk_context *k, fsk_point c)
{
    show_through(k, c, fsk_drawn(k, &(fsk_drawable){draw_square, &c}, FSK_BY_GEOMETRY), FSK_SMOOTH);
}

static void drawn_alpha(fsk_context *k, fsk_point c)
{
    show_through(k, c, fsk_drawn(k, &(fsk_drawable){draw_square, &c}, FSK_BY_ALPHA), FSK_SMOOTH);
}

static void batch(fsk_context *k, fsk_point c)
{
    fsk_begin_batch(k);
    for (int side = -1; side <= 1; side += 2) {
        fsk_push(k, fsk_ellipse(k, (fsk_point){c.x + 30 * side, c.y}, 20, 20), FSK_SMOOTH);
        fsk_fill(k, white);
        fsk_pop(k);
    }
    fsk_end_batch(k);
}

static void occluded_outline(fsk_context *k, fsk_point c)
{
    draw_rect((fsk_bounds){c.x, c.y - 60, 60, 120}, 0, white);
    const fsk_outline_desc outline = {
        {draw_square, &c}, .width = 10, .color = red, .occluded = true, .hidden_color = green};
    fsk_outline(k, &outline, 1);
}

static void classic_outline(fsk_context *k, fsk_point c)
{
    const fsk_outline_desc outline = {
        {draw_square, &c}, cube(c, 40), .color = red, .method = FSK_OUTLINE_HULL, .grow = 0.01f};
    fsk_outline(k, &outline, 1);
}

/* A bar stands before the mirror, and a wall drawn afterwards behind it. */
static void mirror(fsk_context *k, fsk_point c)
{
    const float place[16] = {[0] = 1, [5] = 1, [10] = 1, [12] = c.x, -c.y, 0, 1};
    draw_rect((fsk_bounds){c.x - 60, c.y - 10, 120, 20}, -0.5f, red);
    fsk_portal(k, &(fsk_portal_desc){fsk_rect(k, (fsk_bounds){-40, -40, 80, 80}), place,
                                     .world = {draw_square, &c}, .background = green});
    draw_rect(square(c, 60), 0.25f, red);
}

/* All that the cut leaves of the cube is its far face. */
static void section(fsk_context *k, fsk_point c)
{
    fsk_push_section(k, &(fsk_section_desc){.normal = {0, 0, 1}, .cap = green});
    fsk_cap(k, &(fsk_solid){{draw_square, &c}, cube(c, 40)}, 1);
    fsk_pop(k);
}

/* Its coverage is uploaded, with the setting that three.js leaves behind. */
static void flipped_uploads(fsk_context *k, fsk_point c)
{
    enum { UNPACK_FLIP_Y_WEBGL = 0x9240 };
    const fsk_point corners[] = {{c.x, c.y - 40}, {c.x + 40, c.y + 40}, {c.x - 40, c.y + 40}};
    glPixelStorei(UNPACK_FLIP_Y_WEBGL, true);
    show_through(k, c, fsk_polygon(k, corners, 3, FSK_NONZERO), 2);
}

int main(int argc, char **argv)
{
    static void (*const tiles[])(fsk_context *, fsk_point) = {
        feathered_box,   feathered_ring, hard_image, smooth_image,
        drawn_geometry,  drawn_alpha,    batch,      occluded_outline,
        classic_outline, mirror,         section,    flipped_uploads};
    fsk_frame frame;
    fsk_context *k = open_canvas(argc, argv, &frame);
    if (!k)
        return 1;
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < (int)(sizeof tiles / sizeof *tiles); i++) {
        const int column = i % COLUMNS, row = i / COLUMNS;
        fsk_begin(k, &frame);
        fsk_set_camera(k, &camera);
        tiles[i](k, (fsk_point){TILE * (column + 0.5), TILE * (row + 0.5)});
        fsk_end(k);
    }

    /* In the last corner. */
    frame.viewport = (fsk_viewport){WIDTH - TILE, 0, TILE, TILE};
    fsk_begin(k, &frame);
    fsk_show_stencil(k, FSK_STENCIL_OVERLAY);
    fsk_show_stencil(k, FSK_STENCIL_GREY);
    fsk_end(k);
}
