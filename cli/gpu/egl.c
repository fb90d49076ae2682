#include "gpu/gl.h"

#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 16 };

static bool open_on(device *d, EGLenum platform, void *native, gpu_api api)
{
    const bool es = api == GPU_GLES;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 es ? 0 : 3,
                                 es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 api == GPU_GL ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                               : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                 EGL_NONE};
    *d = (device){eglGetPlatformDisplay(platform, native, NULL)};
    if (!eglInitialize(d->display, NULL, NULL))
        return false;
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    d->context = eglCreateContext(d->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (d->context && eglMakeCurrent(d->display, EGL_NO_SURFACE, EGL_NO_SURFACE, d->context))
        return true;
    device_close(d);
    return false;
}

static bool open_gpu(device *d, gpu_api api)
{
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_string || !query_devices(MOST_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = query_string(devices[i], EGL_EXTENSIONS);
        if (extensions && !strstr(extensions, "EGL_MESA_device_software") &&
            open_on(d, EGL_PLATFORM_DEVICE_EXT, devices[i], api))
            return true;
    }
    return false;
}

bool device_open(device *d, gpu_api api)
{
    return (!getenv("LIBGL_ALWAYS_SOFTWARE") && open_gpu(d, api)) ||
           open_on(d, EGL_PLATFORM_SURFACELESS_MESA, NULL, api);
}

/* The display stays: others in the process may share it, and ending it unloads the driver. */
void device_close(device *d)
{
    eglMakeCurrent(d->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (d->context)
        eglDestroyContext(d->display, d->context);
    *d = (device){0};
}
