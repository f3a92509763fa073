#include "suite/report/groups.h"

size_t group_index(const struct failure_groups *groups, const struct column *column,
                   const struct part *part)
{
    size_t i = 0;

    while (i < groups->count &&
           (groups->all[i].members->part->cause.key != part->cause.key ||
            !same_driver(&groups->all[i].members->column->device, &column->device)))
        i++;
    return i;
}

static void add_member(struct failure_groups *groups, struct member member)
{
    size_t index = group_index(groups, member.column, member.part);

    if (index == groups->count)
        APPEND(groups->all, groups->count, (struct failure_group){ 0 });
    struct failure_group *g = &groups->all[index];
    APPEND(g->members, g->count, member);
}

static size_t count_tests(const struct failure_group *g)
{
    json_t *names AUTO_DECREF = json_object();

    for (size_t i = 0; i < g->count; i++)
        json_object_set_new(names, g->members[i].row->name, json_true());
    return json_object_size(names);
}

static int compare_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* As the results have them. */
static int compare_places(const struct member *a, const struct member *b)
{
    return a->column != b->column ? (a->column < b->column ? -1 : 1)
           : a->row != b->row     ? (a->row < b->row ? -1 : 1)
                                  : compare_numbers(a->part->cause.key, b->part->cause.key);
}

/* A failure that comes every time, from source, makes the best example. */
static int compare_members(const void *left, const void *right)
{
    const struct member *a = left, *b = right;
    const struct result *x = &a->part->tally.example, *y = &b->part->tally.example;
    int order = compare_numbers(x->may_also != 0, y->may_also != 0);

    order = order ? order : compare_numbers(x->route, y->route);
    order = order ? order : compare_numbers(x->shape.items, y->shape.items);
    return order ? order : compare_places(a, b);
}

static int compare_groups(const void *left, const void *right)
{
    const struct failure_group *a = left, *b = right;
    return a->tests != b->tests ? compare_numbers(b->tests, a->tests)
                                : compare_places(a->members, b->members);
}

struct failure_groups group_failures(const struct results *results)
{
    struct failure_groups groups = { 0 };

    FOR_EACH_COLUMN(c, results)
        FOR_EACH_ROW(row, c)
            FOR_EACH_PART(part, row)
                if (part->tally.verdict == VERDICT_FAIL)
                    add_member(&groups, (struct member){ c, row, part });
    for (size_t i = 0; i < groups.count; i++) {
        struct failure_group *g = &groups.all[i];
        const struct member *first = g->members;

        qsort(g->members, g->count, sizeof *g->members, compare_members);
        g->tests = count_tests(g);
        g->cause = first->part->cause.words;
        g->extent =
            format_string("%zu test%s on %s", g->tests, plural(g->tests), first->column->driver);
        g->replay = stored_replay_line(first->column->record, &first->part->tally.example);
    }
    if (groups.count)
        qsort(groups.all, groups.count, sizeof *groups.all, compare_groups);
    return groups;
}

void groups_free(struct failure_groups *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        free(groups->all[i].members);
        free(groups->all[i].extent);
        free(groups->all[i].replay);
    }
    free(groups->all);
}

char *group_example(const struct failure_group *group, const char *spec)
{
    struct tally tally = group->members->part->tally;

    tally.example.replay = NULL;
    tally.cases = group->members->row->tally.cases;
    return tally_describe(&tally, spec);
}
