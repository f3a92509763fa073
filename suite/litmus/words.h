/* How OpenCL C spells the parts of a litmus test, and what they need of a device. */
#ifndef LITMUS_WORDS_H
#define LITMUS_WORDS_H

#include "reference/model/program.h"

/* Each is NULL where there is no such word. */
extern const char *const order_words[ORDER_COUNT];
extern const char *const scope_words[SCOPE_COUNT];
extern const char *const update_words[LITMUS_OPERATOR_COUNT]; /* without "_explicit" */

const char *fence_flag_words(unsigned regions);

/* NEED() bits. */
uint64_t access_needs(enum litmus_order order, enum litmus_scope scope);
uint64_t fence_needs(enum litmus_order order, enum litmus_scope scope);

#endif
