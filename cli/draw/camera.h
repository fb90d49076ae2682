/* Works out the matrices of a scene's camera. */
#ifndef CAMERA_H
#define CAMERA_H

#include "draw/script.h"

fsk_camera place_camera(const scene *s, const script *steps);

#endif
