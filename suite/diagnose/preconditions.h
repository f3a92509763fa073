/* The part of a reproducer that turns away a device on which the case is not valid. */
#ifndef DIAGNOSE_PRECONDITIONS_H
#define DIAGNOSE_PRECONDITIONS_H

#include "suite/diagnose/writer.h"

void list_needs(struct writer *w);

#endif
