/* The frisket command: finds the subcommand, and reports how it ended. */
#include "commands.h"

#include <frisket/frisket.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const command *const COMMANDS[] = {&RENDER_COMMAND, &OUTLINE_COMMAND, &VIEW_COMMAND,
                                          &EXPLAIN_COMMAND, &SHADERLAB_COMMAND};

static void print_overview(FILE *stream)
{
    fputs("usage: frisket COMMAND ...\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(stream, "  %-10s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\n`frisket COMMAND --help` gives its options and examples.\n", stream);
}

static bool asks_for_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int run(const command *c, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (asks_for_help(argv[i])) {
            printf("usage: frisket %s %s\n\n%s.\n\n%s", c->name, c->usage, c->summary, c->details);
            return EXIT_SUCCESS;
        }
    }
    int status = c->run(argc, argv);
    if (status == EXIT_SUCCESS && !flush_output())
        status = EXIT_FAILURE;
    if (status != EXIT_SUCCESS)
        say("%s", failure());
    if (status == EXIT_USAGE)
        fprintf(stderr, "usage: frisket %s %s\n", c->name, c->usage);
    return status;
}

/* Files are replaced whole with signals held back, so none is ever half written here. */
static void note_interrupt(int number)
{
    static const char message[] = "frisket: interrupted; no file was left half written\n";
    static atomic_flag noted = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&noted)) /* a second one must not end the process before this */
        return;
    const ssize_t ignored = write(STDERR_FILENO, message, sizeof message - 1);
    (void)ignored;
    signal(number, SIG_DFL);
    raise(number);
}

int main(int argc, char **argv)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that it is an error with a message, as a full disk is */
    const char *name = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(name, COMMANDS[i]->name) == 0)
            return run(COMMANDS[i], argc - 1, argv + 1);

    if (strcmp(name, "--version") == 0) {
        printf("frisket %s\n", fsk_version());
        return EXIT_SUCCESS;
    }
    const bool helps = asks_for_help(name) || strcmp(name, "help") == 0;
    if (!helps && argc > 1)
        say("unknown command \"%s\"", name);
    print_overview(helps ? stdout : stderr);
    return helps ? EXIT_SUCCESS : EXIT_USAGE;
}
