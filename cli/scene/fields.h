/* Reads typed values out of JSON objects, with errors that give the JSON path.
 *
 * Each `get_` function leaves its output alone if the key is absent, and fails if it is wrong. */
#ifndef FIELDS_H
#define FIELDS_H

#include "scene/scene.h"

#include <jansson.h>

/* A JSON value, and where it stands. `where` must outlive any field made from this one. */
typedef struct field {
    json_t *json; /* NULL if absent */
    json_path where;
} field;

field member(const field *object, const char *key);
field element(const field *array, size_t index);

bool fail_at(const field *f, const char *format, ...) PRINTF_LIKE(2);

/* Names ends with NULL. Fails on any other key, suggesting the nearest. */
bool check_keys(const field *object, const char *const *names);

/* Finds the one of `kinds` that is a key of the object. Each list of keys starts with its kind. */
bool find_kind(const field *object, const char *what, const char *const *const *kinds, size_t count,
               int *kind);

bool require(const field *object, const char *key, const char *example);

typedef struct range {
    double low, high;
    bool whole;
} range;

#define ANY_NUMBER ((range){-1e15, 1e15})
#define NOT_NEGATIVE ((range){0, 1e15})

bool read_number(const field *f, range allowed, double *out);
bool read_numbers(const field *f, size_t count, range allowed, double *out);

bool get_number(const field *object, const char *key, range allowed, double *out);
bool get_numbers(const field *object, const char *key, size_t count, range allowed, double *out);

/* One number stands for all. */
bool get_one_or_all(const field *object, const char *key, size_t count, range allowed, double *out);

bool get_vector(const field *object, const char *key, vec3 out);
bool get_flag(const field *object, const char *key, bool *out);
bool get_text(const field *object, const char *key, const char **out);
bool get_color(const field *object, const char *key, fsk_color *out);

/* One of `names`, which ends with NULL, in any case. */
bool get_choice(const field *object, const char *key, const char *const *names, int *out);

/* What the readers of nodes and shapes share. */
typedef struct reader {
    scene *scene;
    const char *path;
} reader;

/* A copy that lasts as long as the scene, so that paths below it can too. */
const field *keep_field(const reader *r, field f);

bool get_asset(const reader *r, const field *object, const char *key, bool is_model,
               const asset **out);

/* shapes.c */
extern const char *const *const SHAPE_KEYS[]; /* by kind */
bool read_shape(const reader *r, field f, shape *out);

#endif
