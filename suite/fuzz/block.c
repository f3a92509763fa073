/* Generates the kernels of some seeds, builds them together, and launches each several times. */
#include "suite/base/random.h"
#include "suite/fuzz/campaign.h"

#define MOST_STAND_INS 2000
/* The first is as it was generated, the second has other inputs and groups, and the rest another
 * local size too. */
#define LAUNCHES 4
/* Some drivers compile anew for each local size. Those launches get this share of a hunt's time. */
#define SHARE_OF_RESIZING 0.05

static bool expects_trouble(struct ledger *ledger, const struct tree *tree,
                            const struct shape *shape, bool in_company)
{
    if (!ledger || !ledger_next(ledger, NULL))
        return false;
    struct constructs has = constructs_of(tree, shape);
    has.has[CONSTRUCT_COMPANY] = in_company;
    return ledger_expects_trouble(ledger, &has, NULL);
}

/* A solitary kernel is left as it comes, since other causes may need the same constructs. */
static struct ledger *steering_for(struct ledger *ledger, uint64_t seed)
{
    return seed_is_solitary(seed) ? NULL : ledger;
}

struct member_kernel hunt_draw(struct ledger *ledger, const struct device *device, uint64_t seed)
{
    for (unsigned i = 0;; i++, seed += STAND_IN_STEP) {
        struct shape shape;
        struct tree *tree = generate(seed, device, &shape);

        if (i == MOST_STAND_INS || !expects_trouble(steering_for(ledger, seed), tree, &shape, true))
            return (struct member_kernel){ generated_make(tree, &shape), seed };
        free(tree);
    }
}

static void conclude(struct hunter *hunter, const struct company *company, struct result *result)
{
    struct campaign *h = hunter->campaign;

    if (status_is_failure(result->status))
        investigate(hunter, company, result);
    if (!status_is_failure(result->status)) {
        set_replay(hunter, &(struct company){ { company->members[company->subject] }, 1, 0 },
                   result);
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
    hunter->target->passed += result->status == STATUS_PASS;
    hunter->target->excused += result->known != NULL;
    h->listener->result(h->listener->data, result);
    if (hunter->fuzzer.given->fail_fast && !result->expected)
        h->stopping = true;
    heed_answer(hunter, &(struct answer){ .result = result });
}

/* Returns false if there is nothing to record, since the hunt is ending on this device. */
static bool launch(struct hunter *hunter, const struct generated *kernel, uint64_t seed,
                   struct result *result)
{
    const struct job job = generated_job(kernel, seed, hunter->target->route);
    const struct answer answer = fuzzer_run(&hunter->fuzzer, &job, kernel->company, PATIENT);
    const bool counts = heed_answer(hunter, &answer);

    *result = result_or_skip(answer, &job);
    if (!counts)
        result_free(result);
    return counts;
}

/* NULL if the launch is left out. */
static struct generated *variation(struct hunter *hunter, const struct company *company,
                                   unsigned number)
{
    const struct member_kernel *m = &company->members[company->subject];
    const bool resized = number > 1, replays = hunter->campaign->hunt->count == 1;
    struct shape shape = m->kernel->shape;

    if (resized && !replays &&
        hunter->resizing_seconds > SHARE_OF_RESIZING * (now() - hunter->began))
        return NULL;
    struct tree *tree = vary(m->kernel->tree, hash_number(m->seed, number), resized,
                             hunter->target->device, &shape);
    struct generated *varied = generated_make(tree, &shape);
    if (expects_trouble(steering_for(&hunter->target->avoided, m->seed), tree, &shape, false) ||
        !generated_is_valid(varied)) {
        generated_free(varied);
        return NULL;
    }
    generated_follow(varied, m->kernel);
    return varied;
}

/* The kernel has one result: that of its first failure, or else of its first launch. */
static void vary_and_conclude(struct hunter *hunter, const struct company *company,
                              struct result *result)
{
    struct company varied = *company;
    struct generated *kernel = NULL;

    for (unsigned number = 1; number < LAUNCHES && result->status == STATUS_PASS; number++) {
        const double began = now();
        struct result further;

        generated_free(kernel);
        if (!(kernel = variation(hunter, company, number)))
            continue;
        const bool ran = launch(hunter, kernel, result->seed, &further);
        hunter->resizing_seconds += number > 1 ? now() - began : 0;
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
    conclude(hunter, &varied, result);
    generated_free(kernel);
}

static void remove_member(struct company *company, const struct generated *kernel)
{
    size_t kept = 0;

    for (size_t i = 0; i < company->count; i++)
        if (company->members[i].kernel != kernel)
            company->members[kept++] = company->members[i];
    company->count = kept;
}

/* The seed that the results know a kernel by, whichever stand-in it is. */
static uint64_t own_seed(const struct hunter *hunter, const struct member_kernel *m)
{
    const uint64_t first = hunter->fuzzer.given->plan.seed;
    return first + (m->seed - first) % STAND_IN_STEP;
}

/* The failure goes to a kernel that it needs, and that one leaves the company. */
static void blame_build(struct hunter *hunter, struct company *company, struct result *result)
{
    const struct company least = least_company(&hunter->fuzzer, company, result);
    const struct member_kernel *first = &least.members[least.subject];

    result->seed = own_seed(hunter, first);
    result->shape = first->kernel->shape;
    if (least.count == 1) {
        struct result alone;
        const bool ran = launch(hunter, first->kernel, result->seed, &alone);
        /* A failure that comes and goes is not lost to a pass. */
        const bool replaces =
            ran && (status_is_failure(alone.status) || !status_is_failure(result->status));

        result_free(replaces ? result : &alone);
        if (replaces)
            *result = alone;
    }
    conclude(hunter, &least, result);
    remove_member(company, first->kernel);
}

/* Launches `count` kernels, from the subject on. */
static void run_program(struct hunter *hunter, struct company company, size_t count)
{
    const size_t launched_from = company.subject;

    company_join(&company);
    fuzzer_begin_program(&hunter->fuzzer, company.count);
    while (company.subject < MIN(launched_from + count, company.count) &&
           may_go_on(hunter->campaign, hunter->target)) {
        const struct member_kernel *m = &company.members[company.subject];
        struct result result;

        if (!launch(hunter, m->kernel, own_seed(hunter, m), &result))
            return;
        if (failed_to_build(&result) && count > 1) {
            struct company rest = { .count = company.count - company.subject };

            memcpy(rest.members, m, rest.count * sizeof *m);
            blame_build(hunter, &rest, &result);
            result_free(&result);
            if (rest.count)
                run_program(hunter, rest, rest.count);
            return;
        }
        vary_and_conclude(hunter, &company, &result);
        result_free(&result);
        company.subject++;
    }
}

/* As --with asks. A program has its kernels in the order of their seeds. */
static void run_with_companions(struct hunter *hunter, struct member_kernel own)
{
    const struct hunt *hunt = hunter->campaign->hunt;
    struct company company = { { own }, 1, 0 };

    for (size_t i = 0; i < hunt->companion_count; i++) {
        const struct member_kernel other =
            hunt_draw(NULL, hunter->target->device, hunt->companions[i]);

        if (!company_admits(&company, other.kernel, hunter->target->device))
            fatal("--with %" PRIu64 ": that kernel is built in another way, or the program would "
                  "have too much constant data",
                  other.seed);
        size_t at = company.count++;
        for (; at && company.members[at - 1].seed % STAND_IN_STEP > other.seed % STAND_IN_STEP;
             at--)
            company.members[at] = company.members[at - 1];
        company.members[at] = other;
        company.subject += at <= company.subject;
    }
    run_program(hunter, company, 1);
    company_free(&company);
}

void run_batch(struct hunter *hunter, const uint64_t *seeds, size_t count)
{
    struct company left = { .count = count };

    for (size_t i = 0; i < count; i++) {
        left.members[i] = hunt_draw(&hunter->target->avoided, hunter->target->device, seeds[i]);
        hunter->target->stand_ins += left.members[i].seed != seeds[i];
        hunter->target->drawn++;
    }
    if (left.count && hunter->campaign->hunt->companion_count) {
        run_with_companions(hunter, left.members[0]);
        return;
    }
    while (left.count) {
        const struct member_kernel first = left.members[0];
        struct company program = { { first }, 1, 0 };

        for (size_t i = 1; i < left.count && !seed_is_solitary(first.seed); i++)
            if (!seed_is_solitary(left.members[i].seed) &&
                company_admits(&program, left.members[i].kernel, hunter->target->device))
                program.members[program.count++] = left.members[i];
        for (size_t i = 0; i < program.count; i++)
            remove_member(&left, program.members[i].kernel);
        run_program(hunter, program, program.count);
        company_free(&program);
    }
}
