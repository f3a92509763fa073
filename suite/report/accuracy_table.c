#include "suite/report/accuracy_table.h"

#include "suite/result/accuracy.h"

const char *const accuracy_headings[ACCURACY_COLUMNS] = { "function",   "type",   "ulps",
                                                          "bound",      "result", "tried",
                                                          "worst input" };

static int by_name(const void *left, const void *right)
{
    return strcmp((*(const struct row *const *)left)->name,
                  (*(const struct row *const *)right)->name);
}

const struct row **measured_rows(const struct column *column, size_t *count)
{
    const struct row **rows = NULL;

    *count = 0;
    FOR_EACH_ROW(row, column)
        if (starts_with(row->test, SWEEP_PREFIX) && strchr(row->test + strlen(SWEEP_PREFIX), '/') &&
            (accuracy_from_json(row->tally.observations).share >= 0 ||
             (row->planned > 0 && row->tally.verdict >= VERDICT_KNOWN &&
              !row->tally.statuses[STATUS_FAIL]) ||
             row->unjudged))
            APPEND(rows, *count, row);
    if (*count)
        qsort(rows, *count, sizeof *rows, by_name);
    return rows;
}

enum urgency { FAILS, NOT_JUDGED, KNOWN_TO_FAIL, IS_WELL, URGENCIES };

static enum urgency urgency_of(const struct row *row)
{
    return row->tally.verdict == VERDICT_FAIL    ? FAILS
           : row_is_unfinished(row)              ? NOT_JUDGED
           : row->tally.verdict == VERDICT_KNOWN ? KNOWN_TO_FAIL
                                                 : IS_WELL;
}

struct measured *measured_failures_first(const struct results *results, const struct column *column,
                                         size_t *count)
{
    struct measured *all = NULL;

    *count = 0;
    for (enum urgency urgency = 0; urgency < URGENCIES; urgency++) {
        FOR_EACH_COLUMN(c, results) {
            size_t row_count = 0;
            const struct row **rows AUTO_FREE =
                !column || c == column ? measured_rows(c, &row_count) : NULL;

            for (size_t i = 0; i < row_count; i++)
                if (urgency_of(rows[i]) == urgency)
                    APPEND(all, *count, (struct measured){ c, rows[i] });
        }
    }
    return all;
}

static char *spell_tried(const struct accuracy *a)
{
    if (tried_every_input(a))
        return copy_string("all");
    if (a->inputs && a->tried < a->inputs / 10000)
        return copy_string("<0.01%");
    if (a->inputs)
        return format_string("%.2g%%",
                             fmin(floor(1e6 * (double)a->tried / (double)a->inputs) / 1e4, 99));
    return format_string("%" PRIu64, a->tried);
}

static const char *result_of(const struct row *row)
{
    static const char *const words[VERDICT_COUNT] = { "skip", "pass", "note", "KNOWN", "FAIL" };

    return row_is_unfinished(row) ? "NOT JUDGED" : words[row->tally.verdict];
}

struct accuracy_line accuracy_line(const struct row *row)
{
    const struct accuracy a = accuracy_from_json(row->tally.observations);
    const char *function = row->name + strlen(SWEEP_PREFIX), *type = strchr(function, '/');
    struct accuracy_line line;
    char **cells = line.cells;

    cells[0] = format_string("%.*s", (int)(type - function), function);
    cells[1] = copy_string(type + 1);
    cells[2] = copy_string(a.share < 0 ? "-" : spell_ulps(a.ulps).text);
    cells[3] = a.share < 0 || isinf(a.bound) ? copy_string(a.share < 0 ? "-" : "none")
                                             : format_string("%.5g", a.bound);
    cells[4] = copy_string(result_of(row));
    cells[5] = spell_tried(&a);
    cells[6] = copy_string(a.ulps > 0 ? a.worst : "-");
    return line;
}

void accuracy_line_free(struct accuracy_line *line)
{
    for (size_t i = 0; i < ACCURACY_COLUMNS; i++)
        free(line->cells[i]);
}

static void add_line(struct text *text, const char *const *cells)
{
    text_printf(text, "%-14s %-6s %9s %7s  %-10s %9s  %s\n", cells[0], cells[1], cells[2], cells[3],
                cells[4], cells[5], cells[6]);
}

char *accuracy_table(const struct results *results)
{
    struct text text = { 0 };

    FOR_EACH_COLUMN(column, results) {
        size_t count;
        const struct row **rows AUTO_FREE = measured_rows(column, &count);

        if (count) {
            text_printf(&text, "\naccuracy on %s:\n", column->label);
            add_line(&text, accuracy_headings);
        }
        for (size_t i = 0; i < count; i++) {
            struct accuracy_line line AUTO(accuracy_line_free) = accuracy_line(rows[i]);

            add_line(&text, (const char *const *)line.cells);
        }
    }
    return text.data;
}
