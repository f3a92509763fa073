/* Draws and random inputs. Each name has a stream of its own, so that forcing one draw leaves the
 * others as they were. */
#include "suite/base/random.h"
#include "suite/case/describe.h"

/* From the simplest to the richest: the shrinker lowers a buffer's pattern like any other draw. */
enum pattern {
    PATTERN_ZEROS,
    PATTERN_ONES,
    PATTERN_RAMP,
    PATTERN_SMALL,
    PATTERN_SINGLE,
    PATTERN_EQUAL,
    PATTERN_RISING,
    PATTERN_FALLING,
    PATTERN_EXTREME,
    PATTERN_UNIFORM,
    PATTERN_MIXED,
    PATTERN_PATCHWORK, /* another pattern for each group */
};

/* Whole numbers from `low` to `low + span`, in wrapping arithmetic. */
struct range {
    uint64_t low, span;
};

static struct random stream(const struct trial *t, const char *name, uint64_t purpose)
{
    return (struct random){ hash_number(hash_string(t->draft->seed, name), purpose) };
}

static uint32_t record_draw(struct trial *t, const char *name, uint32_t low, uint32_t high,
                            uint32_t value)
{
    struct test_case *c = t->draft->c;
    struct draw made = { .value = value, .low = low };

    snprintf(made.name, sizeof made.name, "%s", name);
    for (size_t i = 0; i < t->draft->forced.count; i++)
        if (strcmp(t->draft->forced.draws[i].name, made.name) == 0)
            made.value = MIN(MAX(t->draft->forced.draws[i].value, low), high);
    APPEND(c->drawn.draws, c->drawn.count, made);
    return made.value;
}

uint32_t draw(struct trial *t, const char *name, uint32_t low, uint32_t high)
{
    struct random random = stream(t, name, 0);
    uint32_t value = low + (uint32_t)random_upto(&random, high - low);

    if (random_one_in(&random, 5))
        value = random_one_in(&random, 2) ? low : high;
    return record_draw(t, name, low, high, value);
}

uint32_t draw_highest(struct trial *t, const char *name, uint32_t high)
{
    return record_draw(t, name, 0, high, high);
}

uint32_t draw_from(struct trial *t, const char *name, uint32_t low, uint32_t usual, uint32_t high)
{
    struct random random = stream(t, name, 0);

    return record_draw(t, name, low, high, usual + (uint32_t)random_upto(&random, high - usual));
}

/* Flat patterns hide a value that went to the wrong place, so most buffers get a rich one. */
static enum pattern pick_pattern(struct random *random, enum pattern highest)
{
    if (random_one_in(random, 3))
        return (enum pattern)random_upto(random, highest);
    return (enum pattern)(PATTERN_UNIFORM + random_upto(random, highest - PATTERN_UNIFORM));
}

static enum pattern draw_pattern(struct trial *t, const char *name)
{
    struct random random = stream(t, name, 0);
    struct draw_list *drawn = &t->draft->c->drawn;
    uint32_t pattern =
        record_draw(t, name, 0, PATTERN_PATCHWORK, pick_pattern(&random, PATTERN_PATCHWORK));

    /* On flat input a failure hangs on what memory held before, which a reproducer cannot repeat.
     */
    drawn->draws[drawn->count - 1].low = PATTERN_RAMP;
    return (enum pattern)pattern;
}

/* `wanted` if the range holds it, or else a value that the range does hold. */
static uint64_t within(struct range range, uint64_t wanted)
{
    return wanted - range.low <= range.span ? wanted : range.low + wanted % (range.span + 1);
}

static uint64_t extreme(struct random *random, struct range range)
{
    const uint64_t top = range.low + range.span;
    const uint64_t bit = UINT64_C(1) << random_upto(random, range.span > UINT32_MAX ? 63 : 31);
    const uint64_t values[] = { 0,
                                1,
                                UINT64_MAX,
                                range.low,
                                range.low + 1,
                                top,
                                top - 1,
                                bit,
                                bit - 1,
                                INT32_MAX,
                                top,
                                range.low,
                                UINT32_MAX,
                                UINT32_MAX + UINT64_C(1),
                                INT32_MAX + UINT64_C(1) };
    return within(range, values[random_upto(random, COUNT(values) - 1)]);
}

static uint64_t mixed(struct random *random, struct range range)
{
    if (random_one_in(random, 4))
        return extreme(random, range);
    return range.low + random_upto(random, range.span);
}

static void fill(struct random *random, enum pattern pattern, struct range range, uint64_t *values,
                 size_t count)
{
    uint64_t special = mixed(random, range), step = range.span / count;
    size_t place = random_one_in(random, 3) ? count - 1 : (size_t)random_upto(random, count - 1);

    for (size_t i = 0; i < count; i++) {
        size_t rank = pattern == PATTERN_FALLING ? count - 1 - i : i;
        switch (pattern) {
        case PATTERN_ZEROS:
        case PATTERN_ONES:
            values[i] = within(range, pattern == PATTERN_ONES);
            break;
        case PATTERN_RAMP:
            values[i] = within(range, i + 1);
            break;
        case PATTERN_SMALL:
            values[i] = within(range, random_upto(random, 9));
            break;
        case PATTERN_SINGLE:
            values[i] = within(range, i == place ? special | 1 : 0);
            break;
        case PATTERN_EQUAL:
            values[i] = special;
            break;
        case PATTERN_RISING:
        case PATTERN_FALLING:
            values[i] = range.low + (step ? rank * step + random_upto(random, step)
                                          : rank * (range.span + 1) / count);
            break;
        case PATTERN_EXTREME:
            values[i] = extreme(random, range);
            break;
        case PATTERN_UNIFORM:
            values[i] = range.low + random_upto(random, range.span);
            break;
        default:
            values[i] = mixed(random, range);
        }
    }
}

static void fill_typed(struct trial *t, const char *name, enum pattern pattern, struct range range,
                       enum type type, void *typed, size_t count)
{
    struct random random = stream(t, name, 1);
    const struct draw_list *forced = &t->draft->forced;
    uint64_t *values AUTO_FREE = allocate(count, sizeof *values);
    size_t block = pattern == PATTERN_PATCHWORK ? t->shape.group_items : count;

    for (size_t at = 0; at < count; at += block)
        fill(&random, block < count ? pick_pattern(&random, PATTERN_MIXED) : pattern, range,
             values + at, MIN(block, count - at));
    for (size_t i = 0; i < forced->input_count; i++)
        if (strcmp(forced->inputs[i].name, name) == 0)
            memcpy(values, forced->inputs[i].before,
                   MIN(count, forced->inputs[i].count) * sizeof *values);
    for (size_t i = 0; i < count; i++)
        value_store(type, typed, i, value_from_integer(type, value_signed(I64, values[i])));
}

uint32_t *draw_many(struct trial *t, const char *name, size_t count, uint32_t low, uint32_t high)
{
    uint32_t *values = trial_memory(t, count, sizeof *values);

    fill_typed(t, name, draw_pattern(t, name), (struct range){ low, high - low }, U32, values,
               count);
    return values;
}

void *input_within(struct trial *t, const char *name, enum type type, size_t count, int64_t low,
                   int64_t high)
{
    struct range range = { (uint64_t)low, (uint64_t)high - (uint64_t)low };
    void *values = add_buffer(t, name, type, count)->initial;

    fill_typed(t, name, draw_pattern(t, name), range, type, values, count);
    return values;
}

/* Whole numbers of the type's full precision, which the richer patterns scale by powers of two. */
static void *fill_reals(struct trial *t, const char *name, enum type type, void *values,
                        size_t count, bool infinities)
{
    uint64_t largest = (UINT64_C(1) << (type == F16 ? 11 : type == F32 ? 24 : 53)) - 1;
    enum pattern pattern = draw_pattern(t, name);
    struct random random = stream(t, name, 2);

    fill_typed(t, name, pattern, (struct range){ -largest, 2 * largest }, type, values, count);
    for (size_t i = 0; pattern >= PATTERN_EXTREME && i < count; i++) {
        double real = value_real(type, value_load(type, values, i));
        real =
            ldexp(real, -(int)random_upto(&random, type == F16 ? 10 : 30) - (type == F64 ? 29 : 0));
        if (infinities && pattern != PATTERN_UNIFORM && random_one_in(&random, 2 * count))
            real = copysign((double)INFINITY, real);
        value_store(type, values, i, value_from_real(type, real));
    }
    return values;
}

void *input_fractions(struct trial *t, const char *name, enum type type, size_t count)
{
    return fill_reals(t, name, type, add_buffer(t, name, type, count)->initial, count, false);
}

static void *fill_any(struct trial *t, const char *name, enum type type, void *values, size_t count)
{
    if (type_is_float(type)) {
        case_need(t->draft->c, NEED(INFINITIES));
        return fill_reals(t, name, type, values, count, true);
    }
    uint64_t all = type_mask(type);
    struct range range = { type_is_signed(type) ? ~(all / 2) : 0, all };

    fill_typed(t, name, draw_pattern(t, name), range, type, values, count);
    return values;
}

void *input(struct trial *t, const char *name, enum type type, size_t count)
{
    return fill_any(t, name, type, add_buffer(t, name, type, count)->initial, count);
}

void *draw_values(struct trial *t, const char *name, enum type type, size_t count)
{
    return fill_any(t, name, type, trial_memory(t, count, type_size(type)), count);
}

void *draw_bits(struct trial *t, const char *name, enum type type, size_t count)
{
    const enum type word = type == F16 ? U16 : type == F32 ? U32 : type == F64 ? U64 : type;
    const struct range range = { type_is_signed(word) ? ~(type_mask(word) / 2) : 0,
                                 type_mask(word) };
    const uint32_t pattern = record_draw(t, name, PATTERN_RAMP, PATTERN_MIXED, PATTERN_MIXED);
    void *values = trial_memory(t, count, type_size(type));

    fill_typed(t, name, (enum pattern)pattern, range, word, values, count);
    return values;
}

uint32_t *input_u32(struct trial *t, const char *name, size_t count)
{
    return input(t, name, U32, count);
}

void *counters(struct trial *t, const char *name, enum type type, size_t count)
{
    void *values = input(t, name, type, count);

    for (size_t i = 0; i < count; i++)
        if (value_load(type, values, i) == 0)
            value_store(type, values, i, value_from_integer(type, 100));
    return updated(t, name);
}
