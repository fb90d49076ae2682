/* Messages, memory and files, for all of the command. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Sets the message that `failure` returns, which may be one of the arguments. */
void set_failure(const char *format, ...) PRINTF_LIKE(1);
const char *failure(void);

static inline bool unsuccessful(void)
{
    return false;
}

/* The same, and false in a way that static analysis can see. */
#define fail(...) (set_failure(__VA_ARGS__), unsuccessful())

/* Prints a line to standard error at once. */
void say(const char *format, ...) PRINTF_LIKE(1);

/* Fails if anything could not be written to standard output. */
bool flush_output(void);

/* These end the program if memory runs out. `allocate` zeroes. */
void *allocate(size_t count, size_t size);
void *reallocate(void *block, size_t count, size_t size);
char *format_text(const char *format, ...) PRINTF_LIKE(1);

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. */
#define LIST_RESERVE(list, extra)                                                                  \
    ((list).count + (extra) > (list).capacity                                                      \
         ? (void)((list).items =                                                                   \
                      reallocate((list).items, (list).capacity = 2 * (list).count + (extra),       \
                                 sizeof(*(list).items)))                                           \
         : (void)0)

#define LIST_ADD(list, ...)                                                                        \
    (LIST_RESERVE(list, 1), (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* The file with a zero after it, or NULL with a failure that names it. "-" is standard input. */
uint8_t *read_file(const char *path, size_t limit, size_t *size);

/* `path` as seen from the folder that holds `base`, with backslashes as separators too. */
char *path_beside(const char *base, const char *path);

const char *file_name(const char *path);

/* From some fixed moment. */
double now_ms(void);

/* Sorts the values. */
double median(double *values, size_t count);

#endif
