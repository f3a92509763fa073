#include "reference/work_items.h"

static size_t local_id(const struct placement *p, size_t item, unsigned dimension)
{
    for (unsigned d = 0; d < dimension; d++)
        item /= p->group_size[d];
    return item % p->group_size[dimension];
}

static size_t place(const struct placement *p, size_t item, unsigned d)
{
    return p->group_id[d] * p->local[d] + local_id(p, item, d);
}

static uint32_t *put(uint32_t *out, size_t step, const size_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i * step] = (uint32_t)values[i];
    return out + (count - 1) * step;
}

void ref_work_item(uint32_t *out, size_t step, const struct placement *p, size_t item)
{
    *out = p->dims;
    for (unsigned d = 0; d < 3; d++) {
        const size_t values[] = { p->global[d],
                                  p->offset[d] + place(p, item, d),
                                  p->group_size[d],
                                  local_id(p, item, d),
                                  (p->global[d] + p->local[d] - 1) / p->local[d],
                                  p->group_id[d],
                                  p->offset[d] };
        out = put(out + step, step, values, 7);
    }
}

void ref_beyond_dimensions(uint32_t *out, size_t step, size_t count)
{
    static const size_t values[] = { 1, 0, 1, 0, 1, 0, 0 };

    put(out, step, values, count);
}

void ref_linear_ids(uint32_t *out, size_t step, const struct placement *p, size_t item)
{
    size_t linear =
        (place(p, item, 2) * p->global[1] + place(p, item, 1)) * p->global[0] + place(p, item, 0);
    const size_t values[] = { linear, item, p->local[0], p->local[1], p->local[2] };

    put(out, step, values, 5);
}
