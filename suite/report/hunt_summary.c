#include "suite/report/hunt_summary.h"

#include "suite/fuzz/hunt.h"

char *hunt_sentence(const struct column *column)
{
    size_t kernels = 0, sequences = 0, old = 0, undecided = 0, all = 0;
    struct text text = { 0 };

    FOR_EACH_ROW(row, column) {
        *(same_string(row->test, SEQUENCE_NAME) ? &sequences : &kernels) +=
            row->tally.statuses[STATUS_PASS];
        old += starts_with(row->test, OLD_BUG_PREFIX) ? row->tally.cases : 0;
        undecided += same_string(row->test, UNDECIDED_NAME) ? row->tally.cases : 0;
        all += row->tally.cases;
    }
    text_printf(&text, "%zu kernel%s and %zu sequence%s were fully checked on %s, of %zu in all",
                kernels, plural(kernels), sequences, plural(sequences), column->device.id, all);
    if (json_object_get(column->record, "since"))
        text_printf(&text, "; %zu met an old bug", old);
    if (undecided)
        text_printf(&text, ", and %zu failed too seldom to tell", undecided);
    return text_take(&text);
}

static int compare_by_cases(const void *left, const void *right)
{
    const struct row *const *a = left, *const *b = right;
    const size_t first = (*a)->tally.cases, second = (*b)->tally.cases;

    return first != second ? (first < second) - (first > second) : strcmp((*a)->name, (*b)->name);
}

char *excused_causes(const struct column *column)
{
    const struct row **rows AUTO_FREE = NULL;
    struct text text = { 0 };
    size_t count = 0;

    FOR_EACH_ROW(row, column)
        if (column->of_fuzz && row->tally.verdict == VERDICT_KNOWN)
            APPEND(rows, count, row);
    if (!count)
        return NULL;
    qsort(rows, count, sizeof(const struct row *), compare_by_cases);
    for (size_t i = 0; i < count; i++) {
        const struct tally *tally = &rows[i]->tally;
        char *replay AUTO_FREE = stored_replay_line(column->record, &tally->example);

        text_printf(&text, "%s%s %s on %s: %zu case%s; %s\n  replay: %s", i ? "\n" : "",
                    starts_with(rows[i]->test, OLD_BUG_PREFIX)   ? "OLD"
                    : same_string(rows[i]->test, UNDECIDED_NAME) ? "UNDECIDED"
                                                                 : "KNOWN",
                    rows[i]->name, column->device.id, tally->cases, plural(tally->cases),
                    tally->example.known ? tally->example.known : "", replay);
    }
    return text_take(&text);
}
