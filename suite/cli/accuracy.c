#include "suite/cli/options.h"

#include "reference/math/functions.h"

#include <fnmatch.h>
#include <regex.h>
#include <strings.h>

/* A geometric function is measured at this width, unless --type names another. */
#define OF_GEOMETRIC_WIDTH "x4"

static bool is_named(const char *pattern, const char *function)
{
    return fnmatch(pattern, function, FNM_CASEFOLD) == 0;
}

static bool any_names(const struct string_list *patterns, const char *function)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (is_named(patterns->strings[i], function))
            return true;
    return false;
}

static bool is_of_type(const struct math_function *f, const char *own, const char *wanted)
{
    const char *width = f->chapter == OF_GEOMETRIC ? OF_GEOMETRIC_WIDTH : "";
    const size_t scalar = strcspn(own, "x");

    if (strlen(wanted) <= scalar)
        return strncasecmp(own, wanted, *wanted ? scalar : 0) == 0 &&
               strcmp(own + scalar, width) == 0;
    return strcasecmp(own, wanted) == 0 || (!own[scalar] && strncasecmp(own, wanted, scalar) == 0 &&
                                            strcasecmp(wanted + scalar, "x1") == 0);
}

static void check_type(const char *type)
{
    regex_t types AUTO(regfree);

    regcomp(&types, "^f(16|32|64)(x(1|2|3|4|8|16))?$", REG_EXTENDED | REG_ICASE | REG_NOSUB);
    if (regexec(&types, type, 0, NULL, 0) != 0)
        fatal("--type '%s': expected f16, f32 or f64, or a vector such as f32x4", type);
}

static bool has_type(const struct options *options, const struct math_function *f, const char *own)
{
    bool has = !options->types.count && is_of_type(f, own, "");

    for (size_t i = 0; i < options->types.count; i++) {
        FOR_EACH_FIELD(type, options->types.strings[i], ',') {
            check_type(type = trim(type));
            has |= is_of_type(f, own, type);
        }
    }
    return has;
}

static char *function_of(const struct test *test)
{
    const char *name = test->name + strlen(SWEEP_PREFIX);

    return format_string("%.*s", (int)strcspn(name, "/"), name);
}

static bool is_of_wanted_type(const struct options *options, const struct test *sweep)
{
    char *function AUTO_FREE = function_of(sweep);

    return has_type(options, math_function_named(function), strrchr(sweep->name, '/') + 1);
}

static void require_functions(const struct options *options, const struct string_list *patterns,
                              bool with_type)
{
    const struct catalogue *catalogue = options->settings.plan.catalogue;

    for (size_t p = 0; p < patterns->count; p++) {
        bool found = false, fits = !with_type;

        for (const struct test *test = catalogue->tests; test < catalogue->tests + catalogue->count;
             test++) {
            char *function AUTO_FREE = test_is_sweep(test) ? function_of(test) : NULL;
            const bool is_meant = function && is_named(patterns->strings[p], function);

            found |= is_meant;
            fits |= is_meant && is_of_wanted_type(options, test);
        }
        if (!found)
            fatal("no function is called '%s'; give the middle of a name from 'clcheck list "
                  "accuracy', such as exp",
                  patterns->strings[p]);
        if (!fits)
            fatal("'%s' has none of the types that --type names", patterns->strings[p]);
    }
}

/* The operands and --exclude name functions. They become the names of sweeps, which `run` takes. */
static int accuracy(struct options *options)
{
    struct plan_options *plan = &options->settings.plan;
    const struct catalogue *catalogue = plan->catalogue;
    struct string_list functions AUTO_FREE = plan->patterns, excluded AUTO_FREE = plan->excluded;

    plan->patterns = plan->excluded = (struct string_list){ 0 };
    require_functions(options, &functions, true);
    require_functions(options, &excluded, false);
    for (const struct test *test = catalogue->tests; test < catalogue->tests + catalogue->count;
         test++) {
        char *function AUTO_FREE = test_is_sweep(test) ? function_of(test) : NULL;

        if (function && is_of_wanted_type(options, test) &&
            (!functions.count || any_names(&functions, function)) &&
            !any_names(&excluded, function))
            APPEND(plan->patterns.strings, plan->patterns.count, test->name);
    }
    if (!plan->patterns.count)
        fatal("no function is left to measure: all are excluded");
    plan->sweeps = true;
    options->console.seconds = options->settings.seconds =
        option_given(options, "time") ? options->time : 0;
    options->settings.start = now();
    options->console.quiet = !options->console.verbose && options->console.format == FORMAT_TEXT;
    return run_command.run(options);
}

static const struct option_help helps[] = {
    { "exclude", "leave these sweeps out, such as accuracy/tan; repeatable" },
    { "jobs", "workers (default: one a processor, up to 16)" },
    { "time", "seconds that all sweeps share (default: no limit)" },
    { 0 },
};

const struct command accuracy_command = {
    .name = "accuracy",
    .operands = "[FUNCTION...]",
    .summary = "Measure the worst error of maths functions, in ulps.\n"
               "A function of one half or float gets every input, and any other a search.\n"
               "A FUNCTION is a name such as exp, or a glob such as 'half_*'.",
    .options = "type time device icd seed via compiler assume exclude fail-fast build-options jobs "
               "timeout "
               "wrapper dry-run dump shard resume expected out format label quiet verbose bisect "
               "build-timeout remote",
    .helps = helps,
    .run = accuracy,
};
