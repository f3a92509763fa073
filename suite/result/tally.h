/* The results of one test on one device, summed up. A zeroed tally is empty. */
#ifndef RESULT_TALLY_H
#define RESULT_TALLY_H

#include "suite/result/observations.h"
#include "suite/result/result.h"

/* From the best to the worst. */
enum verdict {
    VERDICT_SKIP,
    VERDICT_PASS,
    VERDICT_NOTE,
    VERDICT_KNOWN,
    VERDICT_FAIL,
    VERDICT_COUNT
};

extern const char *const verdict_names[VERDICT_COUNT];

struct size_tally {
    uint32_t local[3];
    uint8_t dims;     /* 0 for "auto" */
    uint8_t statuses; /* a bit for each that was seen */
    uint8_t verdict;  /* the worst */
};

struct tally {
    size_t cases, statuses[STATUS_COUNT], verdicts[VERDICT_COUNT];
    enum verdict verdict;  /* the worst */
    struct result example; /* the smallest case with that verdict */
    struct size_tally *sizes;
    size_t size_count;
    bool contended;
    unsigned may_also; /* of any of its failures */
    uint64_t interleaving;
    json_t *observations; /* of all its cases */
    double ms;
};

enum verdict result_verdict(const struct result *result);
/* For qsort. */
int compare_size_tallies(const void *left, const void *right);
void tally_add(struct tally *tally, const struct result *result);
/* Sorts `sizes` and leaves each once. */
void tally_finish(struct tally *tally);
void tally_free(struct tally *tally);

struct spelling spell_size_tally(const struct size_tally *size);
/* The local sizes with this verdict, such as "3, 7-9, 4x3"; after `most` of them, "...". */
void add_sizes(struct text *text, const struct tally *tally, enum verdict verdict,
               const char *separator, size_t most);
/* Whether it passed without a chance to fail: no twin showed what it forbids, or its threads hardly
 * overlapped. */
bool tally_lacks_power(const struct tally *tally);
/* What is known of that chance, as a clause; or NULL. To be freed. */
char *tally_power(const struct tally *tally);
/* The failing statuses that it has, a bit for each. */
unsigned tally_failures(const struct tally *tally);
/* What a reader needs to know beyond the test's name and device: a first line that says how many
 * cases, then the details. `spec` may be NULL. To be freed. */
char *tally_describe(const struct tally *tally, const char *spec);

#endif
