/* For steps.c. Each item has one element of `x` to itself. */
#ifndef FACTOR
#define FACTOR 3u
#endif

kernel void scale(global uint *x, uint addend)
{
    x[get_global_id(0)] = FACTOR * x[get_global_id(0)] + addend;
}

kernel void tell(global const uint *x)
{
    printf("item %u has %u\n", (uint)get_global_id(0), x[get_global_id(0)]);
}
