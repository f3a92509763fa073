#include "suite/user/header.h"

#include <regex.h>
#include <strings.h>

/* A regular expression can take time and memory out of all proportion to its length. */
#define LONGEST_REGEX 200

/* Each of the parsers returns NULL, or what is wrong, to be freed. */

static char *parse_flag(const char *value, bool *flag)
{
    static const char *const words[] = { "false", "true", "0", "1" };
    int found = find_name(words, COUNT(words), value);

    *flag = found % 2 == 1;
    return found < 0 ? copy_string("expected true or false") : NULL;
}

static char *parse_number(const char *value, unsigned low, unsigned high, unsigned *number)
{
    uint64_t parsed;

    if (!parse_u64(value, &parsed) || parsed < low || parsed > high)
        return format_string("expected a number from %u to %u", low, high);
    *number = (unsigned)parsed;
    return NULL;
}

static char *parse_sizes(char *value, size_t highest, size_t *sizes)
{
    uint64_t parsed = 0;
    size_t count = 0;

    memset(sizes, 0, 3 * sizeof *sizes);
    if (strcasecmp(value, "null") == 0)
        return NULL;
    for (const char *word; (word = next_word(&value)); sizes[count++] = (size_t)parsed)
        if (count == 3 || !parse_u64(word, &parsed) || parsed > highest)
            return format_string("expected up to three numbers, each at most %zu", highest);
    return NULL;
}

static char *set_string(char **field, const char *value)
{
    free(*field);
    *field = copy_string(value);
    return NULL;
}

static char *parse_regex(const char *value, char **field)
{
    regex_t regex;

    if (strlen(value) > LONGEST_REGEX || strchr(value, '{') || strstr(value, "++") ||
        regcomp(&regex, value, REG_EXTENDED | REG_NOSUB) != 0)
        return copy_string(
            "expected a regular expression of at most 200 bytes, with no counted repeat");
    regfree(&regex);
    return set_string(field, value);
}

static bool is_key(const char *key, const char *name)
{
    return strcasecmp(key, name) == 0;
}

static char *parse_test_key(const char *key, char *value, struct header_test *test)
{
    if (is_key(key, "name"))
        return set_string(&test->name, value);
    if (is_key(key, "kernel_name"))
        return set_string(&test->kernel, value);
    if (is_key(key, "expect_test_fail"))
        return parse_flag(value, &test->must_fail);
    if (is_key(key, "dimensions"))
        return parse_number(value, 1, 3, &test->dims);
    if (is_key(key, "global_size"))
        return parse_sizes(value, UINT32_MAX, test->global);
    if (is_key(key, "global_offset"))
        return parse_sizes(value, SIZE_MAX, test->offset);
    if (!is_key(key, "local_size"))
        return format_string("the key '%s' is not known in this section", key);
    test->local_given = strcasecmp(value, "null") != 0;
    return parse_sizes(value, UINT32_MAX, test->local);
}

static char *parse_config_key(const char *key, char *value, struct header *h)
{
    if (is_key(key, "clc_version_min"))
        return parse_number(value, 10, 99, &h->lowest);
    if (is_key(key, "clc_version_max"))
        return parse_number(value, 10, 99, &h->highest);
    if (is_key(key, "platform_regex"))
        return parse_regex(value, &h->platform_regex);
    if (is_key(key, "device_regex"))
        return parse_regex(value, &h->device_regex);
    if (is_key(key, "build_options"))
        return set_string(&h->options, value);
    if (is_key(key, "program_source_file"))
        return set_string(&h->source_file, value);
    if (is_key(key, "second_unit"))
        return set_string(&h->second_unit, value);
    if (is_key(key, "expect_build_fail"))
        return parse_flag(value, &h->must_not_build);
    if (is_key(key, "need_image_support"))
        return parse_flag(value, &h->needs_images);
    if (!is_key(key, "require_device_extensions") && !is_key(key, "require_platform_extensions"))
        return parse_test_key(key, value, &h->defaults);
    char *earlier AUTO_FREE = h->extensions;
    h->extensions = format_string("%s %s", earlier ? earlier : "", value);
    return NULL;
}

struct parser {
    struct header *h;
    const char *path;
    size_t line;
    bool in_section;
};

static char *parse_section(struct parser *p, char *line)
{
    struct header *h = p->h;
    char *rest = line + 1, *name = trim(next_field(&rest, ']'));
    struct header_test test = h->defaults;

    if (!rest || *rest || (!is_key(name, "test") && !is_key(name, "config")))
        return copy_string("a section is [config] or [test]");
    if (is_key(name, "config") && p->in_section)
        return copy_string("[config] comes once, before the tests");
    p->in_section = true;
    if (is_key(name, "test")) {
        test.line = p->line;
        test.name = NULL;
        test.kernel = copy_string(test.kernel);
        APPEND(h->tests, h->test_count, test);
    }
    return NULL;
}

static char *parse_line(struct parser *p, char *line)
{
    struct header *h = p->h;

    if (*line == '[')
        return parse_section(p, line);
    char *key = trim(next_field(&line, ':')), *value = line ? trim(line) : NULL;
    if (!value || !*value)
        return copy_string("expected \"key: value\"");
    if (!p->in_section)
        return copy_string("a line [config] or [test] must come first");
    if (!h->test_count)
        return parse_config_key(key, value, h);
    if (is_key(key, "arg_in") || is_key(key, "arg_out"))
        return header_argument_parse(value, is_key(key, "arg_out"), p->path,
                                     &h->tests[h->test_count - 1]);
    return parse_test_key(key, value, &h->tests[h->test_count - 1]);
}

struct shape header_shape(const struct header_test *test)
{
    struct shape shape = { .dims = test->dims, .automatic = !test->local_given };

    memcpy(shape.global, test->global, sizeof shape.global);
    memcpy(shape.local, test->local, sizeof shape.local);
    memcpy(shape.offset, test->offset, sizeof shape.offset);
    shape_complete(&shape);
    return shape;
}

static char *check_test(struct header_test *test)
{
    struct extent global = { .dims = test->dims }, local = global;

    memcpy(global.at, test->global, sizeof global.at);
    memcpy(local.at, test->local, sizeof local.at);
    if (!test->kernel)
        return copy_string("the test has no kernel_name");
    if (extent_items(&global) == 0 || (test->local_given && extent_items(&local) == 0))
        return copy_string("a size is 0 in one of the test's dimensions");
    test->too_large = MAX(MAX(global.at[0], global.at[1]), global.at[2]) > MAX_EXTENT ||
                      extent_items(&global) == SIZE_MAX ||
                      (test->local_given && extent_items(&local) > MAX_GROUP_ITEMS);
    for (size_t i = 0; i < test->argument_count; i++)
        if (!test->arguments[i].in.given && !test->arguments[i].out.given)
            return format_string("the test has no argument %zu", i);
    return NULL;
}

/* A # begins a comment, and a backslash at the end joins the next line. */
static char *parse_lines(struct parser *p, char *cursor)
{
    struct text joined AUTO(text_free) = { 0 };
    char *problem = NULL;
    size_t number = p->line;

    for (char *line; !problem && (line = next_line(&cursor)); number++) {
        line = trim(next_field(&line, '#'));
        bool continues = ends_with(line, "\\");
        if (!joined.length)
            p->line = number;
        text_add_bytes(&joined, line, strlen(line) - continues);
        text_add(&joined, " ");
        if (continues && *cursor)
            continue;
        if (*(line = trim(joined.data)))
            problem = parse_line(p, line);
        joined.length = 0;
    }
    return problem;
}

char *header_parse(const char *path, const char *text, struct header *h)
{
    const char *start = strstr(text, "/*!"), *end = start ? strstr(start + 3, "!*/") : NULL;
    struct parser p = { .h = h, .path = path, .line = 1 };
    char *problem AUTO_FREE = NULL;

    *h = (struct header){ .found = start, .defaults = { .dims = 1, .global = { 1, 1, 1 } } };
    if (!start)
        return NULL;
    for (const char *c = text; c < start; c++)
        p.line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    char *lines AUTO_FREE = format_string("%.*s", end ? (int)(end - start - 3) : 0, start + 3);
    problem = end ? parse_lines(&p, lines) : copy_string("the header that begins here has no !*/");
    for (size_t i = 0; !problem && i < h->test_count; i++) {
        p.line = h->tests[i].line;
        problem = check_test(&h->tests[i]);
        for (size_t a = 0; !h->open_line && a < h->tests[i].argument_count; a++)
            h->open_line = h->tests[i].arguments[a].out.open ? p.line : 0;
    }
    return problem ? format_string("%s:%zu: %s", path, p.line, problem) : NULL;
}

static void test_free(struct header_test *test)
{
    for (size_t i = 0; i < test->argument_count; i++) {
        free(test->arguments[i].in.bits);
        free(test->arguments[i].out.bits);
        free(test->arguments[i].out.ranges);
        text_free(&test->arguments[i].in.bytes);
        text_free(&test->arguments[i].out.bytes);
    }
    free(test->arguments);
    free(test->name);
    free(test->kernel);
}

void header_free(struct header *h)
{
    for (size_t i = 0; i < h->test_count; i++)
        test_free(&h->tests[i]);
    test_free(&h->defaults);
    free(h->tests);
    free(h->options);
    free(h->second_unit);
    free(h->source_file);
    free(h->extensions);
    free(h->device_regex);
    free(h->platform_regex);
}
