/* Runs the witness of a known finding again. */
#include "suite/fuzz/stages.h"
#include "suite/user/witness_file.h"

/* Before it is called stale; each in a new worker. */
#define WITNESS_TRIES 4

/* Only a hang of the build has words. */
static enum timeout timeout_for(const struct known_entry *entry)
{
    return !entry->hangs ? FULL_TIMEOUT : entry->says ? SHORT_LAUNCH_AND_BUILD : SHORT_LAUNCH;
}

static bool is_covered(const struct result *result, const void *entry)
{
    return known_covers(entry, result);
}

/* The witness of another device's finding might hang this one. */
static struct reruns run_witness(struct fuzzer *fuzzer, const struct known_entry *entry)
{
    struct reruns seen = { 0 };
    struct witness_file file AUTO(witness_file_free) = { 0 };

    free(witness_file_read(entry->where, entry->witness, &file));
    struct test test = file.row;
    const struct shape shape = test.provider->only_shape(&test);
    const struct job job = { .test = &test,
                             .request = request_for(&shape),
                             .route = fuzzer->target->route };
    const struct request request = { &job, .may_hang = entry->hangs ||
                                                       !entry_is_of_device(entry, fuzzer->device) };

    test.name = entry->name;
    test.kernel = FINDING_FILE;
    char *refusal = test_refusal(&test, job.route, fuzzer->device, &fuzzer->hunt->settings->cases);
    if (refusal) {
        seen.last = answer_with(job_result(&job));
        result_set_owned(seen.last.result, CAUSE_CAPABILITY, refusal);
    } else {
        fuzzer_begin_program(fuzzer, 1);
        seen = fuzzer_repeat(fuzzer, request, 1, timeout_for(entry),
                             (struct rerun){ entry->built_in ? 1 : WITNESS_TRIES, 1, 0, is_covered,
                                             entry, UNTIL_SAME });
    }
    return seen;
}

static void call_stale(const struct fuzzer *fuzzer, const struct known_entry *entry,
                       const struct result *result)
{
    char *name AUTO_FREE = routed_name(entry->name, result->route);
    const bool passes = result->status == STATUS_PASS;

    notify(fuzzer->hunt->listener, NULL, staleness(entry),
           "stale known failure at %s: its witness of %s %s on %s%s%s", entry->where, name,
           passes ? "passes" : "fails in another way", fuzzer->device->id, passes ? "" : ": ",
           passes ? "" : result->message);
}

static bool fails_on_earlier_build(struct fuzzer *fuzzer, const struct known_entry *entry)
{
    if (!fuzzer->target->earlier)
        return false;
    struct reruns seen = run_witness(fuzzer_of_earlier_build(fuzzer), entry);

    answer_free(&seen.last);
    return seen.same;
}

/* Built-in findings are so many that a hunt which avoided them would test little. An old bug
 * cannot explain a case that the earlier build gets right. */
static void take_evidence(struct fuzzer *fuzzer, struct known_entry entry,
                          const struct reruns *seen)
{
    struct fuzz_target *target = fuzzer->target;
    const struct result *last = seen->last.result;
    const bool ran = last && last->status != STATUS_SKIP,
               may_pass = entry.flaky || entry.per_machine,
               stale = ran && !seen->same && !(may_pass && last->status == STATUS_PASS);
    struct known_entry avoided = entry;

    avoided.is_old = seen->same && fails_on_earlier_build(fuzzer, &entry);
    if (seen->same && !avoided.is_old)
        known_bugs_add(entry.built_in ? &target->built_in : &target->bugs, &entry);
    /* An avoided entry that is flaky explains a failure that goes away, so its witness must run. */
    avoided.flaky &= ran;
    if (!entry.built_in && !stale)
        known_bugs_add(&target->avoided, &avoided);
    if (stale)
        call_stale(fuzzer, &entry, last);
    if (!ran)
        notify(
            fuzzer->hunt->listener, NULL, seen->last.obstacle == LINK_DROPPED ? NOTICE_PROBLEM : 0,
            "the witness of the known failure at %s did not run on %s, so it excuses nothing: %s",
            entry.where, fuzzer->device->id, last ? last->message : seen->last.reason);
    entry.routes = ROUTE_BIT(target->route);
    entry.hangs |= seen->same && ran && last->status == STATUS_TIMEOUT;
    entry.state = stale && last->status == STATUS_PASS ? FINDING_REPAIRED : FINDING_KNOWN;
    entry.unproven = !seen->same;
    tell_listener(fuzzer->hunt->listener,
                  (struct news){ FINDING_SEEN, .device = fuzzer->device, .entry = &entry });
}

void rerun_witness(struct fuzzer *fuzzer, const struct known_entry *entry)
{
    struct reruns seen = run_witness(fuzzer, entry);

    if (check_answer(fuzzer, &seen.last) || seen.last.obstacle == MIGHT_HANG)
        take_evidence(fuzzer, *entry, &seen);
    answer_free(&seen.last);
}
