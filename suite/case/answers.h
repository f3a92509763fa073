/* The right answers of a case, as sets: those that its body gives, and those that come from a
 * device, by a capture or by --against. No device is an oracle, so a case that has those says whose
 * they are. */
#ifndef CASE_ANSWERS_H
#define CASE_ANSWERS_H

#include "suite/case/case.h"
#include "suite/case/options.h"

/* Whether nothing says what the buffer must hold after the case. */
bool output_is_open(const struct test_case *c, const struct buffer *b);
bool case_has_open_outputs(const struct test_case *c);
/* What the buffer must hold. An input must also keep the very bits of a NaN. */
struct value_sets sets_of(const struct buffer *b);
/* Makes this the further set of an element. */
void store_set(struct test_case *c, struct buffer *b, size_t element, struct value_set set);
/* Adds to the further set. */
void allow_also(struct test_case *c, struct buffer *b, size_t element, struct value_set set);
/* Adds what the buffer's `tolerance` admits around its `want`, once it has one. */
void turn_tolerance_into_sets(struct test_case *c, struct buffer *b);
/* Makes it an open output, whose next answer gets sets as wide as those that a reference
 * gave it. */
void reopen_output(struct test_case *c, struct buffer *b);
/* For a device on which outputs start undefined: an element that must not be written may be
 * anything. */
void allow_unwritten(struct test_case *c, struct buffer *b);

/* Makes `answer` what the buffer must hold. It is borrowed. An element keeps any further set that
 * it has. */
void expect_answer(struct test_case *c, struct buffer *b, const void *answer);
/* The same bytes, without their sets. The type's size must divide them. */
void retype_buffer(struct buffer *b, enum type type);
/* So that a change to the buffer's sets stays within this case, if it is a view. */
void own_sets(struct test_case *c, struct buffer *b);
/* Admits a zero of either sign in any answer, where the build options give the sign up. */
void allow_what_options_give_up(struct test_case *c);

/* What the latest run left in the open outputs, to go between processes. `with_answered` adds
 * those whose answers a device gave. */
json_t *outputs_to_json(const struct test_case *c, bool with_answered);
/* Sets `got` of each buffer that the list has an entry for. */
void outputs_from_json(struct test_case *c, const json_t *outputs);

#endif
