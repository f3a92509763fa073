#include "suite/base/base.h"

#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#define CLEAN_UP_SECONDS 60
/* A longer gap between two looks at a countdown means that the process was not running. */
#define LONGEST_GAP 0.1

void complain(const char *format, ...)
{
    va_list arguments;

    flockfile(stderr);
    fputs("clcheck: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

static void (*report_fatal)(const char *message);

void on_fatal(void (*report)(const char *message))
{
    report_fatal = report;
}

static void (*clean_ups[4])(void);

void before_fatal(void (*clean_up)(void))
{
    size_t i = 0;

    while (i + 1 < COUNT(clean_ups) && clean_ups[i] && clean_ups[i] != clean_up)
        i++;
    clean_ups[i] = clean_up;
}

int usage_status = EXIT_USAGE;
static const char *_Atomic first_message;

const char *fatal_message(void)
{
    return first_message;
}

void fatal(const char *format, ...)
{
    static _Thread_local bool is_ending;
    const char *none = NULL;
    char message[8192];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    bool first = atomic_compare_exchange_strong(&first_message, &none, message);
    /* The first thread to come ends the program. It may itself fail while it cleans up. */
    if (!first && !is_ending)
        sleep(CLEAN_UP_SECONDS);
    is_ending = true;
    if (first && report_fatal)
        report_fatal(message);
    else if (!same_string(none, message))
        complain("%s", message);
    for (size_t i = 0; i < COUNT(clean_ups); i++) {
        void (*clean_up)(void) = clean_ups[i];

        clean_ups[i] = NULL;
        if (clean_up)
            clean_up();
    }
    fflush(NULL);
    /* Other threads may be running, so exit handlers must not. */
    _Exit(usage_status);
}

static void (*report_no_memory)(void);

void on_out_of_memory(void (*report)(void))
{
    report_no_memory = report;
}

static void *granted(void *memory)
{
    if (!memory && report_no_memory)
        report_no_memory();
    if (!memory)
        fatal("out of memory");
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return granted(calloc(MAX(count, 1), MAX(size, 1)));
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return granted(size && count > SIZE_MAX / size ? NULL : realloc(memory, MAX(count * size, 1)));
}

void *allocate_aligned(size_t alignment, size_t bytes)
{
    return granted(aligned_alloc(alignment, bytes));
}

void *grow(void *array, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full ? reallocate(array, MAX(2 * count, 1), size) : array;
}

void free_at(void *pointer)
{
    void *memory;

    memcpy(&memory, pointer, sizeof memory);
    free(memory);
}

char *copy_string(const char *string)
{
    if (!string)
        return NULL;
    size_t size = strlen(string) + 1;
    return memcpy(allocate(size, 1), string, size);
}

bool same_string(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool parse_u64(const char *string, uint64_t *value)
{
    if (!*string || string[strspn(string, "0123456789")])
        return false;
    errno = 0;
    *value = strtoull(string, NULL, 10);
    return errno == 0;
}

static const double *scripted_clock;

void use_scripted_clock(const double *seconds)
{
    scripted_clock = seconds;
}

double now(void)
{
    struct timespec time;

    if (scripted_clock)
        return *scripted_clock;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

struct countdown countdown_start(double seconds)
{
    return (struct countdown){ seconds > 0 ? seconds : (double)INFINITY, now() };
}

bool countdown_is_over(struct countdown *c)
{
    double time = now();

    c->left -= MIN(time - c->last, LONGEST_GAP);
    c->last = time;
    return c->left <= 0;
}

any_function *find_function(const char *name)
{
    void *symbol = dlsym(RTLD_DEFAULT, name);
    any_function *function;

    memcpy(&function, &symbol, sizeof function);
    return function;
}
