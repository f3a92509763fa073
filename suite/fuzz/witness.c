/* Runs the witness of a known finding again. */
#include "suite/fuzz/campaign.h"
#include "suite/user/header_tests.h"

/* Before it is called stale; each in a new worker. */
#define WITNESS_TRIES 4

/* Only a hang of the build has words. */
static enum timeout timeout_for(const struct finding_entry *entry)
{
    return !entry->hangs ? FULL_TIMEOUT : entry->says ? SHORT_LAUNCH_AND_BUILD : SHORT_LAUNCH;
}

static bool is_covered(const struct result *result, const void *entry)
{
    return entry_covers(entry, result);
}

/* The witness of another device's finding might hang this one. */
static struct reruns run_witness(struct fuzz_thread *thread, const struct finding_entry *entry)
{
    const struct known_failures *known = thread->campaign->hunt->known;
    struct fuzzer *fuzzer = &thread->fuzzer;
    struct reruns seen = { 0 };
    struct header header;

    free(header_parse(entry->where, entry->witness, &header));
    const struct header_case c = { entry->witness, &header, header.tests };
    const struct shape shape = header_shape(header.tests);
    struct test test = header_row(&c);
    const struct job job = { .test = &test,
                             .request = request_for(&shape),
                             .route = fuzzer->route };
    const struct request request = {
        &job, .may_hang = entry->hangs || !known_finding_is_of(known, entry, fuzzer->device)
    };

    test.name = entry->name;
    test.kernel = FINDING_FILE;
    char *refusal = test_refusal(&test, job.route, fuzzer->device, &fuzzer->given->cases);
    if (refusal) {
        seen.last = answer_with(job_result(&job));
        result_set_owned(seen.last.result, CAUSE_CAPABILITY, refusal);
    } else {
        fuzzer_begin_program(fuzzer, 1);
        seen = fuzzer_repeat(fuzzer, request, 1, timeout_for(entry),
                             (struct rerun){ known->built_in ? 1 : WITNESS_TRIES, 1, 0, is_covered,
                                             entry, UNTIL_SAME });
    }
    header_free(&header);
    return seen;
}

static void call_stale(const struct fuzz_thread *thread, const struct finding_entry *entry,
                       const struct result *result)
{
    char *name = routed_name(entry->name, result->route);

    notify(thread->campaign,
           format_string("stale known failure at %s: its witness of %s %s on %s%s%s", entry->where,
                         name, result->status == STATUS_PASS ? "passes" : "fails in another way",
                         thread->target->device->id, result->status == STATUS_PASS ? "" : ": ",
                         result->status == STATUS_PASS ? "" : result->message),
           NOTICE_STALE | (thread->campaign->hunt->known->built_in ? 0 : NOTICE_PROBLEM));
    free(name);
}

static void call_unproven(const struct fuzz_thread *thread, const struct finding_entry *entry,
                          const struct answer *answer)
{
    notify(thread->campaign,
           format_string("the witness of the known failure at %s did not run on %s, so it excuses "
                         "nothing: %s",
                         entry->where, thread->target->device->id,
                         answer->result ? answer->result->message : answer->reason),
           answer->obstacle == LINK_DROPPED ? NOTICE_PROBLEM : 0);
}

static void write_entry(const struct fuzz_thread *thread, const struct finding_entry *entry,
                        const struct reruns *seen, bool stale)
{
    const struct hunt_listener *listener = thread->campaign->listener;
    struct finding_entry own = *entry;

    own.hangs |= seen->same && seen->last.result && seen->last.result->status == STATUS_TIMEOUT;

    json_t *line =
        entry_to_json(&own, thread->target->route,
                      stale && answer_passes(&seen->last) ? FINDING_REPAIRED : FINDING_KNOWN);
    if (thread->campaign->hunt->known->built_in)
        json_object_set_new(line, "built_in", json_true());
    if (!seen->same)
        json_object_set_new(line, "unproven", json_true());
    listener->entry(listener->data, thread->target->device, line);
}

/* Built-in findings are so many that a hunt which avoided them would test little. */
void rerun_witness(struct fuzz_thread *thread, const struct finding_entry *entry)
{
    struct fuzz_target *target = thread->target;
    const bool built_in = thread->campaign->hunt->known->built_in;
    struct reruns seen = run_witness(thread, entry);
    struct finding_entry avoided = *entry;
    const struct result *last = seen.last.result;
    const bool ran = last && last->status != STATUS_SKIP,
               stale = ran && !seen.same && !(entry->flaky && last->status == STATUS_PASS);

    if (check_answer(thread, &seen.last) || seen.last.obstacle == MIGHT_HANG) {
        if (seen.same)
            known_bugs_add(built_in ? &target->built_in : &target->bugs, entry, NULL);
        /* A flaky one there also explains a failure that goes away. */
        avoided.flaky &= ran;
        if (!built_in && !stale)
            known_bugs_add(&target->avoided, &avoided, NULL);
        if (stale)
            call_stale(thread, entry, last);
        if (!ran)
            call_unproven(thread, entry, &seen.last);
        write_entry(thread, entry, &seen, stale);
    }
    answer_free(&seen.last);
}
