/* How much a launch disturbs the memory system. The host draws it, and the kernel reads it. */
#ifndef KERNELS_STRESS_PLAN_H
#define KERNELS_STRESS_PLAN_H

struct stress {
    unsigned int groups;         /* that do the work; the others only make noise */
    unsigned int words, spacing; /* a power of two of them are hammered, so far apart */
    unsigned int own;            /* 0 if all groups share them, or else how many each has */
    unsigned int pattern;        /* two accesses in turn, as digits of base 3: load, store or add */
    unsigned int before, skew;   /* accesses of a working item: so many, and up to `skew` more */
    unsigned int lanes;          /* 1 if neighbouring items take different words, or else 0 */
    unsigned int beside;         /* accesses of the other items */
};

#endif
