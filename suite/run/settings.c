#include "suite/run/settings.h"

#include "suite/core/files.h"

#include <strings.h>
#include <sys/stat.h>

static void load_words(const char *words, struct user_input *user)
{
    char *copy = copy_string(words), *cursor = copy;

    for (const char *word; (word = next_field(&cursor, ','));) {
        if (user->word_count == MAX_WORDS)
            fatal("--words: the limit is %d words", MAX_WORDS);
        if (!*word)
            fatal("--words: word %zu is empty", user->word_count + 1);
        if (strlen(word) > MAX_WORD_LENGTH)
            fatal("--words: '%s' is longer than the limit of %d bytes", word, MAX_WORD_LENGTH);
        memcpy(user->words[user->word_count++], word, strlen(word));
    }
    free(copy);
}

struct user_input user_input_load(const char *text_file, const char *words)
{
    struct user_input user = { 0 };
    struct stat status;

    if (words)
        load_words(words, &user);
    if (text_file) {
        /* Every worker reads it, and so does a replay. */
        if (stat(text_file, &status) == 0 && !S_ISREG(status.st_mode))
            fatal("--text: %s is not a regular file", text_file);
        struct text text = read_file(text_file, MAX_TEXT_BYTES);
        user.text = (const uint8_t *)text.data;
        user.text_length = text.length;
    }
    return user;
}

void user_input_free(struct user_input *user)
{
    free((void *)user->text);
}

static void add_option(struct text *line, const char *option, const char *value)
{
    if (!value)
        return;
    text_printf(line, " %s ", option);
    text_add_shell_word(line, value);
}

/* Files of the same name share their tests' names, which are then numbered. */
char *replay_command(const struct settings *settings, const struct test *test)
{
    struct text line = { 0 };

    text_add(&line, settings->files.count ? "clcheck try" : "clcheck run");
    for (size_t i = 0; i < settings->files.count; i++) {
        if (!test || settings->library ||
            strcasecmp(base_name(settings->files.strings[i]), base_name(test->kernel)) == 0) {
            text_add(&line, " ");
            text_add_shell_word(&line, settings->files.strings[i]);
        }
    }
    return text_take(&line);
}

char *replay_options(const struct settings *settings)
{
    struct text line = { 0 };

    for (size_t i = 0; i < settings->icds.count; i++)
        add_option(&line, "--icd", settings->icds.strings[i]);
    add_option(&line, "--build-options", settings->build_options);
    add_option(&line, "--text", settings->text_file);
    add_option(&line, "--words", settings->words);
    if (settings->timeout != DEFAULT_TIMEOUT)
        text_printf(&line, " --timeout %g", settings->timeout);
    add_option(&line, "--wrapper", settings->wrapper);
    return text_take(&line);
}

char *join_replay(const char *command, const struct result *result, const char *device,
                  const char *options)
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
    text_printf(&line, " --seed %" PRIu64 "%s", result->seed, options);
    return text_take(&line);
}

char *replay_line(const struct settings *settings, const struct job *job,
                  const struct result *result)
{
    char *command = replay_command(settings, job->test), *options = replay_options(settings);
    char *line = join_replay(command, result, result->device, options);

    free(command);
    free(options);
    return line;
}
