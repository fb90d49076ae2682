#include "commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

int next_option(int argc, char **argv, const struct option *options)
{
    opterr = 0;
    const int option = getopt_long(argc, argv, ":o:", options, NULL);
    if (option == ':')
        fail("%s needs a value", argv[optind - 1]);
    else if (option == '?' && optopt && argv[optind - 1][1] != '-')
        fail("unknown option -%c", optopt);
    else if (option == '?')
        fail("unknown option %s", argv[optind - 1]);
    return option == ':' ? '?' : option;
}

bool parse_number(const char *option, const char *text, double low, double high, double *out)
{
    char *end;
    *out = strtod(text, &end);
    return (end != text && !*end && *out >= low && *out <= high) ||
           fail("%s takes a number from %g to %g, not \"%s\"", option, low, high, text);
}

bool parse_count(const char *option, const char *text, int low, int high, int *out)
{
    double number;
    if (!parse_number(option, text, low, high, &number) || number != floor(number))
        return fail("%s takes a whole number from %d to %d, not \"%s\"", option, low, high, text);
    *out = (int)number;
    return true;
}

bool parse_choice(const char *option, const char *text, const char *const *names, int *out)
{
    for (*out = 0; names[*out]; ++*out)
        if (strcasecmp(text, names[*out]) == 0)
            return true;
    fail("%s takes", option);
    for (size_t i = 0; names[i]; i++)
        fail("%s%s %s", failure(), i == 0 ? "" : names[i + 1] ? "," : " or", names[i]);
    return fail("%s, not \"%s\"", failure(), text);
}

bool parse_backend(const char *text, gpu_api *out)
{
    int choice;
    const bool ok = parse_choice("--backend", text, GPU_API_NAMES, &choice);
    *out = ok ? choice : GPU_GL;
    return ok;
}

bool check_distinct(const char *input, const char *output)
{
    struct stat in, out;
    return stat(input, &in) != 0 || stat(output, &out) != 0 || in.st_dev != out.st_dev ||
           in.st_ino != out.st_ino ||
           fail("the output %s is also an input; choose another name", output);
}
