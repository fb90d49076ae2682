/* Mirrors and portals: flat shapes in the world that show another view of it. */
#ifndef FRISKET_PORTAL_H
#define FRISKET_PORTAL_H

#include <frisket/mask.h>

enum { FSK_MAX_RECURSION = 64 };

typedef struct fsk_portal_desc {
    /* As for fsk_placed. It is seen only from the side that its z axis points to. */
    fsk_shape shape;
    const float *world_from_shape;

    /* Each line of sight goes on from the same position and direction in this frame, so the portal
     * shows what lies on the exit's -z side. Without it, the portal is a mirror. */
    const float *world_from_exit;

    /* Draws the world as its call's view asks, portals included: that is how they recurse. */
    fsk_drawable world;

    fsk_color background; /* what `world` is drawn over */
    double edge;          /* as for fsk_push; FSK_HARD needs no copies */

    /* It is left out of views whose fsk_view.recursion has reached this. Default 4. */
    int max_recursion;

    /* The most views that an outermost portal may lead to, its own included. Default 1,000. Each
     * portal leaves a little for those after it, so a hall of mirrors thins out evenly. */
    int budget;
} fsk_portal_desc;

/* Needs a camera and a depth buffer. Call it before or after the opaque things round it: it tests
 * against their depth, and leaves its own. Returns at once, with no draw and no callback, if it
 * faces away, is out of view, or is wholly masked or cut away. */
FSK_API void fsk_portal(fsk_context *k, const fsk_portal_desc *portal);

#endif
