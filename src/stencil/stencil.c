/* The per-sample stencil rule. */
#include <frisket/stencil.h>

static fsk_stencil both_faces(uint8_t ref, fsk_compare compare, fsk_stencil_op pass)
{
    const fsk_stencil_face face = {compare, .pass = pass};
    return (fsk_stencil){true, ref, 255, 255, face, face};
}

fsk_stencil fsk_stencil_default(void)
{
    return both_faces(0, FSK_ALWAYS, FSK_KEEP);
}

fsk_stencil fsk_stencil_clip(uint8_t n)
{
    return both_faces(n, FSK_ALWAYS, FSK_REPLACE);
}

fsk_stencil fsk_stencil_inside(uint8_t n)
{
    return both_faces(n, FSK_EQUAL, FSK_KEEP);
}

fsk_stencil fsk_stencil_outside(uint8_t n)
{
    return both_faces(n, FSK_NOT_EQUAL, FSK_KEEP);
}

fsk_stencil fsk_stencil_increment(uint8_t n)
{
    return both_faces(n, FSK_EQUAL, FSK_INCREMENT_CLAMP);
}

static bool face_reads(const fsk_stencil_face *face)
{
    return face->compare != FSK_ALWAYS && face->compare != FSK_NEVER;
}

static bool face_writes(const fsk_stencil_face *face)
{
    return (face->compare != FSK_ALWAYS && face->fail != FSK_KEEP) ||
           (face->compare != FSK_NEVER && (face->pass != FSK_KEEP || face->depth_fail != FSK_KEEP));
}

uint8_t fsk_stencil_reads(const fsk_stencil *s)
{
    return s->enabled && (face_reads(&s->front) || face_reads(&s->back)) ? s->read_mask : 0;
}

uint8_t fsk_stencil_writes(const fsk_stencil *s)
{
    return s->enabled && (face_writes(&s->front) || face_writes(&s->back)) ? s->write_mask : 0;
}

/* The enumeration is a truth table: bit 0 accepts less, bit 1 equal and bit 2 greater. */
static bool passes(fsk_compare compare, uint8_t ref, uint8_t stored)
{
    const fsk_compare relation = ref < stored ? FSK_LESS : ref == stored ? FSK_EQUAL : FSK_GREATER;
    return (compare & relation) != 0;
}

static uint8_t operate(fsk_stencil_op op, uint8_t ref, uint8_t stored)
{
    switch (op) {
    case FSK_KEEP: break;
    case FSK_ZERO: return 0;
    case FSK_REPLACE: return ref;
    case FSK_INCREMENT_CLAMP: return stored == 255 ? 255 : stored + 1;
    case FSK_DECREMENT_CLAMP: return stored == 0 ? 0 : stored - 1;
    case FSK_INVERT: return (uint8_t)~stored;
    case FSK_INCREMENT_WRAP: return (uint8_t)(stored + 1);
    case FSK_DECREMENT_WRAP: return (uint8_t)(stored - 1);
    }
    return stored;
}

fsk_stencil_outcome fsk_stencil_evaluate(const fsk_stencil *state, uint8_t stored,
                                         bool front_facing, bool depth_passed)
{
    if (!state->enabled)
        return (fsk_stencil_outcome){true, stored};
    const fsk_stencil_face *face = front_facing ? &state->front : &state->back;
    const bool passed =
        passes(face->compare, state->ref & state->read_mask, stored & state->read_mask);
    const fsk_stencil_op op = !passed ? face->fail : depth_passed ? face->pass : face->depth_fail;
    const uint8_t written = operate(op, state->ref, stored) & state->write_mask;
    return (fsk_stencil_outcome){passed, (stored & ~state->write_mask) | written};
}

const char *fsk_compare_name(fsk_compare compare)
{
    static const char *const names[] = {"never",   "less",      "equal",         "less-equal",
                                        "greater", "not-equal", "greater-equal", "always"};
    return (unsigned)compare <= FSK_ALWAYS ? names[compare] : "invalid";
}

const char *fsk_stencil_op_name(fsk_stencil_op op)
{
    static const char *const names[] = {
        "keep",   "zero",           "replace",       "increment-clamp", "decrement-clamp",
        "invert", "increment-wrap", "decrement-wrap"};
    return (unsigned)op <= FSK_DECREMENT_WRAP ? names[op] : "invalid";
}
