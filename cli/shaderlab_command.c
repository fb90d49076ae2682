/* frisket shaderlab: a Unity shader's Stencil blocks as JSON. */
#include "commands.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHADER_BYTES = 64 << 20 };

typedef LIST(fsk_shaderlab_value) value_list;

static bool parse(int argc, char **argv, value_list *values)
{
    static const struct option options[] = {{"set", required_argument, NULL, 's'}, {0}};
    for (int option; (option = next_option(argc, argv, options)) != -1;) {
        if (option != 's')
            return option == '?' ? false : fail("shaderlab prints its result, and takes no -o");
        char *equals = strchr(optarg, '=');
        if (!equals || equals == optarg || !equals[1])
            return fail("--set takes a name and a value, as in _Ref=3, not \"%s\"", optarg);
        *equals = '\0';
        LIST_ADD(*values, (fsk_shaderlab_value){optarg, equals + 1});
    }
    return argc - optind == 1 || fail("shaderlab takes one file, or - for standard input");
}

static json_t *describe_face(const fsk_stencil_face *face)
{
    return json_pack("{s:s, s:s, s:s, s:s}", "compare", fsk_compare_name(face->compare), "fail",
                     fsk_stencil_op_name(face->fail), "depth_fail",
                     fsk_stencil_op_name(face->depth_fail), "pass",
                     fsk_stencil_op_name(face->pass));
}

typedef LIST(fsk_stencil) state_list;

static void keep_block(void *user, const fsk_stencil *state)
{
    LIST_ADD(*(state_list *)user, *state);
}

/* One to a line, and one at a time, since as JSON values they take many times the file's size. */
static void print_blocks(const state_list *blocks)
{
    fputs("[", stdout);
    for (size_t i = 0; i < blocks->count; i++) {
        const fsk_stencil *s = &blocks->items[i];
        json_t *block =
            json_pack("{s:b, s:i, s:i, s:i, s:o, s:o}", "enabled", s->enabled, "ref", s->ref,
                      "read_mask", s->read_mask, "write_mask", s->write_mask, "front",
                      describe_face(&s->front), "back", describe_face(&s->back));
        fputs(i > 0 ? ",\n  " : "\n  ", stdout);
        json_dumpf(block, stdout, 0);
        json_decref(block);
    }
    puts(blocks->count > 0 ? "\n]" : "]");
}

static bool convert(const char *path, const value_list *values)
{
    size_t size;
    char *text = (char *)read_file(path, MOST_SHADER_BYTES, &size);
    if (!text)
        return false;
    state_list blocks = {0};
    const fsk_shaderlab_result result = fsk_read_shaderlab(&(fsk_shaderlab_desc){
        text, size, false, values->items, values->count, keep_block, &blocks});
    if (result.error == FSK_OK)
        print_blocks(&blocks);
    else if (result.line > 0)
        fail("%s: line %zu, column %zu: %s", path, result.line, result.column, result.message);
    else
        fail("%s: %s", path, result.message);
    free(blocks.items);
    free(text);
    return result.error == FSK_OK;
}

static int run(int argc, char **argv)
{
    value_list values = {0};
    const int status = !parse(argc, argv, &values)      ? EXIT_USAGE
                       : convert(argv[optind], &values) ? EXIT_SUCCESS
                                                        : EXIT_FAILURE;
    free(values.items);
    return status;
}

const command SHADERLAB_COMMAND = {
    "shaderlab", "FILE [--set _Name=VALUE]...",
    "Print the Stencil blocks of a Unity shader as JSON",
    "FILE may be - for standard input. Each block stands alone, in the order of the file.\n"
    "\n"
    "  --set _Name=VALUE   give a property the number or word that a material would\n"
    "\n"
    "examples:\n"
    "  frisket shaderlab Mask.shader\n"
    "  frisket shaderlab UI-Default.shader --set _Stencil=1 --set _StencilComp=Equal\n",
    run};
