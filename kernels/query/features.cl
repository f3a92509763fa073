/* A feature that the device advertises must have its macro, and must work. A -D picks one. Each
 * item reports whether the macro is defined, and takes its input through the feature unchanged. */
#include "items.h"
#include "types.h"

#define THROUGH_ATOMIC(order, scope)                                                               \
    (atomic_store_explicit(cell, x, memory_order_relaxed, scope),                                  \
     atomic_exchange_explicit(cell, 0u, order, scope))

#if defined(GENERIC)
#ifdef __opencl_c_generic_address_space
#define HAS_MACRO
#endif
#define THROUGH *(const uint *)&in[at]
#elif defined(COLLECTIVES)
#ifdef __opencl_c_work_group_collective_functions
#define HAS_MACRO
#endif
#define THROUGH (work_group_any(1) ? x : ~x)
#elif defined(SUB_GROUPS)
#if defined(__opencl_c_subgroups) || defined(cl_khr_subgroups)
#define HAS_MACRO
#endif
#define THROUGH (get_sub_group_local_id() < get_max_sub_group_size() ? x : ~x)
#elif defined(PROGRAM_SCOPE)
#ifdef __opencl_c_program_scope_global_variables
#define HAS_MACRO
#endif
global uint table[2] = { 0, 77 };
#define THROUGH (x + table[x % 2] - x % 2 * 77)
#elif defined(ACQ_REL)
#ifdef __opencl_c_atomic_order_acq_rel
#define HAS_MACRO
#endif
#define THROUGH THROUGH_ATOMIC(memory_order_acq_rel, memory_scope_work_group)
#elif defined(SEQ_CST)
#ifdef __opencl_c_atomic_order_seq_cst
#define HAS_MACRO
#endif
#define THROUGH THROUGH_ATOMIC(memory_order_seq_cst, memory_scope_work_group)
#elif defined(SCOPE_DEVICE)
#ifdef __opencl_c_atomic_scope_device
#define HAS_MACRO
#endif
#define THROUGH THROUGH_ATOMIC(memory_order_relaxed, memory_scope_device)
#elif defined(SCOPE_ALL)
#ifdef __opencl_c_atomic_scope_all_devices
#define HAS_MACRO
#endif
#define THROUGH THROUGH_ATOMIC(memory_order_relaxed, SCOPE_ALL)
#elif defined(INT64)
#ifdef __opencl_c_int64
#define HAS_MACRO
#endif
#define THROUGH (uint)(upsample(x, ~x) >> 32)
#elif defined(FP64)
#if defined(cl_khr_fp64) && (__OPENCL_C_VERSION__ < 300 || defined(__opencl_c_fp64))
#define HAS_MACRO
#endif
#define THROUGH (uint)((double)x + 0.5)
#elif defined(ATOM64)
#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#define HAS_MACRO
#endif
#define CELL ulong
#define THROUGH (*cell = x, (uint)atom_max(cell, 0ul))
#else
#if __OPENCL_VERSION__ >= 300 && __OPENCL_C_VERSION__ >= 300 && CL_VERSION_3_0 == 300
#define HAS_MACRO
#endif
#define THROUGH x
#endif

#ifndef CELL
#define CELL atomic_uint
#endif

kernel void feature(global const uint *in, global uint *out, global CELL *cells)
{
    uint at = SLOT, x = in[at];
    global CELL *cell = &cells[at];

#ifdef HAS_MACRO
    out[at] = 1;
#else
    out[at] = 0;
#endif
    out[ALL_ITEMS + at] = THROUGH;
}
