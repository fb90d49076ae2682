/* frisket: stencil effects round the draw calls of a renderer that someone else owns, the *host*.
 *
 * This header brings in everything that does not depend on a graphics API. A context comes from a
 * back end, such as <frisket/gl.h>. */
#ifndef FRISKET_FRISKET_H
#define FRISKET_FRISKET_H

#include <frisket/context.h>
#include <frisket/debug.h>
#include <frisket/lens.h>
#include <frisket/mask.h>
#include <frisket/mesh.h>
#include <frisket/outline.h>
#include <frisket/portal.h>
#include <frisket/raw.h>
#include <frisket/section.h>
#include <frisket/shaderlab.h>
#include <frisket/shape.h>
#include <frisket/stencil.h>

#endif
