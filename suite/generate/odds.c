#include "suite/generate/odds.h"

#include "suite/generate/functions.h"

/* A row of these tables ends after its last condition. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static const struct {
    unsigned share;
    uint64_t needs;
    const char *also_needs;
} features[FEATURE_COUNT] = {
#define FEATURE(name, ...) [name] = { __VA_ARGS__ },
#include "suite/generate/odds_table.h"
};

static const unsigned percentages[CHANCE_COUNT] = {
#define CHANCE(name, percentage) [name] = (percentage),
#include "suite/generate/odds_table.h"
};

static const struct alternative {
    uint32_t value;
    unsigned weight;
    enum feature feature, second_feature;
    uint64_t needs;
} distributions[DIST_COUNT][MOST_ALTERNATIVES] = {
#define ONE(value)                                                                                 \
    {                                                                                              \
        value, 1                                                                                   \
    }
#define DISTRIBUTION(name, ...) [name] = { __VA_ARGS__ },
#include "suite/generate/odds_table.h"
};

/* What a kernel multiplies each weight by, and the ratio of each yes to its no. */
static const unsigned factors[] = { 1, 3, 3, 3, 3, 9 };
#define USUAL_FACTOR 3

static unsigned draw_factor(struct random *random)
{
    return factors[random_upto(random, COUNT(factors) - 1)];
}

void odds_draw(struct odds *odds, struct random *random, struct caps usable)
{
    const uint64_t has = usable.words[0];
    const unsigned density = usual_pick(random, DIST_DENSITY);

    for (enum feature f = 0; f < FEATURE_COUNT; f++)
        odds->features[f] =
            f == ALWAYS || (random_upto(random, 9999) < (uint64_t)features[f].share * density &&
                            !(features[f].needs & ~has) &&
                            caps_within(caps_named(features[f].also_needs), usable));
    for (enum chance c = 0; c < CHANCE_COUNT; c++) {
        unsigned yes = percentages[c] * draw_factor(random);
        odds->percent[c] = 100 * yes / (yes + (100 - percentages[c]) * USUAL_FACTOR);
    }
    for (enum distribution m = 0; m < DIST_COUNT; m++) {
        for (size_t i = 0; i < MOST_ALTERNATIVES; i++) {
            const struct alternative *alternative = &distributions[m][i];
            uint64_t needs = m == DIST_BUILT_IN || m == DIST_ECHO
                                 ? built_ins[alternative->value].needs
                                 : alternative->needs;
            bool possible = alternative->weight && odds->features[alternative->feature] &&
                            odds->features[alternative->second_feature] && !(needs & ~has);

            odds->weights[m][i] = possible ? alternative->weight * draw_factor(random) : 0;
        }
    }
}

bool usual_chance(struct random *random, enum chance chance)
{
    return random_upto(random, 99) < percentages[chance];
}

uint32_t pick_by(const unsigned *weights, struct random *random, enum distribution distribution,
                 uint32_t allowed)
{
    uint32_t chosen = NO_ALTERNATIVE;
    unsigned total = 0;

    for (size_t i = 0; i < MOST_ALTERNATIVES; i++) {
        const uint32_t value = distributions[distribution][i].value;

        if (weights[i] && (value >= 32 || (allowed >> value & 1)) &&
            random_upto(random, (total += weights[i]) - 1) < weights[i])
            chosen = value;
    }
    return chosen;
}

uint32_t usual_pick(struct random *random, enum distribution distribution)
{
    unsigned weights[MOST_ALTERNATIVES];

    for (size_t i = 0; i < MOST_ALTERNATIVES; i++)
        weights[i] = distributions[distribution][i].weight;
    return pick_by(weights, random, distribution, UINT32_MAX);
}
