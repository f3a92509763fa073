/* What the work-item functions return. */
#ifndef REFERENCE_WORK_ITEMS_H
#define REFERENCE_WORK_ITEMS_H

#include <stddef.h>
#include <stdint.h>

/* A launch, and one group of it. Dimensions that are not in use have size 1. */
struct placement {
    unsigned dims;
    const size_t *global, *local, *offset, *group_id, *group_size;
};

/* For the item with this linear local id; the values go to out[0], out[step] and so on.
 * The dimension count; then for dimensions 0 to 2 the global size and id, the local size and id,
 * the group count and id, and the offset. */
void ref_work_item(uint32_t *out, size_t step, const struct placement *p, size_t item);
/* The global and the local linear id, then the enqueued local size for dimensions 0 to 2. */
void ref_linear_ids(uint32_t *out, size_t step, const struct placement *p, size_t item);
/* The first `count` of one dimension's seven values, for a dimension past the third. */
void ref_beyond_dimensions(uint32_t *out, size_t step, size_t count);

#endif
