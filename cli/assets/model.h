/* Models, flattened to one list of triangles with their node transforms applied. */
#ifndef MODEL_H
#define MODEL_H

#include "assets/image.h"
#include "gpu/gpu.h"

enum { MOST_MODEL_TRIANGLES = 20000000 };

/* Triangles that share a node and a material. */
typedef struct model_part {
    uint32_t first, count; /* indices */
    float color[4];        /* sRGB */
    int texture;           /* or -1 */
    float cutoff;          /* texels with less alpha are holes */
    bool blended;
    uint32_t node; /* index into `nodes` */
} model_part;

typedef struct model_node {
    char name[124];
    int parent; /* or -1 */
} model_node;

typedef struct model {
    LIST(solid_vertex) vertices;
    LIST(uint32_t) indices;
    LIST(model_part) parts;
    LIST(model_node) nodes;
    LIST(image) textures;
    fsk_box box;
} model;

/* A file, or one of the built-in names. On failure *out is empty. */
bool model_load(const char *path, model *out);
void model_free(model *m);

/* Starts on a model that model_load will soon be asked for, in place of any other. NULL for none.
 */
void model_prefetch(const char *path);

/* Flags the parts under the node with this name. Fails, listing the names, if there is none. */
bool model_select(const model *m, const char *name, bool *parts);

/* primitives.c: box, sphere, torus and quad. */
bool is_primitive(const char *name);
void make_primitive(const char *name, model *out);

/* import.c. May crash or spin on a damaged file, so model_load runs it in a process of its own. */
bool import_model(const char *path, model *out);

#endif
