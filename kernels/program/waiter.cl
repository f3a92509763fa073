/* A unit of functions alone. Each item gets its mirror's x, plus 1. */
uint after_all_have_stored(local uint *s, uint x)
{
    s[get_local_id(0)] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    return s[get_local_size(0) - 1 - get_local_id(0)] + 1;
}
