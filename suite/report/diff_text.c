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
        text_printf(text, "%zu %s%s", d->counts[c], totals[c], c + 1 < CHANGE_COUNT ? ", " : "\n");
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
    }
    add_remarks(&text, diff, false);
    add_totals(&text, diff);
    return text_take(&text);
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
        for (size_t cell = 0; cell < COUNT(cells); cell++) {
            text_add(md, " | ");
            markdown_add_words(md, cells[cell]);
        }
        text_add(md, " |\n");
        if (c->kind < FIXED && i < REPLAYS_SHOWN)
            text_printf(&replays, "%s\n", c->replay);
    }
    text_add(md, "\n");
    if (p->count > ROWS_SHOWN)
        text_printf(md, "`clcheck diff` without `--format` lists %zu more.\n\n",
                    p->count - ROWS_SHOWN);
    if (replays.length) {
        text_add(md, "To replay the first of them:\n\n");
        markdown_add_block(md, replays.data);
    }
}

char *diff_markdown(const struct diff *diff)
{
    struct text md = { 0 };

    text_printf(&md, "## clcheck: %s\n\n",
                diff->status == EXIT_EXPECTED ? "\u2713 Nothing got worse"
                : diff->status == EXIT_USAGE  ? "\u2717 Nothing ran"
                                              : "\u2717 The new run is worse");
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
        else if (p->old && p->new)
            text_add(&md, "No change.\n\n");
    }
    return text_take(&md);
}
