/* Where a work-item stands, for any number of dimensions, any offset and non-uniform groups. */

#if __OPENCL_C_VERSION__ >= 200
#define FULL_SIZE(d) get_enqueued_local_size(d)
#else
#define FULL_SIZE(d) get_local_size(d)
#endif

#define LOCAL_ID                                                                                   \
    ((uint)((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +          \
            get_local_id(0)))
#define GROUP_ITEMS ((uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)))
#define GROUP_ID                                                                                   \
    ((uint)((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +          \
            get_group_id(0)))
#define ALL_ITEMS ((uint)(get_global_size(0) * get_global_size(1) * get_global_size(2)))
#define ITEMS_BEFORE(d) (get_group_id(d) * FULL_SIZE(d))
#define GROUP_START                                                                                \
    ((uint)((ITEMS_BEFORE(2) * get_global_size(1) + ITEMS_BEFORE(1) * get_local_size(2)) *         \
                get_global_size(0) +                                                               \
            ITEMS_BEFORE(0) * get_local_size(1) * get_local_size(2)))
/* Items are numbered group by group, and within a group by linear local id. */
#define SLOT (GROUP_START + LOCAL_ID)

/* OpenCL C has no word for this. */
#ifdef __clang__
#define NOT_INLINED __attribute__((noinline))
#else
#define NOT_INLINED
#endif
