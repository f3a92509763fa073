#include "suite/case/options.h"

#include "suite/base/files.h"

#include <sys/stat.h>

static void load_words(const char *words, struct user_input *user)
{
    FOR_EACH_FIELD(word, words, ',') {
        if (user->word_count == MAX_WORDS)
            fatal("--words: the limit is %d words", MAX_WORDS);
        if (!*word)
            fatal("--words: word %zu is empty", user->word_count + 1);
        if (strlen(word) > MAX_WORD_LENGTH)
            fatal("--words: '%s' is longer than the limit of %d bytes", word, MAX_WORD_LENGTH);
        memcpy(user->words[user->word_count++], word, strlen(word));
    }
}

struct user_input user_input_load(const struct case_options *options)
{
    const char *text_file = options->text_file;
    struct user_input user = { .build_options = options->build_options };
    struct stat status;

    if (options->words)
        load_words(options->words, &user);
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
