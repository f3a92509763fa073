/* What every module needs: memory that never comes back NULL, fatal errors, the clock. */
#ifndef BASE_BASE_H
#define BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(n) __attribute__((format(printf, n, (n) + 1)))

enum { EXIT_EXPECTED = 0, EXIT_UNEXPECTED = 1, EXIT_USAGE = 2, EXIT_BISECT_SKIP = 125 };

/* Prints "clcheck: ..." on standard error. `fatal` then exits with `usage_status`. */
PRINTF_LIKE(1) void complain(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void fatal(const char *format, ...);
/* EXIT_USAGE, unless the user has asked for another in its place. */
extern int usage_status;
/* Gives `fatal`'s message to this function instead of printing it. */
void on_fatal(void (*report)(const char *message));
/* Up to four different functions. */
void before_fatal(void (*clean_up)(void));
/* Why the program is ending, once any thread has called `fatal`; until then NULL. */
const char *fatal_message(void);
/* Called before an allocation that failed ends the program. It must not allocate. */
void on_out_of_memory(void (*report)(void));

/* Zeroed. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t size);
/* Not zeroed. `bytes` must be a multiple of the alignment. */
__attribute__((returns_nonnull)) void *allocate_aligned(size_t alignment, size_t bytes);
/* Makes room for element number `count` in an array that only ever grew by this function. */
__attribute__((returns_nonnull)) void *grow(void *array, size_t count, size_t size);
#define APPEND(array, count, ...)                                                                  \
    do {                                                                                           \
        (array) = grow(array, count, sizeof *(array));                                             \
        (array)[count] = __VA_ARGS__;                                                              \
        (count)++;                                                                                 \
    } while (0)

/* After the name of a local variable: it is released however its block ends, by a function that
 * takes its address. AUTO_FREE is for a pointer, or a list that begins with its one pointer. GCC
 * and Clang both have this. */
#define AUTO(release) __attribute__((cleanup(release), unused))
#define AUTO_FREE AUTO(free_at)
void free_at(void *pointer);

/* NULL gives NULL. */
char *copy_string(const char *string);
/* NULL equals only NULL. */
bool same_string(const char *a, const char *b);
/* Reads a whole string of decimal digits. */
bool parse_u64(const char *string, uint64_t *value);

/* Seconds on a monotonic clock. */
double now(void);
/* For self-tests: `now` reads this variable from here on. */
void use_scripted_clock(const double *seconds);

/* A time limit that stands still while this process is stopped, as a container or a batch system
 * stops a whole job. It must be looked at several times a second. */
struct countdown {
    double left, last;
};

/* With 0 seconds it never runs out. */
struct countdown countdown_start(double seconds);
bool countdown_is_over(struct countdown *c);

/* A function of this program or of a library that it has loaded, or NULL. */
typedef void any_function(void);
any_function *find_function(const char *name);

#endif
