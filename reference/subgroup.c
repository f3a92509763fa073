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

static bool count_members(struct division *d)
{
    const uint32_t *count = d->size + d->items, *largest = count + d->items;

    d->count = count[d->first];
    if (d->count < 1 || d->count > d->n)
        return wrong(d->e, "group %zu: %zu items cannot form %zu sub-groups", d->group, d->n,
                     d->count);
    for (size_t i = d->first; i < d->first + d->n; i++) {
        if (count[i] != d->count || largest[i] != largest[0])
            return wrong(
                d->e,
                "group %zu: items disagree on the number of sub-groups, or their largest size",
                d->group);
        if (d->id[i] >= d->count || d->lane[i] >= d->size[i] || d->size[i] > largest[i])
            return wrong(d->e,
                         "group %zu, item %zu: sub-group %" PRIu32 " of %zu, lane %" PRIu32
                         " of %" PRIu32 ", largest size %" PRIu32 ": out of range",
                         d->group, i - d->first, d->id[i], d->count, d->lane[i], d->size[i],
                         largest[i]);
        d->start[d->id[i] + 1]++;
    }
    for (size_t s = 0; s < d->count; s++) {
        if (!d->start[s + 1])
            return wrong(d->e, "group %zu: sub-group %zu of %zu has no item", d->group, s,
                         d->count);
        d->start[s + 1] += d->start[s];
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

static bool place_members(struct division *d)
{
    for (size_t i = d->first; i < d->first + d->n; i++) {
        size_t members = d->start[d->id[i] + 1] - d->start[d->id[i]];
        if (!size_is_right(d, i, members))
            return wrong(d->e,
                         "group %zu: sub-group %" PRIu32
                         " has %zu items, but its size is given as %" PRIu32,
                         d->group, d->id[i], members, d->size[i]);
        if (d->lane[i] >= members)
            return wrong(d->e,
                         "group %zu: sub-group %" PRIu32
                         " has %zu items, but one is its lane %" PRIu32,
                         d->group, d->id[i], members, d->lane[i]);
        size_t *place = &d->member[d->start[d->id[i]] + d->lane[i]];
        if (*place)
            return wrong(d->e, "group %zu: two items are lane %" PRIu32 " of sub-group %" PRIu32,
                         d->group, d->lane[i], d->id[i]);
        *place = i + 1;
    }
    return true;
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

    for (size_t row = 0; row < team_rows(kind); row++) {
        for (size_t i = 0; i < d->n; i++) {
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
        right = count_members(&d) && place_members(&d) &&
                (kind != TEAM_unchanged || sizes_are_even(&d)) && teams_are_right(&d, kind);
        free(d.start);
        free(d.member);
    }
    return right;
}

bool check_progress(struct evidence *e)
{
    const uint32_t *out = after_u32(e, "out");
    size_t gave_up = 0;

    for (size_t i = 0; i < evidence_array(e, "out")->count; i++) {
        if (out[i] > 1)
            return wrong(e, "out[%zu]: expected 0 or 1, got %" PRIu32, i, out[i]);
        gave_up += !out[i];
    }
    return !gave_up ||
           noted(e, "%zu items gave up their bounded wait for another sub-group", gave_up);
}
