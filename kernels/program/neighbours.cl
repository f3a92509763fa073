/* Kernels that share a program, and so the compiler's state, but nothing else. Each item has its
 * own element of `x`. */

#define PARAMETERS global uint *x, int n
#define STEP(k) x[get_global_id(0)] = 3 * x[get_global_id(0)] + (k)

/* A compiler may turn a guard on the id into the bounds of its loop over the items. */

kernel void before_n(PARAMETERS)
{
    int l = get_local_id(0);
    if (n - l == 1)
        STEP(2);
}

kernel void other_than_n(PARAMETERS)
{
    int l = get_local_id(0);
    if (l != n)
        STEP(1);
}

kernel void below_n(PARAMETERS)
{
    int l = get_local_id(0);
    if (l < n)
        STEP(3);
}

kernel void from_n(PARAMETERS)
{
    int l = get_local_id(0);
    if (n <= l)
        STEP(4);
}

kernel void twice_is_n(PARAMETERS)
{
    int l = get_local_id(0);
    if (2 * l == n)
        STEP(5);
}

kernel void between(PARAMETERS)
{
    int l = get_local_id(0);
    if (l > 1 && l + 1 <= n)
        STEP(6);
}

kernel void returns_early(PARAMETERS)
{
    if (get_global_id(0) >= 3 * (uint)n)
        return;
    STEP(7);
}

kernel void unsigned_wraps(PARAMETERS)
{
    if ((uint)get_local_id(0) - n < 2)
        STEP(8);
}

/* The next three share a function and the name of a local array, and have at most 32 items. */

uint first_of_group(local uint *s, uint value)
{
    s[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return s[0];
}

kernel void small_array(PARAMETERS)
{
    local uint s[32];
    STEP(first_of_group(s, 9 + get_local_id(0)));
}

kernel void two_arrays(PARAMETERS)
{
    local uint s[64], t[32];
    uint first = first_of_group(s + 32, 4 + get_local_id(0));
    STEP(first_of_group(t, 6 + get_local_id(0)) + s[32] + first - 4);
}

kernel void calls_neighbours(PARAMETERS)
{
    below_n(x, n);
    from_n(x, n);
}
