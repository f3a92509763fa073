#include "suite/case/options.h"

#include "suite/base/files.h"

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

static const struct {
    const char *key;
    size_t offset;
} strings[] = {
    { "build_options", offsetof(struct case_options, build_options) },
    { "text_file", offsetof(struct case_options, text_file) },
    { "words", offsetof(struct case_options, words) },
    { "compiler", offsetof(struct case_options, compiler) },
    { "against", offsetof(struct case_options, against) },
    { "library", offsetof(struct case_options, library) },
};

static const char **string_field(struct case_options *options, size_t i)
{
    return (const char **)(void *)((char *)options + strings[i].offset);
}

json_t *case_options_to_json(const struct case_options *options)
{
    struct case_options fields = *options;
    json_t *files = json_array(), *object = json_pack("{so}", "files", files);

    for (size_t i = 0; i < COUNT(strings); i++)
        json_object_set_new(object, strings[i].key, json_of_text(*string_field(&fields, i)));
    for (size_t i = 0; i < options->files.count; i++)
        json_array_append_new(files, json_of_text(options->files.strings[i]));
    if (options->tolerance.given)
        json_object_set_new(object, "tolerance", json_real(options->tolerance.share));
    return object;
}

const struct case_options *case_options_from_json(const json_t *object)
{
    static struct case_options options;
    const json_t *files = json_object_get(object, "files");

    for (size_t i = 0; i < COUNT(strings); i++)
        *string_field(&options, i) = text_of_json(json_object_get(object, strings[i].key));
    for (size_t i = 0; i < json_array_size(files); i++)
        APPEND(options.files.strings, options.files.count, text_of_json(json_array_get(files, i)));
    const json_t *share = json_object_get(object, "tolerance");
    options.tolerance = (struct tolerance){ share != NULL, json_number_value(share) };
    return &options;
}
