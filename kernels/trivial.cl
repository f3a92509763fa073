/* Shows that a device works at all. One item. */
kernel void trivial(global const uint *in, global uint *out)
{
    *out = *in + 1;
}
