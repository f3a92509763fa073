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

void add_source(struct text *text, const char *name, const char *source);
/* Returns its name. */
const char *add_array(struct writer *w, const char *stem, const char *suffix, enum type type,
                      size_t count, const void *values);

/* ---- oracle.c ---- */
/* Whether the verdict rests on what the kernels print. */
bool reads_printing(const struct test_case *c);
/* Each buffer's initial values, and room for its final ones. `list_oracle` adds them too. */
void add_buffer_arrays(struct writer *w);
void list_oracle(struct writer *w);
/* The files of reference/ that the listed oracle calls, and the case's checker. */
void add_reference(struct text *text, const struct writer *w);

/* ---- preconditions.c ---- */
/* Whether its groups are made to overlap in a way that suits only CPUs, or only other devices. */
bool suits_one_kind_of_device(const struct test_case *c);
void list_needs(struct writer *w);

#endif
