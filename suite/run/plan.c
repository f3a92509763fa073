#include "suite/run/plan.h"

#include "suite/core/files.h"
#include "suite/core/outside.h"
#include "suite/core/random.h"
#include "suite/tests/catalogue.h"

/* The limit on a launch that is known or allowed to hang. */
#define SHORT_LIMIT 2.0
/* About as many cases take that long. */
#define HANG_WEIGHT 100

static bool any_matches(const struct string_list *patterns, const char *name)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (pattern_matches(patterns->strings[i], name))
            return true;
    return false;
}

static void require_match(const char *pattern, const char *what)
{
    if (pattern && !pattern_matches_any(pattern))
        fatal("%sno test matches '%s'; 'clcheck list' names the built-in ones", what, pattern);
}

static void require_matches(const struct string_list *patterns, const char *what)
{
    for (size_t i = 0; i < patterns->count; i++)
        require_match(patterns->strings[i], what);
}

static const char *from_environment(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

struct test_list select_tests(const struct settings *settings, bool listing)
{
    const char *values[] = { from_environment("CK_RUN_SUITE"), from_environment("CK_RUN_CASE") };
    const struct string_list filters[] = { settings->patterns,
                                           { &values[0], values[0] != NULL },
                                           { &values[1], values[1] != NULL } };
    bool smoke_only = settings->shapes.profile == PROFILE_SMOKE, withheld = false;
    struct test_list list = { 0 };

    require_matches(&settings->patterns, "");
    require_match(values[0], "CK_RUN_SUITE: ");
    require_match(values[1], "CK_RUN_CASE: ");
    require_matches(&settings->excluded, "--exclude: ");
    for (size_t f = 0; f < COUNT(filters); f++)
        smoke_only &= filters[f].count == 0 && !settings->files.count;
    for (size_t i = 0; i < catalogue_count(); i++) {
        const struct test *test = catalogue_test(i);
        bool wanted = !any_matches(&settings->excluded, test->name), named = listing;

        for (size_t f = 0; f < COUNT(filters); f++) {
            wanted &= !filters[f].count || any_matches(&filters[f], test->name);
            named |= list_has(&filters[f], test->name);
        }
        if (wanted && (test->flags & TEST_MAY_BLOCK) && !named)
            withheld = true;
        else if (wanted && (!smoke_only || (test->flags & TEST_SMOKE)))
            APPEND(list.tests, list.count, test);
    }
    if (!list.count)
        fatal("no test is left to run%s",
              withheld ? ": a test that may block runs only when it is named in full" : "");
    return list;
}

/* Only the witness is left of the cases that are known to hang. */
static void drop_known_hangs(const struct known_entry *entry, struct case_list *list)
{
    struct planned_case planned = list->model;
    size_t kept = 0;

    for (size_t i = 0; i < list->shapes.count; i++) {
        planned.job.request = list->shapes.requests[i];
        if (!known_covers_job(entry, &planned.job))
            list->shapes.requests[kept++] = planned.job.request;
    }
    list->shapes.count = kept;
}

/* A witness shows a failure of the plain test. With a pinned shape or another input or build, the
 * user asks for something else: a replay, for one, must run alone. */
static bool wants_witnesses(const struct settings *s)
{
    return !s->shapes.local.count && !s->shapes.global.dims && !s->shapes.offset.dims &&
           !s->build_options && !s->text_file && !s->words;
}

static const struct known_entry *hang_in(const struct known_list *list, const struct test *test)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i]->hangs && pattern_matches(list->entries[i]->pattern, test->name))
            return list->entries[i];
    return NULL;
}

struct case_list unit_cases(const struct plan *plan, const struct unit *unit)
{
    const struct settings *settings = plan->settings;
    const struct device *device = unit->device;
    size_t largest = MIN(MIN(device->max_group_items, device->max_sizes[0]), MAX_GROUP_ITEMS);
    struct case_list list = {
        .model = { .job = { .test = unit->test, .seed = settings->seed },
                   .launch_seconds = unit->test->flags & TEST_MAY_BLOCK ? SHORT_LIMIT : 0 },
        .shapes = profile_shapes(unit->test, &settings->shapes, largest),
        .repeat = (size_t)settings->repeat,
    };

    list.withheld = list_has(&settings->patterns, unit->test->name) ? NULL : unit->hang;
    for (size_t i = 0; !list.withheld && wants_witnesses(settings) && i < unit->known->count; i++) {
        const struct known_entry *entry = unit->known->entries[i];
        const struct planned_case witness = {
            { .test = unit->test, .request = entry->witness, .seed = entry->witness_seed },
            entry,
            entry->hangs ? SHORT_LIMIT : 0,
        };

        if (strcmp(entry->witness_test, unit->test->name) != 0)
            continue;
        APPEND(list.witnesses, list.witness_count, witness);
        if (entry->hangs && settings->shapes.profile != PROFILE_FULL)
            drop_known_hangs(entry, &list);
    }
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

uint64_t plan_fingerprint(const struct settings *settings, const struct test_list *tests,
                          const struct user_input *user)
{
    const struct shape_options *shapes = &settings->shapes;
    uint64_t hash = hash_number(hash_number(hash_string(0, PACKAGE_VERSION), settings->repeat),
                                shapes->profile);

    hash = hash_extent(hash_extent(hash, &shapes->global), &shapes->offset);
    hash = hash_size_list(hash, &shapes->local);
    for (size_t i = 0; i < tests->count; i++) {
        const struct outside *outside = tests->tests[i]->outside;
        hash =
            hash_string(hash_string(hash, tests->tests[i]->name), outside ? outside->source : "");
    }
    for (size_t i = 0; settings->library && i < settings->files.count; i++) {
        char *text = read_text_file(settings->files.strings[i], 16 * MEBIBYTE);
        hash = hash_string(hash, text);
        free(text);
    }
    for (size_t i = 0; i < user->text_length; i++)
        hash = hash * 131 + user->text[i];
    hash = hash_string(hash, settings->words ? settings->words : "");
    return hash_string(hash, settings->build_options ? settings->build_options : "");
}

struct plan plan_make(const struct settings *settings, const struct test_list *tests,
                      const struct survey *survey, struct known_failures known)
{
    struct plan plan = {
        .settings = settings, .survey = survey, .known = known, .built_in = known_load(NULL)
    };

    plan.known_lists = allocate(survey->count, sizeof *plan.known_lists);
    for (size_t d = 0; d < survey->count; d++) {
        struct known_list built_in = known_for_device(&plan.built_in, &survey->devices[d]);

        plan.known_lists[d] = known_for_device(&plan.known, &survey->devices[d]);
        for (size_t i = 0; i < tests->count; i++) {
            struct unit unit = { .test = tests->tests[i],
                                 .device = &survey->devices[d],
                                 .known = &plan.known_lists[d] };

            if (!unit.device->cpu)
                unit.hang = hang_in(&built_in, unit.test) ? hang_in(&built_in, unit.test)
                                                          : hang_in(unit.known, unit.test);
            struct case_list cases = unit_cases(&plan, &unit);
            if (cases.count > MOST_CASES_OF_A_TEST)
                fatal("%s would have more cases than the limit of %d; lower --repeat",
                      unit.test->name, MOST_CASES_OF_A_TEST);
            unit.case_count = cases.count;
            unit.weight = cases.count + (hang_in(unit.known, unit.test) ? HANG_WEIGHT : 0);
            plan.case_count += cases.count;
            if (cases.count)
                APPEND(plan.units, plan.unit_count, unit);
            case_list_free(&cases);
        }
        free(built_in.entries);
    }
    return plan;
}

void plan_free(struct plan *plan)
{
    for (size_t d = 0; d < plan->survey->count; d++)
        free(plan->known_lists[d].entries);
    for (size_t u = 0; u < plan->unit_count; u++)
        free(plan->units[u].progress.done);
    free(plan->known_lists);
    free(plan->units);
    known_free(&plan->known);
    known_free(&plan->built_in);
}
