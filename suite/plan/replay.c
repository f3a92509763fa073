#include "suite/plan/replay.h"

#include "suite/base/files.h"

#include <strings.h>

static void add_word(struct text *line, const char *word)
{
    text_add(line, " ");
    text_add_shell_word(line, word);
}

static void add_option(struct text *line, const char *option, const char *value)
{
    if (value) {
        text_printf(line, " %s", option);
        add_word(line, value);
    }
}

/* Takes the options. */
static void add_options(struct text *line, struct run_settings options)
{
    for (size_t i = 0; i < options.count; i++)
        add_option(line, options.options[i].option, options.options[i].value);
    run_settings_free(&options);
}

static const char *compiler_for(const struct result *result, const char *compiler)
{
    return route_is_offline(result->route, compiler) ? compiler : NULL;
}

static const char *route_option(const struct result *result)
{
    return result->route == ROUTE_SOURCE ? NULL : route_names[result->route];
}

static struct run_settings case_options(const struct result *result, const char *device)
{
    const struct shape *shape = &result->shape;
    struct run_settings options = { 0 };
    char seed[24];

    snprintf(seed, sizeof seed, "%" PRIu64, result->seed);
    add_setting(&options, "--device", device);
    add_setting(&options, "--local", result_local(result).text);
    /* A case may fail before its size is known. */
    if (shape->dims)
        add_setting(&options, "--global", spell_sizes(shape->dims, shape->global).text);
    if (shape_has_offset(shape))
        add_setting(&options, "--offset", spell_sizes(shape->dims, shape->offset).text);
    add_setting(&options, "--seed", seed);
    add_setting(&options, "--after", result->after);
    add_setting(&options, "--via", route_option(result));
    add_setting(&options, "--profile", result->among_quick ? profile_names[PROFILE_QUICK] : NULL);
    return options;
}

/* With no `test`, it names all of the user's files. Files of the same name share their tests'
 * names, which are then numbered, so they are always given together. */
static struct text command_for(const struct case_options *cases, const struct test *test)
{
    struct text line = { 0 };

    text_add(&line, cases->files.count ? "clcheck try" : "clcheck run");
    for (size_t i = 0; i < cases->files.count; i++)
        if (!test || cases->libraries ||
            strcasecmp(base_name(cases->files.strings[i]), base_name(test->kernel)) == 0)
            add_word(&line, cases->files.strings[i]);
    return line;
}

char *replay_line(const struct settings *settings, const struct job *job,
                  const struct result *result, bool unexcused)
{
    struct text line = command_for(&settings->cases, result->after ? NULL : job->test);

    add_word(&line, result->test);
    add_options(&line, case_options(result, result->device));
    add_option(&line, "--compiler", compiler_for(result, settings->cases.compiler));
    add_options(&line, run_options(settings));
    add_option(&line, "--expected", unexcused ? "none" : NULL);
    return text_take(&line);
}

char *fuzz_replay_line(const struct settings *settings, const struct result *result,
                       const struct device *screen, const uint64_t *seeds, size_t count)
{
    struct text line = { 0 };

    text_printf(&line, FUZZ_COMMAND " --device %s --seed %" PRIu64 " --count 1", result->device,
                *seeds);
    for (size_t i = 1; i < count; i++)
        text_printf(&line, " --with %" PRIu64, seeds[i]);
    add_option(&line, "--expected", "none");
    add_option(&line, "--screen", screen ? screen->id : NULL);
    add_option(&line, "--via", route_option(result));
    add_option(&line, "--compiler", compiler_for(result, settings->cases.compiler));
    add_options(&line, run_options(settings));
    return text_take(&line);
}

char *bisect_line(const struct settings *settings, const struct result *result, const char *file,
                  unsigned repeats)
{
    struct settings of_try = *settings;
    struct text step AUTO(text_free) = { 0 }, line = { 0 };

    of_try.since = of_try.only = NULL;
    text_printf(&step, "make || exit %d; %s", EXIT_BISECT_SKIP,
                file ? "clcheck try" : result->replay);
    if (file) {
        add_word(&step, file);
        add_option(&step, "--device", result->device);
        add_option(&step, "--via", route_option(result));
        add_option(&step, "--compiler", compiler_for(result, settings->cases.compiler));
        add_options(&step, run_options(&of_try));
    }
    if (file && repeats)
        text_printf(&step, " --repeat %u", repeats);
    text_add(&step, " --bisect");
    text_add(&line, "git bisect run sh -c");
    add_word(&line, step.data);
    return text_take(&line);
}

void replay_store(json_t *record, const struct settings *settings)
{
    struct text command AUTO(text_free) = command_for(&settings->cases, NULL),
                        options AUTO(text_free) = { 0 };
    char *compiler AUTO_FREE =
        settings->cases.compiler ? clean_line(settings->cases.compiler) : NULL;

    add_options(&options, run_options(settings));
    json_set_string(record, "command", command.data);
    json_set_string(record, "options", text_string(&options));
    run_settings_store(record, settings);
    json_set_string(record, "compiler", compiler);
}

/* A merge may have renumbered the device. */
struct run_settings stored_case_options(const json_t *record, const struct result *result)
{
    const char *own_id = json_get_string(record, "own_id");

    return case_options(result, own_id ? own_id : json_get_string(record, "id"));
}

char *stored_replay_line(const json_t *record, const struct result *result)
{
    const char *command = json_get_string(record, "command"),
               *options = json_get_string(record, "options");
    struct text line AUTO(text_free) = { 0 };

    if (result->replay)
        return clean_line(result->replay);
    text_add(&line, command ? command : "clcheck run");
    add_word(&line, result->test);
    add_options(&line, stored_case_options(record, result));
    add_option(&line, "--compiler", compiler_for(result, json_get_string(record, "compiler")));
    text_add(&line, options ? options : "");
    return clean_line(line.data);
}

void add_code_settings(struct text *line, const json_t *record)
{
    struct run_settings stored AUTO(run_settings_free) = run_settings_of(record);

    for (size_t i = 0; i < stored.files.count; i++)
        add_word(line, stored.files.strings[i]);
    for (const struct setting *s = stored.options; s < stored.options + stored.count; s++)
        add_option(line, s->option, setting_runs_code(s) ? s->value : NULL);
}
