/* A workload through Cairo's smooth clips. It is a reference only: it cannot mask a GPU's draws. */
#ifndef CAIRO_MASKS_H
#define CAIRO_MASKS_H

#include "contest.h"

/* After contest_open_masks, with the same arguments. */
EXPORTED void cairo_masks_open(int number, bool spills);
EXPORTED void cairo_masks_draw(int frame);

/* RGBA, bottom row first. */
EXPORTED void cairo_masks_read(uint8_t *pixels);

#endif
