/* Collectives over a team: the work-group, or with SUB_GROUPS the sub-group. Every call is reached
 * by all items of a team or by none, and each item writes only its own column of the results.
 *
 * `in` has any values; `summands` have sums that are exact; `picks` are any numbers; `a` is small.
 */
#include "items.h"
#include "types.h"

#ifdef SUB_GROUPS
#include "subgroup/extensions.h"

#define TEAM_ID get_sub_group_id()
#define TEAM_SIZE members
#define LANE get_sub_group_local_id()
#define ALL sub_group_all
#define ANY sub_group_any
#define BROADCAST sub_group_broadcast
#define REDUCE_ADD sub_group_reduce_add
#define REDUCE_MIN sub_group_reduce_min
#define REDUCE_MAX sub_group_reduce_max
#define INCLUSIVE_ADD sub_group_scan_inclusive_add
#define INCLUSIVE_MIN sub_group_scan_inclusive_min
#define INCLUSIVE_MAX sub_group_scan_inclusive_max
#define EXCLUSIVE_ADD sub_group_scan_exclusive_add
#define EXCLUSIVE_MIN sub_group_scan_exclusive_min
#define EXCLUSIVE_MAX sub_group_scan_exclusive_max
/* How items fall into sub-groups is the driver's choice, so the kernel tells. */
#define PARAMETERS                                                                                 \
    global const T *in, global const T *summands, global const uint *picks, uint a, global T *out, \
        global uint *map, local T *s
/* The last sub-group may be partial, and get_sub_group_size() may then give the size of a full one.
 * So its members are those that the others leave. */
#define BEGIN                                                                                      \
    uint at = SLOT, all = ALL_ITEMS, id_ = TEAM_ID, size_ = get_sub_group_size(),                  \
         count_ = get_num_sub_groups();                                                            \
    uint members = id_ + 1 < count_ ? size_ : min(size_, GROUP_ITEMS - id_ * size_);               \
    map[at] = id_, map[all + at] = LANE, map[2 * all + at] = size_;                                \
    map[3 * all + at] = count_, map[4 * all + at] = get_max_sub_group_size()
#else
#define TEAM_ID GROUP_ID
#define TEAM_SIZE GROUP_ITEMS
#define LANE LOCAL_ID
#define ALL work_group_all
#define ANY work_group_any
#define BROADCAST(x, lane) broadcast_in_any_shape(x, lane)
#define REDUCE_ADD work_group_reduce_add
#define REDUCE_MIN work_group_reduce_min
#define REDUCE_MAX work_group_reduce_max
#define INCLUSIVE_ADD work_group_scan_inclusive_add
#define INCLUSIVE_MIN work_group_scan_inclusive_min
#define INCLUSIVE_MAX work_group_scan_inclusive_max
#define EXCLUSIVE_ADD work_group_scan_exclusive_add
#define EXCLUSIVE_MIN work_group_scan_exclusive_min
#define EXCLUSIVE_MAX work_group_scan_exclusive_max
#define PARAMETERS                                                                                 \
    global const T *in, global const T *summands, global const uint *picks, uint a, global T *out
#define BEGIN uint at = SLOT, all = ALL_ITEMS

T broadcast_in_any_shape(T x, size_t lane)
{
    size_t width = get_local_size(0), height = get_local_size(1);

    if (get_work_dim() == 1)
        return work_group_broadcast(x, lane);
    if (get_work_dim() == 2)
        return work_group_broadcast(x, lane % width, lane / width);
    return work_group_broadcast(x, lane % width, lane / width % height, lane / width / height);
}
#endif

#ifdef TEAMS_OF_8
#define TEAM_KERNEL __attribute__((intel_reqd_sub_group_size(8))) kernel
#else
#define TEAM_KERNEL kernel
#endif

#define OUT(row) out[(row)*all + at]
