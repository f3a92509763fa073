/* Generates the kernels of some seeds, builds them together, and launches each several times. */
#include "suite/base/random.h"
#include "suite/fuzz/stages.h"

#define MOST_STAND_INS 2000
/* The first is as it was generated, the second has other inputs and groups, and the rest another
 * local size too. */
#define LAUNCHES 4
/* Some drivers compile anew for each local size. Those launches get this share of a hunt's time. */
#define SHARE_OF_RESIZING 0.05

/* A solitary kernel is left as it comes, since other causes may need the same constructs. */
static bool is_avoided(const struct known_bugs *bugs, uint64_t seed, const struct tree *tree,
                       const struct shape *shape, bool in_batch)
{
    if (!bugs->first || seed_is_solitary(seed))
        return false;
    struct constructs has = constructs_of(tree, shape);
    has.has[CONSTRUCT_BATCH] = in_batch;
    return known_bugs_expect_failure(bugs, &has, NULL);
}

struct seeded_kernel draw_kernel(const struct known_bugs *avoided, const struct device *device,
                                 uint64_t seed)
{
    for (unsigned i = 0;; i++, seed += STAND_IN_STEP) {
        struct shape shape;
        struct tree *tree = generate(seed, device, &shape);

        if (i == MOST_STAND_INS || !is_avoided(avoided, seed, tree, &shape, true))
            return (struct seeded_kernel){ generated_make(tree, &shape), seed };
        free(tree);
    }
}

static void conclude(struct fuzzer *fuzzer, const struct batch *batch, struct result *result)
{
    struct hunt *hunt = fuzzer->hunt;
    const struct batch alone = subject_alone(batch);

    if (status_is_failure(result->status))
        investigate(fuzzer, batch, result);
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
    fuzzer->target->passed += result->status == STATUS_PASS;
    fuzzer->target->excused += result->known != NULL;
    tell_listener(hunt->listener, (struct news){ CASE_DONE, .result = result });
    if (hunt->settings->fail_fast && !result->expected)
        hunt->stopping = true;
}

/* Returns false if there is nothing to record, since the hunt is ending on this device. */
static bool launch(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                   struct result *result)
{
    const struct job job = generated_job(kernel, seed, fuzzer->target->route);
    const struct answer answer = fuzzer_try(fuzzer, kernel, seed, FULL_TIMEOUT);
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
    struct shape shape = m->kernel->shape;

    if (resized && !replays &&
        fuzzer->resizing_seconds > SHARE_OF_RESIZING * (now() - fuzzer->began))
        return NULL;
    struct tree *tree =
        vary(m->kernel->tree, hash_number(m->seed, number), resized, fuzzer->device, &shape);
    struct generated *varied = generated_make(tree, &shape);
    if (is_avoided(&fuzzer->target->avoided, m->seed, tree, &shape, false) ||
        !generated_is_valid(varied)) {
        generated_free(varied);
        return NULL;
    }
    generated_follow(varied, m->kernel);
    return varied;
}

/* The kernel has one result: that of its first failure, or else of its first launch. */
static void vary_and_conclude(struct fuzzer *fuzzer, const struct batch *batch,
                              struct result *result)
{
    struct batch varied = *batch;
    struct generated *kernel = NULL;

    for (unsigned number = 1; number < LAUNCHES && result->status == STATUS_PASS; number++) {
        const double began = now();
        struct result further;

        generated_free(kernel);
        if (!(kernel = variation(fuzzer, batch, number)))
            continue;
        const bool ran = launch(fuzzer, kernel, result->seed, &further);
        fuzzer->resizing_seconds += number > 1 ? now() - began : 0;
        if (!ran)
            break;
        further.ms = result->ms += further.ms;
        if (take_if(status_is_failure(further.status) || is_unjudged(&further), result, &further))
            varied.members[varied.subject].kernel = kernel;
    }
    conclude(fuzzer, &varied, result);
    generated_free(kernel);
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
    static const struct known_bugs none;
    const struct hunt *hunt = fuzzer->hunt;
    struct batch batch AUTO(batch_free) = { { own }, 1, 0 };

    for (size_t i = 0; i < hunt->companion_count; i++) {
        const struct seeded_kernel other = draw_kernel(&none, fuzzer->device, hunt->companions[i]);

        if (!batch_admits(&batch, other.kernel, fuzzer->device))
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

void run_block(struct fuzzer *fuzzer, const uint64_t *seeds, size_t count)
{
    struct batch left = { .count = count };

    for (size_t i = 0; i < count; i++) {
        left.members[i] = draw_kernel(&fuzzer->target->avoided, fuzzer->device, seeds[i]);
        fuzzer->target->stand_ins += left.members[i].seed != seeds[i];
        fuzzer->target->drawn++;
    }
    if (left.count && fuzzer->hunt->companion_count) {
        run_with_companions(fuzzer, left.members[0]);
        return;
    }
    while (left.count) {
        const struct seeded_kernel first = left.members[0];
        struct batch program AUTO(batch_free) = { { first }, 1, 0 };

        for (size_t i = 1; i < left.count && !seed_is_solitary(first.seed); i++)
            if (!seed_is_solitary(left.members[i].seed) &&
                batch_admits(&program, left.members[i].kernel, fuzzer->device))
                program.members[program.count++] = left.members[i];
        for (size_t i = 0; i < program.count; i++)
            remove_member(&left, program.members[i].kernel);
        run_program(fuzzer, program, program.count);
    }
}
