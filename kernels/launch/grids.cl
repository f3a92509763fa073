/* Each item writes what it makes of its ids to a column of `out` that is its own. A compiler that
 * takes an id or a size to lie in a smaller range than it does gets the sums and tests wrong. */

/* In 32 bits, so that wrong high bits give a wrong value and not a wild address. */
#define FROM_START(d) ((uint)(get_global_id(d) - get_global_offset(d)))
#define PLACE                                                                                      \
    ((FROM_START(2) * get_global_size(1) + FROM_START(1)) * get_global_size(0) + FROM_START(0))
#define PUT(row, x)                                                                                \
    out[(row)*get_global_size(0) * get_global_size(1) * get_global_size(2) + PLACE] = (x)
/* Two shifts, since size_t may have 32 bits. */
#define HIGH(x) ((x) >> 16 >> 16)
#define IN_EACH_DIMENSION(ROWS)                                                                    \
    ROWS(0);                                                                                       \
    ROWS(1);                                                                                       \
    ROWS(2)

#define BITS(d)                                                                                    \
    PUT(5 * d, get_global_id(d));                                                                  \
    PUT(5 * d + 1, HIGH(get_global_id(d)));                                                        \
    PUT(5 * d + 2, get_global_id(d) / 1000);                                                       \
    PUT(5 * d + 3, get_global_offset(d) >> 16);                                                    \
    PUT(5 * d + 4, HIGH(get_global_offset(d)))

kernel void id_bits(global uint *out)
{
    IN_EACH_DIMENSION(BITS);
}

#define TESTS(d)                                                                                   \
    PUT(2 * d, (get_global_id(d) > 255) + (get_global_id(d) > 65535) +                             \
                   (get_global_id(d) > INT_MAX) + (HIGH(get_global_id(d)) != 0));                  \
    if (as_int((uint)get_global_id(d)) < 0)                                                        \
        PUT(2 * d + 1, (uint)get_global_id(d) >> 31);                                              \
    else if ((ushort)get_global_id(d) != get_global_id(d))                                         \
    PUT(2 * d + 1, 2 + (uint)get_global_id(d) % 7)

kernel void id_tests(global uint *out)
{
    IN_EACH_DIMENSION(TESTS);
}

/* The id is not taken from the offset here, so that the compiler must carry it into an address. */
kernel void id_as_index(global uint *out, uint start, uint start_high)
{
    size_t first = (size_t)start_high << 16 << 16 | start;
    out[get_global_id(0) - first] = 3 * (uint)get_global_id(0) + 1;
}

#define COUNTS(d)                                                                                  \
    (get_group_id(d) + 3 * (get_group_id(d) >> 8) + 5 * (get_num_groups(d) >> 8) +                 \
     7 * (get_global_size(d) / 1000) + 11 * (get_global_id(d) >> 16) +                             \
     13 * (get_local_id(d) >> 4) + 17 * (get_local_size(d) >> 4) + (get_num_groups(d) > 65535))

kernel void counts(global uint *out)
{
    PUT(0, COUNTS(0) + 19 * COUNTS(1) + 23 * COUNTS(2));
}

/* Of more than 2^32 items, only the last 16 write. */
kernel void last_of_many(global uint *out, uint d)
{
    size_t from_end = get_global_size(d) - 1 - get_global_id(d);

    if (from_end < 16)
        vstore4((uint4)(get_global_id(d), HIGH(get_global_id(d)), HIGH(get_global_size(d)),
                        get_group_id(d)),
                from_end, out);
}

#define SHAPE(d)                                                                                   \
    PUT(3 * d + 1, get_global_id(d));                                                              \
    PUT(3 * d + 2, get_local_id(d) + 256 * get_local_size(d));                                     \
    PUT(3 * d + 3, get_group_id(d) + 256 * get_num_groups(d))
#define WHOLE_SHAPE                                                                                \
    PUT(0, get_work_dim());                                                                        \
    IN_EACH_DIMENSION(SHAPE)

kernel void any_shape(global uint *out)
{
    WHOLE_SHAPE;
}

kernel void only_ids(global uint *out)
{
    PUT(0, get_global_id(0) + 1000 * get_global_id(1) + 1000000 * get_global_id(2));
}

/* A hint binds nobody. */
kernel __attribute__((work_group_size_hint(2, 1, 1))) __attribute__((vec_type_hint(float4))) void
hinted(global uint *out)
{
    WHOLE_SHAPE;
}

kernel __attribute__((reqd_work_group_size(3, 1, 2))) void required(global uint *out)
{
    WHOLE_SHAPE;
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void required_single(global uint *out)
{
    WHOLE_SHAPE;
}

kernel void chosen_size(global uint *out)
{
    if (PLACE == 0)
        vstore3((uint3)(get_local_size(0), get_local_size(1), get_local_size(2)), 0, out);
}

kernel void linear_id(global uint *out)
{
    PUT(0, get_global_linear_id());
    PUT(1, HIGH(get_global_linear_id()));
}
