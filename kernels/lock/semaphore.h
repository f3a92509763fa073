/* A semaphore in one of several forms, and the record that it guards.
 * TAKE is the order of an attempt, GIVE that of the release, and SCOPE the scope of both. */

#ifndef SCOPE
#define SCOPE memory_scope_work_group
#endif

#if defined(FLAG)
typedef atomic_flag semaphore;
#define SET_UP(s) atomic_flag_clear_explicit(s, memory_order_relaxed, SCOPE)
#define TRY_LOCK(s) (!atomic_flag_test_and_set_explicit(s, TAKE, SCOPE))
#define UNLOCK(s) atomic_flag_clear_explicit(s, GIVE, SCOPE)
#elif defined(PLAIN_FLAG)
typedef atomic_flag semaphore;
#define SET_UP(s) atomic_flag_clear(s)
#define TRY_LOCK(s) (!atomic_flag_test_and_set(s))
#define UNLOCK(s) atomic_flag_clear(s)
#elif defined(EXCHANGE)
typedef atomic_uint semaphore;
#define SET_UP(s) atomic_init(s, 0u)
#define TRY_LOCK(s) (atomic_exchange_explicit(s, 1u, TAKE, SCOPE) == 0)
#define UNLOCK(s) atomic_store_explicit(s, 0u, GIVE, SCOPE)
#elif defined(COMPARE_EXCHANGE)
typedef atomic_uint semaphore;
#define SET_UP(s) atomic_init(s, 0u)
#define TRY_LOCK(s)                                                                                \
    (unlocked = 0, COMPARE_EXCHANGE(s, &unlocked, 1u, TAKE, memory_order_relaxed, SCOPE))
#define UNLOCK(s) atomic_store_explicit(s, 0u, GIVE, SCOPE)
#elif defined(CMPXCHG)
typedef uint semaphore;
#define SET_UP(s) (*(s) = 0)
#define TRY_LOCK(s) (atomic_cmpxchg(s, 0u, 1u) == 0)
#define UNLOCK(s) atomic_cmpxchg(s, 1u, 0u)
#elif defined(ATOM_XCHG)
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
typedef uint semaphore;
#define SET_UP(s) (*(s) = 0)
#define TRY_LOCK(s) (atom_xchg(s, 1u) == 0)
#define UNLOCK(s) atom_xchg(s, 0u)
#else
typedef uint semaphore;
#define SET_UP(s) (*(s) = 0)
#define TRY_LOCK(s) (atomic_xchg(s, 1u) == 0)
#define UNLOCK(s) atomic_xchg(s, 0u)
#endif

#define NOT_WRITTEN 0xffffffffu

typedef struct {
    uint turns, writes, value;
} record;

/* An item with a gift above 0 is a writer; the others only read. Returns what the holder saw. */
uint use_record(SPACE record *r, uint gift)
{
    uint seen = r->writes ? r->value : NOT_WRITTEN;

    r->turns++;
    if (gift) {
        r->writes++;
        r->value = (r->value * 31 + gift) & 0x7fffffff;
    }
    return seen;
}
