/* Commands as text. */
#ifndef FSKI_TRACE_H
#define FSKI_TRACE_H

#include "base/library.h"

/* Logs a line for each. */
void fski_trace(library *lib, const fsk_command_list *list);

#endif
