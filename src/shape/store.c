#include "shape/store.h"

#include "shape/evaluate.h"

/* The low bits of a handle's index. */
enum { HANDLE_NEGATED = 1, HANDLE_RETAINED = 2, HANDLE_SHIFT = 2 };

typedef struct retained_shape {
    arena memory;
    shape_node root;
    shape_cache cache;
    struct retained_shape *next_released;
} retained_shape;

/* Generation 0 belongs to the zero handle. */
static uint32_t next_generation(uint32_t generation)
{
    return generation == UINT32_MAX ? 1 : generation + 1;
}

void fski_init_store(shape_store *store, library *lib)
{
    *store = (shape_store){.lib = lib, .memory = {.lib = lib}, .generation = 1};
}

static void free_retained(library *lib, retained_shape *shape)
{
    fski_free_arena(&shape->memory);
    fski_free_arena(&shape->cache.memory);
    fski_free(lib, shape);
}

static void free_released(shape_store *store)
{
    while (store->released) {
        retained_shape *shape = store->released;
        store->released = shape->next_released;
        free_retained(store->lib, shape);
    }
}

void fski_forget_frame_shapes(shape_store *store)
{
    fski_rewind(&store->memory, (arena_mark){0});
    store->nodes.count = 0;
    store->open_path.count = 0;
    store->open_path_failed = false;
    store->generation = next_generation(store->generation);
    free_released(store);
}

void fski_free_store(shape_store *store)
{
    free_released(store);
    for (size_t i = 0; i < store->retained.count; i++)
        if (store->retained.items[i].shape)
            free_retained(store->lib, store->retained.items[i].shape);
    fski_free(store->lib, store->retained.items);
    fski_free(store->lib, store->open_path.items);
    fski_free(store->lib, (void *)store->nodes.items);
    fski_free_arena(&store->memory);
}

shape_node *fski_new_node(shape_store *store, shape_kind kind, fsk_shape *handle)
{
    shape_node *node = TAKE(&store->memory, shape_node, 1);
    *handle = (fsk_shape){0};
    if (!node || !APPEND(store->lib, store->nodes, node))
        return NULL;
    *node = (shape_node){.kind = kind, .leaves = 1};
    *handle = (fsk_shape){(uint32_t)(store->nodes.count - 1) << HANDLE_SHIFT, store->generation};
    return node;
}

static retained_slot *find_slot(shape_store *store, fsk_shape handle)
{
    const size_t index = handle.index >> HANDLE_SHIFT;
    if (!(handle.index & HANDLE_RETAINED) || index >= store->retained.count)
        return NULL;
    retained_slot *slot = &store->retained.items[index];
    return slot->shape && slot->generation == handle.generation ? slot : NULL;
}

bool fski_find_shape(shape_store *store, fsk_shape handle, const char *caller, term *found)
{
    const size_t index = handle.index >> HANDLE_SHIFT;
    const retained_slot *slot = find_slot(store, handle);
    found->negated = handle.index & HANDLE_NEGATED;
    if (slot) {
        found->node = &slot->shape->root;
        return true;
    }
    if (!(handle.index & HANDLE_RETAINED) && handle.generation == store->generation &&
        index < store->nodes.count) {
        found->node = store->nodes.items[index];
        return true;
    }
    if (handle.generation == 0)
        fski_fail(store->lib, FSK_ERROR_ARGUMENT,
                  "%s was given the zero shape, which is what a failed call returns; check "
                  "fsk_error_code where the shape is made",
                  caller);
    else
        fski_fail(store->lib, FSK_ERROR_STALE_SHAPE,
                  "%s was given a shape that was released or made for an earlier frame; make it "
                  "again each frame, or keep it with fsk_retain",
                  caller);
    return false;
}

fsk_shape fski_negated_handle(fsk_shape handle)
{
    return (fsk_shape){handle.index ^ HANDLE_NEGATED, handle.generation};
}

/* Replaces *shape with a copy that lives wholly in `memory`. */
static bool copy_deeply(term *shape, arena *memory)
{
    while (shape->node->kind == SHAPE_RETAINED)
        *shape = negate_if(shape->node->as.retained.inner, shape->negated);
    shape_node *copy = fski_take_copy(memory, shape->node, sizeof *copy);
    if (!copy)
        return false;
    shape->node = copy;

    if (copy->kind == SHAPE_PATH) {
        copy->as.path.points =
            fski_take_copy(memory, copy->as.path.points, copy->as.path.count * sizeof(path_point));
        return copy->as.path.points;
    }
    if (copy->kind == SHAPE_MAPPED) {
        copy->as.mapped.map = fski_take_copy(memory, copy->as.mapped.map, sizeof(plane_map));
        return copy->as.mapped.map && copy_deeply(&copy->as.mapped.inner, memory);
    }
    if (copy->kind == SHAPE_AND || copy->kind == SHAPE_XOR) {
        size_t count = 0;
        term *operands = fski_operands(copy, memory, &count);
        copy->as.list.operands = operands;
        copy->as.list.count = count;
        for (size_t i = 0; i < count; i++)
            if (!copy_deeply(&operands[i], memory))
                return false;
        return operands;
    }
    return true;
}

static retained_slot *take_slot(shape_store *store)
{
    if (!store->first_free)
        return APPEND(store->lib, store->retained, (retained_slot){0})
                   ? &store->retained.items[store->retained.count - 1]
                   : NULL;
    retained_slot *slot = &store->retained.items[store->first_free - 1];
    store->first_free = slot->next_free;
    return slot;
}

fsk_shape fsk_retain(fsk_context *k, fsk_shape shape)
{
    shape_store *store = store_of(k);
    term inner;
    if (!fski_find_shape(store, shape, "fsk_retain", &inner))
        return (fsk_shape){0};
    retained_shape *kept = fski_allocate(store->lib, sizeof *kept);
    if (!kept)
        return (fsk_shape){0};
    *kept = (retained_shape){.memory = {.lib = store->lib}, .cache.memory = {.lib = store->lib}};

    retained_slot *slot = copy_deeply(&inner, &kept->memory) ? take_slot(store) : NULL;
    if (!slot) {
        free_retained(store->lib, kept);
        return (fsk_shape){0};
    }
    kept->root = *inner.node;
    kept->root.kind = SHAPE_RETAINED;
    kept->root.as.retained.inner = inner;
    kept->root.as.retained.cache = &kept->cache;

    slot->shape = kept;
    slot->generation = next_generation(slot->generation);
    const uint32_t index = (uint32_t)(slot - store->retained.items);
    return (fsk_shape){index << HANDLE_SHIFT | HANDLE_RETAINED, slot->generation};
}

void fsk_release(fsk_context *k, fsk_shape shape)
{
    shape_store *store = store_of(k);
    retained_slot *slot = find_slot(store, shape);
    if (!slot) {
        fski_fail(store->lib, FSK_ERROR_STALE_SHAPE,
                  "fsk_release was given a shape that is not retained; release only what "
                  "fsk_retain returned, and only once");
        return;
    }
    slot->shape->next_released = store->released;
    store->released = slot->shape;
    slot->shape = NULL;
    slot->next_free = store->first_free;
    store->first_free = (uint32_t)(slot - store->retained.items) + 1;

    const bool unused = !store->units_from_clip && store->nodes.count == 0;
    if (unused)
        free_released(store);
}
