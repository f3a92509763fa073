#include "suite/base/bisect.h"

#include "suite/base/interrupt.h"

/* The first `length` of the items. */
static subset first_run(subset items, int length)
{
    subset rest = items;

    while (length--)
        rest &= rest - 1;
    return items & ~rest;
}

subset bisect(subset items, bool (*still_fails)(subset rest, void *data), void *data,
              double deadline)
{
    for (int length = __builtin_popcountll(items); length > 1;) {
        length = (MIN(length, __builtin_popcountll(items)) + 1) / 2;
        for (subset untried = items; untried && !interrupted() && now() < deadline;) {
            const subset run = first_run(untried, length);

            untried &= ~run;
            if (run != items && still_fails(items & ~run, data))
                items &= ~run;
        }
    }
    return items;
}
