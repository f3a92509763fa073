/* The fields of an object and of a call as tables, by which they are written, read and reduced. */
#ifndef SEQUENCE_FIELDS_H
#define SEQUENCE_FIELDS_H

#include "reference/sequence.h"

struct sequence_field {
    const char *name; /* NULL ends a table */
    size_t offset;
    unsigned count;           /* of its numbers, one for each dimension */
    uint32_t least, most;     /* the first is also what it is if it is not given */
    const char *const *words; /* for its values, or NULL */
};

/* The first of each is the word that its line begins with. */
extern const struct sequence_field object_fields[], call_fields[];

uint32_t *numbers_of(void *record, const struct sequence_field *field);
/* With the least value in each field. */
struct object plain_object(void);
struct host_call plain_call(void);
const char *kernel_name(enum sequence_kernel kernel);

#endif
