#include "suite/plan/plan.h"

#include "suite/base/files.h"
#include "suite/base/random.h"
#include "suite/case/quick.h"

/* The limit on a launch that is allowed to hang. */
#define SHORT_LIMIT 2.0
/* Building a kernel takes about as long as so many small cases. */
#define CASES_A_KERNEL_WEIGHS 30

static bool has_witness_in(const struct known_entry *entry, const struct task *task)
{
    return (entry->routes & ROUTE_BIT(task->route)) &&
           strcmp(entry->witness_test, task->test->name) == 0;
}

/* A witness shows a failure of the plain test. With a pinned shape or another input or build, the
 * user asks for something else: a replay, for one, must run alone. Then a witness runs only
 * once a failure needs its excuse. */
static bool wants_witnesses(const struct plan *plan, enum route route)
{
    const struct shape_options *shapes = &plan->options->shapes;
    const struct case_options *cases = plan->cases;

    return !shapes->local.count && !shapes->global.dims && !shapes->offset.dims &&
           !plan->options->after.count && !cases->build_options && !cases->text_file &&
           !cases->words && !(cases->compiler && route_is_offline(route, true));
}

static struct planned_case *add_witness(struct case_list *list, const struct spelled_case *c)
{
    struct planned_case planned = list->model;

    planned.job.request = c->request;
    planned.job.seed = c->seed;
    /* Its failure may need the other kernels of its program. */
    planned.job.among_quick = false;
    planned.is_witness = true;
    APPEND(list->witnesses, list->witness_count, planned);
    return &list->witnesses[list->witness_count - 1];
}

static uint64_t hash_extent(uint64_t hash, const struct extent *extent)
{
    return hash_string(hash, spell_sizes(extent->dims, extent->at).text);
}

/* Of all that a spelled case can say. */
static uint64_t hash_case(uint64_t hash, const struct shape_request *r, uint64_t seed)
{
    hash = hash_number(hash_number(hash, r->local.kind), (uint64_t)r->local.adjust);
    hash = hash_extent(hash_extent(hash_extent(hash, &r->local.exact), &r->global), &r->offset);
    return hash_number(hash, seed);
}

static bool is_planned(const struct case_list *list, const struct spelled_case *c)
{
    for (const struct planned_case *w = list->witnesses; w < list->witnesses + list->witness_count;
         w++)
        if (hash_case(0, &w->job.request, w->job.seed) == hash_case(0, &c->request, c->seed))
            return true;
    return false;
}

/* What showed a bug in one release is the best test for it in any other. So the built-in witnesses
 * run as plain cases where their entries are not in force. */
static void add_witnesses(const struct plan *plan, const struct task *task, struct case_list *list)
{
    FOR_EACH_ENTRY(entry, task->known) {
        if (!has_witness_in(entry, task))
            continue;
        struct planned_case *witness =
            add_witness(list, &entry->witnesses.all[entry->witnesses.count - 1]);

        witness->evidence_for = entry->flaky ? NULL : entry;
        if (entry->hangs)
            witness->launch_seconds = plan->options->hang_seconds;
    }
    FOR_EACH_ENTRY(entry, task->built_in) {
        const struct spelled_cases *cases = &entry->witnesses;

        if (has_witness_in(entry, task) && !is_planned(list, &cases->all[cases->count - 1]))
            for (size_t i = 0; i < cases->count; i++)
                add_witness(list, &cases->all[i]);
    }
}

static bool has_entry_in(const struct known_list *list, const struct task *task, unsigned statuses)
{
    FOR_EACH_ENTRY(entry, list)
        if ((entry->statuses & statuses) && known_is_for(entry, task->test->name, task->route))
            return true;
    return false;
}

static enum worker_fate fate_of_worker(const struct task *task)
{
    const bool is_harmless = task->test->flags & TEST_HARMLESS;
    const unsigned deadly = 1U << STATUS_CRASH | 1U << STATUS_TIMEOUT |
                            (is_harmless || !task->device->cpu ? 0 : 1U << STATUS_FAIL);

    if (has_entry_in(task->known, task, deadly))
        return WORKER_ENDS;
    return !is_harmless && has_entry_in(task->known, task, 1U << STATUS_ERROR) ? WORKER_MAY_END
                                                                               : WORKER_LIVES;
}

/* By whichever route: the routes of a driver end in one back end. */
static const struct known_entry *hang_in(const struct known_list *list, const struct test *test)
{
    FOR_EACH_ENTRY(entry, list)
        if (entry->hangs && pattern_matches(entry->name, test->name))
            return entry;
    return NULL;
}

/* At every size. In `full`, that is worth one skip, and not a thousand. */
static bool is_refused(const struct plan *plan, const struct task *task)
{
    char *refusal AUTO_FREE = test_refusal(task->test, task->route, task->device, plan->cases);
    return refusal != NULL;
}

bool runs_among_quick(const struct plan_options *options, const struct test *test)
{
    return options->shapes.profile == PROFILE_QUICK && !test_is_users(test) && is_in_quick(test);
}

struct case_list task_cases(const struct plan *plan, const struct task *task)
{
    const struct plan_options *options = plan->options;
    const struct device *device = task->device;
    size_t largest = MIN(MIN(device->max_group_items, device->max_sizes[0]), MAX_GROUP_ITEMS);
    struct shape_options shapes = options->shapes;

    shapes.only_uniform = !device_has(device, NEED(NON_UNIFORM));
    struct case_list list = {
        .model = { .job = { .test = task->test,
                            .seed = options->seed,
                            .route = task->route,
                            .among_quick = runs_among_quick(options, task->test) },
                   .launch_seconds = task->test->flags & TEST_MAY_BLOCK ? SHORT_LIMIT : 0 },
        .after = history_of(&options->after, options->catalogue, task->test, task->route),
        .shapes = profile_shapes(task->test, &shapes, largest),
        .repeat = (size_t)options->repeat,
    };

    for (struct job *job = list.after.jobs; job < list.after.jobs + list.after.count; job++)
        job->among_quick = runs_among_quick(options, job->test);
    /* `accuracy` gives the full name of each sweep, which the user has not. */
    list.withheld =
        !options->sweeps && list_has(&options->patterns, task->test->name) ? NULL : task->hang;
    if (!list.withheld && wants_witnesses(plan, task->route))
        add_witnesses(plan, task, &list);
    if (options->shapes.profile == PROFILE_FULL && (list.withheld || is_refused(plan, task)))
        list.shapes.count = MIN(list.shapes.count, 1);
    list.count = list.witness_count + list.shapes.count * list.repeat;
    if (options->sweeps && !list.withheld && !is_refused(plan, task)) {
        list.swept = device;
        list.build_options = plan->cases->build_options;
        list.count = list.witness_count +
                     task->test->provider->count_parts(task->test, device, list.build_options);
    }
    return list;
}

struct planned_case case_at(const struct case_list *list, size_t index)
{
    struct planned_case planned = list->model;

    if (index < list->witness_count)
        return list->witnesses[index];
    index -= list->witness_count;
    if (list->swept) {
        const struct test *test = planned.job.test;
        const struct shape part =
            test->provider->part(test, list->swept, list->build_options, index, list->focus);

        planned.job.request = request_for(&part);
        return planned;
    }
    planned.job.request = list->shapes.requests[index / list->repeat];
    planned.job.seed += index % list->repeat;
    return planned;
}

void case_list_free(struct case_list *list)
{
    free(list->witnesses);
    free(list->shapes.requests);
}

uint64_t plan_fingerprint(const struct plan_options *options, const struct case_options *cases,
                          const struct test_list *tests, const struct user_input *user)
{
    const struct shape_options *shapes = &options->shapes;
    uint64_t hash =
        hash_number(hash_number(hash_string(0, PACKAGE_VERSION), options->repeat), shapes->profile);

    hash = hash_extent(hash_extent(hash, &shapes->global), &shapes->offset);
    hash = hash_size_list(hash, &shapes->local);
    /* The version stands for the built-in kernels. */
    for (size_t i = 0; i < tests->count; i++) {
        const struct test *test = tests->tests[i];
        char *source AUTO_FREE = test_is_users(test) ? test->provider->show(test) : NULL;
        hash = hash_string(hash_string(hash, test->name), source ? source : "");
    }
    hash = cases->libraries ? hash_number(hash, options->catalogue->hash_of_references) : hash;
    for (size_t i = 0; i < user->text_length; i++)
        hash = hash * 131 + user->text[i];
    hash = hash_string(hash, cases->words ? cases->words : "");
    hash = hash_string(hash, cases->build_options ? cases->build_options : "");
    for (const struct spelled_case *c = options->after.all;
         c < options->after.all + options->after.count; c++)
        hash = hash_string(hash_case(hash, &c->request, c->seed), c->test ? c->test : "");
    hash = cases->against ? hash_string(hash, cases->against) : hash;
    hash = cases->against_options ? hash_string(hash, cases->against_options) : hash;
    for (size_t i = 0; i < cases->overrules.count; i++)
        hash = hash_string(hash, cases->overrules.strings[i]);
    hash = options->sweeps ? hash_string(hash, "sweeps") : hash;
    FOR_EACH_CAPABILITY(c, cases->assumed)
        hash = hash_string(hash, c->id);
    return hash_string(hash_number(hash, options->routes), cases->compiler ? cases->compiler : "");
}

static void add_task(struct plan *plan, struct task task)
{
    const struct known_entry *own = hang_in(task.known, task.test),
                             *hang = own ? own : hang_in(task.built_in, task.test);

    task.hang = may_launch(task.device, hang) ? NULL : hang;
    if (task.hang && !own) {
        struct known_list of_version AUTO_FREE =
            known_select(&plan->built_in, task.device, OF_TESTS);

        task.hang_is_presumed = !of_version.count;
    }

    struct case_list cases AUTO(case_list_free) = task_cases(plan, &task);
    if (cases.count > MOST_CASES_OF_A_TEST)
        fatal("%s would have more cases than the limit of %d; lower --repeat", task.test->name,
              MOST_CASES_OF_A_TEST);
    /* By any route but SPIR-V, a driver's cache may see the same source. */
    task.program = hash_program(hash_number(hash_string(0, task.device->id),
                                            route_is_spirv(task.route) ? task.route : ROUTE_SOURCE),
                                task.test);
    task.case_count = cases.count;
    task.least_count = cases.swept ? cases.witness_count + 1 : cases.count;
    task.fate = fate_of_worker(&task);
    task.has_built_in_entry = has_entry_in(task.built_in, &task, FAILURE_BITS);
    plan->case_count += cases.count;
    plan->brief_count +=
        cases.swept && task.test->provider->is_brief(task.test, task.device, cases.build_options);
    if (cases.count)
        APPEND(plan->tasks, plan->task_count, task);
}

static int by_program(const void *a, const void *b)
{
    const uint64_t x = (*(struct task *const *)a)->program, y = (*(struct task *const *)b)->program;

    return (x > y) - (x < y);
}

/* A program takes the longer to build, the more tests share it. */
static void weigh_tasks(struct plan *plan)
{
    struct task **sorted AUTO_FREE = allocate(plan->task_count, sizeof *sorted);

    for (size_t i = 0; i < plan->task_count; i++)
        sorted[i] = &plan->tasks[i];
    qsort(sorted, plan->task_count, sizeof *sorted, by_program);
    for (size_t first = 0, end = 0; first < plan->task_count; first = end) {
        while (end < plan->task_count && sorted[end]->program == sorted[first]->program)
            end++;
        for (size_t i = first; i < end; i++)
            sorted[i]->weight = sorted[i]->case_count + (end - first) * CASES_A_KERNEL_WEIGHS;
    }
}

struct plan plan_make(const struct plan_options *options, const struct case_options *cases,
                      const struct test_list *tests, const struct survey *survey,
                      struct known_failures known)
{
    struct plan plan = { .options = options,
                         .cases = cases,
                         .survey = survey,
                         .known = known,
                         .built_in = known_load(NULL, options->catalogue) };

    for (size_t i = 0; i < options->after.count; i++) {
        const char *test = options->after.all[i].test;

        if (test && !catalogue_find(options->catalogue, test))
            fatal("--after: there is no test %s", test);
    }
    plan.known_lists = allocate(survey->count, sizeof *plan.known_lists);
    plan.built_in_lists = allocate(survey->count, sizeof *plan.built_in_lists);
    for (size_t d = 0; d < survey->count; d++) {
        plan.known_lists[d] = known_select(&plan.known, &survey->devices[d], OF_TESTS);
        plan.built_in_lists[d] = known_select(&plan.built_in, &survey->devices[d], OF_ANY_VERSION);
        keep_entries_for(&plan.known_lists[d], cases->build_options);
        keep_entries_for(&plan.built_in_lists[d], cases->build_options);
        FOR_EACH_ROUTE(route, options->routes)
            for (size_t i = 0; i < tests->count; i++)
                add_task(&plan, (struct task){ .test = tests->tests[i],
                                               .route = route,
                                               .device = &survey->devices[d],
                                               .known = &plan.known_lists[d],
                                               .built_in = &plan.built_in_lists[d] });
    }
    weigh_tasks(&plan);
    return plan;
}

void plan_free(struct plan *plan)
{
    for (size_t d = 0; d < plan->survey->count; d++) {
        free(plan->known_lists[d].entries);
        free(plan->built_in_lists[d].entries);
    }
    FOR_EACH_TASK(task, plan)
        free(task->progress.done);
    free(plan->known_lists);
    free(plan->built_in_lists);
    free(plan->tasks);
    known_free(&plan->known);
    known_free(&plan->built_in);
}
