/* Any text gives valid states, or an error with a place in it. */
#include "fuzz.h"
#include "heap.h"

#include <frisket/shaderlab.h>

static void check_state(void *user, const fsk_stencil *state)
{
    ++*(size_t *)user;
    const fsk_stencil_face faces[] = {state->front, state->back};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const fsk_stencil_op ops[] = {faces[i].fail, faces[i].depth_fail, faces[i].pass};
        expect((unsigned)faces[i].compare <= FSK_ALWAYS);
        for (size_t j = 0; j < COUNT_OF(ops); j++)
            expect((unsigned)ops[j] <= FSK_DECREMENT_WRAP);
    }
}

static void read_once(fsk_shaderlab_desc desc, heap *memory)
{
    size_t blocks = 0;
    desc.block = check_state;
    desc.user = &blocks;
    desc.host = &(fsk_host){memory, .reallocate = heap_reallocate};
    const fsk_shaderlab_result result = fsk_read_shaderlab(&desc);

    const bool starved = memory->failing > 0 && memory->allocations >= memory->failing;
    expect(memory->live_blocks == 0);
    expect((result.error == FSK_ERROR_MEMORY) == starved);
    expect((result.error == FSK_OK) == (strlen(result.message) == 0));
    expect(result.line <= desc.length + 1 && result.column <= desc.length + 1);
    expect(!desc.bare || blocks == (result.error == FSK_OK));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* What follows a zero is also a material's value. The text itself has no zero after it. */
    char *copy = as_text(data, size);
    const size_t length = strlen(copy);
    const fsk_shaderlab_value values[] = {{"_Ref", length < size ? copy + length + 1 : "7"},
                                          {"_Comp", "NotEqual"}};
    fsk_shaderlab_desc desc = {length ? (const char *)data : "", length};
    heap counted = {0};
    read_once(desc, &counted);
    if (counted.allocations > 0)
        read_once(desc, &(heap){.failing = 1 + size % counted.allocations});

    desc.text = size ? (const char *)data : "";
    desc.length = size;
    desc.bare = true;
    read_once(desc, &(heap){0});

    desc = (fsk_shaderlab_desc){copy, length, .values = values, COUNT_OF(values)};
    read_once(desc, &(heap){0});
    free(copy);
    return 0;
}
