/* Cases that run one after another in one process, and their spelling in --after, in results and in
 * the witnesses of known failures: local=3,global=6,seed=1;test=NAME,local=4 */
#ifndef RESULT_HISTORY_H
#define RESULT_HISTORY_H

#include "suite/result/result.h"

#define MOST_EARLIER 32

/* The jobs have no forced draws. */
struct history {
    struct job jobs[MOST_EARLIER];
    size_t count;
};

/* Adds the case if it ran to its end. The oldest makes room for it. */
void history_add(struct history *history, const struct test *test, const struct result *result);
/* The cases by the job's route, as --after would run them; with `own_only`, only those of its test.
 */
struct history history_for(const struct history *all, const struct job *job, bool own_only);
/* Names the test only where it is not `own`. NULL for an empty history. To be freed. */
char *history_spell(const struct history *history, const struct test *own);
/* Adds the shape and the seed of one case. */
void add_case_spelling(struct text *text, const struct shape_request *request, uint64_t seed);
/* The request that gives the result's case again. */
struct shape_request request_of(const struct result *result);

struct spelled_case {
    char *test; /* NULL if it names none */
    struct shape_request request;
    uint64_t seed;
};

struct spelled_cases {
    struct spelled_case *all;
    size_t count;
};

/* Returns NULL, or what is wrong. Free the cases either way. */
const char *spelled_cases_parse(const char *text, struct spelled_cases *cases);
void spelled_cases_free(struct spelled_cases *cases);
/* Whether the case and those that it needs are of one test, and few enough for an entry. */
bool can_be_witness(const struct result *result);
/* A case that names no test is of `own`. The catalogue must have the others. */
struct history history_of(const struct spelled_cases *cases, const struct catalogue *catalogue,
                          const struct test *own, enum route route);

#endif
