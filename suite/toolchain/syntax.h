/* A user's source as a compiler sees it: with its macros expanded, and as clang's syntax tree. */
#ifndef TOOLCHAIN_SYNTAX_H
#define TOOLCHAIN_SYNTAX_H

#include "suite/case/device.h"

/* With the macros of the options and of the device. Those of OpenCL C's own header stay as they
 * are, and one that only the driver has is taken for undefined. NULL if that fails. To be freed. */
char *preprocessed(const char *source, const char *options, const struct device *device);
/* Of a source that has been preprocessed, in the form of clang's -ast-dump=json. If it is NULL,
 * `problem` says why, and is to be freed. */
json_t *syntax_tree(const char *source, const char *options, const struct device *device,
                    char **problem);

/* ---- Its nodes ---- */

#define FOR_EACH_CHILD(child, node)                                                                \
    FOR_EACH_ELEMENT(of_##child, child, json_object_get(node, "inner"))

bool node_is(const json_t *node, const char *kind);
const json_t *node_child(const json_t *node, size_t index);
/* As C spells it, without the typedef on top; never NULL. `key` is mostly "type". */
const char *node_type(const json_t *node, const char *key);
/* Of a call: what declares the function, with its "id" and "name"; else NULL. */
const json_t *node_callee(const json_t *node);

/* From its first character to after its last. */
struct span {
    size_t begin, end;
};

struct span node_span(const json_t *node, const char *source);

/* A scalar or a vector; its `scalar` is NO_TYPE for anything else. */
struct arithmetic_type {
    enum type scalar;
    size_t lanes;
};

struct arithmetic_type arithmetic_type_of(const char *spelling);

#endif
