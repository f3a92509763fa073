/* The part of a reproducer that judges what the device gave. */
#ifndef REPRODUCE_ORACLE_H
#define REPRODUCE_ORACLE_H

#include "suite/reproduce/writer.h"

/* Whether the verdict rests on what the kernels print. */
bool reads_printing(const struct test_case *c);
/* Each buffer's initial values, and room for its final ones. `list_oracle` adds them too. */
void add_buffer_arrays(struct writer *w);
void list_oracle(struct writer *w);
/* The files of reference/ that the listed oracle calls, and the case's checker. */
void add_reference(struct text *text, const struct writer *w);

#endif
