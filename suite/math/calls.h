/* The case of a recipe: it hands operands to each site of its kernel, and says what each may give.
 */
#ifndef MATH_CALLS_H
#define MATH_CALLS_H

#include "suite/case/clcheck.h"
#include "suite/math/layout.h"

/* Only a recipe that is `in_any_shape` launches all of `shape`. With `given`, those are its
 * operands, and otherwise it draws them. */
void describe_calls(struct trial *t, const struct recipe *recipe, struct shape shape,
                    const struct operands *given, size_t given_count);

/* The operands that one lane of a call has in these buffers. `element` is where that lane's result
 * is; for a geometric function, where its first lane's is. */
struct operands operands_at(const struct site *site, const void *const *buffers, size_t element);
void store_operands(const struct site *site, void *const *buffers, size_t element,
                    const struct operands *o);

#endif
