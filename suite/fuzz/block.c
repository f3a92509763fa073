/* Generates the kernels of some seeds, builds them together, and launches each several times. */
#include "suite/fuzz/since.h"
#include "suite/fuzz/stages.h"

/* The first is as it was generated, the second has other inputs and groups, and the rest another
 * local size too. */
#define LAUNCHES 4
/* Some drivers compile anew for each local size. Those launches get this share of a hunt's time. */
#define SHARE_OF_RESIZING 0.05

static struct drawing drawing_for(const struct fuzzer *fuzzer)
{
    const struct fuzz_target *t = fuzzer->target;

    return (struct drawing){ t->settings, t->drawn_for, &t->avoided,
                             shielded_constructs(&t->constructs) };
}

static void conclude(struct fuzzer *fuzzer, const struct batch *batch, struct result *result)
{
    struct hunt *hunt = fuzzer->hunt;
    const struct batch alone = subject_alone(batch);

    if (status_is_failure(result->status) && !investigate(fuzzer, batch, result))
        return;
    if (!status_is_failure(result->status)) {
        set_replay(fuzzer, &alone, result);
        result->expected = true;
    }
    if (result->cause == CAUSE_INVALID_CASE)
        notify(hunt->listener, NULL, NOTICE_LASTING,
               "a bug of clcheck, not of the driver: %s\n  replay: %s", result->message,
               result->replay);
    else if (is_unjudged(result))
        notify(hunt->listener, NULL, NOTICE_PROBLEM | NOTICE_LASTING,
               "a kernel did not run: %s\n  replay: %s", result->message, result->replay);
    count_for_target(hunt, fuzzer->target, result);
    if (fuzzer->target->earlier) {
        tally_constructs(&fuzzer->target->constructs, batch_subject(batch),
                         starts_with(result->test, OLD_BUG_PREFIX));
        if (result->status == STATUS_PASS)
            sound_earlier_build(fuzzer, &alone, result->seed);
    }
    tell_listener(hunt->listener, (struct news){ CASE_DONE, .result = result });
    if (hunt->settings->fail_fast && !result->expected)
        hunt->stopping = true;
}

/* Returns false if there is nothing to record, since the hunt is ending on this device. */
static bool launch(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                   struct result *result)
{
    const struct job job = generated_job(kernel, seed, fuzzer->target->route);
    const struct answer answer = fuzzer_try(fuzzer, kernel, seed, FULL_TIMEOUT, 1);
    const bool counts = check_answer(fuzzer, &answer);

    *result = result_or_skip(answer, &job);
    if (!counts)
        result_free(result);
    return counts;
}

/* Puts `other` in the place of the result, or frees it. Returns `takes`. */
static bool take_if(bool takes, struct result *result, struct result *other)
{
    result_free(takes ? result : other);
    if (takes)
        *result = *other;
    return takes;
}

/* NULL if the launch is left out. */
static struct generated *variation(struct fuzzer *fuzzer, const struct batch *batch,
                                   unsigned number)
{
    const struct seeded_kernel *m = &batch->members[batch->subject];
    const bool resized = number > 1, replays = fuzzer->hunt->count == 1;
    const struct drawing drawing = drawing_for(fuzzer);

    if (!m->kernel->tree ||
        (resized && !replays &&
         fuzzer->resizing_seconds > SHARE_OF_RESIZING * (now() - fuzzer->began)))
        return NULL;
    return draw_variation(&drawing, m, number, resized);
}

/* The kernel has one result: that of its first failure, or else of its first launch. */
static void vary_and_conclude(struct fuzzer *fuzzer, const struct batch *batch,
                              struct result *result)
{
    struct batch varied = *batch;
    struct generated *launched[LAUNCHES] = { batch_subject(batch) };
    size_t count = 1;

    for (unsigned number = 1; number < LAUNCHES && result->status == STATUS_PASS; number++) {
        const double began = now();
        struct generated *kernel = variation(fuzzer, batch, number);
        struct result further;

        if (!kernel)
            continue;
        launched[count++] = kernel;
        const bool ran = launch(fuzzer, kernel, result->seed, &further);
        fuzzer->resizing_seconds += number > 1 ? now() - began : 0;
        if (!ran)
            break;
        further.ms = result->ms += further.ms;
        if (take_if(status_is_failure(further.status) || is_unjudged(&further), result, &further)) {
            varied.members[varied.subject].kernel = kernel;
            varied.before = launched;
            varied.before_count = count - 1;
        }
    }
    conclude(fuzzer, &varied, result);
    while (--count)
        generated_free(launched[count]);
}

static void remove_member(struct batch *batch, const struct generated *kernel)
{
    size_t kept = 0;

    for (size_t i = 0; i < batch->count; i++)
        if (batch->members[i].kernel != kernel)
            batch->members[kept++] = batch->members[i];
    batch->count = kept;
}

/* The seed that the results know a kernel by, whichever stand-in it is. */
static uint64_t own_seed(const struct fuzzer *fuzzer, const struct seeded_kernel *m)
{
    const uint64_t first = fuzzer->hunt->settings->plan.seed;
    return first + (m->seed - first) % STAND_IN_STEP;
}

/* The failure goes to a kernel that it needs, and that one leaves the batch. */
static void blame_build(struct fuzzer *fuzzer, struct batch *batch, struct result *result)
{
    const struct batch least = least_batch(fuzzer, batch, result);
    const struct seeded_kernel *first = &least.members[least.subject];
    struct result alone;

    result->seed = own_seed(fuzzer, first);
    result->shape = first->kernel->shape;
    /* A failure that comes and goes is not lost to a pass. */
    if (least.count == 1 && launch(fuzzer, first->kernel, result->seed, &alone))
        take_if(status_is_failure(alone.status) || !status_is_failure(result->status), result,
                &alone);
    conclude(fuzzer, &least, result);
    remove_member(batch, first->kernel);
}

/* Launches `count` kernels, from the subject on. */
static void run_program(struct fuzzer *fuzzer, struct batch batch, size_t count)
{
    const size_t launched_from = batch.subject;

    batch_join(&batch);
    fuzzer_begin_program(fuzzer, batch.count);
    while (batch.subject < MIN(launched_from + count, batch.count) &&
           may_go_on(fuzzer->hunt, fuzzer->target)) {
        const struct seeded_kernel *m = &batch.members[batch.subject];
        struct result result;

        if (!launch(fuzzer, m->kernel, own_seed(fuzzer, m), &result))
            return;
        if (failed_to_build(&result) && count > 1) {
            struct batch rest = { .count = batch.count - batch.subject };

            memcpy(rest.members, m, rest.count * sizeof *m);
            blame_build(fuzzer, &rest, &result);
            result_free(&result);
            if (rest.count)
                run_program(fuzzer, rest, rest.count);
            return;
        }
        vary_and_conclude(fuzzer, &batch, &result);
        result_free(&result);
        batch.subject++;
    }
}

/* As --with asks. A program has its kernels in the order of their seeds. */
static void run_with_companions(struct fuzzer *fuzzer, struct seeded_kernel own)
{
    const struct drawing as_they_come = { .settings = fuzzer->hunt->settings,
                                          .device = fuzzer->target->drawn_for };
    const struct hunt *hunt = fuzzer->hunt;
    struct batch batch AUTO(batch_free) = { { own }, .count = 1 };

    for (size_t i = 0; i < hunt->companion_count; i++) {
        const struct seeded_kernel other = draw_case(&as_they_come, hunt->companions[i], NULL);

        if (!batch_admits(&batch, other.kernel, fuzzer->target->drawn_for))
            fatal("--with %" PRIu64 ": that kernel is built in another way, or the program would "
                  "have too much constant data",
                  other.seed);
        size_t at = batch.count++;
        for (; at && batch.members[at - 1].seed % STAND_IN_STEP > other.seed % STAND_IN_STEP; at--)
            batch.members[at] = batch.members[at - 1];
        batch.members[at] = other;
        batch.subject += at <= batch.subject;
    }
    run_program(fuzzer, batch, 1);
}

/* A kernel that the compiler is known to fail on would take its whole batch along. */
static bool goes_alone(const struct fuzzer *fuzzer, const struct seeded_kernel *m)
{
    const struct constructs has = generated_constructs(m->kernel);

    FOR_EACH_BUG(b, &fuzzer->target->avoided)
        if (b->entry.says && constructs_are_among(&b->entry.needs, &has))
            return true;
    return seed_is_solitary(m->seed);
}

void run_block(struct fuzzer *fuzzer, const uint64_t *seeds, size_t count)
{
    const struct drawing drawing = drawing_for(fuzzer);
    struct batch left = { .count = count };
    bool alone[SEEDS_IN_BLOCK] = { false };

    for (size_t i = 0; i < count; i++) {
        bool avoids = false;

        left.members[i] = draw_case(&drawing, seeds[i], &avoids);
        fuzzer->target->stand_ins += avoids;
        fuzzer->target->drawn++;
    }
    if (left.count && fuzzer->hunt->companion_count) {
        run_with_companions(fuzzer, left.members[0]);
        return;
    }
    for (size_t i = 0; i < count; i++)
        alone[i] = goes_alone(fuzzer, &left.members[i]);
    for (size_t first = 0; first < count; first++) {
        struct batch program AUTO(batch_free) = { { left.members[first] },
                                                  .count = left.members[first].kernel != NULL };

        for (size_t i = first + 1; program.count && !alone[first] && i < count; i++) {
            if (left.members[i].kernel && !alone[i] &&
                batch_admits(&program, left.members[i].kernel, fuzzer->target->drawn_for)) {
                program.members[program.count++] = left.members[i];
                left.members[i].kernel = NULL;
            }
        }
        if (program.count)
            run_program(fuzzer, program, program.count);
    }
}
