/* The generated litmus tests. Each is a pattern, an ordering that forbids its outcome, and a place
 * where its threads and locations are. */
#ifndef LITMUS_RECIPES_H
#define LITMUS_RECIPES_H

#include "suite/litmus/patterns.h"

#include <stdint.h>

struct ordering;
struct place;

struct recipe {
    char name[80];  /* litmus/PATTERN/ORDERING/PLACE */
    char entry[80]; /* the same, as the name of a kernel */
    const char *place_name;
    uint64_t needs;
    bool spans_groups; /* or a group and the host */
    bool in_sub_group;
    const struct pattern *pattern;
    const struct ordering *ordering;
    const struct place *place;
};

/* Those of one place follow each other. They are made at the first call, which must end before
 * another begins, and last as long as the process. */
const struct recipe *all_recipes(size_t *count);
/* As a .litmus file. To be freed. */
char *recipe_text(const struct recipe *recipe);

#endif
