#include "suite/compare/oclgrind_log.h"

#include "suite/base/random.h"

#include <limits.h>

#define FINDINGS_SHOWN 3
#define LONGEST_QUOTE 160
#define LINE_MARK "#line "

static const char *line_after(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

void number_lines_for_oclgrind(struct test_case *view, const char *prelude)
{
    for (size_t p = 0; p < view->program_count; p++) {
        for (size_t u = 0; u < view->programs[p].unit_count; u++) {
            struct unit *unit = &view->programs[p].units[u];
            struct text text = { 0 };

            text_printf(&text, "%s" LINE_MARK "1 \"unit-%zu-%zu\"\n", prelude, p, u);
            for (const char *line = unit->source; *line; line = line_after(line))
                text_printf(&text, "%.*s\n",
                            starts_with(line, LINE_MARK) ? 0 : (int)strcspn(line, "\n"), line);
            unit->source = case_keep(view, text_take(&text));
        }
    }
}

/* Adds "FILE:LINE: its text" for the line of the unit with that number. */
static void add_place(struct text *text, const struct unit *unit, unsigned long wanted)
{
    const char *line = unit->source, *file = unit->file ? unit->file : "the source";
    size_t file_length = strlen(file);
    unsigned long number = 1;

    for (; *line && wanted > 1; wanted--, number++, line = line_after(line)) {
        char *end;

        if (!starts_with(line, LINE_MARK))
            continue;
        number = strtoul(line + strlen(LINE_MARK), &end, 10) - 1;
        if (starts_with(end, " \"")) {
            file = end + 2;
            file_length = strcspn(file, "\"\n");
        }
    }
    line += strspn(line, " \t");
    text_printf(text, "\n  %.*s:%lu: %.*s", (int)file_length, file, number,
                (int)MIN(strcspn(line, "\n"), LONGEST_QUOTE), line);
}

/* For a line such as "At line 7 (column 3) of unit-0-0:". */
static void add_place_of(struct text *text, const char *line, const struct test_case *c)
{
    const char *name = strstr(line, "unit-");
    char *end = NULL;
    const unsigned long p = name ? strtoul(name + strlen("unit-"), &end, 10) : ULONG_MAX,
                        u = end && *end ? strtoul(end + 1, NULL, 10) : 0;

    if (p < c->program_count && u < c->programs[p].unit_count)
        add_place(text, &c->programs[p].units[u], strtoul(line + strlen("At line "), NULL, 10));
}

/* Its compiler heeds no #line, and writes "input.cl:7:3: error: words" for whichever unit. */
char *error_in_build_log(const char *message, const struct test_case *c, const char *prelude)
{
    const char *words = strstr(message, "error: "), *line = words;
    struct text text = { 0 };

    if (!words)
        return NULL;
    while (line > message && line[-1] != '\n')
        line--;
    words += strlen("error: ");
    text_printf(&text, "%.*s", (int)strcspn(words, "\n"), words);
    if (starts_with(line, "input.cl:") && c->program_count == 1 && c->programs->unit_count == 1) {
        unsigned long number = strtoul(line + strlen("input.cl:"), NULL, 10) - 1;

        for (; *prelude; prelude = line_after(prelude))
            number--;
        add_place(&text, c->programs->units, number);
    }
    char *clean = clean_text(text.data, text.length);
    text_free(&text);
    return clean;
}

struct finding {
    struct text words, places, items;
};

struct findings {
    struct text text;
    json_t *seen;
};

/* An address says nothing to the reader, and would make each finding a new one. */
static void begin_finding(struct finding *f, const char *line)
{
    const char *address = strstr(line, " address 0x");

    text_printf(&f->words, "%.*s", (int)(address ? (size_t)(address - line) : strlen(line)), line);
}

/* For a line such as "First entity:  Global(3,0,0) Local(3,0,0) Group(0,0,0)". */
static void add_item(struct finding *f, const char *line)
{
    const char *id = strstr(line, "Global(");

    if (id)
        text_printf(&f->items, "%s%.*s", f->items.length ? " and the item " : ", by the item ",
                    (int)strcspn(id + strlen("Global"), " "), id + strlen("Global"));
}

/* A race is reported from both of its sides. */
static char *key_of(const struct finding *f)
{
    char *copy = copy_string(f->places.length ? f->places.data : text_string(&f->words)),
         *cursor = copy;
    uint64_t sum = 0;

    for (const char *line; (line = next_line(&cursor));)
        sum += hash_string(0, line);
    free(copy);
    return format_string("%" PRIx64, sum);
}

static void end_finding(struct findings *all, struct finding *f)
{
    char *key = key_of(f);

    if (f->words.length && !json_object_get(all->seen, key) &&
        json_object_size(all->seen) < FINDINGS_SHOWN) {
        json_object_set_new(all->seen, key, json_true());
        text_printf(&all->text, "%s%s%s%s", all->text.length ? "\n" : "", f->words.data,
                    text_string(&f->items), text_string(&f->places));
    }
    free(key);
    text_free(&f->words);
    text_free(&f->places);
    text_free(&f->items);
}

static bool begins_finding(const char *line)
{
    static const char *const openings[] = {
        "Invalid ",    "Read-write data", "Write-write data",      "Uninitialized ",
        "Controlflow", "Instruction dep", "Work-group divergence", "Work-item finished",
        "Unaligned",   "Index (",
    };

    for (size_t i = 0; i < COUNT(openings); i++)
        if (starts_with(line, openings[i]))
            return true;
    return false;
}

char *findings_in_log(const char *log, const struct test_case *c)
{
    char *copy = copy_string(log), *cursor = copy;
    struct findings all = { .seen = json_object() };
    struct finding f = { 0 };

    for (char *line; (line = next_field(&cursor, '\n'));) {
        if (*line && *line != '\t' && *line != ' ') {
            end_finding(&all, &f);
            if (begins_finding(line))
                begin_finding(&f, line);
        } else if (starts_with(line, "\tAt line ")) {
            add_place_of(&f.places, line + 1, c);
        } else if (!starts_with(line, "\t ")) {
            add_item(&f, line);
        }
    }
    end_finding(&all, &f);
    char *text = all.text.length ? clean_text(all.text.data, all.text.length) : NULL;
    text_free(&all.text);
    json_decref(all.seen);
    free(copy);
    return text;
}
