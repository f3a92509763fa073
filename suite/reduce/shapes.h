/* The search for a smaller shape at which a failure still shows. */
#ifndef REDUCE_SHAPES_H
#define REDUCE_SHAPES_H

#include "suite/case/shape.h"

/* The numbers of groups and the local sizes that are tried. */
enum size_steps {
    FINE_STEPS,   /* all small ones, then each power of two and the size after it */
    COARSE_STEPS, /* 1, 2, 3 and the powers of two, for where a try is slow */
};

/* Returns whether the failure shows at this shape, which is then the one to go on from. */
typedef bool shape_attempt(void *data, const struct shape *shape);

/* One pass: whole groups, fewer groups, no offset, fewer dimensions, smaller groups. Returns
 * whether a shape was taken, after which another pass may find more. */
bool shrink_shape(struct shape shape, enum size_steps steps, shape_attempt *attempt, void *data);

#endif
