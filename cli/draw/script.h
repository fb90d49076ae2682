/* A scene's tree as a flat list of what to draw, each step knowing the masks that hold it. Outlines
 * come later than their models and inside the same masks, which a walk of the tree cannot say. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "scene/scene.h"

/* A node that holds others. NULL is the top level. */
typedef struct scope {
    const struct scope *parent;
    const node *node;
    int depth;
} scope;

typedef struct step {
    const node *node;
    const scope *scope;
} step;

typedef LIST(step) step_list;

typedef struct script {
    step_list steps;
    step_list outlines;     /* of models; members of a group stand together */
    size_t outlines_before; /* the step that follows the last one in the world */
    bool has_effects;
    LIST(scope *) scopes;
} script;

script write_script(const scene *s);
void free_script(script *s);

static inline bool is_in_world(const node *n)
{
    return n->kind == NODE_MODEL;
}

/* A rectangle that the host draws as it is, with no mask. */
bool is_plain_rect(const shape *s);

#endif
