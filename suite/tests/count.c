#include "reference/count.h"
#include "suite/tests/families.h"

/* A load of 16 bytes at the last position reads this far past the end. */
#define PADDING 15

struct words {
    uint8_t (*letters)[MAX_WORD_LENGTH];
    uint32_t *lengths;
    const char **labels;
    uint32_t count;
};

struct passage {
    const uint8_t *bytes;
    uint32_t length, run;
};

/* Few letters, so that near misses and overlaps are common; some are negative as a char. */
static const uint8_t alphabet[] = { 'a', 'b', 0xe9, 0x00, 0x80, 0x7f };

static struct words choose_words(struct trial *t, bool four_of_four)
{
    static const char *const usual[] = { "that", "with", "have", "from" };
    const struct user_input *user = t->user;
    struct words w = { trial_memory(t, MAX_WORDS, sizeof *w.letters),
                       trial_memory(t, MAX_WORDS, sizeof *w.lengths), NULL, 4 };

    if (user->word_count || user->text) {
        w.count = user->word_count ? (uint32_t)user->word_count : COUNT(usual);
        w.labels = trial_memory(t, w.count, sizeof *w.labels);
        for (size_t i = 0; i < w.count; i++) {
            w.labels[i] = user->word_count ? user->words[i] : usual[i];
            w.lengths[i] = (uint32_t)strlen(w.labels[i]);
            memcpy(w.letters[i], w.labels[i], w.lengths[i]);
        }
        return w;
    }
    const uint32_t *letters =
        draw_many(t, "letters", (size_t)MAX_WORDS * MAX_WORD_LENGTH, 0, COUNT(alphabet) - 1);
    w.count = four_of_four ? 4 : draw(t, "word count", 1, MAX_WORDS);
    w.lengths =
        draw_many(t, "lengths", w.count, four_of_four ? 4 : 1, four_of_four ? 4 : MAX_WORD_LENGTH);
    for (size_t i = 0; i < w.count; i++)
        for (size_t k = 0; k < w.lengths[i]; k++)
            w.letters[i][k] = alphabet[letters[i * MAX_WORD_LENGTH + k]];
    return w;
}

static void plant(uint8_t *text, size_t length, size_t at, const struct words *w, size_t word)
{
    if (at < length)
        memcpy(text + at, w->letters[word % w->count],
               MIN(w->lengths[word % w->count], length - at));
}

/* Words go across the borders of items, and so of groups; then at the start, the end, and past it.
 */
static uint8_t *random_text(struct trial *t, const struct words *w, uint32_t length, uint32_t run)
{
    uint8_t *text = trial_memory(t, (size_t)length + PADDING, 1);
    const uint32_t *letters = draw_many(t, "text", length, 0, COUNT(alphabet) - 1);
    const uint32_t *plants = draw_many(t, "plants", t->shape.items, 0, 255);
    uint32_t last = draw(t, "last word", 0, w->count - 1), overhang = draw(t, "overhang", 0, 1);

    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[letters[i]];
    for (size_t item = 1; item < t->shape.items; item++)
        if (plants[item] % 2 || item % t->shape.group_items == 0)
            plant(text, length, item * run - MIN(item * run, plants[item] / 2 % 4), w,
                  plants[item] / 8);
    plant(text, length, 0, w, plants[0]);
    if (length + overhang >= w->lengths[last])
        plant(text, (size_t)length + overhang, length + overhang - w->lengths[last], w, last);
    return text;
}

static struct passage add_text(struct trial *t, const struct words *w)
{
    uint32_t items = (uint32_t)t->shape.items;
    struct passage p = { .length = t->user->text ? (uint32_t)t->user->text_length
                                                 : draw(t, "length", 0,
                                                        (items > 2000 ? 3 : 24) * items + 20) };
    uint8_t *text = input_copy(t, "text", U8, (size_t)p.length + PADDING, NULL);

    p.run = (p.length + items - 1) / items;
    p.bytes = text;
    if (t->user->text)
        memcpy(text, t->user->text, p.length);
    else
        memcpy(text, random_text(t, w, p.length, p.run), (size_t)p.length + PADDING);
    argument_u32(t, "length", p.length);
    argument_u32(t, "run", p.run);
    return p;
}

static void add_counters(struct trial *t, const struct words *w, struct passage p)
{
    local_memory(t, w->count * sizeof(uint32_t));
    uint32_t *totals = counters(t, "totals", U32, w->count);
    uint32_t *group_counts = output_u32(t, "group_counts", t->shape.groups * w->count);

    read_by_mapping(t, "totals");
    if (t->user->text)
        show_counters(t, "totals", w->labels);
    for (size_t i = 0; i < w->count; i++) {
        totals[i] += ref_count_word(p.bytes, p.length, 0, p.length, w->letters[i], w->lengths[i]);
        FOR_EACH_GROUP(g, t)
            group_counts[g.index * w->count + i] =
                ref_count_word(p.bytes, p.length, g.first * p.run, (g.first + g.items) * p.run,
                               w->letters[i], w->lengths[i]);
    }
}

static void four_words(struct trial *t)
{
    struct words w = choose_words(t, true);
    uint8_t vector[16];

    for (size_t i = 0; i < 4; i++) {
        if (w.count != 4 || w.lengths[i] != 4) {
            skip_case(
                t, "the test takes four words of four bytes; count/words/any-length takes others");
            return;
        }
        memcpy(vector + 4 * i, w.letters[i], 4);
    }
    struct passage p = add_text(t, &w);
    argument(t, "words", U8, sizeof vector, vector);
    add_counters(t, &w, p);
}

static void any_words(struct trial *t)
{
    struct words w = choose_words(t, false);
    struct passage p = add_text(t, &w);

    input_copy(t, "words", U8, (size_t)w.count * MAX_WORD_LENGTH, w.letters);
    input_copy(t, "word_lengths", U32, w.count, w.lengths);
    argument_u32(t, "word_count", w.count);
    add_counters(t, &w, p);
}

static void histogram(struct trial *t)
{
    const struct user_input *user = t->user;
    size_t length =
        user->text ? user->text_length : draw(t, "length", 1, 4 * (uint32_t)t->shape.items + 50);

    if (length == 0) {
        skip_case(t, "the text is empty, so a histogram would show nothing");
        return;
    }
    const uint8_t *text =
        user->text ? input_copy(t, "text", U8, length, user->text) : input(t, "text", U8, length);
    uint32_t bins = draw(t, "bins", 1, 256);

    argument_u32(t, "length", (uint32_t)length);
    ref_histogram(counters(t, "totals", U32, bins), bins, text, length);
    argument_u32(t, "bins", bins);
}

static const struct test tests[] = {
    { .name = "count/words/four-letters",
      .kernel = "count/words.cl",
      .entry = "four_words",
      .spec = SPEC_DEVICE_WIDE_ATOMIC,
      .body = four_words,
      .shapes = SHAPES_UNIFORM,
      .sizes = EVERY_CLASS,
      .flags = TEST_SMOKE },
    { .name = "count/words/any-length",
      .kernel = "count/words.cl",
      .entry = "any_words",
      .spec = SPEC_DEVICE_WIDE_ATOMIC,
      .body = any_words,
      .shapes = SHAPES_UNIFORM },
    { .name = "count/histogram/global",
      .kernel = "count/histogram.cl",
      .entry = "in_global",
      .spec = SPEC_DEVICE_WIDE_ATOMIC,
      .body = histogram,
      .shapes = SHAPES_UNIFORM,
      .sizes = 2 },
    { .name = "count/histogram/by-group",
      .kernel = "count/histogram.cl",
      .entry = "by_group",
      .needs = NEED(LOCAL_8K),
      .spec = SPEC_DEVICE_WIDE_ATOMIC,
      .body = histogram,
      .shapes = SHAPES_UNIFORM },
};

const struct family count_family = { .tests = tests, .count = COUNT(tests) };
