/* Every work-item function, for each dimension, and for arguments past the third. Each item writes
 * only its own column of the table. */
#include "items.h"

#define PUT(value) (out[at] = (uint)(value), at += ALL_ITEMS)

#define PUT_DIMENSION(d)                                                                           \
    (PUT(get_global_size(d)), PUT(get_global_id(d)), PUT(get_local_size(d)), PUT(get_local_id(d)), \
     PUT(get_num_groups(d)), PUT(get_group_id(d)), PUT(get_global_offset(d)))

kernel void by_constant(global uint *out, uint zero)
{
    uint at = SLOT;

    PUT(get_work_dim());
    PUT_DIMENSION(0);
    PUT_DIMENSION(1);
    PUT_DIMENSION(2);
}

kernel void by_variable(global uint *out, uint zero)
{
    uint at = SLOT;

    PUT(get_work_dim());
    for (uint d = zero; d < 3; d++)
        PUT_DIMENSION(d);
}

NOT_INLINED uint put_dimension(global uint *out, uint at, uint d)
{
    PUT_DIMENSION(d);
    return at;
}

kernel void in_function(global uint *out, uint zero)
{
    uint at = SLOT;

    PUT(get_work_dim());
    for (uint d = 0; d < 3; d++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        at = put_dimension(out, at, d);
    }
}

uint put_dimensions(global uint *out, uint at)
{
    PUT_DIMENSION(0);
    PUT_DIMENSION(1);
    PUT_DIMENSION(2);
    return at;
}

void put_all(global uint *out, uint at)
{
    PUT(get_work_dim());
    put_dimensions(out, at);
}

kernel void two_calls_deep(global uint *out, uint zero)
{
    put_all(out, SLOT);
}

kernel void linear(global uint *out, uint zero)
{
    uint at = SLOT;

    PUT(get_global_linear_id());
    PUT(get_local_linear_id());
    PUT(get_enqueued_local_size(0));
    PUT(get_enqueued_local_size(zero + 1));
    PUT(get_enqueued_local_size(2));
}

kernel void beyond_by_constant(global uint *out, uint zero)
{
    uint at = SLOT;
    PUT_DIMENSION(3);
}

kernel void beyond_by_variable(global uint *out, uint zero)
{
    uint at = SLOT;
    PUT_DIMENSION(LOCAL_ID % 2 ? ~zero : zero + 3);
}

kernel void enqueued_beyond(global uint *out, uint zero)
{
    out[SLOT] = get_enqueued_local_size(zero + 3);
}

/* Whatever groups the driver picks, the ids must add up, and the groups must work as groups. */
kernel void any_grouping(global uint *out, uint zero)
{
    local uint arrived;
    size_t index = 0;
    bool consistent = true;

    for (int d = 2; d >= 0; d--) {
        size_t id = get_global_id(d) - get_global_offset(d);
        index = index * get_global_size(d) + id;
        consistent &= id == ITEMS_BEFORE(d) + get_local_id(d) &&
                      get_local_id(d) < get_local_size(d) &&
                      get_num_groups(d) == (get_global_size(d) + FULL_SIZE(d) - 1) / FULL_SIZE(d);
    }
    if (LOCAL_ID == 0)
        arrived = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&arrived);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[index] = consistent;
    out[ALL_ITEMS + index] = arrived == GROUP_ITEMS;
}
