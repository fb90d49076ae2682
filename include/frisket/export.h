/* Linkage of the public functions. */
#ifndef FRISKET_EXPORT_H
#define FRISKET_EXPORT_H

#if defined(_WIN32) && defined(FSK_BUILDING_SHARED)
#define FSK_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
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
