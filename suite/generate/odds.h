/* How likely each of the generator's choices is. The usual odds are in odds_table.h. Each
 * kernel has its own, which are drawn around those, so that what is rare on the whole is common in
 * some kernels. */
#ifndef GENERATE_ODDS_H
#define GENERATE_ODDS_H

#include "suite/base/random.h"
#include "suite/case/capability.h"

enum feature {
    ALWAYS,
#define FEATURE(name, ...) name,
#include "suite/generate/odds_table.h"
    FEATURE_COUNT
};

enum chance {
#define CHANCE(name, ...) name,
#include "suite/generate/odds_table.h"
    CHANCE_COUNT
};

enum distribution {
#define DISTRIBUTION(name, ...) name,
#include "suite/generate/odds_table.h"
    DIST_COUNT
};

enum statement {
#define STATEMENT(name, ...) name,
#include "suite/generate/statements_table.h"
    STATEMENT_COUNT
};

/* Where a value comes from. */
enum source {
    FROM_CONSTANT,
    FROM_ARGUMENT,
    FROM_ID,
    FROM_ID_RANGE,
    FROM_GROUP_SIZE,
    FROM_VARIABLE,
    FROM_TABLE,
    FROM_INPUT,
    FROM_SHARED,
    FROM_UNIFORM,
    FROM_ZERO,
    FROM_MIRROR,
    FROM_NEIGHBOUR,
    FROM_NUMBER,
    FROM_SIGNED,
    FROM_TYPED,
    FROM_ECHO,
    FROM_REAL,
    FROM_IMAGE,
};

#define MOST_ALTERNATIVES 32
#define NO_ALTERNATIVE UINT32_MAX

struct odds {
    bool features[FEATURE_COUNT];
    unsigned percent[CHANCE_COUNT];
    unsigned weights[DIST_COUNT][MOST_ALTERNATIVES];
};

void odds_draw(struct odds *odds, struct random *random, struct caps usable);
bool usual_chance(struct random *random, enum chance chance);
uint32_t usual_pick(struct random *random, enum distribution distribution);
/* `allowed` has a bit for each value below 32 that may come. NO_ALTERNATIVE if none can. */
uint32_t pick_by(const unsigned *weights, struct random *random, enum distribution distribution,
                 uint32_t allowed);

#endif
