#include "reference/subgroup.h"

#include "reference/team.h"

/* One work-group's items, sorted by sub-group and lane. */
struct division {
    struct evidence *e;
    size_t group, first, n, items, count;
    const uint32_t *id, *lane, *size;
    size_t *start;  /* of each sub-group in `member`, then the total */
    size_t *member; /* a slot, plus 1 */
};

/* By the ids and the lanes alone. */
static bool sort_members(struct division *d)
{
    for (size_t i = d->first; i < d->first + d->n; i++) {
        if (d->id[i] >= d->n)
            return wrong(d->e, "group %zu, item %zu: sub-group %" PRIu32 " is out of range",
                         d->group, i - d->first, d->id[i]);
        d->count = d->id[i] < d->count ? d->count : d->id[i] + 1;
        d->start[d->id[i] + 1]++;
    }
    for (size_t s = 0; s < d->count; s++) {
        if (!d->start[s + 1])
            return wrong(d->e, "group %zu: sub-group %zu of %zu has no item", d->group, s,
                         d->count);
        d->start[s + 1] += d->start[s];
    }
    for (size_t i = d->first; i < d->first + d->n; i++) {
        size_t members = d->start[d->id[i] + 1] - d->start[d->id[i]];
        if (d->lane[i] >= members || d->lane[i] >= d->size[2 * d->items])
            return wrong(d->e,
                         "group %zu: sub-group %" PRIu32 " has %zu items, and the largest %" PRIu32
                         ", but one is its lane %" PRIu32,
                         d->group, d->id[i], members, d->size[2 * d->items], d->lane[i]);
        size_t *place = &d->member[d->start[d->id[i]] + d->lane[i]];
        if (*place)
            return wrong(d->e, "group %zu: two items are lane %" PRIu32 " of sub-group %" PRIu32,
                         d->group, d->lane[i], d->id[i]);
        *place = i + 1;
    }
    return true;
}

/* OpenCL C leaves the size of a partial sub-group to the implementation. Khronos has ruled that it
 * may be given as that of a full one (pull requests 2709 and 2752 of its CTS). */
static bool size_is_right(const struct division *d, size_t item, size_t members)
{
    const uint32_t *largest = d->size + 2 * d->items;
    size_t full = d->count > 1 ? d->start[1] : largest[item];

    return d->size[item] == members ||
           (d->id[item] + 1 == d->count && d->size[item] == full && members < full);
}

static bool counts_are_right(const struct division *d)
{
    const uint32_t *count = d->size + d->items, *largest = count + d->items;

    for (size_t i = d->first; i < d->first + d->n; i++) {
        size_t members = d->start[d->id[i] + 1] - d->start[d->id[i]];

        if (count[i] != d->count)
            return wrong(d->e,
                         "group %zu has %zu sub-groups, but their number is given as %" PRIu32,
                         d->group, d->count, count[i]);
        if (largest[i] != largest[0] || d->size[i] > largest[i])
            return wrong(d->e,
                         "group %zu, item %zu: a sub-group of %" PRIu32
                         " is given a largest size of %" PRIu32
                         ", and the first item's one of %" PRIu32,
                         d->group, i - d->first, d->size[i], largest[i], largest[0]);
        if (!size_is_right(d, i, members))
            return wrong(d->e,
                         "group %zu: sub-group %" PRIu32
                         " has %zu items, but its size is given as %" PRIu32,
                         d->group, d->id[i], members, d->size[i]);
    }
    return true;
}

/* What the host was told of the launch's groups, where the case has asked. */
static bool host_agrees(const struct division *d)
{
    if (!evidence_value(d->e, "host_asks"))
        return true;
    const struct array *told = evidence_array(d->e, "told");
    uint64_t largest = value_load(told->type, told->after, 0),
             count = value_load(told->type, told->after, 1);

    return (largest == d->size[2 * d->items] && count == d->count) ||
           wrong(d->e,
                 "the host is told of %" PRIu64 " sub-groups of at most %" PRIu64
                 " items, but the kernel sees %zu of at most %" PRIu32,
                 count, largest, d->count, d->size[2 * d->items]);
}

static bool sizes_are_even(const struct division *d)
{
    for (size_t s = 1; s < d->count; s++) {
        size_t size = d->start[s + 1] - d->start[s];
        if (size > d->start[1] || (size < d->start[1] && s + 1 < d->count))
            return wrong(d->e,
                         "group %zu: sub-group %zu of %zu has %zu items and the first has %zu; "
                         "only the last may be smaller",
                         d->group, s, d->count, size, d->start[1]);
    }
    return true;
}

/* The group's elements of an input, in the order of `member`. To be freed. */
static void *gathered(const struct division *d, const char *name)
{
    const struct array *array = evidence_array(d->e, name);
    void *values = checker_memory(d->n, type_size(array->type));

    for (size_t i = 0; i < d->n; i++)
        value_store(array->type, values, i,
                    value_load(array->type, array->before, d->member[i] - 1));
    return values;
}

static bool results_match(const struct division *d, enum team_reference kind, const struct team *t)
{
    const void *out = evidence_array(d->e, "out")->after;
    const char *label = team_labels(kind);
    uint64_t rows = evidence_value(d->e, "rows");

    for (size_t row = 0; row < team_rows(kind); row++) {
        for (size_t i = 0; (!rows || rows >> row & 1) && i < d->n; i++) {
            size_t slot = d->member[i] - 1;
            uint64_t want = value_load(t->type, t->out, row * d->n + i);
            uint64_t got = value_load(t->type, out, row * d->items + slot);
            if (!value_equal(t->type, want, got))
                return wrong(d->e,
                             "out[%.*s][%zu] (group %zu, sub-group %" PRIu32 ", lane %" PRIu32
                             " of %" PRIu32 "): expected %s, got %s",
                             (int)strcspn(label, ","), label, slot, d->group, d->id[slot],
                             d->lane[slot], d->size[slot], value_show(t->type, want).text,
                             value_show(t->type, got).text);
        }
        label += strcspn(label, ",") + 1;
    }
    return true;
}

static bool teams_are_right(const struct division *d, enum team_reference kind)
{
    void *in = gathered(d, "in"), *summands = gathered(d, "summands"),
         *picks = gathered(d, "picks");
    struct team t = { .type = evidence_array(d->e, "in")->type,
                      .row_length = d->n,
                      .a = (uint32_t)evidence_value(d->e, "a"),
                      .largest = d->size[2 * d->items],
                      .in = in,
                      .summands = summands,
                      .picks = picks,
                      .out = checker_memory(team_rows(kind) * d->n, sizeof(uint64_t)) };

    for (t.id = 0; t.id < d->count; t.id++) {
        t.first = d->start[t.id];
        t.n = d->start[t.id + 1] - t.first;
        ref_team(kind, &t);
    }
    bool right = results_match(d, kind, &t);
    free(t.out);
    free(in);
    free(summands);
    free(picks);
    return right;
}

bool check_sub_groups(struct evidence *e)
{
    const uint32_t *start = before_u32(e, "group_start"), *map = after_u32(e, "map");
    enum team_reference kind = (enum team_reference)evidence_value(e, "kind");
    size_t items = start[evidence_groups(e)];
    bool right = true;

    for (size_t g = 0; right && g < evidence_groups(e); g++) {
        struct division d = { .e = e,
                              .group = g,
                              .first = start[g],
                              .n = start[g + 1] - start[g],
                              .items = items,
                              .id = map,
                              .lane = map + items,
                              .size = map + 2 * items };
        d.start = checker_memory(d.n + 1, sizeof *d.start);
        d.member = checker_memory(d.n, sizeof *d.member);
        right =
            sort_members(&d) && host_agrees(&d) &&
            (!evidence_value(e, "of_mapping") || (counts_are_right(&d) && sizes_are_even(&d))) &&
            teams_are_right(&d, kind);
        free(d.start);
        free(d.member);
    }
    return right;
}
