#include "suite/plan/replay.h"

#include "suite/base/files.h"

#include <strings.h>

static void add_option(struct text *line, const char *option, const char *value)
{
    if (!value)
        return;
    text_printf(line, " %s ", option);
    text_add_shell_word(line, value);
}

static void add_route(struct text *line, enum route route, const char *compiler)
{
    add_option(line, "--via", route == ROUTE_SOURCE ? NULL : route_names[route]);
    add_option(line, "--compiler", route_is_offline(route, compiler) ? compiler : NULL);
}

/* Files of the same name share their tests' names, which are then numbered. */
char *replay_command(const struct settings *settings, const struct test *test)
{
    struct text line = { 0 };

    text_add(&line, settings->cases.files.count ? "clcheck try" : "clcheck run");
    for (size_t i = 0; i < settings->cases.files.count; i++) {
        if (!test || settings->cases.library ||
            strcasecmp(base_name(settings->cases.files.strings[i]), base_name(test->kernel)) == 0) {
            text_add(&line, " ");
            text_add_shell_word(&line, settings->cases.files.strings[i]);
        }
    }
    return text_take(&line);
}

static void add_pair(json_t *pairs, const char *option, const char *value)
{
    if (value)
        json_array_append_new(pairs, json_pack("[s o]", option, json_of_word(value)));
}

static void add_number(json_t *pairs, const char *option, double value)
{
    char *spelled = format_string("%.15g", value);

    add_pair(pairs, option, spelled);
    free(spelled);
}

json_t *replay_settings(const struct settings *settings)
{
    const struct case_options *cases = &settings->cases;
    char *assumed = caps_within(all_caps(), cases->assumed) ? copy_string("all")
                                                            : capability_ids(cases->assumed, ",");
    json_t *pairs = json_array();

    for (size_t i = 0; i < settings->icds.count; i++)
        add_pair(pairs, "--icd", settings->icds.strings[i]);
    add_pair(pairs, "--build-options", cases->build_options);
    add_pair(pairs, "--against", cases->against);
    if (cases->tolerance.given)
        add_number(pairs, "--tolerance", cases->tolerance.share);
    add_pair(pairs, "--text", cases->text_file);
    add_pair(pairs, "--words", cases->words);
    if (settings->timeout != DEFAULT_TIMEOUT)
        add_number(pairs, "--timeout", settings->timeout);
    if (settings->build_timeout != settings->timeout)
        add_number(pairs, "--build-timeout", settings->build_timeout);
    add_pair(pairs, "--remote", settings->remote);
    add_pair(pairs, "--wrapper", settings->wrapper);
    add_pair(pairs, "--assume", *assumed ? assumed : NULL);
    free(assumed);
    return pairs;
}

char *replay_options(const struct settings *settings)
{
    json_t *pairs = replay_settings(settings), *pair;
    struct text line = { 0 };
    size_t i;

    json_array_foreach(pairs, i, pair) {
        char *value = word_of_json(json_array_get(pair, 1));

        add_option(&line, json_string_value(json_array_get(pair, 0)), value);
        free(value);
    }
    json_decref(pairs);
    return text_take(&line);
}

char *join_replay(const char *command, const struct result *result, const char *device,
                  const char *options, const char *compiler)
{
    const struct shape shape = result->shape;
    struct text line = { 0 };

    text_printf(&line, "%s ", command);
    text_add_shell_word(&line, result->test);
    add_option(&line, "--device", device);
    add_option(&line, "--local", result_local(result).text);
    /* A case may fail before its size is known. */
    add_option(&line, "--global", shape.dims ? spell_sizes(shape.dims, shape.global).text : NULL);
    if (shape_has_offset(&shape))
        add_option(&line, "--offset", spell_sizes(shape.dims, shape.offset).text);
    text_printf(&line, " --seed %" PRIu64, result->seed);
    add_option(&line, "--after", result->after);
    add_route(&line, result->route, compiler);
    text_add(&line, options);
    return text_take(&line);
}

char *replay_line(const struct settings *settings, const struct job *job,
                  const struct result *result, bool unexcused)
{
    char *command = replay_command(settings, result->after ? NULL : job->test),
         *usual = replay_options(settings);
    char *options = format_string("%s%s", usual, unexcused ? " --expected none" : "");
    char *line = join_replay(command, result, result->device, options, settings->cases.compiler);

    free(command);
    free(usual);
    free(options);
    return line;
}

char *fuzz_replay_line(const struct settings *settings, const struct result *result,
                       const struct device *screen, const uint64_t *seeds, size_t count)
{
    char *options = replay_options(settings);
    struct text line = { 0 };

    text_printf(&line, FUZZ_COMMAND " --device %s --seed %" PRIu64 " --count 1", result->device,
                *seeds);
    for (size_t i = 1; i < count; i++)
        text_printf(&line, " --with %" PRIu64, seeds[i]);
    text_add(&line, " --expected none");
    add_option(&line, "--screen", screen ? screen->id : NULL);
    add_route(&line, result->route, settings->cases.compiler);
    text_add(&line, options);
    free(options);
    return text_take(&line);
}
