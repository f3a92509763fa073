#include "suite/plan/run_settings.h"

#include "suite/plan/replay.h"

/* All that replay_settings gives, and --compiler. The first of them run code whatever their value.
 */
enum { CODE_OPTIONS = 4 };
static const char *const options[] = { "--icd",       "--wrapper",       "--compiler",
                                       "--remote",    "--against",       "--text",
                                       "--tolerance", "--words",         "--timeout",
                                       "--assume",    "--build-timeout", "--build-options" };

void run_settings_store(json_t *record, const struct settings *settings)
{
    json_t *files = json_array(), *pairs = replay_settings(settings);

    for (size_t i = 0; i < settings->cases.files.count; i++)
        json_array_append_new(files, json_of_word(settings->cases.files.strings[i]));
    if (settings->cases.compiler)
        json_array_append_new(
            pairs, json_pack("[s o]", "--compiler", json_of_word(settings->cases.compiler)));
    json_object_set_new(record, "settings", json_pack("{so so}", "files", files, "options", pairs));
}

/* Takes the value. */
static void add_setting(struct run_settings *settings, const char *option, char *value)
{
    const int known = find_name(options, COUNT(options), option);

    if (known >= 0 && value)
        APPEND(settings->options, settings->count, (struct setting){ options[known], value });
    else
        free(value);
}

/* ---- Results that have only the start and the end of a replay line ---- */

/* Undoes the quotes of text_add_shell_word, and expands nothing. NULL at the end. To be freed. */
static char *next_quoted_word(const char **cursor)
{
    const char *at = *cursor + strspn(*cursor, " ");
    struct text word = { 0 };

    if (!*at)
        return NULL;
    for (bool quoted = false; *at && (quoted || *at != ' '); at++) {
        if (*at == '\'')
            quoted = !quoted;
        else
            text_add_bytes(&word, at += !quoted && *at == '\\' && at[1], 1);
    }
    *cursor = at;
    return text_take(&word);
}

static struct run_settings migrate(const json_t *record)
{
    const char *command = json_get_string(record, "command"),
               *line = json_get_string(record, "options");
    struct run_settings settings = { 0 };

    command = command && starts_with(command, "clcheck try") ? command + strlen("clcheck try") : "";
    for (char *file; (file = next_quoted_word(&command));)
        APPEND(settings.files.strings, settings.files.count, file);
    for (char *option; line && (option = next_quoted_word(&line)); free(option))
        add_setting(&settings, option, next_quoted_word(&line));
    add_setting(&settings, "--compiler", copy_string(json_get_string(record, "compiler")));
    return settings;
}

/* ---- Reading ---- */

struct run_settings run_settings_of(const json_t *record)
{
    const json_t *stored = json_object_get(record, "settings");
    struct run_settings settings = { 0 };
    json_t *item;
    size_t i;

    if (!stored)
        return migrate(record);
    json_array_foreach(json_object_get(stored, "files"), i, item) {
        char *file = word_of_json(item);

        if (file)
            APPEND(settings.files.strings, settings.files.count, file);
    }
    json_array_foreach(json_object_get(stored, "options"), i, item)
        add_setting(&settings, json_string_value(json_array_get(item, 0)),
                    word_of_json(json_array_get(item, 1)));
    return settings;
}

void run_settings_free(struct run_settings *settings)
{
    while (settings->files.count)
        free((void *)settings->files.strings[--settings->files.count]);
    while (settings->count)
        free(settings->options[--settings->count].value);
    free(settings->files.strings);
    free(settings->options);
}

/* A compiler's other options can load a plug-in. These are the ones of the specification. */
static bool are_plain_build_options(const char *all)
{
    char *copy = copy_string(all), *cursor = copy;
    bool plain = true;

    for (const char *word; plain && (word = next_word(&cursor));) {
        const bool takes_next = strcmp(word, "-D") == 0 || strcmp(word, "-I") == 0;

        word = takes_next ? next_word(&cursor) : word;
        plain = word && !strpbrk(word, "\"'\\") &&
                (takes_next ? *word != '-' && *word != '@'
                            : starts_with(word, "-cl-") || starts_with(word, "-D") ||
                                  starts_with(word, "-I") || has_word("-w -Werror -g", word));
    }
    free(copy);
    return plain;
}

bool setting_runs_code(const struct setting *setting)
{
    return find_name(options, CODE_OPTIONS, setting->option) >= 0 ||
           (strcmp(setting->option, "--build-options") == 0 &&
            !are_plain_build_options(setting->value));
}

void add_code_settings(struct text *line, const json_t *record)
{
    struct run_settings stored = run_settings_of(record);

    for (size_t i = 0; i < stored.files.count; i++) {
        text_add(line, " ");
        text_add_shell_word(line, stored.files.strings[i]);
    }
    for (const struct setting *s = stored.options; s < stored.options + stored.count; s++) {
        if (setting_runs_code(s)) {
            text_printf(line, " %s ", s->option);
            text_add_shell_word(line, s->value);
        }
    }
    run_settings_free(&stored);
}
