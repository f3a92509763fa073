/* A diff for a reader, as plain text and as Markdown. */
#include "suite/base/text.h"
#include "suite/report/diff.h"

/* Of one device's changes in Markdown, so that it fits a comment. */
#define ROWS_SHOWN 40
#define REPLAYS_SHOWN 10

static const char *const labels[CHANGE_COUNT] = { "REGRESSION",     "LOST", "NOW SKIPPED",
                                                  "fixed",          "new",  "now runs",
                                                  "fails otherwise" };
static const char *const totals[CHANGE_COUNT] = {
    "regressed", "lost", "now skipped", "fixed", "new", "now running", "failing otherwise"
};

static void add_heading(struct text *text, const struct pairing *p,
                        void (*add)(struct text *text, const char *foreign))
{
    add(text, !p->old ? "new device " : !p->new ? "LOST device " : "device ");
    add(text, p->old ? p->old->label : "");
    add(text, p->old && p->new ? " -> " : "");
    add(text, p->new ? p->new->label : "");
}

/* What concerns the runs as a whole. */
static void add_remarks(struct text *text, const struct diff *d, bool markdown)
{
    const char *bullet = markdown ? "- " : "";

    for (size_t i = 0; i < d->problems.count; i++) {
        text_printf(text, "%sNEW PROBLEM: ", bullet);
        (markdown ? markdown_add_words : text_add)(text, d->problems.strings[i]);
        text_add(text, "\n");
    }
    if (!d->old.complete)
        text_printf(text, "%sthe old run is incomplete\n", bullet);
    if (!d->new.complete)
        text_printf(text, "%sLOST: the new run is incomplete\n", bullet);
}

static void add_totals(struct text *text, const struct diff *d)
{
    for (size_t c = 0; c < CHANGE_COUNT; c++)
        text_printf(text, "%zu %s%s", d->counts[c], totals[c], c + 1 < CHANGE_COUNT ? ", " : "");
    if (d->errors_up || d->errors_down)
        text_printf(text, "; %zu worst error%s up, %zu down", d->errors_up, plural(d->errors_up),
                    d->errors_down);
    text_add(text, "\n");
}

static const char *direction_of(const struct move *m)
{
    return m->rose ? "up" : "down";
}

static void add_move(struct text *text, const struct move *m)
{
    text_printf(text, "error %s %s %s: %s", direction_of(m), m->function, m->type, m->errors);
    if (m->input)
        text_printf(text, " at %s", m->input);
    if (m->doubt)
        text_printf(text, "; %s", m->doubt);
    text_add(text, "\n");
}

char *diff_text(const struct diff *diff)
{
    struct text text = { 0 };

    for (const struct pairing *p = diff->pairings; p < diff->pairings + diff->pairing_count; p++) {
        add_heading(&text, p, text_add);
        text_add(&text, "\n");
        for (const struct change *c = p->changes; c < p->changes + p->count; c++) {
            text_printf(&text, "%s %s: %s\n", labels[c->kind], c->test, c->states);
            if (c->message)
                text_printf(&text, "  %s\n", c->message);
            text_printf(&text, "  replay: %s\n", c->replay);
        }
        FOR_EACH_MOVE(m, p)
            add_move(&text, m);
    }
    add_remarks(&text, diff, false);
    add_totals(&text, diff);
    return text_take(&text);
}

/* Ends a row whose first cell is written. */
static void add_cells(struct text *md, const char *const *cells, size_t count)
{
    for (size_t cell = 0; cell < count; cell++) {
        text_add(md, " | ");
        markdown_add_words(md, cells[cell]);
    }
    text_add(md, " |\n");
}

static void end_table(struct text *md, size_t rows)
{
    text_add(md, "\n");
    if (rows > ROWS_SHOWN)
        text_printf(md, "`clcheck diff` without `--format` lists %zu more.\n\n", rows - ROWS_SHOWN);
}

static void add_table(struct text *md, const struct pairing *p)
{
    struct text replays AUTO(text_free) = { 0 };

    text_add(md, "| change | test | status | message |\n| --- | --- | --- | --- |\n");
    for (size_t i = 0; i < MIN(p->count, ROWS_SHOWN); i++) {
        const struct change *c = &p->changes[i];
        const char *cells[] = { c->test, c->states, c->message },
                   *bold = c->kind < FIXED ? "**" : "";

        text_printf(md, "| %s%s%s", bold, labels[c->kind], bold);
        add_cells(md, cells, COUNT(cells));
        if (c->kind < FIXED && i < REPLAYS_SHOWN)
            text_printf(&replays, "%s\n", c->replay);
    }
    end_table(md, p->count);
    if (replays.length) {
        text_add(md, "To replay the first of them:\n\n");
        markdown_add_block(md, replays.data);
    }
}

static void add_table_of_moves(struct text *md, const struct pairing *p)
{
    text_add(md, "| error | function | type | old and new | new worst input | remark |\n"
                 "| --- | --- | --- | --- | --- | --- |\n");
    for (size_t i = 0; i < MIN(p->move_count, ROWS_SHOWN); i++) {
        const struct move *m = &p->moves[i];
        const char *cells[] = { m->function, m->type, m->errors, m->input, m->doubt };

        text_printf(md, "| %s", direction_of(m));
        add_cells(md, cells, COUNT(cells));
    }
    end_table(md, p->move_count);
}

static const char *headline_of_diff(const struct diff *d)
{
    if (d->status == EXIT_EXPECTED)
        return d->errors_up ? "\u2713 No verdict got worse" : "\u2713 Nothing got worse";
    return d->status == EXIT_USAGE ? "\u2717 Nothing ran" : "\u2717 The new run is worse";
}

char *diff_markdown(const struct diff *diff)
{
    struct text md = { 0 };

    text_printf(&md, "## clcheck: %s\n\n", headline_of_diff(diff));
    add_totals(&md, diff);
    text_add(&md, "\n");
    add_remarks(&md, diff, true);
    text_add(&md, ends_with(md.data, "\n\n") ? "" : "\n");
    for (const struct pairing *p = diff->pairings; p < diff->pairings + diff->pairing_count; p++) {
        text_add(&md, "### ");
        add_heading(&md, p, markdown_add_words);
        text_add(&md, "\n\n");
        if (p->count)
            add_table(&md, p);
        if (p->move_count)
            add_table_of_moves(&md, p);
        if (p->old && p->new && !p->count && !p->move_count)
            text_add(&md, "No change.\n\n");
    }
    return text_take(&md);
}
