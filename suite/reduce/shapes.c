#include "suite/reduce/shapes.h"

struct search {
    struct shape best;
    enum size_steps steps;
    shape_attempt *attempt;
    void *data;
};

static bool offer(struct search *s, struct shape shape)
{
    shape_complete(&shape);
    if (hash_shape(0, &shape) == hash_shape(0, &s->best) || !s->attempt(s->data, &shape))
        return false;
    s->best = shape;
    return true;
}

/* Counts up from 1, since small is what matters. 0 once no size below `limit` is left. */
static size_t next_size(const struct search *s, size_t tried, size_t limit)
{
    size_t next = tried < 4 ? tried + 1 : 2 * tried;

    if (s->steps == FINE_STEPS) {
        next = tried >= 9 && (tried & (tried - 1)) ? 2 * (tried - 1) : tried + 1;
        next = next >= limit && limit < 40 ? tried + 1 : next;
    }
    return next < limit ? next : 0;
}

/* In the dimensions from `first` to before `end`. A short group that is needed stays short. */
static void drop_groups(struct search *s, unsigned first, unsigned end)
{
    struct shape shape = s->best;
    size_t most = 0;

    for (unsigned d = first; d < end; d++) {
        shape.global[d] = shape_groups_along(&shape, d) * shape.local[d];
        most = MAX(most, shape_groups_along(&shape, d));
    }
    offer(s, shape);
    for (size_t kept = 0; (kept = next_size(s, kept, most));) {
        shape = s->best;
        for (unsigned d = first; d < end; d++)
            shape.global[d] -= (MAX(shape_groups_along(&shape, d), kept) - kept) * shape.local[d];
        if (offer(s, shape))
            return;
    }
}

static void narrow_groups(struct search *s, unsigned d)
{
    const struct shape was = s->best;
    struct shape shape = was;

    for (size_t local = 0; (local = next_size(s, local, was.local[d]));) {
        shape.local[d] = local;
        shape.global[d] =
            shape_groups_along(&was, d) * local - (was.global[d] % was.local[d] ? local / 2 : 0);
        if (offer(s, shape))
            return;
    }
}

/* The groups go first, and in all dimensions at once, since a large launch is slow to try. */
bool shrink_shape(struct shape shape, enum size_steps steps, shape_attempt *attempt, void *data)
{
    struct search s = { shape, steps, attempt, data };

    drop_groups(&s, 0, shape.dims);
    struct shape simpler = s.best;
    memset(simpler.offset, 0, sizeof simpler.offset);
    offer(&s, simpler);
    if (shape.dims > 1 && !shape.automatic)
        offer(&s, shape_1d(s.best.group_items, s.best.groups * s.best.group_items));
    for (simpler = s.best; --simpler.dims && offer(&s, simpler);)
        continue;
    for (unsigned d = 0; d < s.best.dims; d++) {
        if (shape.dims > 1)
            drop_groups(&s, d, d + 1);
        narrow_groups(&s, d);
    }
    return hash_shape(0, &s.best) != hash_shape(0, &shape);
}
