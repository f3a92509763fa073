#include "suite/fuzz/draw.h"

#include "suite/base/random.h"
#include "suite/generate/generate.h"
#include "suite/generate/sequences.h"

/* They are the last of each block. */
#define SEQUENCES_IN_BLOCK 6
/* After so many, what is to be avoided cannot be. */
#define MOST_STAND_INS 1000
/* With --since, a case that meets an old bug can show no regression. So a hunt avoids up to so many
 * constructs with which most cases meet one, once it has seen enough cases with each. */
#define MOST_SHIELDED 3
#define FEWEST_TO_SHIELD 6

const char *const case_kind_names[CASE_KINDS] = { "kernels", "sequences" };

enum case_kind kind_of_seed(const struct settings *settings, uint64_t seed)
{
    if (settings->only)
        return (enum case_kind)find_name(case_kind_names, CASE_KINDS, settings->only);
    return seed % SEEDS_IN_BLOCK < SEEDS_IN_BLOCK - SEQUENCES_IN_BLOCK ? KERNELS : SEQUENCES;
}

/* Only half of the seeds avoid known bugs, since a new bug may need the same constructs. One of
 * each two seeds does, by a rule that also halves what a shard gets. */
static bool is_steered(uint64_t seed)
{
    return (seed ^ hash_number(0, seed % STAND_IN_STEP / 2)) & 1;
}

static bool is_avoided(const struct drawing *d, uint64_t seed, const struct generated *g,
                       bool in_batch)
{
    if (!is_steered(seed) || !d->avoided || (!d->avoided->first && !constructs_count(&d->shunned)))
        return false;
    struct constructs has = generated_constructs(g);
    bool is_shunned = false;

    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++)
        is_shunned |= has.has[c] && d->shunned.has[c];
    has.has[CONSTRUCT_BATCH] = in_batch;
    return is_shunned || known_bugs_expect_failure(d->avoided, &has, NULL);
}

static struct generated *generate_case(const struct drawing *d, uint64_t seed)
{
    struct shape shape;

    if (kind_of_seed(d->settings, seed) == SEQUENCES) {
        const struct sequence s = generate_sequence(seed, d->device);
        return generated_of_sequence(&s, false);
    }
    struct tree *tree = generate(seed, d->device, d->settings->cases.build_options, &shape);
    return generated_make(tree, &shape);
}

struct seeded_kernel draw_case(const struct drawing *d, uint64_t seed, bool *avoids)
{
    for (unsigned i = 0;; i++, seed += STAND_IN_STEP) {
        struct generated *g = generate_case(d, seed);
        const bool avoided =
            i < MOST_STAND_INS && is_avoided(d, seed, g, g->tree && !seed_is_solitary(seed));

        if (avoids && avoided)
            *avoids = true;
        if (!avoided && generated_problem(g) != problem_of_uncertainty)
            return (struct seeded_kernel){ g, seed };
        generated_free(g);
    }
}

struct generated *draw_variation(const struct drawing *d, const struct seeded_kernel *m,
                                 unsigned number, bool resized)
{
    struct shape shape = m->kernel->shape;
    struct tree *tree = vary(m->kernel->tree, hash_number(m->seed, number), resized, d->device,
                             d->settings->cases.build_options, &shape);
    struct generated *varied = generated_make(tree, &shape);

    if (is_avoided(d, m->seed, varied, false) || generated_problem(varied)) {
        generated_free(varied);
        return NULL;
    }
    generated_follow(varied, m->kernel);
    return varied;
}

void tally_constructs(struct construct_tally *tally, const struct generated *g, bool is_old_bug)
{
    const struct constructs has = generated_constructs(g);

    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++) {
        tally->with[c] += has.has[c];
        tally->old[c] += has.has[c] && is_old_bug;
    }
}

struct constructs shielded_constructs(const struct construct_tally *tally)
{
    struct constructs worst = { 0 };

    for (unsigned i = 0; i < MOST_SHIELDED; i++) {
        enum construct found = CONSTRUCT_COUNT;
        double most = 0;

        for (enum construct c = 0; c < CONSTRUCT_COUNT; c++) {
            const double with = (double)tally->with[c], old = (double)tally->old[c];

            /* A cause is behind many failures, and is seldom there without one. */
            if (!worst.has[c] && with >= FEWEST_TO_SHIELD && 2 * old > with &&
                old * old / with > most) {
                most = old * old / with;
                found = c;
            }
        }
        if (found < CONSTRUCT_COUNT)
            worst.has[found] = true;
    }
    return worst;
}
