/* Reads the Stencil blocks of Unity's ShaderLab. Needs no context. */
#ifndef FRISKET_SHADERLAB_H
#define FRISKET_SHADERLAB_H

#include <frisket/context.h>

/* What a material sets a property to: a number, or a word such as "NotEqual". */
typedef struct fsk_shaderlab_value {
    const char *name, *value;
} fsk_shaderlab_value;

typedef struct fsk_shaderlab_desc {
    const char *text; /* UTF-8, with or without a byte-order mark */
    size_t length;    /* default: up to the first zero */
    bool bare;        /* the text is the inside of one block, such as "Ref 1 Pass Replace" */

    /* These replace the defaults in the Properties block. */
    const fsk_shaderlab_value *values;
    size_t value_count;

    /* Gets each block in turn, up to the first error. Each stands alone: a Pass's block replaces
     * its SubShader's, and does not merge with it. */
    void (*block)(void *user, const fsk_stencil *state);
    void *user;

    const fsk_host *host; /* for its allocator; may be NULL */
} fsk_shaderlab_desc;

typedef struct fsk_shaderlab_result {
    fsk_error error;
    size_t line, column; /* of the error, from 1, in characters; 0 if it is not in the text */
    char message[300];   /* its cause and remedy */
} fsk_shaderlab_result;

/* Takes time in proportion to the text. */
FSK_API fsk_shaderlab_result fsk_read_shaderlab(const fsk_shaderlab_desc *desc);

#endif
