#include "suite/result/observations.h"

#include "suite/result/accuracy.h"

static const struct {
    const char *key;
    bool is_histogram;
} kinds[OBSERVATION_COUNT] = {
    [OBSERVED_COUNTS] = { "counts", false },
    [OBSERVED_OUTCOMES] = { "outcomes", true },
    [OBSERVED_LOADS] = { "loads", false },
    [OBSERVED_OUTCOME_KINDS] = { "outcome_kinds", false },
    [OBSERVED_PICTURE] = { "picture", false },
    [OBSERVED_TWINS] = { "twins", true },
};

json_t *histogram_of(const char *words)
{
    char *copy AUTO_FREE = copy_string(words), *cursor = copy;
    json_t *histogram = words ? json_object() : NULL;

    for (char *word; words && (word = next_word(&cursor));) {
        const char *label = next_field(&word, '=');
        uint64_t count;

        if (word && parse_u64(word, &count))
            json_set_count(histogram, label, json_get_count(histogram, label) + count);
    }
    return histogram;
}

uint64_t histogram_total(const char *words)
{
    json_t *histogram AUTO_DECREF = histogram_of(words);
    uint64_t total = 0;

    FOR_EACH_MEMBER(label, count, histogram)
        total += (uint64_t)json_integer_value(count);
    return total;
}

/* To be freed. */
static char *histogram_sum(const char *a, const char *b)
{
    char *both AUTO_FREE = format_string("%s %s", a, b);
    json_t *sum AUTO_DECREF = histogram_of(both);
    struct text words = { 0 };

    FOR_EACH_MEMBER(label, count, sum)
        text_printf(&words, "%s%s=%" JSON_INTEGER_FORMAT, words.length ? " " : "", label,
                    json_integer_value(count));
    return text_take(&words);
}

const char *observed(const json_t *observations, enum observation what)
{
    return json_get_string(observations, kinds[what].key);
}

void observe(json_t **observations, enum observation what, const char *text)
{
    const char *earlier = observed(*observations, what);

    if (!text || !*text || (earlier && !kinds[what].is_histogram))
        return;
    char *clean AUTO_FREE = clean_line(text),
                *sum AUTO_FREE =
                    kinds[what].is_histogram ? histogram_sum(earlier ? earlier : "", clean) : NULL;
    if (!*observations)
        *observations = json_object();
    json_set_string(*observations, kinds[what].key, sum ? sum : clean);
}

void observations_add(json_t **observations, const json_t *more)
{
    for (enum observation what = 0; more && what < OBSERVATION_COUNT; what++)
        observe(observations, what, observed(more, what));
    accuracy_add(observations, more);
}
