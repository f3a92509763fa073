#include "suite/compare/spread.h"

#include "suite/base/random.h"
#include "suite/case/answers.h"

/* A sum in another order stays within this share of the buffer's largest value. */
#define SHARE_OF_ROUNDING 1e-3
#define LEAST_PIXEL 32
/* A few orders show less of a sum's spread than many samples do. */
#define WIDENING_FOR_ORDER 4
#define EXCESS_OF_NO_NUMBER 1e9

/* A bit of `moves`, above those of the kinds: some sample is a NaN there. */
#define MET_NAN(type) (type_is_float(type) ? 1U << (SAMPLE_KINDS + (type)-F32) : 0)

static enum type own_type_at(const struct spread_of_output *s, const struct layout *reading,
                             size_t byte)
{
    return (enum type)
        reading->types[(byte + reading->size - s->phase % reading->size) % reading->size];
}

/* Whether the reading tells what the bytes are. A cast does so only if the parameter's own type
 * does not, and plain bytes never do. */
static bool is_telling(const struct spread_of_output *s, const struct layout *reading)
{
    for (size_t i = 0; !reading->is_declared && i < s->readings.count; i++)
        if (s->readings.layouts[i].is_declared && s->readings.layouts[i].size > 1)
            return false;
    return reading->size > 1;
}

/* A byte is padding if it is that in all readings that tell. */
static enum type type_at(const struct spread_of_output *s, const struct layout *reading,
                         size_t byte)
{
    const enum type own = own_type_at(s, reading, byte);
    bool is_padding = false;

    for (size_t i = 0; s->readings.count > 1 && i < s->readings.count; i++) {
        if (!is_telling(s, &s->readings.layouts[i]))
            continue;
        const enum type told = own_type_at(s, &s->readings.layouts[i], byte);
        if (told != NO_TYPE)
            return own != NO_TYPE ? own : told;
        is_padding = true;
    }
    return is_padding ? NO_TYPE : own;
}

/* Small integers look like subnormals, and negative ones like NaNs. */
static bool is_surely_float(const struct spread_of_output *s, enum type type, size_t i)
{
    for (const struct layout *l = s->readings.layouts; l < s->readings.layouts + s->readings.count;
         l++)
        if (is_telling(s, l) && !type_is_float(type_at(s, l, i * type_size(type))))
            return false;
    return type_is_float(type);
}

static bool is_read_as(const struct spread_of_output *s, enum type type)
{
    for (size_t i = 0; i < s->readings.count; i++)
        if (memchr(s->readings.layouts[i].types, (int)type, s->readings.layouts[i].size))
            return true;
    return false;
}

/* To be freed. */
static void *in_order(const struct spread_of_output *s, const void *bytes)
{
    void *copy = memcpy(allocate(s->bytes, 1), bytes, s->bytes);

    sort_records(copy, s->bytes, s->records);
    return copy;
}

/* ---- Taking samples in ---- */

static enum type signed_type(enum type type)
{
    return type_is_float(type) || type_is_signed(type) ? type : type - 1;
}

/* An integer counts from its first sample and may wrap, since its sign may not be the declared one.
 */
static uint64_t position(const struct spread_of_output *s, enum type type, const void *sample,
                         size_t i)
{
    const uint64_t bits = value_load(type, sample, i);

    return type_is_float(type) ? bits : (bits - value_load(type, s->first, i)) & type_mask(type);
}

static void widen_ends(struct spread_of_output *s, enum type type, const void *sample)
{
    const size_t size = type_size(type), count = s->bytes / size;

    if (!s->low[type]) {
        s->low[type] = allocate(count, size);
        for (size_t i = 0; type_is_float(type) && i < count; i++)
            value_store(type, s->low[type], i, position(s, type, s->first, i));
        s->high[type] = memcpy(allocate(count, size), s->low[type], count * size);
    }
    for (size_t i = 0; i < count; i++) {
        if (value_load(type, sample, i) == value_load(type, s->first, i))
            continue;
        const enum type as = signed_type(type);
        const uint64_t here = position(s, type, sample, i), rank = value_rank(as, here);
        const bool is_first_number = value_is_nan(type, value_load(type, s->low[type], i));

        if (is_first_number || value_is_nan(type, here))
            s->moves[i * size] |= (uint8_t)MET_NAN(type);
        if (value_is_nan(type, here))
            continue;
        if (is_first_number || rank < value_rank(as, value_load(type, s->low[type], i)))
            value_store(type, s->low[type], i, here);
        if (is_first_number || rank > value_rank(as, value_load(type, s->high[type], i)))
            value_store(type, s->high[type], i, here);
    }
}

/* Whether the two have the same records. Only those that differ are looked at. */
static bool has_same_records(const struct spread_of_output *s, const uint8_t *sample, size_t start,
                             size_t size)
{
    const size_t end = start + (s->bytes - start) / size * size;
    uint64_t balance = 0;

    for (size_t at = start; at < end; at += size)
        if (memcmp(s->first + at, sample + at, size) != 0)
            balance += hash_bytes(s->first + at, size) - hash_bytes(sample + at, size);
    return !balance && memcmp(s->first, sample, start) == 0 &&
           memcmp(s->first + end, sample + end, s->bytes - end) == 0;
}

/* Records have 1 or 2 bytes, or some words of 4. If words do not fit, no record of words can. */
static void rule_out_records(struct spread_of_output *s, const uint8_t *sample)
{
    if (!s->fitting)
        s->fitting = memset(allocate(LARGEST_RECORD + 1, sizeof *s->fitting), 0xff,
                            (LARGEST_RECORD + 1) * sizeof *s->fitting);
    for (size_t size = 1; size <= LARGEST_RECORD; size += size < 4 ? size : 4) {
        uint64_t fitting = 0;

        for (size_t start = 0;
             start < size && start + size <= s->bytes && (size <= 4 || s->fitting[4]); start += 4)
            if ((s->fitting[size] >> start & 1) && has_same_records(s, sample, start, size))
                fitting |= UINT64_C(1) << start;
        s->fitting[size] = fitting;
    }
}

void spread_add(struct spread_of_output *s, enum sample_kind kind, const void *given)
{
    uint8_t *sorted AUTO_FREE = s->records.size ? in_order(s, given) : NULL;
    const uint8_t *sample = sorted ? sorted : given;

    if (!s->first)
        s->first = in_order(s, sample);
    if (s->is_ignored || s->is_overruled || s->ordering == ORDER_VARYING ||
        memcmp(s->first, sample, s->bytes) == 0)
        return;
    s->moves = s->moves ? s->moves : allocate(s->bytes, 1);
    for (size_t i = 0; i < s->bytes; i++)
        s->moves[i] |= (uint8_t)((sample[i] != s->first[i]) << kind);
    if (kind == SAMPLE_ORDER)
        rule_out_records(s, sample);
    for (enum type type = I8; kind != SAMPLE_OPEN && type <= F16; type++)
        if (is_read_as(s, type))
            widen_ends(s, type, sample);
}

static void forget_moves(struct spread_of_output *s)
{
    for (enum type type = I8; type <= F16; type++) {
        free(s->low[type]);
        free(s->high[type]);
        s->low[type] = s->high[type] = NULL;
    }
    free(s->moves);
    s->moves = NULL;
}

static double width_at(const struct spread_of_output *s, enum type type, size_t i)
{
    const uint64_t low = s->low[type] ? value_load(type, s->low[type], i) : 0,
                   high = s->low[type] ? value_load(type, s->high[type], i) : 0;

    return low == high ? 0 : value_distance(type, low, high);
}

/* A device may also round an item's values by its place in a vector. Where they are then made
 * pixels, they move by a step. */
static bool only_rounds_differently(const struct spread_of_output *s, const struct layout *reading,
                                    bool may_be_integers)
{
    double largest = 0, widest = 0, step = 0;

    for (size_t byte = 0; byte < s->bytes; byte++) {
        const enum type type = type_at(s, reading, byte);
        const size_t i = byte / type_size(type);

        if (!(s->moves[byte] & 1 << SAMPLE_ORDER) || type == NO_TYPE)
            continue;
        if ((!type_is_float(type) && !may_be_integers) || (i + 1) * type_size(type) > s->bytes ||
            (s->moves[i * type_size(type)] & MET_NAN(type)))
            return false;
        const uint64_t bits = value_load(type, s->first, i);
        largest = fmax(largest, fabs(type_is_float(type) ? value_real(type, bits)
                                                         : (double)value_signed(type, bits)));
        widest = fmax(widest, width_at(s, type, i));
        step = type_size(type) == 1 && largest >= LEAST_PIXEL ? 2 : step;
    }
    return widest <= MAX(SHARE_OF_ROUNDING * largest, step);
}

static bool is_only_rounded(const struct spread_of_output *s, bool may_be_integers)
{
    for (size_t i = 0; i < s->readings.count; i++)
        if (only_rounds_differently(s, &s->readings.layouts[i], may_be_integers))
            return true;
    return false;
}

bool spread_has_moved(const struct spread_of_output *s, enum sample_kind kind)
{
    for (size_t i = 0; s->moves && i < s->bytes; i++)
        if (s->moves[i] & 1 << kind)
            return true;
    return false;
}

void spread_settle_order(struct spread_of_output *s, size_t largest_record, bool has_floats)
{
    if (!spread_has_moved(s, SAMPLE_ORDER))
        return;
    for (size_t size = 1; size <= largest_record; size += size < 4 ? size : 4)
        if (s->fitting[size])
            s->records = (struct records){ (size_t)__builtin_ctzll(s->fitting[size]), size };
    if (!s->records.size && is_only_rounded(s, has_floats))
        return;
    s->ordering = s->records.size ? ORDER_PERMUTED : ORDER_VARYING;
    sort_records(s->first, s->bytes, s->records);
    forget_moves(s);
}

void spread_free(struct spread_of_output *s)
{
    forget_moves(s);
    layout_list_free(&s->readings);
    free(s->first);
    free(s->fitting);
}

/* ---- What it allows ---- */

static unsigned moves_of(const struct spread_of_output *s, enum type type, size_t i)
{
    unsigned moves = 0;

    for (size_t byte = 0; s->moves && byte < type_size(type); byte++)
        moves |= s->moves[i * type_size(type) + byte];
    return moves;
}

/* Devices differ in the NaN that they make, and the samples change each byte of one. Where there
 * are other readings, an unusual one that they leave alone is most likely a negative integer or a
 * pixel. */
static bool stands_for_any_nan(const struct spread_of_output *s, enum type type, size_t i,
                               uint64_t bits)
{
    const uint64_t magnitude = type_mask(type) / 2;

    return s->readings.count == 1 || bits == magnitude ||
           (bits & magnitude) == (value_from_real(type, (double)NAN) & magnitude) ||
           (s->moves && !memchr(s->moves + i * type_size(type), 0, type_size(type)));
}

/* Two devices may lie at opposite ends of the spread, so each may be its whole width from the
 * other. */
static double bound_at(const struct spread_of_output *s, enum type type, size_t i, uint64_t answer)
{
    const unsigned moves = moves_of(s, type, i);
    const double value = type_is_float(type) ? value_real(type, answer) : 0;

    if (s->tolerance.given && type_is_float(type))
        return isfinite(value) ? s->tolerance.share * fabs(value) : 0;
    if (s->tolerance.given && (!s->of_floats_only || s->tolerance.share == 0))
        return s->tolerance.share;
    if ((moves & 1 << SAMPLE_OPEN) ||
        ((isinf(value) || (isnan(value) && stands_for_any_nan(s, type, i, answer))) &&
         (s->rules.finite & TYPE_BIT(type)) && is_surely_float(s, type, i)))
        return (double)INFINITY;
    return width_at(s, type, i) * (moves & 1 << SAMPLE_ORDER ? WIDENING_FOR_ORDER : 1);
}

static struct value_set allowed_at(const struct spread_of_output *s, enum type type, size_t i,
                                   uint64_t answer)
{
    const double bound = bound_at(s, type, i, answer);

    if (!type_is_float(type)) {
        if (bound >= (double)(type_mask(type) >> 1))
            return set_of_all(type);
        const uint64_t low = (answer - (uint64_t)bound) & type_mask(type),
                       high = (answer + (uint64_t)bound) & type_mask(type);
        const struct value_set all = set_of_all(type), straight = set_between(type, low, high);

        if (straight.parts || s->tolerance.given)
            return set_around(type, answer, bound);
        return (struct value_set){ { all.low[0], low }, { high, all.high[0] }, 2, false };
    }
    struct value_set set = set_around(type, answer, bound);
    if (bound == 0 && moves_of(s, type, i) && !s->tolerance.given && value_real(type, answer) == 0)
        set = set_of_zeros(type);
    if (s->tolerance.given || !is_surely_float(s, type, i))
        return set;
    if (moves_of(s, type, i) & MET_NAN(type)) {
        set.nan = true;
        if (value_is_nan(type, answer) && !isinf(bound))
            set_join(type, &set, set_around(type, value_load(type, s->low[type], i), 2 * bound));
    }
    return with_liberties(&s->rules, type, set, false);
}

static double excess_of(enum type type, uint64_t answer, uint64_t got, double bound)
{
    if (!type_is_float(type))
        return (double)MIN((answer - got) & type_mask(type), (got - answer) & type_mask(type)) /
               MAX(bound, 1);
    const double a = value_real(type, answer), b = value_real(type, got),
                 step = ldexp(fmax(fabs(a), fabs(b)), type == F16   ? -10
                                                      : type == F32 ? -23
                                                                    : -52);

    return !isfinite(a) || !isfinite(b) ? EXCESS_OF_NO_NUMBER
           : a == b                     ? 1
                                        : MIN(fabs(a - b) / MAX(bound, step), EXCESS_OF_NO_NUMBER);
}

struct pair_of_outputs {
    const struct buffer *b;
    const uint8_t *want, *got;
};

static void weigh_scalar(const struct spread_of_output *s, const struct pair_of_outputs *p,
                         enum type type, size_t i, struct misfit *m)
{
    const uint64_t answer = value_load(type, p->want, i), got = value_load(type, p->got, i);
    const struct value_sets own = sets_of(p->b);
    const bool are_nans = value_is_nan(type, answer) && value_is_nan(type, got);

    if (are_nans ? stands_for_any_nan(s, type, i, answer) && stands_for_any_nan(s, type, i, got)
                 : set_contains(type, allowed_at(s, type, i, answer), got) ||
                       (type == own.type && set_contains(type, further_set(&own, i), got)))
        return;
    const double excess = excess_of(type, answer, got, bound_at(s, type, i, answer));
    if (!m->wrong++ || excess > m->excess) {
        m->excess = excess;
        m->type = type;
    }
}

static struct misfit misfit_in(const struct spread_of_output *s, size_t reading,
                               const struct pair_of_outputs *p)
{
    struct misfit m = { .reading = reading };

    for (size_t byte = 0; byte < s->bytes; byte++) {
        if (p->want[byte] == p->got[byte])
            continue;
        enum type type = type_at(s, &s->readings.layouts[reading], byte);
        if (type == NO_TYPE)
            continue;
        const size_t i = byte / type_size(type);
        if ((i + 1) * type_size(type) > s->bytes) {
            m = (struct misfit){ m.wrong + 1, MAX(m.excess, 1), U8, reading };
            continue;
        }
        weigh_scalar(s, p, type, i, &m);
        byte = (i + 1) * type_size(type) - 1;
    }
    return m;
}

struct misfit spread_misfit(const struct spread_of_output *s, const struct buffer *b)
{
    if (!b->got || s->is_ignored || s->ordering == ORDER_VARYING ||
        memcmp(b->want, b->got, s->bytes) == 0)
        return (struct misfit){ 0 };
    uint8_t *want AUTO_FREE = in_order(s, b->want), *got AUTO_FREE = in_order(s, b->got);
    const struct pair_of_outputs pair = { b, want, got };
    struct misfit likeliest = misfit_in(s, 0, &pair);

    for (size_t i = 1; likeliest.wrong && i < s->readings.count; i++) {
        const struct misfit other = misfit_in(s, i, &pair);

        if (!other.wrong ||
            (likeliest.excess == EXCESS_OF_NO_NUMBER && other.excess < likeliest.excess))
            likeliest = other;
        likeliest.wrong = MIN(likeliest.wrong, other.wrong);
    }
    return likeliest;
}

bool spread_differs_in_padding(const struct spread_of_output *s, const struct buffer *b)
{
    const uint8_t *want = b->want, *got = b->got;

    for (size_t byte = 0; got && !s->is_ignored && byte < s->bytes; byte++)
        for (const struct layout *l = s->readings.layouts;
             want[byte] != got[byte] && l < s->readings.layouts + s->readings.count; l++)
            if (l->size > 1 && own_type_at(s, l, byte) != NO_TYPE && type_at(s, l, byte) == NO_TYPE)
                return true;
    return false;
}

static enum type type_to_show(const struct spread_of_output *s, struct misfit m)
{
    const struct layout *reading = &s->readings.layouts[m.reading];
    enum type type = m.type;

    for (size_t byte = 0; !m.wrong && byte < reading->size; byte++)
        type =
            type_is_float(type) || !reading->types[byte] ? type : (enum type)reading->types[byte];
    return type != NO_TYPE && s->bytes % type_size(type) == 0 ? type : U8;
}

/* Where the buffer's type is not that of the scalars there, they are exact or may be anything. */
void spread_widen(const struct spread_of_output *s, struct misfit misfit, struct test_case *c,
                  struct buffer *b)
{
    const struct layout *reading = &s->readings.layouts[misfit.reading];
    const enum type type = type_to_show(s, misfit);
    const bool is_open = s->is_ignored || s->ordering == ORDER_VARYING;

    if (type != b->type)
        retype_buffer(b, type);
    own_sets(c, b);
    b->untyped &= s->readings.count == 1 && reading->size == type_size(type) &&
                  !type_is_float(type) && !s->first;
    b->records = s->records;
    b->want = case_keep(c, in_order(s, b->want));
    for (size_t i = 0; i < b->count; i++) {
        bool is_own = true, is_loose = moves_of(s, type, i);

        for (size_t byte = i * type_size(type); byte < (i + 1) * type_size(type); byte++) {
            is_own &= type_at(s, reading, byte) == type;
            is_loose |= type_at(s, reading, byte) == NO_TYPE ||
                        (type_is_float(type_at(s, reading, byte)) && s->tolerance.given);
        }
        const uint64_t answer = value_load(type, b->want, i);
        struct value_set set = is_own && !is_open    ? allowed_at(s, type, i, answer)
                               : is_loose || is_open ? set_of_all(type)
                                                     : (struct value_set){ 0 };
        const struct value_sets own = sets_of(b);

        if (!set.parts || (set.parts == 1 && set.low[0] == answer && set.high[0] == answer))
            continue;
        set_join(type, &set, further_set(&own, i));
        store_set(c, b, i, set);
    }
}
