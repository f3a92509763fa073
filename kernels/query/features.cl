/* A feature that the device advertises must have its macro, and must work. Each item reports
 * whether the macro is defined, and takes its input through the feature unchanged. */
#include "items.h"
#include "types.h"

#define PARAMETERS(cell_type) global const uint *in, global uint *out, global cell_type *cells
#define REPORT_THROUGH(value)                                                                      \
    uint at = SLOT, x = in[at];                                                                    \
    out[at] = 0;                                                                                   \
    out[ALL_ITEMS + at] = (value)
#define REPORT_MACRO out[at] = 1
#define ATOMIC(order, scope)                                                                       \
    (atomic_store_explicit(&cells[at], x, memory_order_relaxed, scope),                            \
     atomic_exchange_explicit(&cells[at], 0u, order, scope))

kernel void with_version(PARAMETERS(uint))
{
    REPORT_THROUGH(x);
#if __OPENCL_VERSION__ >= 300 && __OPENCL_C_VERSION__ >= 300 && CL_VERSION_3_0 == 300
    REPORT_MACRO;
#endif
}

kernel void with_int64(PARAMETERS(uint))
{
    REPORT_THROUGH((uint)(upsample(x, ~x) >> 32));
#ifdef __opencl_c_int64
    REPORT_MACRO;
#endif
}

kernel void with_fp64(PARAMETERS(uint))
{
    REPORT_THROUGH((uint)((double)x + 0.5));
#if defined(cl_khr_fp64) && (__OPENCL_C_VERSION__ < 300 || defined(__opencl_c_fp64))
    REPORT_MACRO;
#endif
}

kernel void with_int64_atomics(PARAMETERS(ulong))
{
    REPORT_THROUGH((cells[at] = x, (uint)atom_max(&cells[at], 0ul)));
#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
    REPORT_MACRO;
#endif
}

kernel void with_acq_rel(PARAMETERS(atomic_uint))
{
    REPORT_THROUGH(ATOMIC(memory_order_acq_rel, memory_scope_work_group));
#ifdef __opencl_c_atomic_order_acq_rel
    REPORT_MACRO;
#endif
}

kernel void with_seq_cst(PARAMETERS(atomic_uint))
{
    REPORT_THROUGH(ATOMIC(memory_order_seq_cst, memory_scope_work_group));
#ifdef __opencl_c_atomic_order_seq_cst
    REPORT_MACRO;
#endif
}

kernel void with_scope_device(PARAMETERS(atomic_uint))
{
    REPORT_THROUGH(ATOMIC(memory_order_relaxed, memory_scope_device));
#ifdef __opencl_c_atomic_scope_device
    REPORT_MACRO;
#endif
}

/* The scope has two names, and a -D picks one. */
kernel void with_scope_all(PARAMETERS(atomic_uint))
{
    REPORT_THROUGH(ATOMIC(memory_order_relaxed, SCOPE_ALL));
#ifdef __opencl_c_atomic_scope_all_devices
    REPORT_MACRO;
#endif
}

kernel void with_generic(PARAMETERS(uint))
{
    REPORT_THROUGH(*(const uint *)&in[at]);
#ifdef __opencl_c_generic_address_space
    REPORT_MACRO;
#endif
}

kernel void with_collectives(PARAMETERS(uint))
{
    REPORT_THROUGH(work_group_any(1) ? x : ~x);
#ifdef __opencl_c_work_group_collective_functions
    REPORT_MACRO;
#endif
}

kernel void with_sub_groups(PARAMETERS(uint))
{
    REPORT_THROUGH(get_sub_group_local_id() < get_max_sub_group_size() ? x : ~x);
#if defined(__opencl_c_subgroups) || defined(cl_khr_subgroups)
    REPORT_MACRO;
#endif
}

global uint table[2] = { 0, 77 };

kernel void with_program_scope(PARAMETERS(uint))
{
    REPORT_THROUGH(x + table[x % 2] - x % 2 * 77);
#ifdef __opencl_c_program_scope_global_variables
    REPORT_MACRO;
#endif
}
