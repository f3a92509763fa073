/* Turns a failure in stored results into the options of `repro`. People exchange results, so
 * nothing that they name is run or loaded unless the user's own command line gives it too. */
#include "suite/cli/repro.h"

void require_consent(const struct column *column, const struct result *failure,
                     const struct options *given)
{
    struct run_settings stored AUTO(run_settings_free) = run_settings_of(column->record);
    struct text wanted = { 0 };
    /* On a CPU device, a kernel is code of the user's own process too. */
    bool complete = !stored.files.count || given->settings.plan.patterns.count > 1;

    if (names_user_file(failure->test))
        fatal("the results name a file for a test: %s", failure->test);
    for (const struct setting *s = stored.options; s < stored.options + stored.count; s++)
        complete &= !setting_runs_code(s) || option_given(given, s->option + strlen("--"));
    if (complete)
        return;
    add_code_settings(&wanted, column->record);
    fatal("'repro' runs only the code that its own command line names. If you trust these results, "
          "add this, or what stands for it on your machine:\n %s",
          wanted.data);
}

static void add_words(struct string_list *words, const char *option, const char *value)
{
    APPEND(words->strings, words->count, option);
    APPEND(words->strings, words->count, value);
}

/* These say where the driver is now, and how long it may take. */
static void override(struct options *o, const struct result *failure, const struct options *given)
{
    struct settings *s = &o->settings;
    const struct settings *own = &given->settings;

    o->time = given->time;
    s->jobs = own->jobs;
    s->icds = own->icds;
    s->cases.trees = own->cases.trees;
    if (option_given(given, "against-options"))
        s->cases.against_options = own->cases.against_options;
    s->remote = own->remote;
    s->wrapper = own->wrapper;
    s->cases.compiler = route_is_offline(failure->route, true) ? own->cases.compiler : NULL;
    if (option_given(given, "build-options"))
        s->cases.build_options = own->cases.build_options;
    if (option_given(given, "timeout"))
        s->timeout = own->timeout;
    if (option_given(given, "build-timeout") || !option_given(o, "build-timeout"))
        s->build_timeout = option_given(given, "build-timeout") ? own->build_timeout : s->timeout;
    o->given |= given->given;
}

struct options stored_job_options(const struct column *column, const struct result *failure,
                                  const struct options *given)
{
    static struct run_settings stored, of_case;
    static struct string_list words;

    stored = run_settings_of(column->record);
    of_case = stored_case_options(column->record, failure);
    APPEND(words.strings, words.count, repro_command.name);
    for (const struct setting *s = stored.options; s < stored.options + stored.count; s++)
        if (!setting_runs_code(s))
            add_words(&words, s->option, s->value);
    for (size_t i = 0; i < of_case.count; i++)
        add_words(&words, of_case.options[i].option, of_case.options[i].value);
    add_words(&words, "--", failure->test);
    for (size_t i = 1; stored.files.count && i < given->settings.plan.patterns.count; i++)
        APPEND(words.strings, words.count, given->settings.plan.patterns.strings[i]);

    struct options options =
        options_parse(&repro_command, (int)words.count, (char **)words.strings);
    override(&options, failure, given);
    return options;
}
