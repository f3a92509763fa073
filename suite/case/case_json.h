/* A case, written out and read back. Both ends are the same release of clcheck. */
#ifndef CASE_CASE_JSON_H
#define CASE_CASE_JSON_H

#include "suite/case/case.h"

json_t *case_to_json(const struct test_case *c);
/* The checker is found by its name among the functions of this process. */
struct test_case *case_from_json(const json_t *object);

#endif
