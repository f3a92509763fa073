/* It is linked with callee.cl. */
uint halved(uint x);

kernel void halve(global uint *x)
{
    x[get_global_id(0)] = halved(x[get_global_id(0)]);
}
