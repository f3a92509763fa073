/* Each read-modify-write operation on a `word` of type T, in one of four spellings: C11 with an
 * ORDER and a SCOPE, C11 with neither (PLAIN), atom_ (ATOM), or else atomic_ of OpenCL 1.x. */
#include "items.h"
#include "types.h"

#if defined(ORDER)
#define C11
#define LOAD(p) atomic_load_explicit(p, LOAD_ORDER, SCOPE)
#define STORE(p, v) atomic_store_explicit(p, v, STORE_ORDER, SCOPE)
#define XCHG(p, v) atomic_exchange_explicit(p, v, ORDER, SCOPE)
#define ADD(p, v) atomic_fetch_add_explicit(p, v, ORDER, SCOPE)
#define SUB(p, v) atomic_fetch_sub_explicit(p, v, ORDER, SCOPE)
#define MIN(p, v) atomic_fetch_min_explicit(p, v, ORDER, SCOPE)
#define MAX(p, v) atomic_fetch_max_explicit(p, v, ORDER, SCOPE)
#define AND(p, v) atomic_fetch_and_explicit(p, v, ORDER, SCOPE)
#define OR(p, v) atomic_fetch_or_explicit(p, v, ORDER, SCOPE)
#define XOR(p, v) atomic_fetch_xor_explicit(p, v, ORDER, SCOPE)
#define STRONG(p, e, v) atomic_compare_exchange_strong_explicit(p, e, v, ORDER, LOAD_ORDER, SCOPE)
#define WEAK(p, e, v)                                                                              \
    atomic_compare_exchange_weak_explicit(p, e, v, ORDER, memory_order_relaxed, SCOPE)
#elif defined(PLAIN)
#define C11
#define LOAD(p) atomic_load(p)
#define STORE(p, v) atomic_store(p, v)
#define XCHG(p, v) atomic_exchange(p, v)
#define ADD(p, v) atomic_fetch_add(p, v)
#define SUB(p, v) atomic_fetch_sub(p, v)
#define MIN(p, v) atomic_fetch_min(p, v)
#define MAX(p, v) atomic_fetch_max(p, v)
#define AND(p, v) atomic_fetch_and(p, v)
#define OR(p, v) atomic_fetch_or(p, v)
#define XOR(p, v) atomic_fetch_xor(p, v)
#define STRONG(p, e, v) atomic_compare_exchange_strong(p, e, v)
#define WEAK(p, e, v) atomic_compare_exchange_weak(p, e, v)
#elif defined(ATOM)
#ifdef cl_khr_global_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif
#define XCHG(p, v) atom_xchg(p, v)
#define ADD(p, v) atom_add(p, v)
#define SUB(p, v) atom_sub(p, v)
#define MIN(p, v) atom_min(p, v)
#define MAX(p, v) atom_max(p, v)
#define AND(p, v) atom_and(p, v)
#define OR(p, v) atom_or(p, v)
#define XOR(p, v) atom_xor(p, v)
#define CMPXCHG(p, e, v) atom_cmpxchg(p, e, v)
#define INC(p) atom_inc(p)
#define DEC(p) atom_dec(p)
#else
#define XCHG(p, v) atomic_xchg(p, v)
#define ADD(p, v) atomic_add(p, v)
#define SUB(p, v) atomic_sub(p, v)
#define MIN(p, v) atomic_min(p, v)
#define MAX(p, v) atomic_max(p, v)
#define AND(p, v) atomic_and(p, v)
#define OR(p, v) atomic_or(p, v)
#define XOR(p, v) atomic_xor(p, v)
#define CMPXCHG(p, e, v) atomic_cmpxchg(p, e, v)
#define INC(p) atomic_inc(p)
#define DEC(p) atomic_dec(p)
#endif

/* SWAPS is the last three rows: compare-exchange, then its weak form and a load in C11, or else
 * increment and decrement. It leaves a bit in `swapped` for each C11 call that reports success. */
#ifdef C11
typedef ATOMIC_T word;
#define SET_UP(p, v) atomic_init(p, v)
#define SWAPS(WORD, OLD, OPERAND, expected)                                                        \
    T strong = expected, weak = strong;                                                            \
    swapped = STRONG(WORD(8), &strong, OPERAND(8)) ? 1 : 0;                                        \
    swapped |= WEAK(WORD(9), &weak, OPERAND(9)) ? 2 : 0;                                           \
    OLD(8) = strong, OLD(9) = weak, OLD(10) = LOAD(WORD(9))
#else
typedef T word;
#define SET_UP(p, v) (*(p) = (v))
#define LOAD(p) (*(p))
#define STORE(p, v) (*(p) = (v))
#define SWAPS(WORD, OLD, OPERAND, expected)                                                        \
    OLD(8) = CMPXCHG(WORD(8), expected, OPERAND(8)), OLD(9) = INC(WORD(9)), OLD(10) = DEC(WORD(10))
#endif

/* Row r applies its operation to WORD(r) and keeps the old value. Floating types can only exchange.
 */
#ifdef FLOATING
#define ROWS 1
#define EVERY_OPERATION(WORD, OLD, OPERAND, expected) OLD(0) = XCHG(WORD(0), OPERAND(0))
#else
#define ROWS 11
#define EVERY_OPERATION(WORD, OLD, OPERAND, expected)                                              \
    OLD(0) = XCHG(WORD(0), OPERAND(0));                                                            \
    OLD(1) = ADD(WORD(1), OPERAND(1));                                                             \
    OLD(2) = SUB(WORD(2), OPERAND(2));                                                             \
    OLD(3) = MIN(WORD(3), OPERAND(3));                                                             \
    OLD(4) = MAX(WORD(4), OPERAND(4));                                                             \
    OLD(5) = AND(WORD(5), OPERAND(5));                                                             \
    OLD(6) = OR(WORD(6), OPERAND(6));                                                              \
    OLD(7) = XOR(WORD(7), OPERAND(7));                                                             \
    SWAPS(WORD, OLD, OPERAND, expected)
#endif
