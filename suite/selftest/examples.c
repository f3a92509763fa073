/* Holds the references to the worked examples of expected/examples, whose form the README there
 * gives. */
#include "suite/base/files.h"
#include "suite/case/describe.h"
#include "suite/case/options.h"
#include "suite/result/judge.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

#define MOST_GIVEN 12
#define MOST_VALUES 64

struct example {
    const struct test *test;
    struct shape shape;
    struct user_input user;
    struct draw draws[MOST_GIVEN];
    struct array inputs[MOST_GIVEN];
    int64_t values[MOST_GIVEN][MOST_VALUES];
    size_t given;
    struct text printed;
    struct test_case *d;
};

static int64_t number(const char *word)
{
    char *end;
    int64_t value =
        *word == '-' ? strtoll(word, &end, 0) : value_signed(I64, strtoull(word, &end, 0));

    ck_assert_msg(!*end, "%s is not a number", word);
    return value;
}

static void give(struct example *x, char *line)
{
    size_t i = x->given++, count = 0;
    const char *name = trim(next_field(&line, '='));

    ck_assert(x->given <= MOST_GIVEN && line);
    for (const char *word; count < MOST_VALUES && (word = next_word(&line));)
        x->values[i][count++] = number(word);
    x->inputs[i] = (struct array){ name, I64, count, x->values[i], NULL };
    /* For an input, the draw of that name is its pattern. The plainest leaves the values alone. */
    x->draws[i].value = count == 1 ? (uint32_t)x->values[i][0] : 0;
    snprintf(x->draws[i].name, sizeof x->draws[i].name, "%s", name);
}

static struct buffer *buffer_named(struct example *x, const char *name)
{
    if (!x->d) {
        x->d = describe(x->test, &x->shape, 0, &x->user,
                        (struct draw_list){ x->draws, x->given, x->inputs, x->given });
        FOR_EACH_BUFFER(b, x->d)
            b->got =
                memcpy(case_keep(x->d, allocate(buffer_bytes(b), 1)), b->initial, buffer_bytes(b));
    }
    for (size_t i = 0; i < x->d->buffer_count; i++)
        if (strcmp(x->d->buffers[i].name, name) == 0)
            return &x->d->buffers[i];
    ck_abort_msg("%s has no buffer %s", x->test->name, name);
    abort();
}

static uint64_t bits_of(const struct buffer *b, const char *word)
{
    return type_is_float(b->type) ? value_from_real(b->type, strtod(word, NULL))
                                  : value_from_integer(b->type, number(word));
}

static void answer(struct example *x, char *line)
{
    struct buffer *b = buffer_named(x, trim(next_field(&line, '=')));
    size_t count = 0;

    for (const char *word; (word = next_word(&line));) {
        if (strcmp(word, "...") == 0)
            for (size_t from = 0; count < b->count; from++)
                value_store(b->type, b->got, count++, value_load(b->type, b->got, from));
        else if (count++ < b->count && strcmp(word, "-") != 0)
            value_store(b->type, b->got, count - 1, bits_of(b, word));
    }
    ck_assert_msg(count == b->count, "%s: %s has %zu values, not %zu", x->test->name, b->name,
                  b->count, count);
}

static void assert_judged(const struct example *x, bool right, const char *what)
{
    struct result result = { 0 };

    ck_assert_ptr_nonnull(x->d);
    char *difference = judge(x->d, text_string(&x->printed), true, &result);
    ck_assert_msg(!difference == right, "%s: %s: %s", x->test->name, what,
                  right ? difference : "accepted");
    free(difference);
    result_free(&result);
}

static void refute(struct example *x, char *line)
{
    const char *name = next_word(&line), *index = next_word(&line);
    struct buffer *b = buffer_named(x, name);
    size_t at = (size_t)number(index);

    ck_assert_uint_lt(at, b->count);
    uint64_t kept = value_load(b->type, b->got, at);
    value_store(b->type, b->got, at, bits_of(b, trim(line)));
    assert_judged(x, false, name);
    value_store(b->type, b->got, at, kept);
}

static void finish(struct example *x)
{
    if (x->test)
        assert_judged(x, true, "the worked answer");
    case_free(x->d);
    text_free(&x->printed);
    *x = (struct example){ 0 };
}

static void begin(struct example *x, char *line)
{
    const char *name = next_word(&line), *local = next_word(&line);
    struct shape_request request = { 0 };

    finish(x);
    x->test = catalogue_find(built_in_catalogue(), name);
    ck_assert_msg(x->test, "there is no test %s", name);
    ck_assert(!local_size_parse(local, &request.local) &&
              !global_size_parse(next_word(&line), &request.global));
    if (*trim(line))
        ck_assert(!extent_parse(trim(line), 0, MAX_OFFSET, &request.offset));
    x->shape = request_resolve(&request, 1);
}

static void obey(struct example *x, const char *word, char *line)
{
    if (strcmp(word, "test") == 0) {
        begin(x, line);
        return;
    }
    ck_assert_ptr_nonnull(x->test);
    if (strcmp(word, "given") == 0) {
        give(x, line);
    } else if (strcmp(word, "right") == 0) {
        answer(x, line);
    } else if (strcmp(word, "wrong") == 0) {
        refute(x, line);
    } else if (strcmp(word, "printed") == 0) {
        text_printf(&x->printed, "%s\n", line);
    } else if (strcmp(word, "words") == 0) {
        x->user = user_input_load(&(struct case_options){ .words = line });
    } else {
        ck_assert_str_eq(word, "text");
        x->user.text = (const uint8_t *)line;
        x->user.text_length = strlen(line);
    }
}

/* Every family has a file of its name, but math.c and images.c have the examples of theirs. */
START_TEST(references_give_the_worked_answers)
{
    const char *name = built_in_catalogue()->tests[(size_t)_i].name;
    char *path = format_string("%s/expected/examples/%.*s.txt", source_directory(),
                               (int)strcspn(name, "/"), name);
    char *text = read_text_file(path, MEBIBYTE), *cursor = text;
    static struct example x;

    for (char *line; (line = next_line(&cursor));) {
        const char *word = next_word(&line);
        if (word && *word != '#')
            obey(&x, word, line);
    }
    ck_assert_ptr_nonnull(x.test);
    finish(&x);
    free(text);
    free(path);
}
END_TEST

TEST_GROUP("examples")
{
    const char *last = "";

    for (int i = 0; i < (int)built_in_catalogue()->count; i++) {
        const char *name = built_in_catalogue()->tests[(size_t)i].name;
        if (strncmp(name, last, strcspn(name, "/") + 1) != 0 && !starts_with(name, "math/") &&
            !starts_with(name, "accuracy/") && !starts_with(name, "image/"))
            tcase_add_loop_test(group, references_give_the_worked_answers, i, i + 1);
        last = name;
    }
}
