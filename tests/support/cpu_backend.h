/* A back end with no GPU: it runs the commands of hard masks through the CPU stencil rule. */
#ifndef CPU_BACKEND_H
#define CPU_BACKEND_H

#include <frisket/backend.h>

typedef struct cpu_backend {
    int width, height;
    uint8_t *stencil;
    fsk_color *colors; /* top row first */
    fsk_host_command host;

    uint32_t modes_used;         /* a bit for each fsk_stencil_mode */
    uint32_t content_modes_used; /* those among them that content was drawn in */
    size_t fragments;            /* that frisket's own draws touched */
} cpu_backend;

/* fsk_destroy frees the buffers. */
fsk_context *cpu_create(cpu_backend *cpu, int width, int height, const fsk_host *host);

/* The host's draw: the pixels whose centres are in the bounds, blended over. */
void cpu_fill(cpu_backend *cpu, fsk_bounds b, fsk_color c);

#endif
