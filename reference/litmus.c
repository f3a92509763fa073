#include "reference/litmus.h"

/* NULL if the outcome is allowed, or else why it is not. */
static const char *objection(enum litmus litmus, enum strength strength, uint32_t r0, uint32_t r1)
{
    uint32_t largest = litmus >= READ_COHERENCE ? 2 : 1;

    if (r0 > largest || r1 > largest)
        return "nobody stored that";
    if (litmus == MESSAGE_PASSING && strength >= ACQUIRE_RELEASE && r0 == 1 && r1 == 0)
        return "the flag was seen, but not the message before it";
    if (litmus == STORE_BUFFERING && strength == SEQUENTIAL && r0 == 0 && r1 == 0)
        return "in no single order do both loads come before both stores";
    if (litmus == LOAD_BUFFERING && strength >= ACQUIRE_RELEASE && r0 == 1 && r1 == 1)
        return "each load saw a store that happens after it";
    if (litmus == READ_COHERENCE && r1 < r0)
        return "the second load saw an older value than the first";
    if (litmus == WRITE_COHERENCE && (r0 == 0 || r1 == 0))
        return "a load saw a value older than its own item's store";
    if (litmus == WRITE_COHERENCE && r0 == 2 && r1 == 1)
        return "each item saw the other's store come after its own";
    return NULL;
}

/* A weak outcome is allowed, though no interleaving of the two sides gives it. */
static void explain_outcomes(struct evidence *e, enum litmus litmus, enum strength strength)
{
    static const char *const loads[] = {
        [MESSAGE_PASSING] = "the reader's load of the flag,its load of the message",
        [STORE_BUFFERING] = "the first item's load of y,the second item's load of x",
        [LOAD_BUFFERING] = "the first item's load of x,the second item's load of y",
        [READ_COHERENCE] = "the first load of x,the second load of x",
        [WRITE_COHERENCE] = "the load after the store of 1,the load after the store of 2",
    };
    uint32_t largest = litmus >= READ_COHERENCE ? 2 : 1;
    size_t length = 0;

    e->loads = loads[litmus];
    for (uint32_t r0 = 0; r0 <= largest; r0++)
        for (uint32_t r1 = 0; r1 <= largest; r1++)
            length += (size_t)snprintf(e->outcome_kinds + length, sizeof e->outcome_kinds - length,
                                       "%s%" PRIu32 ",%" PRIu32 "=%s", length ? " " : "", r0, r1,
                                       objection(litmus, strength, r0, r1)     ? "forbidden"
                                       : objection(litmus, SEQUENTIAL, r0, r1) ? "weak"
                                                                               : "ordinary");
}

bool check_litmus(struct evidence *e)
{
    const uint32_t *loaded = after_u32(e, "loaded"), *met = after_u32(e, "met");
    enum litmus litmus = (enum litmus)evidence_value(e, "litmus");
    enum strength strength = (enum strength)evidence_value(e, "strength");
    size_t counts[3][3] = { { 0 } }, length = 0;
    bool right = true;

    for (size_t i = 0; i < evidence_array(e, "met")->count; i++) {
        uint32_t r0 = loaded[2 * i], r1 = loaded[2 * i + 1];
        const char *why = objection(litmus, strength, r0, r1);

        if (why && right)
            right = wrong(e, "instance %zu loaded %" PRIu32 " and %" PRIu32 ": %s", i, r0, r1, why);
        if (r0 < 3 && r1 < 3)
            counts[r0][r1]++;
        e->interleaving += met[i] == 1;
    }
    for (uint32_t r0 = 0; r0 < 3; r0++)
        for (uint32_t r1 = 0; r1 < 3; r1++)
            if (counts[r0][r1] || !objection(litmus, strength, r0, r1))
                length += (size_t)snprintf(
                    e->outcomes + length, sizeof e->outcomes - length,
                    "%s%" PRIu32 ",%" PRIu32 "%s=%zu", length ? " " : "", r0, r1,
                    objection(litmus, strength, r0, r1) ? "(forbidden)" : "", counts[r0][r1]);
    explain_outcomes(e, litmus, strength);
    return right;
}
