/* The kernels that a sequence of host calls launches. Each item changes one byte or one pixel, in a
 * way that shows what it was given, and in which order the launches ran. */

#define ALONG(d) (get_global_id(d) - get_global_offset(d))
#define PLACE ((ALONG(2) * get_global_size(1) + ALONG(1)) * get_global_size(0) + ALONG(0))
#define MARK(d)                                                                                    \
    (get_local_id(d) + 3 * get_group_id(d) + 7 * get_local_size(d) + get_global_offset(d))

kernel void advance(global uchar *to, uint k)
{
    to[PLACE] = 3 * to[PLACE] + k;
}

kernel void mark(global uchar *to, uint k)
{
    uint sum = k + get_work_dim() + 125 * MARK(0) + 25 * MARK(1) + 5 * MARK(2);

    to[PLACE] = 3 * to[PLACE] + sum;
}

kernel void combine(global uchar *to, uint k, global const uchar *from)
{
    to[PLACE] = 3 * to[PLACE] + k + (from ? from[PLACE] : 1);
}

kernel void look_up(global uchar *to, uint k, constant uchar *from)
{
    to[PLACE] = 3 * to[PLACE] + k + from[PLACE];
}

/* In one dimension. `wide` has `words` for each item, and `narrow` one. */
kernel void share(global uchar *to, uint words, local uint *wide, local uint *narrow)
{
    uint item = get_local_id(0), other = get_local_size(0) - 1 - item, sum = 0;

    for (uint i = 0; i < words; i++)
        wide[item * words + i] = to[PLACE] + i;
    narrow[item] = 7 * to[PLACE] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < words; i++)
        sum = 3 * sum + wide[other * words + i];
    to[PLACE] = 3 * to[PLACE] + sum + narrow[other];
}

typedef struct {
    uchar bytes[11];
} parcel;

kernel void take(global uchar *to, uint k, uchar a, uint4 b, ushort c, parcel d)
{
    uint sum = k + a + b.x + 3 * b.w + (c >> 8);

    for (uint i = 0; i < sizeof d.bytes; i++)
        sum = 3 * sum + d.bytes[i];
    to[PLACE] = 3 * to[PLACE] + sum;
}

kernel void load(global uchar *to, uint k, read_only image2d_t from)
{
    uint4 colour = read_imageui(from, (int2)(ALONG(0), ALONG(1)));

    to[PLACE] = 3 * to[PLACE] + k + colour.x + 3 * colour.y;
}

kernel void store(write_only image2d_t to, uint k, global const uchar *from)
{
    write_imageui(to, (int2)(ALONG(0), ALONG(1)), (from[PLACE] + k + (uint4)(0, 1, 2, 3)) & 255);
}
