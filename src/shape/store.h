/* Where shapes live, and how handles find them. */
#ifndef FSKI_STORE_H
#define FSKI_STORE_H

#include "shape/node.h"

typedef struct retained_slot {
    struct retained_shape *shape; /* NULL while free */
    uint32_t generation;
    uint32_t next_free; /* index + 1 */
} retained_slot;

typedef struct shape_store {
    library *lib;
    arena memory; /* this frame's nodes */
    ARRAY(const shape_node *) nodes;
    uint32_t generation;

    ARRAY(path_point) open_path;
    bool open_path_failed;

    ARRAY(retained_slot) retained;
    uint32_t first_free;             /* index + 1 */
    struct retained_shape *released; /* freed when the frame ends */

    const plane_map *units_from_clip; /* the open frame's, if any */
} shape_store;

/* The store is the context's first member, so shapes need know nothing else about a context. */
static inline shape_store *store_of(fsk_context *k)
{
    return (shape_store *)(void *)k;
}

void fski_init_store(shape_store *store, library *lib);
void fski_forget_frame_shapes(shape_store *store);
void fski_free_store(shape_store *store);

/* A zeroed node with its handle, or NULL. */
shape_node *fski_new_node(shape_store *store, shape_kind kind, fsk_shape *handle);

/* Reports a handle that is not valid, naming `caller`. */
bool fski_find_shape(shape_store *store, fsk_shape handle, const char *caller, term *found);

fsk_shape fski_mapped(shape_store *store, fsk_shape shape, const plane_map *map);
fsk_shape fski_negated_handle(fsk_shape handle);

#endif
