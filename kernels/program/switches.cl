/* One kernel serves several purposes by a switch, whose cases lie far apart and are the same for
 * all items. Its cases see their buffers as vectors of different types. */
#define SHORTS(buffer) ((global ushort16 *)buffer + get_global_id(0))
#define LONGS(buffer) ((global ulong16 *)buffer + get_global_id(0))

kernel void far_cases(global uchar *in, global uchar *out, uint which)
{
    switch (which) {
    case 1598:
        *SHORTS(out) = SHORTS(in)[0] + SHORTS(in)[1];
        break;
    case 1778:
        *SHORTS(out) = SHORTS(in)[0] - SHORTS(in)[2];
        break;
    case 1827:
        *LONGS(out) = shuffle2(LONGS(in)[0], LONGS(in)[1], LONGS(in)[2]);
        break;
    case 2474:
        *SHORTS(out) = *SHORTS(in);
        break;
    }
}
