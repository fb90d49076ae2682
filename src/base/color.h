/* The little that the library needs to know about colours. */
#ifndef FSKI_COLOR_H
#define FSKI_COLOR_H

#include "base/matrix.h"

static inline bool color_finite(fsk_color c)
{
    return fski_floats_finite((float[]){c.r, c.g, c.b, c.a}, 4);
}

/* A descriptor that leaves a colour zero gets a default. */
static inline bool color_given(fsk_color c)
{
    return c.r != 0 || c.g != 0 || c.b != 0 || c.a != 0;
}

static inline void premultiply(fsk_color c, float out[4])
{
    out[3] = (float)clamp_real(c.a, 0, 1);
    out[0] = c.r * out[3];
    out[1] = c.g * out[3];
    out[2] = c.b * out[3];
}

#endif
