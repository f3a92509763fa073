#include "reference/handover.h"
#include "suite/litmus/stress.h"
#include "suite/tests/families.h"

#define TICKETS 12000

static void add_zeros(struct trial *t, const char *name, size_t count)
{
    input_copy(t, name, U32, count, NULL);
    updated_freely(t, name);
}

/* Returns how many there are. The body gets their values in `in`. */
static uint32_t add_tickets(struct trial *t, const uint32_t **in)
{
    const uint32_t items = (uint32_t)t->shape.items,
                   count = items * (draw(t, "tickets", 1, 2) * (TICKETS / 2) / items + 1);

    *in = input_u32(t, "in", count);
    input_copy(t, "next", U32, 1, NULL);
    *(uint32_t *)updated(t, "next") = count;
    scratch(t, "owners", U32, count);
    return argument_u32(t, "count", count);
}

static void publish_records(struct trial *t)
{
    const uint32_t *in, count = add_tickets(t, &in);

    add_zeros(t, "ready", count);
    scratch(t, "records", U32, 4 * (size_t)count);
    scratch(t, "seen", U32, 4 * (size_t)count);
    add_stress(t);
    CHECK_WITH(t, "reference/handover.c", check_published_records);
}

static void look_back(struct trial *t)
{
    const uint32_t *in, count = add_tickets(t, &in);

    add_zeros(t, "states", count);
    scratch(t, "own", U32, count);
    scratch(t, "up_to", U32, count);
    uint32_t *out = output_u32(t, "out", count), sum = 0;
    for (size_t i = 0; i < count; i++)
        out[i] = sum += in[i];
    add_stress(t);
    CHECK_WITH(t, "reference/handover.c", check_tickets);
}

static void add_cells(struct trial *t, size_t count)
{
    add_zeros(t, "cells", 2 * count);
    scratch(t, "looks", U32, t->shape.items);
}

static void last_arrival(struct trial *t)
{
    const uint32_t *in, count = add_tickets(t, &in), parts = draw(t, "parts", 2, 70),
                        sum_count = (count + parts - 1) / parts;

    add_zeros(t, "arrived", sum_count);
    add_cells(t, count);
    uint32_t *sums = output_u32(t, "sums", sum_count);
    for (size_t i = 0; i < count; i++)
        sums[i / parts] = (i % parts ? sums[i / parts] : 0) + 3 * in[i];
    argument_u32(t, "parts", parts);
    add_stress(t);
    CHECK_WITH(t, "reference/handover.c", check_tickets);
}

static void last_group(struct trial *t)
{
    const size_t items = t->shape.group_items;
    const uint32_t *in = input_u32(t, "in", t->shape.items);

    input_copy(t, "arrived", U32, 1, NULL);
    *(uint32_t *)updated(t, "arrived") = (uint32_t)t->shape.groups;
    add_cells(t, t->shape.items);
    uint32_t *sums = output_u32(t, "sums", items);
    for (size_t item = 0; item < items; item++) {
        sums[item] = 0;
        for (size_t slot = item; slot < t->shape.items; slot += items)
            sums[item] += 3 * in[slot];
    }
    add_stress(t);
}

static void work_queue(struct trial *t)
{
    const uint32_t *in, count = add_tickets(t, &in);

    add_zeros(t, "ready", count);
    add_zeros(t, "head", 1);
    add_cells(t, count);
    scratch(t, "popped_at", U32, count);
    scratch(t, "popped", U32, count);
    add_stress(t);
    CHECK_WITH(t, "reference/handover.c", check_work_queue);
}

static void hash_table(struct trial *t)
{
    const uint32_t *in, count = add_tickets(t, &in);

    add_zeros(t, "ready", count);
    add_zeros(t, "keys", count);
    add_zeros(t, "uses", count);
    scratch(t, "values", U32, count);
    scratch(t, "places", U32, 2 * (size_t)count);
    scratch(t, "seen", U32, count);
    add_stress(t);
    CHECK_WITH(t, "reference/handover.c", check_hash_table);
}

#define ROW(name_, kernel_, ...)                                                                   \
    {                                                                                              \
        .name = name_, .kernel = "atomic/algorithms.cl", .entry = #kernel_, .body = kernel_,       \
        .spec = SPEC_ORDERING, .shapes = SHAPES_UNIFORM, .sizes = 1, __VA_ARGS__                   \
    }
#define BY_ACQ_REL .needs = NEED(SCOPE_DEVICE) | NEED(ACQ_REL)
#define BY_FENCES .needs = NEED(SCOPE_DEVICE) | NEED(FENCE_DEVICE), .defines = "-D BY_FENCES"
#define CONTENDED .flags = TEST_CONTENDED

static const struct test tests[] = {
    ROW("atomic/algorithm/publish/acq-rel", publish_records, BY_ACQ_REL, CONTENDED),
    ROW("atomic/algorithm/publish/fence", publish_records, BY_FENCES, CONTENDED),
    ROW("atomic/algorithm/look-back-scan/acq-rel", look_back, BY_ACQ_REL, CONTENDED),
    ROW("atomic/algorithm/look-back-scan/fence", look_back, BY_FENCES, CONTENDED),
    ROW("atomic/algorithm/last-arrival/acq-rel", last_arrival, BY_ACQ_REL, CONTENDED),
    ROW("atomic/algorithm/last-arrival/fence", last_arrival, BY_FENCES, CONTENDED),
    ROW("atomic/algorithm/last-group/acq-rel", last_group, BY_ACQ_REL),
    ROW("atomic/algorithm/last-group/fence", last_group, BY_FENCES),
    ROW("atomic/algorithm/work-queue/acq-rel", work_queue, BY_ACQ_REL, CONTENDED),
    ROW("atomic/algorithm/work-queue/fence", work_queue, BY_FENCES, CONTENDED),
    ROW("atomic/algorithm/hash-table/acq-rel", hash_table, BY_ACQ_REL, CONTENDED),
    ROW("atomic/algorithm/hash-table/fence", hash_table, BY_FENCES, CONTENDED),
};

const struct family atomic_algorithms = { .tests = tests, .count = COUNT(tests) };
