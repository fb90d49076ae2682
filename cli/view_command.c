/* frisket view: a scene or a model in a window. */
#include "commands.h"
#include "view/viewer.h"

#include <stdlib.h>

static int run(int argc, char **argv)
{
    const int option = next_option(argc, argv, (const struct option[]){{0}});
    if (option == 'o')
        fail("view takes no -o; press P in the window, or use `frisket render`");
    if (option != -1 || (argc - optind != 1 && !fail("view takes one scene file or one model")))
        return EXIT_USAGE;
    return view_file(argv[optind]) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command VIEW_COMMAND = {
    "view", "SCENE|MODEL", "Show a scene or a model in a window",
    "A scene's name ends in .json. The file is read again whenever it is saved. The keys are "
    "listed\n"
    "in the window, and pictures are saved in the current folder as frisket-N.png.\n"
    "\n"
    "examples:\n"
    "  frisket view panel.json\n"
    "  frisket view robot.glb\n",
    run};
