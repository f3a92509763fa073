#include "suite/exec/replay.h"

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

char *replay_options(const struct settings *settings)
{
    struct text line = { 0 };

    for (size_t i = 0; i < settings->icds.count; i++)
        add_option(&line, "--icd", settings->icds.strings[i]);
    add_option(&line, "--build-options", settings->cases.build_options);
    add_option(&line, "--against", settings->cases.against);
    if (settings->cases.tolerance.given)
        text_printf(&line, " --tolerance %.15g", settings->cases.tolerance.share);
    add_option(&line, "--text", settings->cases.text_file);
    add_option(&line, "--words", settings->cases.words);
    if (settings->timeout != DEFAULT_TIMEOUT)
        text_printf(&line, " --timeout %g", settings->timeout);
    if (settings->build_timeout != settings->timeout)
        text_printf(&line, " --build-timeout %g", settings->build_timeout);
    add_option(&line, "--remote", settings->remote);
    add_option(&line, "--wrapper", settings->wrapper);
    char *assumed = settings->cases.assumed == ALL_CAPABILITIES
                        ? copy_string("all")
                        : capability_ids(settings->cases.assumed, ",");
    add_option(&line, "--assume", *assumed ? assumed : NULL);
    free(assumed);

    return text_take(&line);
}

char *join_replay(const char *command, const struct result *result, const char *device,
                  const char *options, const char *compiler)
{
    /* A case that failed before its size was known fails so at any global size. */
    struct shape shape = result->shape.dims ? result->shape : shape_1d(1, 1);
    struct text line = { 0 };

    text_printf(&line, "%s ", command);
    text_add_shell_word(&line, result->test);
    add_option(&line, "--device", device);
    add_option(&line, "--local", result_local(result).text);
    add_option(&line, "--global", spell_sizes(shape.dims, shape.global).text);
    if (shape_has_offset(&shape))
        add_option(&line, "--offset", spell_sizes(shape.dims, shape.offset).text);
    text_printf(&line, " --seed %" PRIu64, result->seed);
    add_route(&line, result->route, compiler);
    text_add(&line, options);
    return text_take(&line);
}

char *replay_line(const struct settings *settings, const struct job *job,
                  const struct result *result, bool unexcused)
{
    char *command = replay_command(settings, job->test), *usual = replay_options(settings);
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
