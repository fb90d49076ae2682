/* Linkage of the public functions. A program defines nothing, whichever library it links. */
#ifndef FRISKET_EXPORT_H
#define FRISKET_EXPORT_H

#if defined(FSK_BUILDING_SHARED) && defined(_WIN32)
#define FSK_VISIBLE __declspec(dllexport)
#elif defined(FSK_BUILDING_SHARED) && defined(__GNUC__)
#define FSK_VISIBLE __attribute__((visibility("default")))
#else
#define FSK_VISIBLE
#endif

#ifdef __cplusplus
#define FSK_API extern "C" FSK_VISIBLE
#else
#define FSK_API FSK_VISIBLE
#endif

#endif
