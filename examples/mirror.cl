/* Reverses each work-group's part of the input, through local memory. */
kernel void mirror(global const uint *in, global uint *out, local uint *shared)
{
    size_t l = get_local_id(0);

    shared[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = shared[get_local_size(0) - 1 - l];
}
