#include "reference/lock.h"

#define NOT_WRITTEN UINT32_MAX
#define PRINTED_PREFIX "clcheck: round "

struct record {
    uint32_t turns, writes, value;
};

static uint32_t use_record(struct record *r, uint32_t gift)
{
    uint32_t seen = r->writes ? r->value : NOT_WRITTEN;

    r->turns++;
    if (gift) {
        r->writes++;
        r->value = (r->value * 31 + gift) & 0x7fffffff;
    }
    return seen;
}

static bool record_is(struct evidence *e, size_t lock, struct record want)
{
    const uint32_t *got = after_u32(e, "records") + 3 * lock;

    if (got[0] == want.turns && got[1] == want.writes && got[2] == want.value)
        return true;
    return wrong(e,
                 "the record of lock %zu: expected %" PRIu32 " turns, %" PRIu32
                 " writes, value %" PRIu32 "; got %" PRIu32 ", %" PRIu32 ", %" PRIu32,
                 lock, want.turns, want.writes, want.value, got[0], got[1], got[2]);
}

static bool saw(struct evidence *e, size_t slot, uint32_t want)
{
    uint32_t got = after_u32(e, "seen")[slot];

    if (got == want)
        return true;
    return wrong(e, "seen[%zu]: expected %" PRIu32 "%s, got %" PRIu32, slot, want,
                 want == NOT_WRITTEN ? " (not yet written)" : "", got);
}

/* What each item has done so far in the replay of the rounds. */
struct waiter {
    uint64_t arrival;
    uint32_t holds, seen;
};

struct rounds {
    struct evidence *e;
    struct waiter *items;
    bool printing;
    size_t lines;
};

static bool was_printed(struct rounds *r, size_t round, size_t slot, uint32_t gift, uint32_t seen)
{
    char line[100];

    snprintf(line, sizeof line,
             PRINTED_PREFIX "%zu: item %zu gave %" PRIu32 " and saw %" PRIu32 "\n", round, slot,
             gift, seen);
    r->lines++;
    return strstr(r->e->printed, line) ||
           wrong(r->e, "this line was not printed: %.*s", (int)strlen(line) - 1, line);
}

/* Replays lock number `lock`, which the items from `first` to `end` know as `own`. */
static bool replay_rounds(struct rounds *r, size_t lock, uint32_t own, size_t first, size_t end)
{
    struct evidence *e = r->e;
    const uint32_t *gifts = before_u32(e, "gifts"), *wanted = before_u32(e, "wanted");
    size_t rounds = (size_t)evidence_value(e, "rounds");
    uint64_t retry = evidence_value(e, "retry");
    struct record record = { 0, 0, 0 };

    for (size_t round = 0; round < rounds; round++) {
        uint32_t logged = after_u32(e, "log")[lock * rounds + round];
        size_t slot = (size_t)logged - 1, waiting = 0;

        for (size_t i = first; i < end; i++)
            waiting += wanted[i] == own && r->items[i].arrival <= round;
        if (!logged && waiting)
            return wrong(e, "lock %zu, round %zu: %zu items tried the free lock, and none got it",
                         lock, round, waiting);
        if (!logged)
            continue;
        if (slot < first || slot >= end || wanted[slot] != own || r->items[slot].arrival > round)
            return wrong(e, "lock %zu, round %zu: item %zu held it, but was not waiting for it",
                         lock, round, slot);

        struct waiter *holder = &r->items[slot];
        holder->seen = use_record(&record, gifts[slot]);
        holder->holds++;
        holder->arrival =
            retry && !gifts[slot] && holder->seen == NOT_WRITTEN ? round + retry : rounds;
        if (r->printing && !was_printed(r, round, slot, gifts[slot], holder->seen))
            return false;
    }
    for (size_t i = first; i < end; i++) {
        uint32_t holds = after_u32(e, "holds")[i];
        if (wanted[i] == own && holds != r->items[i].holds)
            return wrong(e,
                         "item %zu held lock %zu %" PRIu32
                         " times; with one holder a round, the log gives it %" PRIu32,
                         i, lock, holds, r->items[i].holds);
        if (wanted[i] == own && !saw(e, i, r->items[i].seen))
            return false;
    }
    return record_is(e, lock, record);
}

static bool replay_all_rounds(struct rounds *r)
{
    struct evidence *e = r->e;
    const uint32_t *start = before_u32(e, "group_start");
    size_t groups = evidence_groups(e), items = start[groups];
    size_t locks = (size_t)evidence_value(e, "locks");
    bool shared = evidence_value(e, "shared"), right = true;

    r->items = checker_memory(items, sizeof *r->items);
    for (size_t i = 0; i < items; i++)
        r->items[i].arrival = before_u32(e, "arrivals")[i];
    for (size_t g = 0; right && g < (shared ? 1 : groups); g++)
        for (uint32_t k = 0; right && k < locks; k++)
            right = replay_rounds(r, g * locks + k, k, start[g], shared ? items : start[g + 1]);
    free(r->items);
    return right;
}

bool check_lock_rounds(struct evidence *e)
{
    return replay_all_rounds(&(struct rounds){ .e = e });
}

bool check_lock_printed(struct evidence *e)
{
    size_t lines = 0;

    for (const char *at = e->printed; (at = strstr(at, PRINTED_PREFIX)); at++)
        lines++;
    struct rounds r = { .e = e, .printing = lines > 0 };
    if (!replay_all_rounds(&r))
        return false;
    if (!lines)
        return noted(e, "the values are right, but nothing that the kernel printed has arrived");
    return lines == r.lines || wrong(e, "expected %zu printed lines, got %zu", r.lines, lines);
}

/* Fills `order` with the attempts from `first` to `end` that succeeded, by their turn. */
static bool order_holders(struct evidence *e, size_t lock, size_t first, size_t end, size_t *order,
                          size_t *holders)
{
    const uint32_t *turns = after_u32(e, "turns");

    for (size_t i = first; i < end; i++)
        *holders += turns[i] != 0;
    for (size_t i = first; i < end; i++) {
        if (turns[i] > *holders)
            return wrong(e, "lock %zu: turns[%zu] is %" PRIu32 ", but there were only %zu holders",
                         lock, i, turns[i], *holders);
        if (turns[i] && order[turns[i]])
            return wrong(e, "lock %zu: two holders, %zu and %zu, both had turn %" PRIu32, lock,
                         order[turns[i]] - 1, i, turns[i]);
        order[turns[i]] = i + 1;
    }
    if (*holders < evidence_value(e, "least_holders"))
        return wrong(e, "lock %zu: expected at least %" PRIu64 " holders, got %zu", lock,
                     evidence_value(e, "least_holders"), *holders);
    return true;
}

static bool replay_turns(struct evidence *e, size_t lock, size_t first, size_t end)
{
    const uint32_t *gifts = before_u32(e, "gifts"), *start = before_u32(e, "group_start");
    size_t *order = checker_memory(end - first + 1, sizeof *order), holders = 0, changes = 0;
    size_t groups = evidence_groups(e),
           per_group = start[1] * (evidence_array(e, "turns")->count / start[groups]);
    struct record record = { 0, 0, 0 };
    bool right = order_holders(e, lock, first, end, order, &holders);

    for (size_t turn = 1; right && turn <= holders; turn++) {
        right = saw(e, order[turn] - 1, use_record(&record, gifts[order[turn] - 1]));
        changes += turn > 1 && (order[turn] - 1) / per_group != (order[turn - 1] - 1) / per_group;
    }
    /* Groups that ran one after the other would explain one change each. */
    if (evidence_value(e, "shared") && changes >= groups)
        e->interleaving = changes - groups + 1;
    free(order);
    return right && record_is(e, lock, record);
}

bool check_lock_turns(struct evidence *e)
{
    const uint32_t *start = before_u32(e, "group_start");

    if (evidence_value(e, "shared"))
        return replay_turns(e, 0, 0, evidence_array(e, "turns")->count);
    for (size_t g = 0; g < evidence_groups(e); g++)
        if (!replay_turns(e, g, start[g], start[g + 1]))
            return false;
    return true;
}

static bool replay_shared_round(struct evidence *e, size_t group, uint32_t round, uint32_t *value)
{
    const uint32_t *gifts = before_u32(e, "gifts"), *arrivals = before_u32(e, "arrivals");
    const uint32_t *turns = after_u32(e, "turns"), *start = before_u32(e, "group_start");
    size_t waiting[2] = { 0, 0 }, holding[2] = { 0, 0 }; /* readers, writers */
    uint32_t before = *value;

    for (size_t i = start[group]; i < start[group + 1]; i++) {
        waiting[gifts[i] != 0] += arrivals[i] <= round && (!turns[i] || turns[i] > round);
        if (turns[i] != round + 1)
            continue;
        holding[gifts[i] != 0]++;
        if (gifts[i])
            *value = 31 * before + gifts[i];
        if (!saw(e, i, before))
            return false;
    }
    if (holding[1] ? holding[1] == 1 && !holding[0]
                   : holding[0] == waiting[0] && (waiting[0] || !waiting[1]))
        return true;
    return wrong(
        e, "group %zu, round %" PRIu32 ": %zu of %zu readers and %zu of %zu writers held the lock",
        group, round, holding[0], waiting[0], holding[1], waiting[1]);
}

bool check_reader_writer(struct evidence *e)
{
    const uint32_t *turns = after_u32(e, "turns"), *values = after_u32(e, "values");
    uint32_t rounds = (uint32_t)evidence_value(e, "rounds");

    for (size_t i = 0; i < evidence_array(e, "turns")->count; i++)
        if (turns[i] > rounds || (turns[i] && turns[i] <= before_u32(e, "arrivals")[i]))
            return wrong(e, "turns[%zu] is %" PRIu32 ", a round in which it was not waiting", i,
                         turns[i]);
    for (size_t g = 0; g < evidence_groups(e); g++) {
        uint32_t value = 0;
        for (uint32_t round = 0; round < rounds; round++)
            if (!replay_shared_round(e, g, round, &value))
                return false;
        if (values[g] != value)
            return wrong(e, "values[%zu]: expected %" PRIu32 ", got %" PRIu32, g, value, values[g]);
    }
    return true;
}
