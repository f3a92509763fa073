#include "reference/litmus.h"

enum { MOST_VALUES = 16 };

struct histograms {
    struct evidence *e;
    const int32_t *values;
    const uint8_t *kinds;
    const uint32_t *weakened;
    size_t forms, rows, width;
    /* For each row and form. One more row counts the outcomes that the table lacks. */
    size_t *counts;
    int32_t (*strangers)[MOST_VALUES]; /* the latest such outcome of each form */
};

static bool is_row(const struct histograms *h, size_t row, const int32_t *values)
{
    for (size_t k = 0; k < h->width; k++)
        if (h->values[row * h->width + k] != values[k])
            return false;
    return true;
}

static void count_launch(struct histograms *h, size_t form, size_t first, size_t instances)
{
    const struct array *seen = evidence_array(h->e, "seen");
    int32_t values[MOST_VALUES] = { 0 };

    for (size_t i = first; i < first + instances; i++) {
        size_t row = 0;

        for (size_t k = 0; k < h->width; k++)
            values[k] = seen->type == U8 ? ((const uint8_t *)seen->after)[i + k * instances]
                                         : ((const int32_t *)seen->after)[i + k * instances];
        while (row < h->rows && !is_row(h, row, values))
            row++;
        if (row == h->rows)
            memcpy(h->strangers[form], values, sizeof values);
        h->counts[row * h->forms + form]++;
    }
}

static unsigned kind_of(const struct histograms *h, size_t row, size_t form)
{
    return row < h->rows ? h->kinds[row * h->forms + form] : AXIOM_UNKNOWN;
}

struct label {
    char text[MOST_VALUES * 12];
};

static struct label outcome_label(const struct histograms *h, size_t row, size_t form)
{
    const int32_t *values = row < h->rows ? &h->values[row * h->width] : h->strangers[form];
    struct label label = { "" };

    for (size_t k = 0, length = 0; k < h->width; k++)
        length += (size_t)snprintf(label.text + length, sizeof label.text - length, "%s%" PRId32,
                                   k ? "," : "", values[k]);
    return label;
}

static struct label twin_label(const struct histograms *h, size_t form)
{
    struct label label = { "all-relaxed" };

    for (unsigned thread = 0; thread < 32; thread++)
        if (h->weakened[form] == 1U << thread)
            snprintf(label.text, sizeof label.text, "P%u-relaxed", thread);
    return label;
}

/* A word that does not fit is left out. */
static void add_word(char *words, size_t size, const char *label, const char *mark,
                     const char *value)
{
    size_t length = strlen(words);

    if ((size_t)snprintf(words + length, size - length, "%s%s%s=%s", length ? " " : "", label, mark,
                         value) >= size - length)
        words[length] = '\0';
}

static void add_count(char *words, size_t size, const char *label, const char *mark, size_t count)
{
    char number[24];

    snprintf(number, sizeof number, "%zu", count);
    add_word(words, size, label, mark, number);
}

/* A twin counts the outcomes that it may have and the test must not. */
static void describe_counts(const struct histograms *h)
{
    struct evidence *e = h->e;

    for (size_t row = 0; row <= h->rows; row++) {
        const unsigned kind = kind_of(h, row, 0);
        const struct label label = outcome_label(h, row, 0);

        if (kind >= AXIOM_NONE || h->counts[row * h->forms])
            add_count(e->outcomes, sizeof e->outcomes, label.text,
                      kind < AXIOM_NONE ? "(forbidden)" : "", h->counts[row * h->forms]);
        if (row < h->rows)
            add_word(e->outcome_kinds, sizeof e->outcome_kinds, label.text, "",
                     kind < AXIOM_NONE      ? "forbidden"
                     : kind == OUTCOME_WEAK ? "weak"
                                            : "ordinary");
    }
    for (size_t form = 0; form < h->forms; form++) {
        size_t shown = 0;

        for (size_t row = 0; row < h->rows; row++) {
            const size_t count = h->counts[row * h->forms + form];

            shown +=
                kind_of(h, row, 0) < AXIOM_NONE && kind_of(h, row, form) >= AXIOM_NONE ? count : 0;
            e->interleaving += kind_of(h, row, form) > OUTCOME_SERIAL ? count : 0;
        }
        if (form)
            add_count(e->twins, sizeof e->twins, twin_label(h, form).text, "", shown);
    }
}

static bool object_to(const struct histograms *h, size_t row, size_t form, size_t instances)
{
    const struct array *seen = evidence_array(h->e, "seen");
    const int32_t poison = (int32_t)value_load(seen->type, seen->before, 0);
    char whose[sizeof(struct label) + 16] = "";

    if (form)
        snprintf(whose, sizeof whose, " of the twin %s", twin_label(h, form).text);
    for (size_t k = 0; row == h->rows && k < h->width; k++)
        if (h->strangers[form][k] == poison)
            return wrong(h->e, "an instance%s reported nothing", whose);
    if (evidence_value(h->e, "out_of_thin_air") >> form & 1)
        return noted(h->e,
                     "the outcome %s%s may be out of thin air, which the spec only discourages",
                     outcome_label(h, row, form).text, whose);
    return wrong(h->e, "%zu of %zu instances%s had %sthe forbidden outcome %s. It breaks %s",
                 h->counts[row * h->forms + form], instances, whose,
                 row == h->rows ? "an outcome such as " : "", outcome_label(h, row, form).text,
                 axiom_words[kind_of(h, row, form)]);
}

bool check_litmus(struct evidence *e)
{
    const struct array *rounds = evidence_array(e, "instances"), *met = evidence_array(e, "met");
    struct histograms h = { .e = e,
                            .values = evidence_array(e, "values")->before,
                            .kinds = evidence_array(e, "kinds")->before,
                            .weakened = before_u32(e, "weakened"),
                            .forms = evidence_array(e, "weakened")->count };
    size_t first = 0, instances = 0;
    bool right = true;

    h.rows = evidence_array(e, "kinds")->count / h.forms;
    h.width = evidence_array(e, "values")->count / h.rows;
    h.counts = checker_memory((h.rows + 1) * h.forms, sizeof *h.counts);
    h.strangers = checker_memory(h.forms, sizeof *h.strangers);
    for (size_t i = 0; i < rounds->count; i++) {
        const size_t own = before_u32(e, "instances")[i];

        for (size_t form = 0; form < h.forms; form++, first += h.width * own)
            count_launch(&h, form, first, own);
        instances += own;
    }
    for (size_t seat = 0; seat < met->count; seat++)
        e->interleaving += after_u32(e, "met")[seat];
    describe_counts(&h);
    for (size_t form = 0; form < h.forms; form++)
        for (size_t row = 0; right && row <= h.rows; row++)
            if (kind_of(&h, row, form) < AXIOM_NONE && h.counts[row * h.forms + form])
                right = object_to(&h, row, form, instances);
    free(h.strangers);
    free(h.counts);
    return right;
}
