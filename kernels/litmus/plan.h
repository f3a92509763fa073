/* One round of a litmus test: who plays which instance, where its locations are, and the stress.
 *
 * A team of groups plays a batch of instances. Each of its groups has one part: the threads that
 * the test puts in one work-group. Each of a group's first `lanes` items plays every thread of that
 * part once a visit, each time for another instance. */
#ifndef KERNELS_LITMUS_PLAN_H
#define KERNELS_LITMUS_PLAN_H

#include "kernels/stress_plan.h"

struct litmus_plan {
    unsigned int teams, team_groups, lanes, visits;
    unsigned int instances; /* teams * visits * lanes */
    unsigned int groups;    /* of the launch */
    unsigned int shuffle;   /* a group's seat is its id times this, modulo their number */
    unsigned int block;     /* the items that play one instance are this far apart */

    /* Locations take the four layouts in turn, and begin `apart` words from each other. A layout
     * permutes the instances by an odd multiplier, and sets them `stride` words apart. */
    unsigned int locations, mask, apart, multipliers[4], strides[4];

    /* A CPU has few threads, and they must be made to overlap. With `patience`, groups take their
     * seats as they come, and every `pace` visits each waits for the next of the team's `seats`.
     * It waits for `patience` loads in all, and no result depends on that wait. */
    unsigned int patience, pace, seats;

    struct stress stress;
};

enum {
    LOCAL_CELLS = 256, /* of each local location: at most so many instances a team */
    MOST_PACED_SEATS = 16,
    PACE_STRIDE = 32, /* each seat has its word of progress, and one more hands the seats out */
    FIRST_CELL = (MOST_PACED_SEATS + 1) * PACE_STRIDE,
};

#define PERMUTED(p, location, instance) ((instance) * (p)->multipliers[(location) % 4])
#define CELL(p, location, instance)                                                                \
    (FIRST_CELL + (location) * (p)->apart +                                                        \
     (PERMUTED(p, location, instance) & (p)->mask) * (p)->strides[(location) % 4])
#define LOCAL_CELL(p, location, instance) (PERMUTED(p, location, instance) % LOCAL_CELLS)

#endif
