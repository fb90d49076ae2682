/* What a window should show, said as the colour of each point, and compared pixel by pixel. */
#ifndef PICTURE_H
#define PICTURE_H

#include <stdbool.h>
#include <stdint.h>

/* 0xRRGGBB, or ANY_COLOR where the geometry does not say. */
typedef int32_t color;
enum { ANY_COLOR = -1 };

/* Takes pixels from the window's top left. */
typedef color picture(double x, double y);

/* The picture's mean over one pixel, which is what a smooth edge must show. */
color picture_pixel(picture *wanted, int x, int y);

bool colors_agree(color seen, color wanted);

color rgb(double red, double green, double blue);
bool in_disc(double x, double y, double center_x, double center_y, double radius);
bool in_box(double x, double y, double left, double top, double width, double height,
            double radius);

#endif
