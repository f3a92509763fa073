/* What sub-group functions give when only some lanes call them. The others' results stay 0. */
#ifndef REFERENCE_ACTIVE_H
#define REFERENCE_ACTIVE_H

#include "reference/team.h"

void active_ballot(const struct team *t);
void active_first(const struct team *t);
void active_vote(const struct team *t);
void active_arithmetic(const struct team *t);
void active_bitwise(const struct team *t);
void active_logical(const struct team *t);
void clustered_arithmetic(const struct team *t);
void clustered_bitwise(const struct team *t);

#endif
