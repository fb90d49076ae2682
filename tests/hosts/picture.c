#include "picture.h"

#include <math.h>
#include <stdlib.h>

enum {
    GRID = 16,      /* samples along a pixel's side */
    TOLERANCE = 20, /* of 255; a hard edge in place of a smooth one is off by up to 127 */
};

static int channel(color c, int index)
{
    return c >> 8 * index & 255;
}

static color sample(picture *wanted, int x, int y, int column, int row)
{
    return wanted(x + (column + 0.5) / GRID, y + (row + 0.5) / GRID);
}

color picture_pixel(picture *wanted, int x, int y)
{
    const color corner = sample(wanted, x, y, 0, 0);
    if (corner == sample(wanted, x, y, GRID - 1, 0) &&
        corner == sample(wanted, x, y, 0, GRID - 1) &&
        corner == sample(wanted, x, y, GRID - 1, GRID - 1))
        return corner;

    double mean[3] = {0};
    for (int i = 0; i < GRID * GRID; i++) {
        const color c = sample(wanted, x, y, i % GRID, i / GRID);
        if (c == ANY_COLOR)
            return ANY_COLOR;
        for (int j = 0; j < 3; j++)
            mean[j] += channel(c, j) / (255.0 * GRID * GRID);
    }
    return rgb(mean[2], mean[1], mean[0]);
}

bool colors_agree(color seen, color wanted)
{
    for (int i = 0; wanted != ANY_COLOR && i < 3; i++)
        if (abs(channel(seen, i) - channel(wanted, i)) > TOLERANCE)
            return false;
    return true;
}

color rgb(double red, double green, double blue)
{
    return (color)(lround(255 * red) << 16 | lround(255 * green) << 8 | lround(255 * blue));
}

bool in_disc(double x, double y, double center_x, double center_y, double radius)
{
    return hypot(x - center_x, y - center_y) <= radius;
}

bool in_box(double x, double y, double left, double top, double width, double height, double radius)
{
    return in_disc(x, y, fmin(fmax(x, left + radius), left + width - radius),
                   fmin(fmax(y, top + radius), top + height - radius), radius);
}
