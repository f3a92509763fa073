#include "suite/math/pool.h"

#include "suite/case/describe.h"
#include "suite/math/inputs.h"

#define DRAWS_A_BOUNDARY 96
/* A pool with fewer is filled up, where the options leave few operands valid. */
#define LEAST_SAMPLES 16

bool make_sample(const struct sampler *s, struct operands operands, struct sample *sample)
{
    const struct signature signature = subject_signature(s->subject);
    bool at_edge = false, is_judged = false;

    for (unsigned i = 0; i < signature.operand_count; i++)
        at_edge |=
            value_class(signature.operands[i], operands.at[i]) != FP_NORMAL || !operands.at[i];
    sample->operands = operands;
    for (unsigned k = 0; k < signature.result_count; k++) {
        const enum type type = signature.results[k];

        sample->results[k] = at_edge && s->inputs == AWAY_FROM_EDGES
                                 ? allow_anything(type)
                                 : subject_allowed(s->subject, s->rules, &operands, k);
        if (set_is_open(type, sample->results[k].set))
            continue;
        is_judged = true;
        /* The fourth lane of cross is always 0. */
        at_edge |= k < 3 && value_class(type, sample->results[k].nearest) != FP_NORMAL;
    }
    return is_judged && (s->inputs == ANY_INPUT || at_edge == (s->inputs != AWAY_FROM_EDGES));
}

bool is_at_edge(const struct subject *s, const struct float_rules *rules, struct operands operands)
{
    return make_sample(&(struct sampler){ s, rules, AT_EDGES }, operands, &(struct sample){ 0 });
}

static void offer(struct pool *pool, const struct sampler *s, struct operands operands)
{
    pool->count += make_sample(s, operands, &pool->samples[pool->count]);
}

struct pool draw_pool(struct trial *t, const struct sampler *s, struct random random, size_t draws)
{
    const size_t strata =
        s->inputs == ANY_INPUT || s->inputs == AWAY_FROM_EDGES ? strata_of(s->subject) : 0;
    struct pool pool = { trial_memory(t, 2 * draws + strata + LEAST_SAMPLES, sizeof *pool.samples),
                         0 };
    struct operands pair[2];

    for (size_t i = 0; i < draws; i++) {
        offer(&pool, s, draw_operands(s->subject, &random, i));
        if ((i + 1) % DRAWS_A_BOUNDARY == 0 && draw_boundary(s->subject, &random, pair)) {
            offer(&pool, s, pair[0]);
            offer(&pool, s, pair[1]);
        }
    }
    for (size_t i = 0; i < strata; i++)
        offer(&pool, s, draw_in_stratum(s->subject, &random, i));
    for (size_t i = 0; i < draws && pool.count < LEAST_SAMPLES; i++)
        offer(&pool, s, draw_small_operands(s->subject, &random));
    return pool;
}

struct pool pool_of(struct trial *t, const struct sampler *s, const struct operands *given,
                    size_t count)
{
    struct pool pool = { trial_memory(t, count, sizeof *pool.samples), 0 };

    for (size_t i = 0; i < count; i++)
        offer(&pool, s, given[i]);
    return pool;
}

struct share draw_share(struct trial *t, const char *name, unsigned bits)
{
    struct share share = { 0, 0 };

    for (unsigned bit = bits; bit-- > 0;) {
        char own[MAX_DRAW_NAME];

        snprintf(own, sizeof own, "bit %u of %s", bit, name);
        const uint32_t choice = draw_highest(t, own, 2);
        share.mask |= (size_t)(choice < 2) << bit;
        share.bits |= (size_t)(choice == 1) << bit;
    }
    return share;
}
