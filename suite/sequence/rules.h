/* Which sequences are valid, and what they need of a device. */
#ifndef SEQUENCE_RULES_H
#define SEQUENCE_RULES_H

#include "reference/sequence.h"
#include "suite/case/case.h"

#define LONGEST_PATTERN 128
#define MOST_SHARED_WORDS 256

const struct memory_kind *kind_of_object(const struct object *o);
bool takes_source(enum sequence_kernel kernel);

/* Each returns NULL, or what is wrong. A call's objects must be valid. */
const char *object_problem(const struct object *o);
const char *call_problem(const struct sequence *s, const struct host_call *c);
const char *sequence_problem(const struct sequence *s);

struct caps object_needs(const struct object *o);
struct caps call_needs(const struct host_call *c);

#endif
