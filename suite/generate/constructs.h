/* The constructs that a kernel can have. A bug of a compiler is known by those that it needs. */
#ifndef GENERATE_CONSTRUCTS_H
#define GENERATE_CONSTRUCTS_H

#include "suite/case/shape.h"

struct tree;
struct tree_facts;

/* One for each of `enum built_in`. */
#define BUILT_IN_CONSTRUCTS 56

enum construct {
    CONSTRUCT_BATCH, /* other kernels in its program */
    CONSTRUCT_BUILT_IN,
    CONSTRUCT_LAST_BUILT_IN = CONSTRUCT_BUILT_IN + BUILT_IN_CONSTRUCTS - 1,
#define CONSTRUCT(constant, name) constant,
#include "suite/generate/constructs_table.h"
    CONSTRUCT_COUNT
};

struct constructs {
    bool has[CONSTRUCT_COUNT];
};

/* The tree must be compact and pass tree_check. It does not tell of other kernels in its program.
 */
struct constructs constructs_of(const struct tree *tree, const struct shape *shape);
/* Sets `marked` for each node that is an instance of the construct. */
void mark_construct(const struct tree *tree, const struct tree_facts *facts,
                    enum construct construct, bool *marked);

size_t constructs_count(const struct constructs *set);
/* An empty set is among none. */
bool constructs_are_among(const struct constructs *some, const struct constructs *all);
/* Their names, joined by "+", or "none". To be freed. */
char *constructs_spell(const struct constructs *set);
/* The same, in any letter case. Returns false if a name is not known. */
bool constructs_parse(const char *text, struct constructs *set);

#endif
