/* The kernels of customer.c. */
typedef float real;

struct weights {
    char step;
    uint4 terms;
};

kernel void add(global uint *to, global const uint *from)
{
    to[get_global_id(0)] += STEP * from[get_global_id(0)];
}

kernel void relay(global uint *whole, global uint *part, uint start)
{
    whole[start + get_global_id(0)] = 7;
    part[get_global_id(0)] += 1;
}

kernel void weigh(global uint *x, local uint *shared, struct weights w, global uint *absent)
{
    shared[get_local_id(0)] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = w.step * shared[0] + w.terms.w + (absent ? 100 : 0);
}

kernel void thirds(global real *out)
{
    out[get_global_id(0)] = (get_global_id(0) + 1) * 0.333333f;
}

kernel void follow(global ulong *holder)
{
    ((global uint *)holder[0])[get_global_id(0)] *= 5;
}
