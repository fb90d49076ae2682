/* cmocka, with the headers that must come before it, and a few more assertions. */
#ifndef TESTING_H
#define TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#undef fail /* the command has its own */

#ifndef COUNT_OF
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#endif

/* How many of gpu_api this build has. Vulkan is the last. */
#ifdef FRISKET_VULKAN
enum { TESTED_APIS = 4 };
#else
enum { TESTED_APIS = 3 };
#endif

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* _fail leaves by longjmp, which analysers cannot see. */
#define check(condition, ...)                                                                      \
    ((condition) ? (void)0                                                                         \
                 : (print_error("%s: ", #condition), print_error(__VA_ARGS__), print_error("\n"),  \
                    _fail(__FILE__, __LINE__), abort()))

#define assert_near(value, wanted, tolerance)                                                      \
    check(fabs((double)(value) - (double)(wanted)) <= (tolerance), "%g is not %g",                 \
          (double)(value), (double)(wanted))

#define assert_mentions(text, part) check(strstr(text, part), "the text is \"%s\"", text)

static inline void *zeroed(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block)
        abort();
    return block;
}

#endif
