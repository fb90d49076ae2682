/* What every fuzzer needs. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef COUNT_OF
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#endif

/* libFuzzer keeps the input that aborts. */
#define expect(condition)                                                                          \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__, #condition), abort()))

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* With a zero after it. Free the result. */
static inline char *as_text(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    expect(text);
    return memcpy(text, data, size);
}

#endif
