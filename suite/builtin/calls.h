/* The body of every test of the family `builtin`. */
#ifndef BUILTIN_CALLS_H
#define BUILTIN_CALLS_H

#include "suite/builtin/overloads.h"

/* `number` is the pack's in its kernel. */
void describe_overloads(struct trial *t, const struct pack *pack, size_t number);

#endif
