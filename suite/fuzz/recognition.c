#include "suite/fuzz/recognition.h"

#include "suite/base/random.h"
#include "suite/reduce/tree.h"
#include "suite/reduce/tree_edits.h"
#include "suite/result/likely_cause.h"

/* With more, one cause would seldom come twice with the same ones. With fewer, a hunt would give up
 * too much to avoid it. */
#define MOST_NEEDS 3
#define MOST_CURES 8

static bool has_built_in(const struct constructs *set)
{
    for (enum construct c = CONSTRUCT_BUILT_IN; c < CONSTRUCT_BUILT_IN + BUILT_IN_CONSTRUCTS; c++)
        if (set->has[c])
            return true;
    return false;
}

/* A driver that lacks a function says so in other words when it links than when it builds. */
static bool may_explain(const struct known_entry *entry, const struct result *failure)
{
    return known_covers(entry, failure) ||
           (has_built_in(&entry->needs) && entry_status(entry) == STATUS_ERROR &&
            failure->status == STATUS_ERROR && failed_to_build(failure));
}

const struct known_entry *recognise_by_symptom(const struct fuzz_target *target,
                                               const struct result *failure)
{
    const struct known_bugs *lists[] = { &target->bugs, &target->built_in };
    struct symptom symptom AUTO_FREE = symptom_of(failure);

    for (size_t i = 0; symptom.telling && i < COUNT(lists); i++)
        FOR_EACH_BUG(b, lists[i])
            if (known_covers(&b->entry, failure))
                return &b->entry;
    return NULL;
}

const struct known_entry *recognise_by_constructs(const struct known_bugs *bugs,
                                                  const struct constructs *has,
                                                  const struct result *failure)
{
    FOR_EACH_BUG(b, bugs)
        if (constructs_are_among(&b->entry.needs, has) && may_explain(&b->entry, failure))
            return &b->entry;
    return NULL;
}

/* ---- Cures ---- */

/* Without the first of the entry's constructs that can be taken out. NULL if none can, or if the
 * kernel does not have them all. */
static struct generated *cured(const struct generated *kernel, const struct known_entry *entry)
{
    const struct constructs has = generated_constructs(kernel);
    struct generated *without = NULL;

    for (enum construct c = 0;
         !without && c < CONSTRUCT_COUNT && constructs_are_among(&entry->needs, &has); c++)
        without = entry->needs.has[c] ? without_construct(kernel, c) : NULL;
    return without;
}

struct cures {
    const struct result *failure;
    struct generated *kernels[MOST_CURES + 1];
    const struct known_entry *entries[MOST_CURES + 1];
    size_t count;
    bool last_fails_like;
};

static void add_cure(struct cures *cures, struct generated *kernel, const struct known_entry *entry)
{
    for (size_t i = 0; kernel && i < cures->count; i++) {
        if (cures->kernels[i]->hash == kernel->hash) {
            generated_free(kernel);
            return;
        }
    }
    cures->entries[cures->count] = entry;
    cures->kernels[cures->count] = kernel;
    cures->count += kernel != NULL;
}

static bool is_cure(void *data, size_t index, const struct result *result)
{
    struct cures *cures = data;

    cures->last_fails_like = fails_like(result, cures->failure);
    return result->status == STATUS_PASS && cures->entries[index];
}

/* Two causes may each be enough to make it fail, so the last candidate has the cures of all. */
const struct known_entry *recognise_by_cure(struct fuzzer *fuzzer, const struct generated *kernel,
                                            const struct result *failure, struct generated **rest)
{
    struct cures cures = { .failure = failure };
    struct generated *of_all = NULL;

    FOR_EACH_BUG(b, &fuzzer->target->bugs) {
        if (!may_explain(&b->entry, failure))
            continue;
        struct generated *further = cured(of_all ? of_all : kernel, &b->entry);

        if (cures.count < MOST_CURES)
            add_cure(&cures, cured(kernel, &b->entry), &b->entry);
        generated_free(further ? of_all : NULL);
        of_all = further ? further : of_all;
    }
    add_cure(&cures, of_all, cures.count ? cures.entries[0] : NULL);

    const struct kernel_run run = {
        fuzzer, failure->seed, SHORT_LAUNCH, failure->phase == PHASE_BUILD, is_cure, &cures, 1
    };
    const size_t found = run_each(&run, cures.kernels, cures.count);
    *rest = cures.count && found == cures.count && cures.last_fails_like
                ? generated_copy(cures.kernels[found - 1])
                : NULL;
    for (size_t i = 0; i < cures.count; i++)
        generated_free(cures.kernels[i]);
    return found < cures.count ? cures.entries[found] : NULL;
}

/* ---- New causes ---- */

struct constructs needed_constructs(struct fuzzer *fuzzer, const struct finding *finding)
{
    const struct generated *subject = batch_subject(&finding->batch);
    struct constructs needed = generated_constructs(subject);
    struct batch batch AUTO(batch_free) = batch_copy(&finding->batch);

    /* The reducer has already tried each removal that leaves less. */
    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++) {
        struct generated *without = needed.has[c] ? without_construct(subject, c) : NULL;

        if (!without || (batch.count > 1 && !can_share_program(without, subject)) ||
            (finding->reduced && generated_size(without) < generated_size(subject))) {
            generated_free(without);
            continue;
        }
        generated_free(batch_subject(&batch));
        batch.members[batch.subject].kernel = without;
        struct answer answer AUTO(answer_free) =
            batch_run(fuzzer, &batch, finding->result.seed, SHORT_LAUNCH,
                      finding->flaky ? launches_for_a_race(without) : 1);
        needed.has[c] = !answer.result || !fails_like(answer.result, &finding->result);
    }
    needed.has[CONSTRUCT_BATCH] = batch.count > 1;
    return needed;
}

static struct constructs foremost(struct constructs needed)
{
    static const enum construct implied[][2] = {
        { CONSTRUCT_GUARDED_BARRIER, CONSTRUCT_BARRIER_IN_LOOP },
        { CONSTRUCT_GUARDED_BARRIER, CONSTRUCT_BARRIER_IN_BRANCH },
        { CONSTRUCT_BARRIER_IN_LOOP, CONSTRUCT_BARRIER },
        { CONSTRUCT_BARRIER_IN_LOOP, CONSTRUCT_LOOP },
        { CONSTRUCT_BARRIER_IN_BRANCH, CONSTRUCT_BARRIER },
        { CONSTRUCT_BARRIER_IN_BRANCH, CONSTRUCT_BRANCH },
        { CONSTRUCT_NESTED_LOOP, CONSTRUCT_LOOP },
        { CONSTRUCT_LOOP_IN_BRANCH, CONSTRUCT_LOOP },
        { CONSTRUCT_LOOP_IN_BRANCH, CONSTRUCT_BRANCH },
        { CONSTRUCT_VARIABLE_INDEX, CONSTRUCT_AGGREGATE },
        { CONSTRUCT_SUB_GROUP_FUNCTION, CONSTRUCT_BARRIER },
        { CONSTRUCT_WORK_GROUP_FUNCTION, CONSTRUCT_BARRIER },
        { CONSTRUCT_HELD_VALUE, CONSTRUCT_BARRIER },
        { CONSTRUCT_HELD_VALUE, CONSTRUCT_PLAIN_VARIABLE },
        { CONSTRUCT_JUMP, CONSTRUCT_BRANCH },
        { CONSTRUCT_SWITCH, CONSTRUCT_BRANCH },
        { CONSTRUCT_STRUCT_ARGUMENT, CONSTRUCT_AGGREGATE },
        { CONSTRUCT_STRUCT_COPY, CONSTRUCT_AGGREGATE },
        { CONSTRUCT_PROGRAM_VARIABLE, CONSTRUCT_SHARED_MEMORY },
        { CONSTRUCT_SECOND_UNIT, CONSTRUCT_CALL },
        { CONSTRUCT_LARGE_OFFSET, CONSTRUCT_OFFSET },
        { CONSTRUCT_LOCAL_ARGUMENT, CONSTRUCT_LAUNCH },
        { CONSTRUCT_RECTANGLE, CONSTRUCT_COPY },
        { CONSTRUCT_MAPPING, CONSTRUCT_COPY },
        { CONSTRUCT_COLUMN, CONSTRUCT_DIMENSIONS },
    };
    const struct constructs all = needed;
    size_t kept = 0, most = MOST_NEEDS;

    /* A hunt gives up little with one built-in function, so the rest need not be told. */
    if (has_built_in(&all))
        most = 1U + all.has[CONSTRUCT_BATCH];
    for (size_t i = 0; i < COUNT(implied); i++)
        needed.has[implied[i][1]] &= !all.has[implied[i][0]];
    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++)
        needed.has[c] = needed.has[c] && kept++ < most;
    return needed;
}

/* An entry with the same key keeps its name, although wrong code may fail in another way today. But
 * the user may have narrowed it, and then it no longer stands for all that its key did. */
static char *name_for(const struct known_bugs *bugs, const struct known_entry *entry,
                      const struct result *failure, uint64_t key)
{
    char *name =
        format_string("fuzz/%s-%08" PRIx64, status_names[failure->status], key & UINT32_MAX);

    FOR_EACH_BUG(b, bugs) {
        if (!ends_with(b->entry.name, strrchr(name, '-')))
            continue;
        free(name);
        return known_covers(&b->entry, failure) &&
                       memcmp(&b->entry.needs, &entry->needs, sizeof entry->needs) == 0
                   ? copy_string(b->entry.name)
                   : name_for(bugs, entry, failure, key + 1);
    }
    return name;
}

struct known_entry entry_for(const struct known_bugs *bugs, const struct finding *finding,
                             const struct constructs *needed)
{
    static const char *const reasons[STATUS_COUNT] = { [STATUS_FAIL] = "the result is wrong",
                                                       [STATUS_CRASH] = "it crashes",
                                                       [STATUS_TIMEOUT] = "it does not end" };
    const struct generated *subject = batch_subject(&finding->batch);
    const struct result *result = &finding->result;
    const struct symptom symptom = symptom_of(result);
    struct known_entry entry = { .reason = copy_string(symptom.words ? symptom.words
                                                                     : reasons[result->status]),
                                 .statuses = symptom.words ? 1U << result->status : FAILURE_BITS,
                                 .routes = ROUTE_BIT(result->route),
                                 .is_finding = true,
                                 .flaky = finding->flaky,
                                 .hangs = result->status == STATUS_TIMEOUT,
                                 .needs = foremost(*needed),
                                 .says = symptom.words };
    char *spelled AUTO_FREE = constructs_spell(&entry.needs);
    uint64_t key = hash_string(0, symptom.words ? symptom.words : "");

    if (!symptom.telling)
        key = constructs_count(&entry.needs)
                  ? hash_string(key, spelled)
                  : hash_number(key, subject->tree ? tree_outline(subject->tree) : subject->hash);
    entry.name = name_for(bugs, &entry, result, key);
    return entry;
}
