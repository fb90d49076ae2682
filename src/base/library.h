/* What every part of the library shares: the host's hooks and the sticky error. */
#ifndef FSKI_LIBRARY_H
#define FSKI_LIBRARY_H

#include "base/count.h"

#include <frisket/backend.h>

/* In C11 mode mingw-w64 brings its own printf, which knows %zu, but GCC checks for Microsoft's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef struct library {
    fsk_host host;
    fsk_error error;
    bool reported;   /* by the outermost fsk_end, so that a new error may replace it */
    size_t failures; /* ever reported; tells whether a stretch of work went wrong */
    char message[400];
} library;

/* Keeps and logs the first error. Returns false, for `return fski_fail(...)`. */
bool fski_fail(library *lib, fsk_error error, const char *format, ...) PRINTF_LIKE(3);

void fski_clear_error(library *lib);

#endif
