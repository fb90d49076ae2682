/* The commands, and what they share to read their options. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "gpu/gpu.h"
#include "support.h"

#include <getopt.h>

enum { EXIT_USAGE = 2 };

typedef struct command {
    const char *name;
    const char *usage; /* after the name */
    const char *summary;
    const char *details;

    /* argv[0] is the command's name. On any status but 0, `failure` has the message. */
    int (*run)(int argc, char **argv);
} command;

extern const command RENDER_COMMAND, OUTLINE_COMMAND, VIEW_COMMAND, EXPLAIN_COMMAND,
    SHADERLAB_COMMAND;

/* getopt_long, with -o as the only short option. Returns '?' with a failure for a wrong one. */
int next_option(int argc, char **argv, const struct option *options);

bool parse_number(const char *option, const char *text, double low, double high, double *out);
bool parse_count(const char *option, const char *text, int low, int high, int *out);

/* `names` ends with NULL. */
bool parse_choice(const char *option, const char *text, const char *const *names, int *out);

bool parse_backend(const char *text, gpu_api *out);

/* Fails if writing `output` would destroy `input`. */
bool check_distinct(const char *input, const char *output);

#endif
