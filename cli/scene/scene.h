/* A scene file, read into a tree with its images, models and text loaded. */
#ifndef SCENE_H
#define SCENE_H

#include "assets/model.h"
#include "assets/text.h"

#include <cglm/types.h>
#include <frisket/frisket.h>

enum {
    MOST_SCENE_BYTES = 64 << 20,
    MOST_SCENE_VALUES = 8000000,
    MOST_NODES = 500000,
    MOST_NESTING = 1000
};

/* Where a value stands in the file. */
typedef struct json_path {
    const struct json_path *parent;
    const char *key; /* or NULL, for an element of an array */
    size_t index;
} json_path;

/* As in "draw[1].draw[0]". Free the result. */
char *json_path_text(const json_path *path);

/* A file that any number of nodes may use. */
typedef struct asset {
    char *path;
    size_t number; /* its place in the scene's list */
    bool is_model;
    image image;
    model model;
} asset;

typedef enum shape_kind {
    SHAPE_RECT,
    SHAPE_ELLIPSE,
    SHAPE_POLYGON,
    SHAPE_PATH,
    SHAPE_TEXT,
    SHAPE_IMAGE,
    SHAPE_AND,
    SHAPE_OR,
    SHAPE_XOR,
    SHAPE_MINUS,
    SHAPE_NOT,
} shape_kind;

typedef struct shape {
    shape_kind kind;
    json_path where;
    bool transformed;
    fsk_affine transform;

    double numbers[4]; /* of a rect, an ellipse or an image's box */
    double radii[4];
    fsk_fill_rule rule;
    size_t count; /* of points, strokes or operands */
    const fsk_point *points;
    const stroke *strokes;
    const struct shape *operands;
    const char *path_data;
    const asset *image;
    double cutoff;
} shape;

typedef struct outline_style {
    double width, grow;
    fsk_color color, hidden;
    fsk_outline_method method;
    const asset *hull;
    uint32_t group;
    const bool *parts; /* which of the model's are outlined; NULL for all */
} outline_style;

typedef enum node_kind {
    NODE_FILL,
    NODE_MASK,
    NODE_MODEL,
    NODE_LENS,
    NODE_MIRROR,
    NODE_PORTAL,
    NODE_SECTION,
} node_kind;

typedef struct node_list {
    struct node *items;
    size_t count;
} node_list;

typedef struct node {
    node_kind kind;
    json_path where;

    const shape *shape; /* a lens without one is placed in the world */
    double edge;
    node_list children; /* a lens's inside */
    node_list outside;

    const asset *asset; /* the model, or a fill's or a lens's image */
    fsk_color color;
    bool has_color, unlit;
    float world[16], exit[16];
    int depth;
    const outline_style *outline;
    fsk_section_desc section; /* of a model, only its cap */

    const fsk_stencil *stencil;
    bool keeps_color, keeps_depth, ignores_depth;
} node;

/* What is not given is worked out from the models. */
typedef struct camera {
    bool has_eye, has_target;
    vec3 eye, target, up;
    vec3 direction; /* towards the eye, if that is not given */
    float fov;      /* vertical, in degrees */
    float height;   /* orthographic if positive */
    bool has_near, has_far;
    float near, far;
    float margin; /* pixels that automatic framing keeps free, at least */
} camera;

typedef struct scene {
    int width, height, samples;
    uint8_t stencil_bits;
    fsk_color background;
    camera camera;
    node_list nodes;
    size_t node_count; /* at every depth */

    LIST(asset *) assets;
    LIST(const shape *) paths; /* only frisket can tell whether their data is well formed */
    LIST(void *) blocks;       /* everything else that it owns */
    struct json_t *document;
} scene;

/* No nodes, and every default. */
scene scene_empty(void);
outline_style outline_defaults(void);

/* On failure the message names the file, and the line or the JSON path. Free it either way. */
bool scene_read(const char *path, scene *out);

/* The same from memory. `text` has a zero after it, and `path` is where its files are sought. */
bool scene_parse(const char *path, const char *text, size_t size, scene *out);

/* Every key that some object of a scene may have. */
void scene_list_keys(void (*visit)(void *user, const char *key), void *user);

void scene_free(scene *s);

/* Zeroed memory that lasts as long as the scene. */
void *scene_allocate(scene *s, size_t count, size_t size);

/* Loads a file, unless the scene has it already. NULL on failure. */
const asset *scene_asset(scene *s, const char *path, bool is_model);

/* Makes a model the scene's one node, and returns that. NULL on failure. */
node *scene_add_model(scene *s, const char *path);

bool parse_color(const char *text, fsk_color *out);

extern const char *const OUTLINE_METHOD_NAMES[];

#endif
