#include "reference/handover.h"

#define NOTHING UINT32_MAX
#define USES_OF_A_KEY 4

bool check_tickets(struct evidence *e)
{
    const uint32_t *owners = after_u32(e, "owners");
    size_t count = (size_t)evidence_value(e, "count"), groups = evidence_groups(e), changes = 0;

    for (size_t i = 0; i < count; i++) {
        if (owners[i] >= groups)
            return wrong(e, "nobody drew the ticket %zu of %zu", i, count);
        changes += i > 0 && owners[i] != owners[i - 1];
    }
    /* Groups that ran one after the other would explain one change each. */
    e->interleaving = changes >= groups ? changes - groups + 1 : 0;
    return true;
}

bool check_published_records(struct evidence *e)
{
    const uint32_t *in = before_u32(e, "in"), *seen = after_u32(e, "seen");
    const size_t count = (size_t)evidence_value(e, "count");

    for (size_t ticket = 0; ticket < count; ticket++) {
        for (size_t k = 0, distance = 1; k < 4; k++, distance *= 8) {
            size_t other = (ticket + count - distance % count) % count;
            uint32_t got = seen[4 * ticket + k], whole = (4 * in[other] + 0 + 1 + 2 + 3) / 2;

            if (got != NOTHING && got != whole)
                return wrong(
                    e,
                    "ticket %zu saw the flag of ticket %zu, but not its record: expected %" PRIu32
                    ", got %" PRIu32,
                    ticket, other, whole, got);
        }
    }
    return check_tickets(e);
}

bool check_work_queue(struct evidence *e)
{
    const uint32_t *in = before_u32(e, "in"), *places = after_u32(e, "popped_at"),
                   *popped = after_u32(e, "popped"), head = *after_u32(e, "head");
    size_t count = (size_t)evidence_value(e, "count"), pops = 0;
    bool *taken = checker_memory(count, sizeof *taken), right = check_tickets(e);

    for (size_t i = 0; right && i < count; i++) {
        if (places[i] == NOTHING)
            continue;
        if (places[i] >= head || places[i] >= count || taken[places[i]])
            right = wrong(
                e, "place %" PRIu32 " was popped twice, or is not before the head at %" PRIu32,
                places[i], head);
        else if (popped[i] != in[places[i]])
            right = wrong(e, "place %" PRIu32 " was ready, but gave %" PRIu32 " and not %" PRIu32,
                          places[i], popped[i], in[places[i]]);
        else
            taken[places[i]] = true;
        pops++;
    }
    free(taken);
    /* Whoever has pushed to place 0 finds it ready, or popped. */
    if (right && (pops != head || !pops))
        return wrong(e, "the head is at %" PRIu32 " after %zu pops", head, pops);
    return right;
}

/* The tickets from `first` to `end` have one key. */
static bool check_key(struct evidence *e, size_t first, size_t end)
{
    const uint32_t *in = before_u32(e, "in"), *places = after_u32(e, "places"),
                   *seen = after_u32(e, "seen"), place = places[2 * first];
    const size_t key = first / USES_OF_A_KEY + 1;
    size_t winner = first, winners = 0;

    for (size_t i = first; i < end; i++) {
        if (places[2 * i] != place || place >= evidence_value(e, "count") ||
            after_u32(e, "keys")[place] != key)
            return wrong(e,
                         "ticket %zu found the key %zu at %" PRIu32 ", which is not its one place",
                         i, key, places[2 * i]);
        winner = places[2 * i + 1] ? i : winner;
        winners += places[2 * i + 1] != 0;
    }
    if (winners != 1)
        return wrong(e, "the key %zu was put in the table %zu times", key, winners);
    if (after_u32(e, "uses")[place] != end - first)
        return wrong(e, "the key %zu has %zu uses, but %" PRIu32 " were counted", key, end - first,
                     after_u32(e, "uses")[place]);
    for (size_t i = first; i < end; i++)
        if (seen[i] != in[winner] / 2 && (seen[i] != NOTHING || i == winner))
            return wrong(
                e, "ticket %zu read the value of the key %zu: expected %" PRIu32 ", got %" PRIu32,
                i, key, in[winner] / 2, seen[i]);
    return true;
}

bool check_hash_table(struct evidence *e)
{
    size_t count = (size_t)evidence_value(e, "count"), keys = 0, entries = 0;
    bool right = check_tickets(e);

    for (size_t first = 0; right && first < count; first += USES_OF_A_KEY, keys++)
        right = check_key(e, first, first + USES_OF_A_KEY < count ? first + USES_OF_A_KEY : count);
    for (size_t place = 0; place < count; place++)
        entries += after_u32(e, "keys")[place] != 0;
    return right && (entries == keys || wrong(e, "the table has %zu keys, not %zu", entries, keys));
}
