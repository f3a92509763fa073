/* The tables of accuracy in report.html, and the numbers from which its script draws the plots. */
#include "suite/report/accuracy_table.h"
#include "suite/report/reports.h"
#include "suite/result/accuracy.h"

static void add_row(struct text *html, const struct row *row)
{
    struct accuracy_line line AUTO(accuracy_line_free) = accuracy_line(row);
    const char *verdict = row_is_unfinished(row) ? "missing" : verdict_names[row->tally.verdict];

    add_markup(html, "<tr data-test=\"%s\"><th scope=\"row\">%s</th>", row->name, line.cells[0]);
    for (size_t i = 1; i < ACCURACY_COLUMNS; i++)
        if (i == CELL_RESULT)
            add_markup(html, "<td class=\"%s\">%s</td>", verdict, line.cells[i]);
        else
            add_markup(html, "<td>%s</td>", line.cells[i]);
    text_add(html, "</tr>\n");
}

static void add_device(struct text *html, const struct results *results, const struct column *c)
{
    size_t count;
    struct measured *all AUTO_FREE = measured_failures_first(results, c, &count);

    if (!count)
        return;
    add_markup(html, "<details class=\"sweeps\" data-on=\"%s\" open><summary><b>%s</b> ",
               c->device.id, c->driver);
    add_markup(html, "<small>%s %s</small></summary>\n<table><thead><tr>", c->device.id,
               c->device.name);
    for (size_t i = 0; i < ACCURACY_COLUMNS; i++)
        add_markup(html, "<th>%s</th>", accuracy_headings[i]);
    text_add(html, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < count; i++)
        add_row(html, all[i].row);
    text_add(html, "</tbody></table></details>\n");
}

void add_accuracy_section(struct text *html, const struct results *results)
{
    struct text tables AUTO(text_free) = { 0 };

    FOR_EACH_COLUMN(c, results)
        add_device(&tables, results, c);
    if (tables.length)
        text_printf(html, "<section id=\"accuracy\">\n<h2>Accuracy</h2>\n%s</section>\n",
                    tables.data);
}

/* The shares are a string, since Jansson would give each 17 digits. */
json_t *accuracy_plot_data(const struct row *row)
{
    const struct accuracy a = accuracy_from_json(row->tally.observations);
    struct text shares AUTO(text_free) = { 0 };

    if (a.share < 0)
        return NULL;
    for (size_t i = 0; i < ACCURACY_BINS; i++) {
        text_add(&shares, i ? "," : "");
        if (a.shares[i] >= MOST_ULPS)
            text_add(&shares, "Infinity");
        else if (a.shares[i] >= 0)
            text_printf(&shares, "%.4g", a.shares[i]);
    }
    return json_pack("{ss so* sb}", "shares", shares.data, "bound",
                     isfinite(a.bound) ? json_real(a.bound) : NULL, "varies", a.bound_varies);
}

json_t *accuracy_plot_exponents(void)
{
    json_t *exponents = json_array();

    for (size_t bin = ACCURACY_BINS / 2; bin < ACCURACY_BINS; bin++)
        json_array_append_new(exponents, json_integer(accuracy_bin_exponent(bin)));
    return exponents;
}
