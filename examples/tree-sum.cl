/*!
[config]
name: a sum by halving     # clcheck try tree-sum.cl

[test]
name: two groups of four
kernel_name: sum
dimensions: 1
global_size: 8 0 0
local_size: 4 0 0
arg_out: 0 buffer float[2] 10 0.6 tolerance 2 ulp
arg_in: 1 buffer float[8] 1 2 3 4 \
                          0.1 0.1 0.2 0.2
arg_in: 2 buffer float[4] NULL     # local memory
!*/

kernel void sum(global float *out, global const float *in, local float *s)
{
    uint l = get_local_id(0);

    s[l] = in[get_global_id(0)];
    for (uint d = get_local_size(0) / 2; d > 0; d /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < d)
            s[l] += s[l + d];
    }
    if (l == 0)
        out[get_group_id(0)] = s[0];
}
