/* Kernels that were reduced from failures. Each hangs on its exact words, so they are left as they
 * came. An item changes only its own element of `out`, so code that is run twice shows too. `a` is
 * from 1 to 3, `zero` is 0, and no barrier is ever reached by only some items. */
#include "items.h"

#define PARAMETERS global uint *out, local uint *s, uint a, uint zero

struct record {
    uchar a;
    uint b;
    short c;
    uint d[2];
    float e;
};

/* For groups of one item. */
kernel void max_of_id(PARAMETERS)
{
    out[get_group_id(0)] += max(a, (uint)get_local_id(0));
}

/* For groups of one item, which does not take the branch. */
kernel void lone_item(PARAMETERS)
{
    if (get_local_id(0))
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0)] += 1;
}

kernel void column(PARAMETERS)
{
    out[SLOT] += 1;
    if (a)
        barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void id_on_both_sides(PARAMETERS)
{
    if (a) {
        out[(uint)get_global_id(0)] += (uint)get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[(uint)get_global_id(0)] += 1;
}

kernel void loop_in_untaken_branch(PARAMETERS)
{
    s[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (s[zero] == 0) {
        for (int i = 0; i < a; i++)
            barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] += 1;
}

kernel void complement_in_guard(PARAMETERS)
{
    uint mask = ~(uint)get_local_id(0);
    if ((uint)get_local_id(0) == 0)
        s[0] = a ^ mask;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] ^= s[0];
    out[get_global_id(0)] ^= mask;
}

kernel void choice_of_arrays(PARAMETERS)
{
    uint l = get_local_id(0);
    uint first[4] = { 1, 1, 1, l };
    uint second[4] = { 1, 1, 1, l };
    out[get_global_id(0)] += l ? first[l % 4] : second[a];
}

kernel void array_by_item_index(PARAMETERS)
{
    uint l = get_local_id(0), k = 1;
    if (get_local_id(0))
        k += (uint)get_local_size(0);
    s[l] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint values[4] = { 1, s[l + (((uint)get_local_size(0) - (uint)get_local_id(0)) - 1)], l, k };
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] += values[k % 4];
}

/* For groups of up to 64 items. */
kernel void array_in_untaken_branch(PARAMETERS)
{
    local uint t[260];
    t[get_local_id(0)] = 1 + (uint)get_local_id(0);
    if (t[get_local_id(0)] < 1) {
        uint values[3] = { 1, 0, get_local_id(0) };
        out[get_local_id(0)] ^= values[(uint)get_local_id(1) % 3];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] += 1;
}

kernel void struct_copy(PARAMETERS)
{
    struct record from = { 1 };
    struct record to = { 1, 1, 1, { 1, 1 }, get_local_id(0) };
    to = from;
    out[get_global_id(0)] += to.d[1] + to.a;
}

kernel void struct_copy_in_branch(PARAMETERS)
{
    uint words[2] = { 1 };
    struct record to = { 1 };
    uint before = to.b;
    struct record from = { 1, 1, 1, { 1, 0 }, 1 };
    if (from.c)
        to = from;
    else
        words[0] ^= before;
    out[get_global_id(0)] += to.b;
}

/* An optimiser turns the loop into a product of 33 bits. */
kernel void sum_of_counter(PARAMETERS)
{
    uint sum = 1;
    for (int i = 0; i < a; i++)
        sum += i;
    out[get_global_id(0)] += sum;
}

/* An optimiser makes one instruction of the two shifts. */
kernel void joined_shifts(PARAMETERS)
{
    uint x = out[get_global_id(0)];
    out[get_global_id(0)] += (x + x) ^ (~a >> 31);
}

/* Neither array is named after the loop begins: only the pointer leads to them. */
kernel void pointer_into_array(PARAMETERS)
{
    uint first[2], second[2];
    uint *p = get_local_id(0) < 5 ? &first[zero] : &second[zero];

    *p = get_local_id(0) + 1;
    for (uint i = 0; i < a; i++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i == 5 + zero)
            break;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] += *p;
}

kernel void value_from_switch(PARAMETERS)
{
    uint x = 0;
    switch (zero) {
    case 0:
        x = 1;
        break;
    case 1:
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] += x;
}

kernel void global_id_after_barrier(PARAMETERS)
{
    uint x = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    x += 1;
    if (a) {
        if (!zero)
            out[get_global_id(0)] += x;
    } else {
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

kernel void update_on_both_sides_of_loop(PARAMETERS)
{
    uint x = 1;
    out[get_global_id(0)] += 1;
    for (uint i = 0; i < a; i++)
        x = 0;
    out[get_global_id(0)] ^= x;
}

/* There is no barrier, but a compiler may add one to a loop that seems the same for all items. */
kernel void even_loop_in_uneven_loop(PARAMETERS)
{
    uint rounds = 0;
    do {
        for (uint i = 0; i < a; i++)
            out[get_global_id(0)] = (out[get_global_id(0)] ^ 1) * 3;
    } while (++rounds < (uint)get_local_id(0));
}

/* For groups of up to four items. */
kernel void array_without_barrier(PARAMETERS)
{
    uint values[4] = { 1, 1, 1, get_local_id(0) };
    uint k = values[get_local_id(0)];
    values[1] += 1;
    out[get_global_id(0)] += values[k];
}

uint one_after_barrier(void)
{
    volatile uint one = 1;
    one = one;
    barrier(CLK_LOCAL_MEM_FENCE);
    return one;
}

kernel void volatile_from_call(PARAMETERS)
{
    volatile ulong4 other = (ulong4)(0ul);
    other = other;
    volatile uint kept = 1;
    kept = kept;
    kept = one_after_barrier();
    other ^= (other.s1222).s0230;
    out[get_global_id(0)] += kept;
}

/* The copy is made before the call, so it does not see the store. */
uint store_beside_copy(private uint *member, struct record copy, global uint *out)
{
    uint product = 1;
    *member += 1;
    product *= copy.b;
    out[get_global_id(0)] += product;
    return 1;
}

kernel void struct_and_its_member(PARAMETERS)
{
    struct record r = { 1 };
    uint one = store_beside_copy(&r.b, r, out);
    out[get_global_id(0)] += one;
}

/* For groups of up to 32 items. */
kernel void arrays_around_label(PARAMETERS)
{
    if (a) {
        uint first[19] = { 1 };
        out[get_global_id(0)] += first[a];
    }
unused:;
    uint second[37] = { 1 };
    {
        uint third[32] = { 1 };
        third[1] += 1;
        out[get_global_id(0)] += third[get_local_id(0)];
    }
    out[get_global_id(0)] += second[get_local_id(0)];
}

kernel void pointer_and_name(PARAMETERS)
{
    uint x = 1;
    uint *p = &x;
    for (uint i = 0; i < 1; i++)
        p = &x;
    *p *= 1;
    x = 0;
    *p += 1;
    out[get_global_id(0)] += x;
}

/* For groups of one item, which does not enter the loop. */
kernel void load_in_unentered_loop(PARAMETERS)
{
    uint x = 1;
    for (uint i = 0; i < (uint)get_local_id(0); i++) {
        for (uint j = 0; j < out[get_group_id(0)] % 4; j++) {
        }
        x = out[get_group_id(0)];
    }
    out[get_group_id(0)] += x;
}

#ifdef COLLECTIVES
kernel void collective_after_untaken_barrier(PARAMETERS)
{
    if (zero)
        barrier(CLK_LOCAL_MEM_FENCE);
    uint last = work_group_reduce_max((uint)get_local_id(0));
    out[get_global_id(0)] += last;
}
#endif

kernel void max_of_complement(PARAMETERS)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] += max(a, ~out[get_global_id(0)]);
}

/* The divisor is odd, and so is never 0. */
kernel void guarded_remainder(PARAMETERS)
{
    if (zero & 1) {
        if (a % (~zero | 1))
            out[get_global_id(0)] += 2;
    }
    out[get_global_id(0)] += 1;
}

#ifdef DEAD_CALL
uint group_number(void)
{
    return (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
           get_group_id(0);
}

kernel void dead_call(PARAMETERS)
{
    if ((uint)get_local_id(0) < 0) {
        uint unused;
        unused = group_number();
        out[get_global_id(0)] += 1;
    }
    out[get_global_id(0)] += 1;
}
#endif

#ifdef BALLOT
/* Every sub-group has a first lane, and it says aye. */
kernel void ballot_before_switch(PARAMETERS)
{
    out[get_global_id(0)] += sub_group_ballot(1).x & 1;
    for (uint i = 0; i < a; i++) {
        if (zero) {
            switch (i) {
            case 0:
                out[get_global_id(0)] += 1;
            default:
                out[get_global_id(0)] += 1;
            case 2:;
            }
        }
    }
}
#endif

#ifdef THREE_LANES
kernel void three_lanes_in_loops(PARAMETERS)
{
    uchar3 v = (uchar3)((uchar)zero);
    for (uint i = 1; i < 3; i++) {
        v += as_uchar3(v < (uchar3)((uchar)zero));
        if ((uint)get_local_id(0) != i)
            continue;
        for (uint j = 0; j < a; j++) {
            for (uint k = 0; k < (uint)get_local_id(0); k++)
                v.s0 -= zero;
        }
    }
    out[get_global_id(0)] += (uint)v.s1 + v.s2 + 1;
}
#endif
