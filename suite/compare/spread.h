/* How far one output has moved among the samples, and what that allows another device to give. */
#ifndef COMPARE_SPREAD_H
#define COMPARE_SPREAD_H

#include "suite/case/case.h"
#include "suite/case/options.h"
#include "suite/compare/layout.h"
#include "suite/compare/perturb.h"

#define LARGEST_RECORD 64

/* What other orders of groups and items do to it. */
enum ordering {
    ORDER_STEADY,   /* nothing, or they only round it differently */
    ORDER_PERMUTED, /* it has the same records in another order */
    ORDER_VARYING,  /* anything else, so it cannot be compared */
};

struct spread_of_output {
    size_t bytes;
    struct layout_list readings; /* the ways to read it; one must fit all of it */
    size_t phase;                /* the byte at which an element begins */
    struct float_rules rules;
    bool is_ignored;
    bool is_overruled; /* the user has said what is allowed, so the samples have no say */
    /* If it is given, this is allowed in place of the spread: a share of a float, or steps of an
     * integer. `of_floats_only` leaves the integers to the samples. */
    struct tolerance tolerance;
    bool of_floats_only;

    /* The rest comes from the samples. */
    enum ordering ordering;
    struct records records; /* of one that is permuted */
    uint8_t *first,
        *moves; /* the first sample; and for each byte, a bit for each kind that moved it */
    void *low[F16 + 1],
        *high[F16 + 1]; /* of the numbers; for integers, their distance from `first` */
    uint64_t *fitting;  /* for each size of a record, a bit for each start that fits */
};

/* The first sample must be the one that changes nothing. */
void spread_add(struct spread_of_output *s, enum sample_kind kind, const void *given);
bool spread_has_moved(const struct spread_of_output *s, enum sample_kind kind);
/* After the samples of SAMPLE_ORDER. A kernel with atomics must have had no others before. Where
 * no list is expected, the largest record has 0 bytes. */
void spread_settle_order(struct spread_of_output *s, size_t largest_record, bool has_floats);
void spread_free(struct spread_of_output *s);

struct misfit {
    size_t wrong;   /* scalars, in the reading that has the fewest */
    double excess;  /* the worst one's distance from the answer, in multiples of what is allowed */
    enum type type; /* of the worst */
    size_t reading; /* to show it in */
};

/* Holds the buffer's `got` against its `want`. An element keeps any further set that it has. */
struct misfit spread_misfit(const struct spread_of_output *s, const struct buffer *b);
/* Only in such padding of the parameter's own type as a cast may have written on purpose. */
bool spread_differs_in_padding(const struct spread_of_output *s, const struct buffer *b);
/* Gives the buffer the type and the sets that say the same, as far as one type can. */
void spread_widen(const struct spread_of_output *s, struct misfit misfit, struct test_case *c,
                  struct buffer *b);

#endif
