/* A scene's tree as a flat list of what to draw, each step knowing the masks that hold it. Outlines
 * come later than their models and inside the same masks, which a walk of the tree cannot say. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "scene/scene.h"

/* A mask, a section, or one side of a lens. NULL is the top level. */
typedef struct scope {
    const struct scope *parent;
    const node *node;
    int depth;
    size_t number, step; /* its place in the list, and a lens's among the steps */
    bool is_outside;     /* of a lens */
    bool is_cut;         /* by a section: this one or one round it */
} scope;

/* A lens is followed by the steps of its outside, and then by those of its inside. */
typedef struct step {
    const node *node;
    const scope *scope;
    size_t inside, end; /* where those start, and the step after this one's */
    bool is_in_world;   /* it is 3D, or holds something that is */
    bool is_spread;     /* an outline whose group has members in other scopes */
} step;

typedef LIST(step) step_list;

typedef struct script {
    step_list steps;
    step_list outlines;     /* of models; members of a group stand together */
    size_t outlines_before; /* the step that follows the last one in the world */
    bool has_other_views;   /* through mirrors or portals */
    uint8_t frisket_bits;   /* of the stencil */
    LIST(scope *) scopes;
} script;

script write_script(const scene *s);
void free_script(script *s);

/* For two of the outlines. */
static inline bool share_group(const step *a, const step *b)
{
    return a->node->outline->group && a->node->outline->group == b->node->outline->group;
}

/* The outlines from `first` up to the result can go to frisket together. */
size_t end_of_call(const step_list *outlines, size_t first);

/* A rectangle that the host draws as it is, with no mask. */
bool is_plain_rect(const shape *s);

#endif
