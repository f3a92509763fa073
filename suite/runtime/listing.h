/* Lines of C, as the runtime lists its calls for a reproducer. Beside OpenCL and the C library they
 * use `platform`, `device` and `code`, the arrays that the *_name functions here name, and the
 * helpers of suite/reproduce/repro.c.in. */
#ifndef RUNTIME_LISTING_H
#define RUNTIME_LISTING_H

#include "suite/case/case.h"

struct listing {
    struct text text;
    struct text declarations; /* for the start of the next line */
    const char *prefix;       /* NULL, or what tells the names of this case from those of others */
    unsigned depth;           /* of indentation */
    char **kept;
    size_t kept_count;
    bool for_any_device; /* it checks every limit that a run would check first */
};

/* These do nothing if `l` is NULL, as it is when calls are made. */
PRINTF_LIKE(2) void list_line(struct listing *l, const char *format, ...);
void list_declaration(struct listing *l, const char *declaration);
/* A string that lasts as long as the listing; NULL if that is NULL. */
PRINTF_LIKE(2) const char *list_words(struct listing *l, const char *format, ...);
__attribute__((format(printf, 2, 0))) const char *list_vwords(struct listing *l, const char *format,
                                                              va_list arguments);
/* The string as C spells it. */
const char *list_literal(struct listing *l, const char *string);
const char *list_keep(struct listing *l, char *string);
void listing_free(struct listing *l);

const char *prefixed(struct listing *l, const char *name);
/* What the names of a buffer's variables begin with. */
const char *buffer_name(struct listing *l, const struct test_case *c, const struct buffer *b);
/* The array that holds a unit's source, or its module. */
const char *unit_name(struct listing *l, const struct test_case *c, size_t program, size_t unit);

/* A macro for each function of an extension, by which a listing calls it. */
void add_extension_macros(struct text *text);

const char *c_type(enum type type);
/* Values in braces, without the zeros at their end. */
void add_initialiser(struct text *text, enum type type, size_t count, const void *values);

#endif
