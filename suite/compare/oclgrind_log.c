/* From Oclgrind's log to findings in the user's own files and lines. */
#include "suite/compare/oclgrind.h"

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
    struct text text AUTO(text_free) = { 0 };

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
    return clean_text(text.data, text.length);
}

/* Takes the lines that belong to the heading, and adds the finding. Returns a hash of its places
 * that ignores their order, since a race is reported from both of its sides. */
static uint64_t add_finding(struct text *text, const char *heading, char **cursor,
                            const struct test_case *c)
{
    /* An address says nothing to the reader, and would make each finding a new one. */
    const char *address = strstr(heading, " address 0x"), *joint = ", by the item ";
    struct text places AUTO(text_free) = { 0 };

    text_add_bytes(text, heading, address ? (size_t)(address - heading) : strlen(heading));
    const uint64_t of_words = hash_string(0, text->data);
    uint64_t of_places = 0;
    while (*cursor && strchr("\t \n", **cursor)) {
        /* Such as "First entity:  Global(3,0,0) Local(3,0,0) Group(0,0,0)". */
        const char *line = next_field(cursor, '\n'), *item = strstr(line, "Global(");
        const size_t earlier = places.length;

        if (starts_with(line, "\tAt line ")) {
            add_place_of(&places, line + 1, c);
            of_places += places.length > earlier ? hash_string(0, places.data + earlier) : 0;
        } else if (item && !starts_with(line, "\t ")) {
            item += strlen("Global");
            text_printf(text, "%s%.*s", joint, (int)strcspn(item, " "), item);
            joint = " and the item ";
        }
    }
    text_add(text, text_string(&places));
    return of_places ? of_places : of_words;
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
    char *copy AUTO_FREE = copy_string(log), *cursor = copy;
    struct text all AUTO(text_free) = { 0 };
    uint64_t seen[FINDINGS_SHOWN];
    size_t count = 0;

    for (const char *line; count < FINDINGS_SHOWN && (line = next_field(&cursor, '\n'));) {
        struct text finding AUTO(text_free) = { 0 };
        size_t first = 0;

        if (!begins_finding(line))
            continue;
        seen[count] = add_finding(&finding, line, &cursor, c);
        while (seen[first] != seen[count])
            first++;
        if (first == count)
            text_printf(&all, "%s%s", count++ ? "\n" : "", finding.data);
    }
    return count ? clean_text(all.data, all.length) : NULL;
}
