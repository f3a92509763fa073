#include "suite/base/base.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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

void fatal(const char *format, ...)
{
    char message[8192];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (report_fatal)
        report_fatal(message);
    else
        complain("%s", message);
    for (size_t i = 0; i < COUNT(clean_ups) && clean_ups[i]; i++)
        clean_ups[i]();
    fflush(NULL);
    /* Other threads may be running, so exit handlers must not. */
    _Exit(EXIT_USAGE);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(MAX(count, 1), MAX(size, 1));
    if (!memory)
        fatal("out of memory");
    return memory;
}

void *reallocate(void *memory, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size)
        fatal("out of memory");
    memory = realloc(memory, MAX(count * size, 1));
    if (!memory)
        fatal("out of memory");
    return memory;
}

void *grow(void *array, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full ? reallocate(array, MAX(2 * count, 1), size) : array;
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

double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

any_function *find_function(const char *name)
{
    void *symbol = dlsym(RTLD_DEFAULT, name);
    any_function *function;

    memcpy(&function, &symbol, sizeof function);
    return function;
}

void *allocate_aligned(size_t alignment, size_t bytes)
{
    void *memory = aligned_alloc(alignment, bytes);
    if (!memory)
        fatal("out of memory");
    return memory;
}
