/*!
# Each kernel fails, since none writes what its test expects. The first ten have a mistake of their
# own, in the line that says so.
[config]
global_size: 16
local_size: 8

[test]
name: bad missing_barrier
kernel_name: missing_barrier
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad missing_second_barrier
kernel_name: missing_second_barrier
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad race_across_groups
kernel_name: race_across_groups
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad wrong_fence
kernel_name: wrong_fence
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad read_past_end
kernel_name: read_past_end
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad write_past_end
kernel_name: write_past_end
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad private_index
kernel_name: private_index
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad unset_variable
kernel_name: unset_variable
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad unset_local
kernel_name: unset_local
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: bad divergent_barrier
kernel_name: divergent_barrier
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid exchange
kernel_name: exchange
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid histogram
kernel_name: histogram
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid padding
kernel_name: padding
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid three_lanes
kernel_name: three_lanes
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid swizzles
kernel_name: swizzles
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid half_set_array
kernel_name: half_set_array
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid strided_copy
kernel_name: strided_copy
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid last_group
kernel_name: last_group
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid both_members
kernel_name: both_members
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1

[test]
name: valid wide_argument
kernel_name: wide_argument
arg_in: 0 buffer int[64] repeat 1 2 3
arg_in: 1 buffer int[64] repeat 0
arg_out: 1 buffer int[64] repeat -1
!*/
#define GID get_global_id(0)
#define LID get_local_id(0)
#define KERNEL(name) kernel void name(global const int *in, global int *out)

struct padded {
    char c;
    int i;
};

KERNEL(missing_barrier)
{
    local int s[8];
    s[LID] = in[GID];
    out[GID] = s[7 - LID]; /* here */
}

KERNEL(missing_second_barrier)
{
    local int s[8];
    s[LID] = in[GID];
    barrier(CLK_LOCAL_MEM_FENCE);
    int theirs = s[7 - LID];
    s[LID] = theirs; /* here */
    barrier(CLK_LOCAL_MEM_FENCE);
    out[GID] = s[0];
}

KERNEL(race_across_groups)
{
    if (LID == 0)
        out[0] += in[GID]; /* here */
}

KERNEL(wrong_fence)
{
    out[GID] = in[GID];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[16 + GID] = out[GID ^ 1]; /* here */
}

KERNEL(read_past_end)
{
    out[GID] = in[GID + 49]; /* here */
}

KERNEL(write_past_end)
{
    out[GID + 49] = in[GID]; /* here */
}

KERNEL(private_index)
{
    int a[4] = { 1, 2, 3, 4 };
    out[GID] = a[in[GID] + 1]; /* here */
}

KERNEL(unset_variable)
{
    int x;
    if (in[GID] > 100)
        x = 1;
    out[GID] = x; /* here */
}

KERNEL(unset_local)
{
    local int s[8];
    if (LID < 4)
        s[LID] = in[GID];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (s[7 - LID] > 2) /* here */
        out[GID] = 1;
}

KERNEL(divergent_barrier)
{
    if (in[GID] == 1000 || LID < 4)
        barrier(CLK_LOCAL_MEM_FENCE); /* here */
    out[GID] = 1;
}

KERNEL(exchange)
{
    local int s[8];
    s[LID] = in[GID];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[GID] = s[7 - LID];
}

KERNEL(histogram)
{
    atomic_add(&out[in[GID]], 2);
}

KERNEL(padding)
{
    struct padded p;
    p.c = 1;
    p.i = in[GID];
    ((global struct padded *)out)[GID] = p;
}

KERNEL(three_lanes)
{
    int3 v;
    v.x = v.y = v.z = in[GID];
    ((global int3 *)out)[GID] = v + 1;
}

KERNEL(swizzles)
{
    int4 v;
    v.xy = (int2)(in[GID], 2);
    v.zw = v.yx;
    vstore4(shuffle(v, (uint4)(1, 0, 2, 3)), GID, out);
}

KERNEL(half_set_array)
{
    int a[8];
    for (int i = 0; i < 4; i++)
        a[i] = in[GID] + i;
    out[GID] = a[in[GID]];
}

KERNEL(strided_copy)
{
    local int s[8];
    event_t e = async_work_group_strided_copy(s, in, 8, 2, 0);
    wait_group_events(1, &e);
    out[GID] = s[LID];
}

KERNEL(last_group)
{
    local int last;
    out[1 + GID] = in[GID];
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (LID == 0)
        last = atomic_inc(out) == 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (last)
        out[32 + LID] = ((volatile global int *)out)[1 + LID];
}

KERNEL(both_members)
{
    union {
        int i;
        uchar c[4];
    } u = { in[GID] };
    out[GID] = u.c[0];
}

KERNEL(wide_argument)
{
    char16 c = (char16)((char)in[GID]);
    out[GID] = any(c == (char16)3) ? c.sf : 5;
}
