/* Keeps drivers and layers loaded. Once they are gone, LeakSanitizer takes all that their globals
 * held for leaks, and cannot say whose. */
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
