/* A glBegin overlay: text that a rounded panel clips, and text that is itself the mask.
 * The alpha test stays on throughout, as old code leaves it. frisket draws round it. */
#include <GLFW/glfw3.h>
#include <frisket/gl.h>

#include <stdio.h>
#include <string.h>

enum { WIDTH = 480, HEIGHT = 240, GLYPHS = 8, CELL_WIDTH = 4, CELL_HEIGHT = 5 };

static const char letters[] = "FRISKET ";
static const char font[CELL_HEIGHT][GLYPHS * CELL_WIDTH + 1] = {
    "### ##  ### ### # # ### ###     ", //
    "#   # #  #  #   # # #    #      ", //
    "##  ##   #  ### ##  ##   #      ", //
    "#   # #  #    # # # #    #      ", //
    "#   # # ### ### # # ###  #      ",
};

static void load_font(void)
{
    GLubyte alpha[CELL_HEIGHT][GLYPHS * CELL_WIDTH];
    for (int y = 0; y < CELL_HEIGHT; y++)
        for (int x = 0; x < GLYPHS * CELL_WIDTH; x++)
            alpha[y][x] = font[y][x] == '#' ? 255 : 0;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, GLYPHS * CELL_WIDTH, CELL_HEIGHT, 0, GL_ALPHA,
                 GL_UNSIGNED_BYTE, alpha);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

/* `dot` is the size of one of the font's pixels. */
static void draw_text(const char *text, int x, int y, int dot)
{
    static const int corners[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    glEnable(GL_TEXTURE_2D);
    glColor3f(1, 1, 1);
    glBegin(GL_QUADS);
    for (; *text; text++, x += CELL_WIDTH * dot) {
        const int glyph = (int)(strchr(letters, *text) - letters);
        for (int i = 0; i < 4; i++) {
            const int u = corners[i][0], v = corners[i][1];
            glTexCoord2f((float)(glyph + u) / GLYPHS, (float)v);
            glVertex2i(x + u * CELL_WIDTH * dot, y + v * CELL_HEIGHT * dot);
        }
    }
    glEnd();
    glDisable(GL_TEXTURE_2D);
}

static void draw_title(void *text, const fsk_call *call)
{
    (void)call;
    draw_text(text, 24, 30, 16);
}

static void draw_sunset(void)
{
    glBegin(GL_QUADS);
    glColor3f(1, 1, 0);
    glVertex2i(WIDTH, 30);
    glVertex2i(0, 30);
    glColor3f(1, 0, 0);
    glVertex2i(0, 110);
    glVertex2i(WIDTH, 110);
    glEnd();
}

static void draw_overlay(fsk_context *k)
{
    fsk_push(k, fsk_drawn(k, &(fsk_drawable){draw_title, "FRISKET"}, FSK_BY_ALPHA), FSK_SMOOTH);
    draw_sunset();
    fsk_pop(k);

    fsk_push(k, fsk_rounded_rect(k, (fsk_bounds){40, 150, 400, 60}, 30), FSK_SMOOTH);
    fsk_fill(k, (fsk_color){0, 0.4f, 0.8f, 1});
    draw_text("FRISKET FRISKET", 8, 160, 8);
    fsk_pop(k);
}

int main(void)
{
    GLFWwindow *window =
        glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "frisket in glBegin", NULL, NULL) : NULL;
    if (!window)
        return 1;
    glfwMakeContextCurrent(window);
    glfwSetWindowAspectRatio(window, WIDTH, HEIGHT);
    fsk_context *k = fsk_gl_create(&(fsk_gl_desc){.get_proc = glfwGetProcAddress});
    if (!k)
        return 1;

    load_font();
    glOrtho(0, WIDTH, HEIGHT, 0, -1, 1);
    glAlphaFunc(GL_GREATER, 0.5f);
    glEnable(GL_ALPHA_TEST);

    fsk_error error = FSK_OK;
    for (int width, height; !error && !glfwWindowShouldClose(window); glfwWaitEvents()) {
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0)
            continue;
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT);
        fsk_begin(k, &(fsk_frame){width, height, .scale = (double)width / WIDTH, .flat = true});
        draw_overlay(k);
        error = fsk_end(k);
        glfwSwapBuffers(window);
    }
    fputs(fsk_error_message(k), stderr);
    fsk_destroy(k);
    glfwTerminate();
    return error != FSK_OK;
}
