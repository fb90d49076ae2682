/* The files that assimp reads, with the habits that it would silently misread put right. */
#ifndef FILES_H
#define FILES_H

#include "support.h"

#include <assimp/cfileio.h>

struct aiFileIO *model_files(void);

/* The name of the .mtl file that this process's model asked for in vain, or NULL. */
const char *missing_materials(void);

/* Fails for a text PLY with fewer lines than its header promises, which assimp takes as whole. */
bool check_complete(const char *path);

#endif
