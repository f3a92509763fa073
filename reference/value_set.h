/* An answer is a set: the values that one element may have. The judge, reproducers and exported
 * cases all compare by `sets_allow`. */
#ifndef REFERENCE_VALUE_SET_H
#define REFERENCE_VALUE_SET_H

#include "reference/value.h"

#define SET_PARTS 2

/* Closed intervals, in which -0 lies below +0, and perhaps every NaN. The ends are bit patterns. A
 * zeroed set is empty. */
struct value_set {
    uint64_t low[SET_PARTS], high[SET_PARTS];
    unsigned parts;
    bool nan;
};

static inline bool value_is_nan(enum type type, uint64_t bits)
{
    return type_is_float(type) && isnan(value_real(type, bits));
}

/* Counts the values of a type upwards. NaNs lie beyond the infinities. */
static inline uint64_t value_rank(enum type type, uint64_t bits)
{
    const uint64_t sign = type_mask(type) / 2 + 1;

    if (type_is_float(type) && (bits & sign))
        return ~bits & type_mask(type);
    return type_is_float(type) || type_is_signed(type) ? bits ^ sign : bits;
}

static inline uint64_t value_of_rank(enum type type, uint64_t rank)
{
    const uint64_t sign = type_mask(type) / 2 + 1;

    if (type_is_float(type) && !(rank & sign))
        return ~rank & type_mask(type);
    return type_is_float(type) || type_is_signed(type) ? rank ^ sign : rank;
}

static inline bool set_contains(enum type type, struct value_set set, uint64_t bits)
{
    const uint64_t rank = value_rank(type, bits);

    if (value_is_nan(type, bits))
        return set.nan;
    for (unsigned p = 0; p < set.parts; p++)
        if (value_rank(type, set.low[p]) <= rank && rank <= value_rank(type, set.high[p]))
            return true;
    return false;
}

/* `low` must not lie above `high`. */
static inline double value_distance(enum type type, uint64_t low, uint64_t high)
{
    return type_is_float(type) ? value_real(type, high) - value_real(type, low)
                               : (double)((high - low) & type_mask(type));
}

/* ---- Making sets ---- */

/* From `low` to `high`, neither of which is a NaN. It is empty if `low` lies above `high`. */
static inline struct value_set set_between(enum type type, uint64_t low, uint64_t high)
{
    return (struct value_set){
        { low }, { high }, value_rank(type, low) <= value_rank(type, high), false
    };
}

/* A NaN stands for any NaN. */
static inline struct value_set set_of_one(enum type type, uint64_t bits)
{
    return value_is_nan(type, bits) ? (struct value_set){ .nan = true }
                                    : set_between(type, bits, bits);
}

static inline struct value_set set_of_all(enum type type)
{
    struct value_set all =
        set_between(type, value_identity(OP_MAX, type), value_identity(OP_MIN, type));

    all.nan = type_is_float(type);
    return all;
}

/* Both zeros of a floating type. */
static inline struct value_set set_of_zeros(enum type type)
{
    return set_between(type, type_mask(type) / 2 + 1, 0);
}

/* The farthest value that is within `bound` of a finite one, upwards if `way` is 1, and downwards
 * if it is -1. Of the two zeros it is the farther. */
static inline uint64_t farthest_within(enum type type, uint64_t bits, double bound, int way)
{
    const uint64_t rank = value_rank(type, bits), room = way > 0 ? type_mask(type) - rank : rank;

    if (!type_is_float(type)) {
        const uint64_t steps = bound < 0x1p64 && (uint64_t)bound < room ? (uint64_t)bound : room;
        return value_of_rank(type, way > 0 ? rank + steps : rank - steps);
    }
    const double middle = value_real(type, bits);
    uint64_t end = value_from_real(type, middle + way * bound);
    if (fabs(value_real(type, end) - middle) > bound)
        end = value_of_rank(type, way > 0 ? value_rank(type, end) - 1 : value_rank(type, end) + 1);
    return value_real(type, end) == 0 ? value_from_real(type, way * 0.0) : end;
}

/* The values at most `bound` from this one. A bound of 0 leaves the very value, and so tells the
 * two zeros apart. An infinite bound admits anything. */
static inline struct value_set set_around(enum type type, uint64_t bits, double bound)
{
    if (isinf(bound))
        return set_of_all(type);
    if (!(bound > 0) || (type_is_float(type) && !isfinite(value_real(type, bits))))
        return set_of_one(type, bits);
    return set_between(type, farthest_within(type, bits, bound, -1),
                       farthest_within(type, bits, bound, 1));
}

/* Adds `more` to the set. Returns false, and leaves the set as it was, if that takes more than
 * SET_PARTS intervals. */
static inline bool set_join(enum type type, struct value_set *set, struct value_set more)
{
    struct {
        uint64_t low, high;
    } ranks[2 * SET_PARTS] = { { 0, 0 } };
    struct value_set joined = { .nan = set->nan || more.nan };
    unsigned count = 0;

    /* Sorts the intervals of both by their lower ends. */
    for (; count < set->parts + more.parts; count++) {
        const struct value_set *from = count < set->parts ? set : &more;
        const unsigned p = count < set->parts ? count : count - set->parts;
        unsigned at = count;

        for (; at > 0 && ranks[at - 1].low > value_rank(type, from->low[p]); at--)
            ranks[at] = ranks[at - 1];
        ranks[at].low = value_rank(type, from->low[p]);
        ranks[at].high = value_rank(type, from->high[p]);
    }
    for (unsigned i = 0; i < count; joined.parts++) {
        const uint64_t low = ranks[i].low;
        uint64_t high = ranks[i].high;

        for (i++; i < count && (ranks[i].low <= high || ranks[i].low - 1 == high); i++)
            high = ranks[i].high > high ? ranks[i].high : high;
        if (joined.parts == SET_PARTS)
            return false;
        joined.low[joined.parts] = value_of_rank(type, low);
        joined.high[joined.parts] = value_of_rank(type, high);
    }
    *set = joined;
    return true;
}

/* ---- The sets of an array ---- */

enum { FORM_PARTS = 3, FORM_NAN = 4 };

/* An element may have its value in `want`, or any of its further set. Each list is as long as the
 * array and, but for `forms`, of its type. A list that no element needs is NULL. */
struct value_sets {
    enum type type;
    const void *want;
    const uint8_t *forms; /* the number of intervals in the further set, plus FORM_NAN */
    const void *low[SET_PARTS], *high[SET_PARTS];
};

static inline struct value_set further_set(const struct value_sets *sets, size_t i)
{
    const unsigned form = sets->forms ? sets->forms[i] : 0;
    struct value_set set = { .parts = form & FORM_PARTS, .nan = form & FORM_NAN };

    for (unsigned p = 0; p < set.parts && p < SET_PARTS && sets->low[p] && sets->high[p]; p++) {
        set.low[p] = value_load(sets->type, sets->low[p], i);
        set.high[p] = value_load(sets->type, sets->high[p], i);
    }
    return set;
}

/* Whether element `i` of `got` is right. */
static inline bool sets_allow(const struct value_sets *sets, size_t i, const void *got)
{
    const enum type type = sets->type;
    const uint64_t bits = value_load(type, got, i);

    return set_contains(type, set_of_one(type, value_load(type, sets->want, i)), bits) ||
           set_contains(type, further_set(sets, i), bits);
}

/* The records of a list whose order is left open: from the byte `start` on, `size` bytes each. A
 * size of 0 stands for no list. */
struct records {
    size_t start, size;
};

static inline bool record_is_above(const unsigned char *a, const unsigned char *b, size_t size)
{
    for (size_t at = 0; at < size; at += size % 4 ? 1 : 4) {
        const enum type type = size % 4 ? U8 : U32;

        if (value_load(type, a + at, 0) != value_load(type, b + at, 0))
            return value_load(type, a + at, 0) > value_load(type, b + at, 0);
    }
    return false;
}

/* Shell's sort. Bytes after the last whole record stay where they are. */
static inline void sort_records(void *list, size_t bytes, struct records r)
{
    unsigned char *first = (unsigned char *)list + r.start;
    const size_t count = r.size && bytes > r.start ? (bytes - r.start) / r.size : 0;

    for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap / 11 * 5 + gap % 11 * 5 / 11) {
        for (size_t i = gap; i < count; i++) {
            for (size_t j = i; j >= gap && record_is_above(first + (j - gap) * r.size,
                                                           first + j * r.size, r.size);
                 j -= gap) {
                for (unsigned char *a = first + (j - gap) * r.size, *b = first + j * r.size;
                     b < first + (j + 1) * r.size; a++, b++) {
                    const unsigned char held = *a;

                    *a = *b;
                    *b = held;
                }
            }
        }
    }
}

struct set_text {
    char text[192];
};

/* Such as " (allowed: 0.75 to 1.25, or NaN)"; empty if the element has no further set. */
static inline struct set_text further_set_show(const struct value_sets *sets, size_t i)
{
    const struct value_set set = further_set(sets, i);
    struct set_text shown = { "" };
    size_t at = 0;

    for (unsigned p = 0; p < set.parts && p < SET_PARTS; p++) {
        const bool one = set.low[p] == set.high[p];

        at += (size_t)snprintf(
            shown.text + at, sizeof shown.text - at, "%s%s%s%s",
            at ? ", or " : " (allowed: ", value_show(sets->type, set.low[p]).text,
            one ? "" : " to ", one ? "" : value_show(sets->type, set.high[p]).text);
    }
    if (at || set.nan)
        snprintf(shown.text + at, sizeof shown.text - at, "%s)",
                 !set.nan ? ""
                 : at     ? ", or NaN"
                          : " (allowed: NaN");
    return shown;
}

#endif
