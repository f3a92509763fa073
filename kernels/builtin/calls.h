/* What the kernels of the family `builtin` are written with. An item has its own elements of each
 * operand and of the result, and its own cell of each address space. An overload's elements begin
 * at `start` times `stride` bytes. */
#include "subgroup/extensions.h"
#include "types.h"

#ifdef cl_khr_extended_bit_ops
#pragma OPENCL EXTENSION cl_khr_extended_bit_ops : enable
#endif

#define ALL(type, buffer, start) ((global type *)(buffer + start * stride))
#define OWN(type, buffer, start) ALL(type, buffer, start)[i]

/* ---- Memory ---- */

#define CELL_global(type, count) global type *cell = (global type *)spare + count * i
/* A pointer that is an argument is aligned only as its own type is. */
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
typedef ulong16 widest;
#else
typedef uint16 widest;
#endif

#define CELL_local(type, count) local type *cell = (local type *)tile + count * get_local_id(0)
#define CELL_private(type, count) type cell[count]
/* An atomic cannot be private. */
#define CELL_shared(type, count)                                                                   \
    type *cell = i % 2 ? (type *)((global type *)spare + count * i)                                \
                       : (type *)((local type *)tile + count * get_local_id(0))
#define CELL_generic(type, count)                                                                  \
    type own[count];                                                                               \
    type *cell = i % 3 == 0   ? (type *)own                                                        \
                 : i % 3 == 1 ? (type *)((global type *)spare + count * i)                         \
                              : (type *)((local type *)tile + count * get_local_id(0))

/* What a compare-and-exchange expects. It lies behind the atomic's cell. */
#define EXPECTED_global(type) global type *expected = (global type *)spare + 2 * i + 1
#define EXPECTED_local(type) local type *expected = (local type *)tile + 2 * get_local_id(0) + 1
#define EXPECTED_private(type) type expected[1]
#define EXPECTED_shared(type) type own, *expected = i % 3 ? (type *)&own : (type *)(cell + 1)
#define RELAXED memory_order_relaxed
#define IN_GROUP memory_scope_work_group

/* ---- Teams ---- */

#define WORK_GROUP                                                                                 \
    uint lane = get_local_id(0), members = get_local_size(0), full = members;                      \
    map[3 * i] = 0, map[3 * i + 1] = lane, map[3 * i + 2] = full
/* The last sub-group may be partial, and get_sub_group_size() may then give the size of a full one.
 */
#define SUB_GROUP                                                                                  \
    uint lane = get_sub_group_local_id(), team = get_sub_group_id(),                               \
         members = get_sub_group_size(), full = get_max_sub_group_size();                          \
    if (team + 1 == get_num_sub_groups())                                                          \
        members = min(members, (uint)get_local_size(0) - team * members);                          \
    map[3 * i] = team, map[3 * i + 1] = lane, map[3 * i + 2] = full
#define PICKED (picks[i] % members)
