/* The part of a reproducer that turns away a device on which the case is not valid. */
#ifndef REPRODUCE_PRECONDITIONS_H
#define REPRODUCE_PRECONDITIONS_H

#include "suite/reproduce/writer.h"

/* Whether its groups are made to overlap in a way that suits only CPUs, or only other devices. */
bool suits_one_kind_of_device(const struct test_case *c);
void list_needs(struct writer *w);

#endif
