/* Random trees of masks and content, and the picture that each should give. */
#ifndef TREE_H
#define TREE_H

#include "support/stage.h"

enum { MOST_TREE_NODES = 40, MOST_TREE_FIGURES = 600 };

typedef struct tree_node {
    const figure *mask; /* or else content */
    double edge;
    int end; /* the node after its last descendant */

    fsk_bounds bounds; /* of content, which takes no notice of its masks */
    fsk_color color;
    bool unbounded; /* content that does not tell frisket its bounds */
    bool deferred;  /* a mask that, with all under it, is pushed from inside a callback */
} tree_node;

typedef struct tree {
    tree_node nodes[MOST_TREE_NODES];
    int node_count;
    figure figures[MOST_TREE_FIGURES];
    int figure_count;
} tree;

typedef struct tree_options {
    double width, height; /* units */
    bool drawn, images;   /* shapes that only the GPU knows */
    bool smooth;          /* some of the masks */
    int operator_depth;
} tree_options;

/* Free the result. */
tree *random_tree(uint64_t seed, tree_options options);

void play_tree(stage *s, const tree *t, bool batched);

/* Checks the stage's picture, drawn over `background`, against the definition. Hard masks may be
 * either way within a twentieth of a pixel of their edges. */
void check_tree(const stage *s, const tree *t, fsk_color background, double tolerance,
                uint64_t seed);

/* Plays a tree both ways, checks both pictures, and that they agree. */
void check_random_tree(stage *s, uint64_t seed, tree_options options);

#endif
