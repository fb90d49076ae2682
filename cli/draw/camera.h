/* Works out the matrices of a scene's camera. */
#ifndef CAMERA_H
#define CAMERA_H

#include "draw/script.h"

fsk_camera place_camera(const scene *s, const script *steps);

/* The whole pixels of a picture of that size that hold a model, and `margin` more. All zero if part
 * of it is behind the eye. */
fsk_bounds bounds_on_screen(const fsk_camera *c, const node *n, fsk_point size, double margin);

/* Makes the camera see only that part of the picture. */
void crop_camera(fsk_camera *c, fsk_point size, fsk_bounds crop);

#endif
