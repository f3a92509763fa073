/* Runs the witness of a known finding again. */
#include "suite/diagnose/campaign.h"
#include "suite/user/header_tests.h"

/* Before it is called stale; each in a new worker. */
#define WITNESS_TRIES 4

/* NULL if it may be launched. */
static char *danger_of(const struct hunter *hunter, const struct finding_entry *entry)
{
    const struct device *device = hunter->target->device;

    if (device->cpu)
        return NULL;
    if (entry->hangs)
        return copy_string("it would hang the device");
    return known_finding_is_of(hunter->campaign->hunt->known, entry, device)
               ? NULL
               : copy_string("it is of another device, and might hang this one");
}

/* Only a hang of the build has words. */
static enum patience patience_for(const struct finding_entry *entry)
{
    return !entry->hangs ? PATIENT : entry->says ? CURT : HASTY;
}

/* Returns false if it has no result. */
static bool run_witness(struct hunter *hunter, const struct finding_entry *entry,
                        struct result *result)
{
    struct fuzzer *fuzzer = &hunter->fuzzer;
    struct header header;

    free(header_parse(entry->where, entry->witness, &header));
    const struct header_case c = { entry->witness, &header, header.tests };
    const struct shape shape = header_shape(header.tests);
    struct test test = header_row(&c);
    const struct job job = { .test = &test,
                             .request = request_for(&shape),
                             .route = fuzzer->route };
    bool ran = true;

    test.name = entry->name;
    test.kernel = FINDING_FILE;
    char *refusal = danger_of(hunter, entry);
    refusal =
        refusal ? refusal : test_refusal(&test, job.route, fuzzer->device, &fuzzer->given->cases);
    if (refusal) {
        *result = job_result(&job);
        result_set_owned(result, CAUSE_WITHHELD, refusal);
    } else {
        fuzzer_begin_program(fuzzer, 1);
        ran =
            take_outcome(hunter, fuzzer_run(fuzzer, &job, 1, patience_for(entry), result), result);
    }
    header_free(&header);
    return ran;
}

static void call_stale(const struct hunter *hunter, const struct finding_entry *entry,
                       const struct result *result)
{
    char *name = routed_name(entry->name, result->route);

    notify(hunter->campaign,
           format_string("stale known failure at %s: its witness of %s %s on %s%s%s", entry->where,
                         name, result->status == STATUS_PASS ? "passes" : "fails in another way",
                         hunter->target->device->id, result->status == STATUS_PASS ? "" : ": ",
                         result->status == STATUS_PASS ? "" : result->message),
           NOTICE_STALE | (hunter->campaign->hunt->known->built_in ? 0 : NOTICE_PROBLEM));
    free(name);
}

void rerun_witness(struct hunter *hunter, const struct finding_entry *entry)
{
    const struct hunt_listener *listener = hunter->campaign->listener;
    const bool built_in = hunter->campaign->hunt->known->built_in;
    struct result result = { 0 };
    bool ran = true, stands = false;

    for (unsigned i = 0; ran && !stands && i < (built_in ? 1 : WITNESS_TRIES); i++) {
        if (i)
            fuzzer_reset(&hunter->fuzzer);
        result_free(&result);
        ran = run_witness(hunter, entry, &result);
        stands = entry_covers(entry, &result) || result.status == STATUS_SKIP ||
                 (entry->flaky && result.status == STATUS_PASS);
    }
    if (ran && result.status == STATUS_SKIP)
        notify(hunter->campaign,
               format_string("the witness of the known failure at %s did not run on %s: %s",
                             entry->where, hunter->target->device->id, result.message),
               result.cause == CAUSE_LINK_LOST ? NOTICE_PROBLEM : 0);
    /* A built-in entry is of this very driver. Its witness may pass on another processor, while
     * other kernels still meet its cause. */
    if (ran && (stands || (built_in && result.status == STATUS_PASS)))
        ledger_add(&hunter->target->ledger, entry, NULL);
    if (ran && !stands)
        call_stale(hunter, entry, &result);
    struct finding_entry seen = *entry;
    seen.hangs |= result.status == STATUS_TIMEOUT && (entry->statuses & 1U << STATUS_TIMEOUT);
    if (ran)
        listener->entry(listener->data, hunter->target->device,
                        entry_to_json(&seen, result.route,
                                      !stands && result.status == STATUS_PASS ? FINDING_REPAIRED
                                                                              : FINDING_KNOWN));
    result_free(&result);
}
