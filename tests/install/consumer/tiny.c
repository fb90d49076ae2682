/* Links the library's core and its GL back end, and needs no driver. */
#include <frisket/gl.h>

#include <stddef.h>

int main(void)
{
    return fsk_gl_create(&(fsk_gl_desc){.get_proc = NULL}) != NULL;
}
