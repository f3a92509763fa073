/* What the parts of a reproducer are written into. */
#ifndef REPRODUCE_WRITER_H
#define REPRODUCE_WRITER_H

#include "suite/reproduce/reproducer.h"
#include "suite/runtime/runtime.h"

struct writer {
    const struct reproducer *r;
    const struct test_case *c;
    struct text data;    /* the arrays */
    struct listing body; /* the function that runs the case */
    bool uses_values;    /* of reference/value_set.h */
};

/* The string as C spells it. It lasts as long as the writer. */
const char *literal(struct writer *w, const char *string);
void add_source(struct text *text, const char *name, const char *source);
/* Returns its name. */
const char *add_array(struct writer *w, const char *stem, const char *suffix, enum type type,
                      size_t count, const void *values);

#endif
