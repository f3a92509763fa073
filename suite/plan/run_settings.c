#include "suite/plan/run_settings.h"

#define STRING_AT(member) STRING, offsetof(struct settings, member)
#define LIST_AT(member) LIST, offsetof(struct settings, member)

static const struct run_option {
    const char *name;
    bool runs_code; /* whatever its value */
    enum { STRING, LIST, TOLERANCE, TIMEOUT, BUILD_TIMEOUT, ASSUMED, COMPILER } source;
    size_t offset;
} options[] = {
    { "--icd", true, LIST_AT(icds) },
    { "--since", true, STRING_AT(since) },
    { "--only", false, STRING_AT(only) },
    { "--tests", true, LIST_AT(cases.trees) },
    { "--build-options", false, STRING_AT(cases.build_options) },
    { "--against", false, STRING_AT(cases.against) },
    { "--against-options", false, STRING_AT(cases.against_options) },
    { "--compare", false, LIST_AT(cases.overrules) },
    { "--tolerance", false, TOLERANCE, 0 },
    { "--text", false, STRING_AT(cases.text_file) },
    { "--words", false, STRING_AT(cases.words) },
    { "--timeout", false, TIMEOUT, 0 },
    { "--build-timeout", false, BUILD_TIMEOUT, 0 },
    { "--remote", true, STRING_AT(remote) },
    { "--wrapper", true, STRING_AT(wrapper) },
    { "--assume", false, ASSUMED, 0 },
    { "--compiler", true, COMPILER, 0 }, /* a replay line has it only for the routes that use it */
};

static const struct run_option *find_option(const char *name)
{
    for (size_t i = 0; i < COUNT(options); i++)
        if (same_string(options[i].name, name))
            return &options[i];
    return NULL;
}

void add_setting(struct run_settings *settings, const char *option, const char *value)
{
    if (value)
        APPEND(settings->options, settings->count, (struct setting){ option, copy_string(value) });
}

/* NULL where the option has its default. To be freed. */
static char *value_of(const struct run_option *o, const struct settings *s)
{
    if (o->source == STRING)
        return copy_string(*(const char *const *)(const void *)((const char *)s + o->offset));
    if (o->source == TOLERANCE && s->cases.tolerance.given)
        return format_string("%.15g", s->cases.tolerance.share);
    if (o->source == TIMEOUT && s->timeout != DEFAULT_TIMEOUT)
        return format_string("%.15g", s->timeout);
    if (o->source == BUILD_TIMEOUT && s->build_timeout != s->timeout)
        return format_string("%.15g", s->build_timeout);
    if (o->source == ASSUMED && !caps_empty(s->cases.assumed))
        return caps_within(all_caps(), s->cases.assumed) ? copy_string("all")
                                                         : capability_ids(s->cases.assumed, ",");
    return NULL;
}

/* Takes the value, and drops an option that the table does not have. */
static void take_setting(struct run_settings *settings, const char *name, char *value)
{
    if (find_option(name))
        add_setting(settings, find_option(name)->name, value);
    free(value);
}

struct run_settings run_options(const struct settings *settings)
{
    struct run_settings given = { 0 };

    for (const struct run_option *o = options; o < options + COUNT(options); o++) {
        const struct string_list *list = (const void *)((const char *)settings + o->offset);

        for (size_t i = 0; o->source == LIST && i < list->count; i++)
            add_setting(&given, o->name, list->strings[i]);
        take_setting(&given, o->name, value_of(o, settings));
    }
    return given;
}

void run_settings_store(json_t *record, const struct settings *settings)
{
    struct run_settings given AUTO(run_settings_free) = run_options(settings);
    json_t *files = json_array(), *pairs = json_array();

    add_setting(&given, "--compiler", settings->cases.compiler);
    for (size_t i = 0; i < settings->cases.files.count; i++)
        json_array_append_new(files, json_of_word(settings->cases.files.strings[i]));
    for (const struct setting *s = given.options; s < given.options + given.count; s++)
        json_array_append_new(pairs, json_pack("[s o]", s->option, json_of_word(s->value)));
    json_object_set_new(record, "settings", json_pack("{so so}", "files", files, "options", pairs));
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
        take_setting(&settings, option, next_quoted_word(&line));
    add_setting(&settings, "--compiler", json_get_string(record, "compiler"));
    return settings;
}

/* ---- Reading ---- */

struct run_settings run_settings_of(const json_t *record)
{
    const json_t *stored = json_object_get(record, "settings");
    struct run_settings settings = { 0 };

    if (!stored)
        return migrate(record);
    FOR_EACH_ELEMENT(i, item, json_object_get(stored, "files")) {
        char *file = word_of_json(item);

        if (file)
            APPEND(settings.files.strings, settings.files.count, file);
    }
    FOR_EACH_ELEMENT(i, item, json_object_get(stored, "options"))
        take_setting(&settings, json_string_value(json_array_get(item, 0)),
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
    char *copy AUTO_FREE = copy_string(all), *cursor = copy;
    bool plain = true;

    for (const char *word; plain && (word = next_word(&cursor));) {
        const bool takes_next = strcmp(word, "-D") == 0 || strcmp(word, "-I") == 0;

        word = takes_next ? next_word(&cursor) : word;
        plain = word && !strpbrk(word, "\"'\\") &&
                (takes_next ? *word != '-' && *word != '@'
                            : starts_with(word, "-cl-") || starts_with(word, "-D") ||
                                  starts_with(word, "-I") || has_word("-w -Werror -g", word));
    }
    return plain;
}

bool setting_runs_code(const struct setting *setting)
{
    return find_option(setting->option)->runs_code ||
           (ends_with(setting->option, "-options") && !are_plain_build_options(setting->value));
}
