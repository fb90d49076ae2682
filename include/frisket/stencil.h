/* The stencil rule as a value, and as a function that runs on the CPU. Needs no context. */
#ifndef FRISKET_STENCIL_H
#define FRISKET_STENCIL_H

#include <frisket/export.h>

#include <stdbool.h>
#include <stdint.h>

/* The reference is the left operand: FSK_LESS passes where reference < stored. */
typedef enum fsk_compare {
    FSK_NEVER,
    FSK_LESS,
    FSK_EQUAL,
    FSK_LESS_EQUAL,
    FSK_GREATER,
    FSK_NOT_EQUAL,
    FSK_GREATER_EQUAL,
    FSK_ALWAYS,
} fsk_compare;

/* An operation acts on the whole stored byte. The write mask applies afterwards. */
typedef enum fsk_stencil_op {
    FSK_KEEP,
    FSK_ZERO,
    FSK_REPLACE,
    FSK_INCREMENT_CLAMP,
    FSK_DECREMENT_CLAMP,
    FSK_INVERT,
    FSK_INCREMENT_WRAP,
    FSK_DECREMENT_WRAP,
} fsk_stencil_op;

typedef struct fsk_stencil_face {
    fsk_compare compare;
    fsk_stencil_op fail;       /* the stencil test failed */
    fsk_stencil_op depth_fail; /* it passed, and the depth test failed */
    fsk_stencil_op pass;       /* both passed */
} fsk_stencil_face;

/* The faces share the reference and the masks, which is the subset that every API offers.
 * Zero is a real value for each of those, so start from fsk_stencil_default(). */
typedef struct fsk_stencil {
    bool enabled;
    uint8_t ref;
    uint8_t read_mask;
    uint8_t write_mask;
    fsk_stencil_face front;
    fsk_stencil_face back;
} fsk_stencil;

typedef struct fsk_stencil_outcome {
    bool passed;   /* the stencil test alone */
    uint8_t value; /* what the buffer holds afterwards */
} fsk_stencil_outcome;

/* An enabled state that passes everything and changes nothing: reference 0, both masks 255. */
FSK_API fsk_stencil fsk_stencil_default(void);

/* Numbered regions, which need one pipeline each however many there are. Drawing under `clip` puts
 * pixels in region n, and `inside` and `outside` then test for it. Drawing under `increment` moves
 * those of region n on to n + 1, which is thus an intersection. Turn colour writes off to mark. */
FSK_API fsk_stencil fsk_stencil_clip(uint8_t n);
FSK_API fsk_stencil fsk_stencil_inside(uint8_t n);
FSK_API fsk_stencil fsk_stencil_outside(uint8_t n);
FSK_API fsk_stencil fsk_stencil_increment(uint8_t n);

/* The bits that decide whether the state passes, and those that it can change. */
FSK_API uint8_t fsk_stencil_reads(const fsk_stencil *state);
FSK_API uint8_t fsk_stencil_writes(const fsk_stencil *state);

/* What a GPU does to one sample that holds `stored`. Points and lines count as front-facing, and a
 * depth test that is off counts as passed. */
FSK_API fsk_stencil_outcome fsk_stencil_evaluate(const fsk_stencil *state, uint8_t stored,
                                                 bool front_facing, bool depth_passed);

/* WebGPU's spellings, such as "not-equal" and "increment-clamp". The strings are static.
 * A value outside the enumeration gives "invalid". */
FSK_API const char *fsk_compare_name(fsk_compare compare);
FSK_API const char *fsk_stencil_op_name(fsk_stencil_op op);

#endif
