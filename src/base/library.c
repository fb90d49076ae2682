#include "base/library.h"

#include <stdarg.h>
#include <stdio.h>

const char *fsk_error_name(fsk_error error)
{
#define NAME(error) [error] = #error
    static const char *const names[] = {
        NAME(FSK_OK),
        NAME(FSK_ERROR_ARGUMENT),
        NAME(FSK_ERROR_NOT_FINITE),
        NAME(FSK_ERROR_SYNTAX),
        NAME(FSK_ERROR_STALE_SHAPE),
        NAME(FSK_ERROR_CALL_ORDER),
        NAME(FSK_ERROR_UNBALANCED),
        NAME(FSK_ERROR_STATE_CHANGED),
        NAME(FSK_ERROR_TARGET_CHANGED),
        NAME(FSK_ERROR_STENCIL_CONFLICT),
        NAME(FSK_ERROR_LIMIT),
        NAME(FSK_ERROR_MEMORY),
        NAME(FSK_ERROR_DEVICE),
    };
#undef NAME
    return (size_t)error < COUNT_OF(names) ? names[error] : "invalid";
}

bool fski_fail(library *lib, fsk_error error, const char *format, ...)
{
    lib->failures++;
    if (lib->error != FSK_OK && !lib->reported)
        return false;
    lib->reported = false;
    lib->error = error;

    const int prefix = snprintf(lib->message, sizeof lib->message, "%s: ", fsk_error_name(error));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lib->message + prefix, sizeof lib->message - prefix, format, arguments);
    va_end(arguments);

    if (lib->host.log)
        lib->host.log(lib->host.user, FSK_LOG_ERROR, lib->message);
    return false;
}

void fski_clear_error(library *lib)
{
    lib->error = FSK_OK;
    lib->message[0] = '\0';
}
