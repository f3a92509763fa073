#include "suite/plan/plan.h"

#include "suite/base/files.h"
#include "suite/base/random.h"

/* The limit on a launch that is allowed to hang. */
#define SHORT_LIMIT 2.0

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

static struct planned_case witness_case(const struct case_list *list, const struct spelled_case *c)
{
    struct planned_case planned = list->model;

    planned.job.request = c->request;
    planned.job.seed = c->seed;
    planned.is_witness = true;
    return planned;
}

static bool is_planned(const struct case_list *list, const struct spelled_case *c)
{
    struct text wanted = { 0 }, other = { 0 };
    bool found = false;

    add_case_spelling(&wanted, &c->request, c->seed);
    for (size_t i = 0; !found && i < list->witness_count; i++, text_free(&other)) {
        add_case_spelling(&other, &list->witnesses[i].job.request, list->witnesses[i].job.seed);
        found = strcmp(wanted.data, other.data) == 0;
    }
    text_free(&wanted);
    return found;
}

/* What showed a bug in one release is the best test for it in any other. So the built-in witnesses
 * run as plain cases where their entries are not in force. */
static void add_witnesses(const struct plan *plan, const struct task *task, struct case_list *list)
{
    for (size_t i = 0; i < task->known->count; i++) {
        const struct known_entry *entry = task->known->entries[i];
        struct planned_case witness =
            witness_case(list, &entry->witnesses.all[entry->witnesses.count - 1]);

        witness.evidence_for = entry->flaky ? NULL : entry;
        witness.launch_seconds =
            entry->hangs ? plan->options->hang_seconds : witness.launch_seconds;
        if (has_witness_in(entry, task))
            APPEND(list->witnesses, list->witness_count, witness);
    }
    for (size_t i = 0; i < task->built_in->count; i++) {
        const struct known_entry *entry = task->built_in->entries[i];
        const struct spelled_case *first = entry->witnesses.all,
                                  *end = first + entry->witnesses.count;

        if (!has_witness_in(entry, task) || is_planned(list, end - 1))
            continue;
        for (const struct spelled_case *c = first; c < end; c++) {
            const struct planned_case witness = witness_case(list, c);

            APPEND(list->witnesses, list->witness_count, witness);
        }
    }
}

static bool has_entry_in(const struct known_list *list, const struct task *task)
{
    for (size_t i = 0; i < list->count; i++)
        if (known_is_for(list->entries[i], task->test->name, task->route))
            return true;
    return false;
}

/* By whichever route: the routes of a driver end in one back end. */
static const struct known_entry *hang_in(const struct known_list *list, const struct test *test)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i]->hangs && pattern_matches(list->entries[i]->pattern, test->name))
            return list->entries[i];
    return NULL;
}

/* At every size. In `full`, that is worth one skip, and not a thousand. */
static bool is_refused(const struct plan *plan, const struct task *task)
{
    char *refusal = test_refusal(task->test, task->route, task->device, plan->cases);
    const bool refused = refusal;

    free(refusal);
    return refused;
}

struct case_list task_cases(const struct plan *plan, const struct task *task)
{
    const struct plan_options *options = plan->options;
    const struct device *device = task->device;
    size_t largest = MIN(MIN(device->max_group_items, device->max_sizes[0]), MAX_GROUP_ITEMS);
    struct case_list list = {
        .model = { .job = { .test = task->test, .seed = options->seed, .route = task->route },
                   .launch_seconds = task->test->flags & TEST_MAY_BLOCK ? SHORT_LIMIT : 0 },
        .after = history_of(&options->after, options->catalogue, task->test, task->route),
        .shapes = profile_shapes(task->test, &options->shapes, largest),
        .repeat = (size_t)options->repeat,
    };

    list.withheld = list_has(&options->patterns, task->test->name) ? NULL : task->hang;
    if (!list.withheld && wants_witnesses(plan, task->route))
        add_witnesses(plan, task, &list);
    if (options->shapes.profile == PROFILE_FULL && (list.withheld || is_refused(plan, task)))
        list.shapes.count = MIN(list.shapes.count, 1);
    list.count = list.witness_count + list.shapes.count * list.repeat;
    return list;
}

struct planned_case case_at(const struct case_list *list, size_t index)
{
    struct planned_case planned = list->model;

    if (index < list->witness_count)
        return list->witnesses[index];
    index -= list->witness_count;
    planned.job.request = list->shapes.requests[index / list->repeat];
    planned.job.seed += index % list->repeat;
    return planned;
}

void case_list_free(struct case_list *list)
{
    free(list->witnesses);
    free(list->shapes.requests);
}

static uint64_t hash_extent(uint64_t hash, const struct extent *extent)
{
    return hash_string(hash, spell_sizes(extent->dims, extent->at).text);
}

static uint64_t hash_after(uint64_t hash, const struct spelled_case *c)
{
    struct text text = { 0 };

    add_case_spelling(&text, &c->request, c->seed);
    hash = hash_string(hash_string(hash, text.data), c->test ? c->test : "");
    text_free(&text);
    return hash;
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
        char *source = cases->files.count ? test->provider->show(test) : NULL;
        hash = hash_string(hash_string(hash, test->name), source ? source : "");
        free(source);
    }
    for (size_t i = 0; cases->library && i < cases->files.count; i++) {
        char *text = read_text_file(cases->files.strings[i], 16 * MEBIBYTE);
        hash = hash_string(hash, text);
        free(text);
    }
    for (size_t i = 0; i < user->text_length; i++)
        hash = hash * 131 + user->text[i];
    hash = hash_string(hash, cases->words ? cases->words : "");
    hash = hash_string(hash, cases->build_options ? cases->build_options : "");
    for (size_t i = 0; i < options->after.count; i++)
        hash = hash_after(hash, &options->after.all[i]);
    hash = cases->against ? hash_string(hash, cases->against) : hash;
    FOR_EACH_CAPABILITY(c, cases->assumed)
        hash = hash_string(hash, c->id);
    return hash_string(hash_number(hash, options->routes), cases->compiler ? cases->compiler : "");
}

static void add_task(struct plan *plan, struct task task)
{
    const struct known_entry *own = hang_in(task.known, task.test),
                             *hang = own ? own : hang_in(task.built_in, task.test);

    task.hang = may_launch(task.device, hang) ? NULL : hang;
    task.hang_is_presumed = task.hang && !own && !known_applies(&plan->built_in, hang, task.device);

    struct case_list cases = task_cases(plan, &task);
    if (cases.count > MOST_CASES_OF_A_TEST)
        fatal("%s would have more cases than the limit of %d; lower --repeat", task.test->name,
              MOST_CASES_OF_A_TEST);
    task.case_count = cases.count;
    task.has_entry = has_entry_in(task.known, &task);
    task.has_built_in_entry = has_entry_in(task.built_in, &task);
    plan->case_count += cases.count;
    if (cases.count)
        APPEND(plan->tasks, plan->task_count, task);
    case_list_free(&cases);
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
        plan.known_lists[d] = known_for_device(&plan.known, &survey->devices[d]);
        plan.built_in_lists[d] = known_for_any_version(&plan.built_in, &survey->devices[d]);
        FOR_EACH_ROUTE(route, options->routes)
            for (size_t i = 0; i < tests->count; i++)
                add_task(&plan, (struct task){ .test = tests->tests[i],
                                               .route = route,
                                               .device = &survey->devices[d],
                                               .known = &plan.known_lists[d],
                                               .built_in = &plan.built_in_lists[d] });
    }
    return plan;
}

void plan_free(struct plan *plan)
{
    for (size_t d = 0; d < plan->survey->count; d++) {
        free(plan->known_lists[d].entries);
        free(plan->built_in_lists[d].entries);
    }
    for (size_t u = 0; u < plan->task_count; u++)
        free(plan->tasks[u].progress.done);
    free(plan->known_lists);
    free(plan->built_in_lists);
    free(plan->tasks);
    known_free(&plan->known);
    known_free(&plan->built_in);
}
