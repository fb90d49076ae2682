/* Checks that a PNG shows a model, a magenta outline all round it, and nothing else. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 240, OUTLINE = 6 };

typedef enum content { NOTHING, MAGENTA, MODEL } content;

static png_byte pixels[HEIGHT][WIDTH][4];

static content content_at(int x, int y)
{
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || pixels[y][x][3] == 0)
        return NOTHING;
    const png_byte *p = pixels[y][x];
    return p[0] > 250 && p[1] < 5 && p[2] > 250 ? MAGENTA : MODEL;
}

static int is_near(content wanted, int x, int y, int radius)
{
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (dx * dx + dy * dy <= radius * radius && content_at(x + dx, y + dy) == wanted)
                return 1;
    return 0;
}

int main(int argc, char **argv)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    const int opened = argc == 2 && png_image_begin_read_from_file(&image, argv[1]);
    image.format = PNG_FORMAT_RGBA;
    if (!opened || image.width != WIDTH || image.height != HEIGHT ||
        !png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
        printf("expected a PNG of %d by %d. %s\n", WIDTH, HEIGHT, image.message);
        return EXIT_FAILURE;
    }

    int model = 0, bare = 0, stray = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const content c = content_at(x, y);
            model += c == MODEL;
            bare += c == MODEL && is_near(NOTHING, x, y, OUTLINE - 2);
            stray += c == MAGENTA && !is_near(MODEL, x, y, OUTLINE + 2);
        }
    }
    printf("%d pixels of model, %d too near the background; %d of outline too far from it\n", model,
           bare, stray);
    return model > 1000 && bare == 0 && stray == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
