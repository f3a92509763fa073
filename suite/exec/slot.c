/* One thread of the supervisor: it takes a task at a time, case by case, to its results. */
#include "suite/exec/slot.h"

#include "suite/base/interrupt.h"
#include "suite/exec/batch.h"
#include "suite/exec/rerun.h"
#include "suite/plan/replay.h"
#include "suite/result/accuracy.h"

/* After this many crashes or timeouts of a test on a device, its other cases there are skipped. */
#define MOST_DEATHS 2
/* A case in which the whole run has ended so often is taken for the cause. */
#define MOST_STRIKES 2
/* Other workers hardly keep a GPU's groups from overlapping, so more tries alone would add little.
 */
#define MOST_SIZES_ALONE_ON_A_GPU 8
/* A driver that fails every test should not cost new workers for each. */
#define MOST_TESTS_RECHECKED 100

/* Known deaths give up only the sizes that their entry covers, or they would hide the others. */
struct deaths {
    unsigned unexpected, known;
    const struct known_entry *entry; /* of the known ones */
};

/* One task, while a slot works on it. */
struct task_run {
    struct slot *slot;
    const struct task *task;
    struct case_list cases;
    enum worker_choice worker;            /* for its next case */
    const struct known_entry *known_hang; /* whose witness has hung */
    bool has_lost_link, has_failed;
    /* After a batch that settles no case, some run alone: twice as many each time. */
    size_t next_batch, pause;
    struct deaths deaths;
    struct rechecks rechecks;
    struct spelling crowded; /* the local size at which it had to run alone */
    unsigned crowded_sizes;
    double worst_share; /* of a sweep so far */
    double seconds;     /* of its cases so far, without the start of a worker */
};

static atomic_bool *hang_flags(const struct supervisor *s, const struct device *device)
{
    return s->hung +
           (size_t)(device - s->plan->survey->devices) * s->plan->options->catalogue->count;
}

/* All routes of a driver end in one back end, so a test's tasks on one device share it. */
atomic_bool *hang_flag(const struct supervisor *s, const struct task *task)
{
    return hang_flags(s, task->device) + (task->test - s->plan->options->catalogue->tests);
}

/* ---- Workers ---- */

static void close_session(struct slot *slot)
{
    bool problem = false;
    char *complaint AUTO_FREE = slot->session ? session_close(slot->session, &problem) : NULL;

    if (complaint)
        notify(slot->s->listener, slot->device, NOTICE_LASTING | (problem ? NOTICE_PROBLEM : 0),
               "device %s: %s", slot->device->id, complaint);
    slot->session = NULL;
    slot->has_sound_work = slot->is_suspect = false;
}

static struct session *session_for(struct slot *slot, const struct device *device)
{
    if (slot->device != device)
        close_session(slot);
    if (!slot->session)
        slot->session = session_open(slot->device = device, slot->s->settings);
    return slot->session;
}

/* A wrong kernel can overwrite its worker's heap, so no other test runs there. Such a worker is
 * killed. One that has done sound work is first closed, since a driver can die in that too. */
static struct task_context prepare_worker(struct task_run *run)
{
    struct slot *slot = run->slot;
    const struct task *task = run->task;

    if (task->fate != WORKER_LIVES && slot->has_sound_work && !slot->is_suspect)
        close_session(slot);
    session_for(slot, task->device);
    run->worker = slot->is_suspect || run->cases.after.count ? NEW_WORKER : PRESENT_WORKER;
    slot->has_sound_work = task->fate == WORKER_LIVES;
    slot->is_suspect = false;
    return (struct task_context){ &slot->s->excuses, slot->session, task,
                                  hang_flags(slot->s, task->device) };
}

/* A race in the driver that crashes at times can damage the worker in a case that passes, too. */
static bool crashes_at_times(const struct task *task)
{
    FOR_EACH_ENTRY(entry, task->known)
        if (entry->flaky && entry->statuses & 1U << STATUS_CRASH &&
            known_is_for(entry, task->test->name, task->route))
            return true;
    return false;
}

/* ---- One case ---- */

static void name_case(const struct task_run *run, const struct planned_case *planned, size_t index,
                      struct result *result)
{
    const struct supervisor *s = run->slot->s;

    free(result->device);
    free(result->replay);
    result->device = copy_string(run->task->device->id);
    result->index = index;
    result->witness = planned->is_witness;
    if (run->cases.after.count) {
        free(result->after);
        result->after = history_spell(&run->cases.after, run->task->test);
    }
    result->replay =
        (result->status != STATUS_PASS && result->status != STATUS_SKIP) || is_unjudged(result)
            ? replay_line(s->settings, &planned->job, result,
                          run->task->has_built_in_entry && !s->plan->known.built_in)
            : NULL;
}

/* A death that has gone away says nothing of the other cases. A known error costs a worker too, if
 * it comes in a launch. */
static void count_death(struct deaths *deaths, const struct known_entry *entry,
                        const struct result *failure)
{
    const bool is_death =
        failure->status == STATUS_CRASH || failure->status == STATUS_TIMEOUT ||
        (entry && failure->status == STATUS_ERROR && failure->phase == PHASE_LAUNCH);

    if (!is_death || ((failure->may_also & 1U << STATUS_PASS) && !failure->recurs))
        return;
    if (!entry) {
        deaths->unexpected++;
        return;
    }
    deaths->known = entry == deaths->entry ? deaths->known + 1 : 1;
    deaths->entry = entry;
}

/* An unexpected failure is written down before it runs again, so that no stop can lose it. Returns
 * false if a signal cut its excuse short; a resumed run then has the case again. */
static bool examine(struct task_run *run, const struct task_context *context,
                    const struct planned_case *planned, size_t index, struct request request,
                    struct result *failure)
{
    struct slot *slot = run->slot;
    struct supervisor *s = slot->s;
    const struct history before = *session_history(slot->session);
    const struct known_entry *entry = excuse(context, request, &before, failure);

    if (entry) {
        count_death(&run->deaths, entry, failure);
        if (planned->evidence_for == entry && failure->status == STATUS_TIMEOUT && entry->hangs &&
            s->plan->options->shapes.profile != PROFILE_FULL)
            run->known_hang = entry;
        return true;
    }
    FOR_EACH_ENTRY(untried, run->task->known)
        if (interrupted() && known_covers(untried, failure))
            return false;
    name_case(run, planned, index, failure);
    tell_listener(s->listener, (struct news){ CASE_FAILING, run->task, .result = failure });
    slot->tests_rechecked += !run->has_failed;
    run->has_failed = true;
    if (!s->settings->in_process && slot->tests_rechecked <= MOST_TESTS_RECHECKED)
        recheck(&run->rechecks, slot->session, request, &before, failure);
    count_death(&run->deaths, NULL, failure);
    return true;
}

static struct answer run_as_evidence(struct task_run *run, const struct task_context *context,
                                     const struct known_entry *entry)
{
    bool stale;
    const struct answer answer = run_witnesses(context, entry, run->worker, &stale);

    /* Before the result, or a run that is killed between the two would resume without it. */
    if (stale) {
        char *name AUTO_FREE = routed_name(run->task->test->name, run->task->route);
        notify(run->slot->s->listener, run->task->device, staleness(entry) | NOTICE_LASTING,
               "stale known failure at %s: its witness of %s passes on %s", entry->where, name,
               run->task->device->id);
    }
    return answer;
}

/* With `seen`, which it takes, the case does not run: that is its answer. */
static struct answer run_scheduled(struct task_run *run, const struct planned_case *planned,
                                   size_t index, bool rehearsal, const struct answer *seen)
{
    struct slot *slot = run->slot;
    struct job job = planned->job;

    schedule_enter(slot->s->schedule, slot->number,
                   !rehearsal && (job.test->flags & TEST_CONTENDED));

    const struct task_context context = prepare_worker(run);
    const struct request request = { .job = &job,
                                     .after = run->cases.after.count ? &run->cases.after : NULL,
                                     .worker = run->worker,
                                     .launch_seconds = planned->launch_seconds,
                                     .hung = hang_flag(slot->s, run->task) };
    job.once = rehearsal;
    struct answer answer = seen ? *seen
                           : planned->evidence_for
                               ? run_as_evidence(run, &context, planned->evidence_for)
                               : session_run(slot->session, &request);
    job.once = false;
    if (answer.result)
        answer.result->expected = !answer_fails(&answer);
    if (answer.result && !answer.result->expected && planned->evidence_for) {
        job.request = request_of(answer.result);
        job.seed = answer.result->seed;
    }
    if (answer_fails(&answer) && !examine(run, &context, planned, index, request, answer.result)) {
        answer_free(&answer);
        answer = interruption();
    }
    schedule_leave(slot->s->schedule, slot->number,
                   answer.result && answer.result->status != STATUS_SKIP);
    return answer;
}

/* A contended case is first rehearsed beside the others, which also gets its compile out of the
 * way. That result stands, unless it is a pass that saw too little interleaving. */
static struct answer run_case(struct task_run *run, const struct planned_case *planned,
                              size_t index)
{
    const struct spelling size = spell_local_size(&planned->job.request.local);

    if ((run->task->test->flags & TEST_CONTENDED) && !planned->evidence_for &&
        run->slot->s->slot_count > 1 && strcmp(size.text, run->crowded.text) != 0) {
        struct answer answer = run_scheduled(run, planned, index, true, NULL);

        if (!answer_passes(&answer) || answer.result->interleaving >= ENOUGH_INTERLEAVING ||
            (!run->task->device->cpu && ++run->crowded_sizes > MOST_SIZES_ALONE_ON_A_GPU))
            return answer;
        answer_free(&answer);
        run->crowded = size;
    }
    return run_scheduled(run, planned, index, false, NULL);
}

/* ---- One task ---- */

/* Takes the answer. Returns whether to go on. */
static bool deliver(struct task_run *run, const struct planned_case *planned, size_t index,
                    struct answer answer)
{
    struct supervisor *s = run->slot->s;
    const struct task *task = run->task;
    const enum obstacle obstacle = answer.obstacle;

    if (obstacle == DEVICE_LOST && schedule_drop(s->schedule, task->device)) {
        char *label AUTO_FREE = device_label(task->device);
        notify(s->listener, task->device, NOTICE_PROBLEM, "device %s is lost: %s", label,
               answer.reason);
    }
    if (obstacle == DEVICE_LOST || obstacle == INTERRUPTED) {
        answer_free(&answer);
        return false;
    }
    struct result result AUTO(result_free) = result_or_skip(answer, &planned->job);
    result.expected |= !status_is_failure(result.status);
    name_case(run, planned, index, &result);
    if ((!result.expected || result.cause == CAUSE_VARIES) && test_is_users(task->test))
        session_cast_doubt(session_for(run->slot, task->device), &planned->job, &result);
    run->has_lost_link |= obstacle == LINK_DROPPED;
    if (obstacle == LINK_DROPPED)
        notify(s->listener, task->device, NOTICE_PROBLEM | NOTICE_LASTING,
               "%s did not run: %s\n  replay: %s", result.test, result.message, result.replay);
    run->seconds += result.ms / 1000;
    const struct accuracy measured = accuracy_from_json(result.observations);
    if (measured.focus && measured.share > run->worst_share) {
        run->worst_share = measured.share;
        run->cases.focus = measured.focus;
    }
    tell_listener(s->listener, (struct news){ CASE_DONE, task, .result = &result });
    s->results++;
    if (s->settings->fail_fast && !result.expected) {
        s->stopping = true;
        schedule_drop(s->schedule, NULL);
    }
    return !s->stopping && !interrupted();
}

/* NULL if the task's cases can run, or else why not. To be freed. */
static char *task_refusal(const struct task_run *run, enum cause *cause)
{
    const struct task *task = run->task;
    char *missing = test_refusal(task->test, task->route, task->device, run->slot->s->plan->cases);
    /* Another device's passes must not hide it. If it is the only one, nothing runs, which is no
     * success either. */
    const bool unusable = (task->device->unavailable || task->device->other_byte_order) &&
                          run->slot->s->plan->survey->count > 1;

    *cause = unusable || (!missing && run->cases.withheld && task->hang_is_presumed)
                 ? CAUSE_NOT_JUDGED
             : missing ? CAUSE_CAPABILITY
                       : CAUSE_WITHHELD;
    if (missing || !run->cases.withheld)
        return missing;
    return format_string("known to hang %s, so it runs only when named in full: %s",
                         task->hang_is_presumed ? "another version of this driver" : "this device",
                         run->cases.withheld->reason);
}

/* NULL if the case is still to be run. */
static const char *reason_to_give_up(const struct task_run *run, const struct planned_case *planned)
{
    const struct deaths *deaths = &run->deaths;

    if (planned->evidence_for)
        return NULL;
    if (run->has_lost_link)
        return "a case of the test has lost the link";
    if (run->known_hang && known_covers_job(run->known_hang, &planned->job))
        return "known to hang at this size, as its witness has";
    if (*hang_flag(run->slot->s, run->task) &&
        (run->has_failed || deaths->unexpected || deaths->known))
        return "the test has hung this device";
    if (deaths->unexpected >= MOST_DEATHS)
        return "the test has crashed or timed out twice on this device";
    return deaths->known >= MOST_DEATHS && known_covers_job(deaths->entry, &planned->job)
               ? "its known failure has ended two workers on this device"
               : NULL;
}

static struct answer without_running(const struct job *job, enum cause cause, const char *message)
{
    struct result result = job_result(job);

    result.phase = cause == CAUSE_RUN_ENDED ? PHASE_LAUNCH : result.phase;
    result_set(&result, cause, "%s", message);
    return answer_with(result);
}

/* Of a case that is given up, `cause` says why. */
static struct answer answer_alone(struct task_run *run, size_t index, enum cause cause)
{
    const struct planned_case planned = case_at(&run->cases, index);
    const char *skip = reason_to_give_up(run, &planned);

    return skip ? without_running(&planned.job, cause, skip) : run_case(run, &planned, index);
}

static bool deliver_at(struct task_run *run, size_t index, struct answer answer)
{
    const struct planned_case planned = case_at(&run->cases, index);

    return deliver(run, &planned, index, answer);
}

/* A batch that has failed does not say for sure which case did, so each runs alone, and the suspect
 * last. If none fails then, the batch's failure is the suspect's. A final one is that at once.
 * Takes the failure. */
static bool deliver_after_failure(struct task_run *run, struct batch_run *batch, size_t first,
                                  enum cause cause)
{
    const size_t suspect = first + batch->suspect;
    const struct planned_case planned = case_at(&run->cases, suspect);
    bool go_on =
        !batch->is_final ||
        deliver_at(run, suspect, run_scheduled(run, &planned, suspect, false, &batch->failure));

    for (size_t i = first + batch->settled; go_on && i < first + batch->count; i++)
        if (i != suspect)
            go_on = deliver_at(run, i, answer_alone(run, i, cause));
    if (batch->is_final)
        return go_on;
    struct answer alone = go_on ? answer_alone(run, suspect, cause) : interruption();
    const bool stands = !run->has_failed && alone.obstacle != LINK_DROPPED && !interrupted();

    answer_free(stands ? &alone : &batch->failure);
    if (stands)
        alone = run_scheduled(run, &planned, suspect, false, &batch->failure);
    return deliver_at(run, suspect, alone) && go_on;
}

/* Returns how many cases from `first` on it has dealt with, which may be none. */
static size_t try_batch(struct task_run *run, size_t first, enum cause cause, bool *go_on)
{
    struct slot *slot = run->slot;
    struct batch_run *batch AUTO_FREE = allocate(1, sizeof *batch);

    gather_batch(batch, run->task, &run->cases, first);
    if (batch->count < 2)
        return 0;
    schedule_enter(slot->s->schedule, slot->number, false);
    prepare_worker(run);
    run_batch(batch, slot->session,
              (struct request){ .worker = run->worker, .hung = hang_flag(slot->s, run->task) });
    schedule_leave(slot->s->schedule, slot->number, batch->settled);
    run->pause = batch->settled ? 0 : MIN(2 * run->pause + 1, MOST_IN_A_BATCH);
    run->next_batch = first + run->pause;
    for (size_t i = 0; i < batch->settled; i++) {
        batch->results[i].expected = true;
        *go_on &= deliver_at(run, first + i, answer_with(batch->results[i]));
    }
    if (!batch->failure.result && !batch->failure.obstacle)
        return batch->settled;
    *go_on &= deliver_after_failure(run, batch, first, cause);
    return batch->count;
}

static bool wants_batch(const struct task_run *run, size_t first)
{
    return !run->has_failed && !run->has_lost_link && !run->deaths.unexpected &&
           first >= run->next_batch && !run->slot->s->settings->in_process;
}

static void run_cases(struct task_run *run, const char *refusal, enum cause cause)
{
    const struct task *task = run->task;
    /* A remote device cannot have ended the run. */
    bool go_on = true, ended_runs = task->progress.strikes >= MOST_STRIKES && !task->device->remote;

    for (size_t i = 0, batched; go_on && i < run->cases.count; i += MAX(batched, 1)) {
        batched = !refusal && wants_batch(run, i) ? try_batch(run, i, cause, &go_on) : 0;
        if (batched || progress_has(&task->progress, i))
            continue;
        const struct job job = case_at(&run->cases, i).job;

        go_on =
            deliver_at(run, i,
                       ended_runs ? without_running(&job, CAUSE_RUN_ENDED,
                                                    "twice the whole run ended within this case; "
                                                    "the machine may have gone down")
                       : refusal  ? without_running(&job, cause, refusal)
                                  : answer_alone(run, i, cause));
        run->deaths.unexpected += ended_runs ? MOST_DEATHS : 0;
        ended_runs = false;
    }
}

/* The parts of a sweep grow, so each is begun only if the last one's pace brings it to its end in
 * time. What is left out has no result, so that --resume goes on with it. */
static void run_sweep(struct task_run *run)
{
    struct supervisor *s = run->slot->s;
    const struct task *task = run->task;
    const bool has_time = budget_take(&s->budget);
    double deadline = has_time ? 0 : now(), seconds_a_run = 0;
    bool go_on = true, has_share = !has_time;

    for (size_t i = 0; go_on && i < run->cases.count; i++) {
        if (progress_has(&task->progress, i))
            continue;
        const struct planned_case planned = case_at(&run->cases, i);
        const double runs = (double)request_resolve(&planned.job.request, 1).items, start = now();
        const char *skip = reason_to_give_up(run, &planned);

        if (skip || (deadline > 0 && start + runs * seconds_a_run >= deadline)) {
            s->results += i < task->least_count ? 0 : 1;
            deadline = start;
            continue;
        }
        if (s->settings->timeout > 0 && runs * seconds_a_run > s->settings->timeout / 2) {
            deliver(run, &planned, i,
                    without_running(
                        &planned.job, CAUSE_NOT_JUDGED,
                        "its next part might outlast --timeout; run it anew with a higher one"));
            return;
        }
        const double before = run->seconds;
        struct answer answer = run_case(run, &planned, i);

        /* The device can run the function, so the rest of the sweep is owed. */
        if (i >= task->least_count && answer.result && answer.result->status == STATUS_SKIP &&
            answer.result->phase != PHASE_COMPARE) {
            answer.result->cause = CAUSE_NOT_JUDGED;
            deliver(run, &planned, i, answer);
            return;
        }
        go_on = deliver(run, &planned, i, answer);
        /* The first two parts are mostly builds. */
        seconds_a_run = i > task->least_count ? (run->seconds - before) / runs : 0;
        if (!has_share && i + 1 >= task->least_count)
            deadline = budget_deadline(&s->budget, run->seconds);
        has_share |= i + 1 >= task->least_count;
    }
}

static void run_task(struct slot *slot, const struct task *task)
{
    struct supervisor *s = slot->s;
    struct task_run run = { .slot = slot,
                            .task = task,
                            .cases = task_cases(s->plan, task),
                            .deaths.unexpected = task->progress.deaths };
    enum cause cause;
    char *refusal AUTO_FREE = task_refusal(&run, &cause);

    if (!refusal && task->progress.count < run.cases.count)
        tell_listener(s->listener, (struct news){ TASK_BEGUN, .task = task });
    if (run.cases.swept)
        run_sweep(&run);
    else
        run_cases(&run, refusal, cause);
    if (!refusal && slot->session && !s->settings->in_process)
        slot->is_suspect |= session_may_be_damaged(slot->session) || crashes_at_times(task);
    case_list_free(&run.cases);
    tell_listener(s->listener, (struct news){ TASK_DONE, .task = task });
}

void run_slot(void *supervisor, size_t number)
{
    struct slot slot = { .s = supervisor, .number = number };

    for (const struct task *task; (task = schedule_next(slot.s->schedule, number));)
        run_task(&slot, task);
    close_session(&slot);
}
