#include "suite/result/histogram.h"

#include <stdlib.h>

void histogram_add(json_t **histogram, const char *words)
{
    char *copy = copy_string(words ? words : ""), *cursor = copy;

    for (char *word; (word = next_word(&cursor));) {
        const char *label = next_field(&word, '=');
        uint64_t count;

        if (!*histogram)
            *histogram = json_object();
        if (word && parse_u64(word, &count))
            json_set_count(*histogram, label, json_get_count(*histogram, label) + count);
    }
    free(copy);
}

void histogram_print(struct text *text, json_t *histogram)
{
    const char *label;
    json_t *count;

    json_object_foreach(histogram, label, count)
        text_printf(text, " %s=%" JSON_INTEGER_FORMAT, label, json_integer_value(count));
}

void histogram_add_words(char **words, const char *more)
{
    json_t *sum = NULL;
    struct text text = { 0 };

    histogram_add(&sum, *words);
    histogram_add(&sum, more);
    histogram_print(&text, sum);
    free(*words);
    *words = text.length ? copy_string(text.data + 1) : NULL;
    text_free(&text);
    json_decref(sum);
}

uint64_t histogram_total(json_t *histogram)
{
    const char *label;
    json_t *count;
    uint64_t total = 0;

    json_object_foreach(histogram, label, count)
        total += (uint64_t)json_integer_value(count);
    return total;
}
