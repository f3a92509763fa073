/* Kernels that enqueue kernels. The first item enqueues children that cover all of `x`, and says in
 * `refused` if one was not accepted. Each item of a parent or a child has its own element. */

#define PARAMETERS global uint *x, global uint *refused, uint k
#define ALL_OF_X ndrange_1D(get_global_size(0))
#define ENQUEUES(call) *refused |= (call) != CLK_SUCCESS

void advance(global uint *x, uint k)
{
    x[get_global_id(0)] = 3 * x[get_global_id(0)] + k;
}

kernel void after_parent(PARAMETERS)
{
    if (get_global_id(0) == 0) {
        *refused = 0;
        ENQUEUES(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ALL_OF_X, ^{
          advance(x, k + 1);
        }));
    }
    advance(x, k);
}

/* Each block has the value that `k` had when the block was made. */
kernel void by_events(PARAMETERS)
{
    clk_event_t first, gate;

    if (get_global_id(0) != 0)
        return;
    gate = create_user_event();
    *refused = !is_valid_event(gate);
    if (*refused)
        return;
    ENQUEUES(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ALL_OF_X, 1, &gate,
                            &first, ^{
                              advance(x, k);
                            }));
    k++;
    if (!*refused) {
        ENQUEUES(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ALL_OF_X, 1, &first,
                                NULL, ^{
                                  advance(x, k);
                                }));
        release_event(first);
    }
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
}

kernel void with_local_memory(PARAMETERS)
{
    advance(x, k);
    if (get_global_id(0) != 0)
        return;
    *refused = 0;
    ENQUEUES(enqueue_kernel(
        get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL,
        ndrange_1D(get_global_size(0), get_local_size(0)),
        ^(local void *room) {
          local uint *s = (local uint *)room;
          s[get_local_id(0)] = k + get_local_id(0);
          barrier(CLK_LOCAL_MEM_FENCE);
          advance(x, s[0] + 1);
        },
        (uint)(get_local_size(0) * sizeof(uint))));
}

/* The two children have the same items in two and in three dimensions. A marker orders them. */
kernel void by_marker(PARAMETERS)
{
    size_t n = get_global_size(0), flat[] = { 1, n }, deep[] = { 1, 1, n }, ones[] = { 1, 1, 1 },
           offset[] = { 5, 6, 0 };
    clk_event_t first, marker;

    if (get_global_id(0) != 0)
        return;
    *refused = 0;
    ENQUEUES(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(flat), 0,
                            NULL, &first, ^{
                              x[get_global_id(1)] = 3 * x[get_global_id(1)] + k;
                            }));
    if (*refused)
        return;
    retain_event(first);
    release_event(first);
    ENQUEUES(enqueue_marker(get_default_queue(), 1, &first, &marker));
    release_event(first);
    if (*refused)
        return;
    ENQUEUES(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT,
                            ndrange_3D(offset, deep, ones), 1, &marker, NULL, ^{
                              x[get_global_id(2)] =
                                  3 * x[get_global_id(2)] + k + get_global_id(1) - get_global_id(0);
                            }));
    release_event(marker);
}
