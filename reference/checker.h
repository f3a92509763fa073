/* What a checker sees and says. A checker judges a case that has several right answers: it
 * validates the device's choices and derives the rest. It trusts nothing that the device wrote. */
#ifndef REFERENCE_CHECKER_H
#define REFERENCE_CHECKER_H

#include "reference/value.h"

#include <stdarg.h>
#include <stdlib.h>

/* A buffer, a scalar argument or a fact of the case, under the name that the body gave it. */
struct array {
    const char *name;
    enum type type;
    size_t count;
    const void *before, *after;
};

struct evidence {
    const struct array *arrays;
    size_t array_count;
    const char *printed;   /* what the process wrote while the kernels ran */
    char message[400];     /* why the case is wrong, or what was noted */
    char outcomes[4000];   /* a histogram: "label=count" words */
    bool note;             /* the spec leaves open what was seen */
    uint64_t interleaving; /* how often work-groups were seen to run at the same time */
    /* What the histogram's labels mean. A label is loaded values with commas between. */
    const char *loads;        /* their names, with commas between */
    char outcome_kinds[4000]; /* "label=kind" words: ordinary, weak or forbidden */
    char twins[400]; /* "name=count" words: how often each weakened twin showed what is forbidden */
};

/* Returns whether the device's answer is one of the right ones. */
typedef bool checker_function(struct evidence *e);

static inline const struct array *evidence_array(const struct evidence *e, const char *name)
{
    for (size_t i = 0; i < e->array_count; i++)
        if (strcmp(e->arrays[i].name, name) == 0)
            return &e->arrays[i];
    fprintf(stderr, "the checker asks for \"%s\", which the case does not have\n", name);
    abort();
}

static inline const uint32_t *before_u32(const struct evidence *e, const char *name)
{
    return evidence_array(e, name)->before;
}

static inline const uint32_t *after_u32(const struct evidence *e, const char *name)
{
    return evidence_array(e, name)->after;
}

static inline uint64_t evidence_value(const struct evidence *e, const char *name)
{
    const struct array *array = evidence_array(e, name);
    return value_load(array->type, array->before, 0);
}

/* Every checked case has "group_start": the slot of each group's first item, then the total. */
static inline size_t evidence_groups(const struct evidence *e)
{
    return evidence_array(e, "group_start")->count - 1;
}

/* Zeroed memory, to be freed. */
static inline void *checker_memory(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

/* States what is wrong, and returns false. */
__attribute__((format(printf, 2, 3))) static inline bool wrong(struct evidence *e,
                                                               const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(e->message, sizeof e->message, format, arguments);
    va_end(arguments);
    return false;
}

/* States something that the spec leaves open, and returns true. */
__attribute__((format(printf, 2, 3))) static inline bool noted(struct evidence *e,
                                                               const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(e->message, sizeof e->message, format, arguments);
    va_end(arguments);
    e->note = true;
    return true;
}

#endif
