/* Generates the kernels of some seeds, builds them together, and launches each several times. */
#include "suite/base/random.h"
#include "suite/fuzz/campaign.h"

#define MOST_STAND_INS 2000
/* The first is as it was generated, the second has other inputs and groups, and the rest another
 * local size too. */
#define LAUNCHES 4
/* Some drivers compile anew for each local size. Those launches get this share of a hunt's time. */
#define SHARE_OF_RESIZING 0.05

static bool expects_failure(struct known_bugs *bugs, const struct tree *tree,
                            const struct shape *shape, bool in_batch)
{
    if (!bugs || !known_bugs_next(bugs, NULL))
        return false;
    struct constructs has = constructs_of(tree, shape);
    has.has[CONSTRUCT_COMPANY] = in_batch;
    return known_bugs_expect_failure(bugs, &has, NULL);
}

/* A solitary kernel is left as it comes, since other causes may need the same constructs. */
static struct known_bugs *steering_for(struct known_bugs *bugs, uint64_t seed)
{
    return seed_is_solitary(seed) ? NULL : bugs;
}

struct seeded_kernel hunt_draw(struct known_bugs *bugs, const struct device *device, uint64_t seed)
{
    for (unsigned i = 0;; i++, seed += STAND_IN_STEP) {
        struct shape shape;
        struct tree *tree = generate(seed, device, &shape);

        if (i == MOST_STAND_INS || !expects_failure(steering_for(bugs, seed), tree, &shape, true))
            return (struct seeded_kernel){ generated_make(tree, &shape), seed };
        free(tree);
    }
}

static void conclude(struct fuzz_thread *thread, const struct batch *batch, struct result *result)
{
    struct campaign *h = thread->campaign;

    if (status_is_failure(result->status))
        investigate(thread, batch, result);
    if (!status_is_failure(result->status)) {
        set_replay(thread, &(struct batch){ { batch->members[batch->subject] }, 1, 0 }, result);
        result->expected = true;
    }
    if (result->cause == CAUSE_INVALID_CASE)
        notify(h,
               format_string("a bug of clcheck, not of the driver: %s\n  replay: %s",
                             result->message, result->replay),
               NOTICE_LASTING);
    else if (is_unjudged(result))
        notify(h,
               format_string("a kernel did not run: %s\n  replay: %s", result->message,
                             result->replay),
               NOTICE_PROBLEM | NOTICE_LASTING);
    thread->target->passed += result->status == STATUS_PASS;
    thread->target->excused += result->known != NULL;
    h->listener->result(h->listener->data, result);
    if (thread->fuzzer.given->fail_fast && !result->expected)
        h->stopping = true;
    check_answer(thread, &(struct answer){ .result = result });
}

/* Returns false if there is nothing to record, since the hunt is ending on this device. */
static bool launch(struct fuzz_thread *thread, const struct generated *kernel, uint64_t seed,
                   struct result *result)
{
    const struct job job = generated_job(kernel, seed, thread->target->route);
    const struct answer answer = fuzzer_run(&thread->fuzzer, &job, kernel->company, FULL_TIMEOUT);
    const bool counts = check_answer(thread, &answer);

    *result = result_or_skip(answer, &job);
    if (!counts)
        result_free(result);
    return counts;
}

/* NULL if the launch is left out. */
static struct generated *variation(struct fuzz_thread *thread, const struct batch *batch,
                                   unsigned number)
{
    const struct seeded_kernel *m = &batch->members[batch->subject];
    const bool resized = number > 1, replays = thread->campaign->hunt->count == 1;
    struct shape shape = m->kernel->shape;

    if (resized && !replays &&
        thread->resizing_seconds > SHARE_OF_RESIZING * (now() - thread->began))
        return NULL;
    struct tree *tree = vary(m->kernel->tree, hash_number(m->seed, number), resized,
                             thread->target->device, &shape);
    struct generated *varied = generated_make(tree, &shape);
    if (expects_failure(steering_for(&thread->target->avoided, m->seed), tree, &shape, false) ||
        !generated_is_valid(varied)) {
        generated_free(varied);
        return NULL;
    }
    generated_follow(varied, m->kernel);
    return varied;
}

/* The kernel has one result: that of its first failure, or else of its first launch. */
static void vary_and_conclude(struct fuzz_thread *thread, const struct batch *batch,
                              struct result *result)
{
    struct batch varied = *batch;
    struct generated *kernel = NULL;

    for (unsigned number = 1; number < LAUNCHES && result->status == STATUS_PASS; number++) {
        const double began = now();
        struct result further;

        generated_free(kernel);
        if (!(kernel = variation(thread, batch, number)))
            continue;
        const bool ran = launch(thread, kernel, result->seed, &further);
        thread->resizing_seconds += number > 1 ? now() - began : 0;
        further.ms = result->ms += further.ms;
        const bool replaces = status_is_failure(further.status) || is_unjudged(&further);
        result_free(ran && replaces ? result : &further);
        if (!ran)
            break;
        if (!result->test) {
            *result = further;
            varied.members[varied.subject].kernel = kernel;
        }
    }
    conclude(thread, &varied, result);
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
static uint64_t own_seed(const struct fuzz_thread *thread, const struct seeded_kernel *m)
{
    const uint64_t first = thread->fuzzer.given->plan.seed;
    return first + (m->seed - first) % STAND_IN_STEP;
}

/* The failure goes to a kernel that it needs, and that one leaves the batch. */
static void blame_build(struct fuzz_thread *thread, struct batch *batch, struct result *result)
{
    const struct batch least = least_batch(&thread->fuzzer, batch, result);
    const struct seeded_kernel *first = &least.members[least.subject];

    result->seed = own_seed(thread, first);
    result->shape = first->kernel->shape;
    if (least.count == 1) {
        struct result alone;
        const bool ran = launch(thread, first->kernel, result->seed, &alone);
        /* A failure that comes and goes is not lost to a pass. */
        const bool replaces =
            ran && (status_is_failure(alone.status) || !status_is_failure(result->status));

        result_free(replaces ? result : &alone);
        if (replaces)
            *result = alone;
    }
    conclude(thread, &least, result);
    remove_member(batch, first->kernel);
}

/* Launches `count` kernels, from the subject on. */
static void run_program(struct fuzz_thread *thread, struct batch batch, size_t count)
{
    const size_t launched_from = batch.subject;

    batch_join(&batch);
    fuzzer_begin_program(&thread->fuzzer, batch.count);
    while (batch.subject < MIN(launched_from + count, batch.count) &&
           may_go_on(thread->campaign, thread->target)) {
        const struct seeded_kernel *m = &batch.members[batch.subject];
        struct result result;

        if (!launch(thread, m->kernel, own_seed(thread, m), &result))
            return;
        if (failed_to_build(&result) && count > 1) {
            struct batch rest = { .count = batch.count - batch.subject };

            memcpy(rest.members, m, rest.count * sizeof *m);
            blame_build(thread, &rest, &result);
            result_free(&result);
            if (rest.count)
                run_program(thread, rest, rest.count);
            return;
        }
        vary_and_conclude(thread, &batch, &result);
        result_free(&result);
        batch.subject++;
    }
}

/* As --with asks. A program has its kernels in the order of their seeds. */
static void run_with_companions(struct fuzz_thread *thread, struct seeded_kernel own)
{
    const struct hunt *hunt = thread->campaign->hunt;
    struct batch batch = { { own }, 1, 0 };

    for (size_t i = 0; i < hunt->companion_count; i++) {
        const struct seeded_kernel other =
            hunt_draw(NULL, thread->target->device, hunt->companions[i]);

        if (!batch_admits(&batch, other.kernel, thread->target->device))
            fatal("--with %" PRIu64 ": that kernel is built in another way, or the program would "
                  "have too much constant data",
                  other.seed);
        size_t at = batch.count++;
        for (; at && batch.members[at - 1].seed % STAND_IN_STEP > other.seed % STAND_IN_STEP; at--)
            batch.members[at] = batch.members[at - 1];
        batch.members[at] = other;
        batch.subject += at <= batch.subject;
    }
    run_program(thread, batch, 1);
    batch_free(&batch);
}

void run_block(struct fuzz_thread *thread, const uint64_t *seeds, size_t count)
{
    struct batch left = { .count = count };

    for (size_t i = 0; i < count; i++) {
        left.members[i] = hunt_draw(&thread->target->avoided, thread->target->device, seeds[i]);
        thread->target->stand_ins += left.members[i].seed != seeds[i];
        thread->target->drawn++;
    }
    if (left.count && thread->campaign->hunt->companion_count) {
        run_with_companions(thread, left.members[0]);
        return;
    }
    while (left.count) {
        const struct seeded_kernel first = left.members[0];
        struct batch program = { { first }, 1, 0 };

        for (size_t i = 1; i < left.count && !seed_is_solitary(first.seed); i++)
            if (!seed_is_solitary(left.members[i].seed) &&
                batch_admits(&program, left.members[i].kernel, thread->target->device))
                program.members[program.count++] = left.members[i];
        for (size_t i = 0; i < program.count; i++)
            remove_member(&left, program.members[i].kernel);
        run_program(thread, program, program.count);
        batch_free(&program);
    }
}
