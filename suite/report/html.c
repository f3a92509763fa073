/* report.html. The verdict, the drivers, the groups of failures and the tables of accuracy are
 * plain HTML, since a CI server may block scripts. A script builds the rest from JSON. */
#include "suite/case/source.h"
#include "suite/report/reports.h"

#include <ctype.h>

#define PAGE "suite/report/page/"
/* More groups than this start closed, so that they all fit the first screen. */
#define MOST_OPEN 3
/* A longer list of assumed capabilities starts closed. */
#define LONGEST_ASSUMED 80

/* They make one script, and each may use those before it as it loads. */
static const char *const scripts[] = {
    PAGE "elements.js", PAGE "results.js", PAGE "address.js", PAGE "search.js",
    PAGE "sizes.js",    PAGE "kernel.js",  PAGE "plot.js",    PAGE "details.js",
    PAGE "groups.js",   PAGE "reasons.js", PAGE "tables.js",  PAGE "page.js",
};

static void add_standing(struct text *html, const struct totals *s)
{
    const struct {
        size_t count;
        const char *class, *words;
    } counts[] = {
        { s->tests[VERDICT_FAIL], "fail", "failed" },
        { s->partly, "missing", "partly judged" },
        { s->unfinished - s->partly, "missing", "not judged" },
        { s->tests[VERDICT_KNOWN], "known", "known to fail" },
        { s->tests[VERDICT_PASS], "", "passed" },
        { s->powerless, "", "of those with no power" },
        { s->tests[VERDICT_NOTE], "", "noted" },
        { s->tests[VERDICT_SKIP], "", "skipped" },
    };
    const char *separator = "", *word;
    const bool good = stands_well(s, &word);

    text_printf(html, "<td class=\"%s\">%s %s</td> <td>", good ? "pass" : "fail", sign_of(good),
                word);
    for (size_t i = 0; i < COUNT(counts); i++) {
        if (counts[i].count) {
            text_printf(html, "%s<span class=\"%s\">%zu %s</span>", separator, counts[i].class,
                        counts[i].count, counts[i].words);
            separator = ", ";
        }
    }
    text_add(html, "</td>");
}

static void add_driver(struct text *html, const struct results *results, const struct column *c)
{
    const struct totals totals = totals_of(results, c);

    add_markup(html, "<tr><th scope=\"row\">%s<br><small>%s %s%s%s</small>", c->driver,
               c->device.id, c->device.name, c->host ? ", on " : "", c->host);
    if (strlen(c->assumed) > LONGEST_ASSUMED)
        add_markup(html,
                   "<details class=\"assumed\"><summary>Many capabilities are "
                   "assumed</summary>%s</details>",
                   c->assumed);
    else if (*c->assumed)
        add_markup(html, "<div class=\"assumed\">assumed: %s</div>", c->assumed);
    text_add(html, "</th>");
    add_standing(html, &totals);
    text_add(html, "</tr>\n");
}

static void add_verdict(struct text *html, const struct results *results, const char *title)
{
    const struct totals totals = totals_of(results, NULL);

    add_markup(html, "<h1 class=\"%s\">%s</h1>\n",
               results_status(results) == EXIT_EXPECTED ? "pass" : "fail", title);
    add_markup(html, "<p class=\"quiet\">%zu case%s, seed %s, profile %s.%s</p>\n", totals.cases,
               plural(totals.cases), json_get_string(results->head, "seed"),
               json_get_string(results->head, "profile"),
               results->column_count > 1 && totals.tests[VERDICT_FAIL]
                   ? " A test that fails on several drivers is one test above."
                   : "");
    text_add(html, "<table id=\"drivers\"><thead><tr><th>Driver</th><th>Verdict</th>"
                   "<th>Tests on this driver</th></tr></thead><tbody>\n");
    FOR_EACH_COLUMN(c, results)
        add_driver(html, results, c);
    text_add(html, "</tbody></table>\n");
    FOR_EACH_COLUMN(c, results) {
        char *checked AUTO_FREE = checked_sentence(c);

        if (checked)
            add_markup(html, "<p>%s.</p>\n", checked);
    }
    FOR_EACH_NOTICE(n, results)
        if (n->problem)
            add_markup(html, "<pre><b class=\"fail\">Problem:</b> %s</pre>\n", n->message);
}

static void add_member(struct text *html, const struct member *m)
{
    const struct tally *tally = &m->part->tally;
    const char *id = m->column->device.id, *status = status_names[tally->example.status];

    add_markup(html, "<li data-test=\"%s\" data-on=\"%s\" data-status=\"%s\"><a href=\"#test=",
               m->row->name, id, status);
    for (const unsigned char *c = (const unsigned char *)m->row->name; *c; c++)
        text_printf(html, isalnum(*c) || strchr("/-_.", *c) ? "%c" : "%%%02X", *c);
    text_printf(html, "&amp;on=%s\">", id);
    add_markup(html, "%s</a> <small>on %s: %s in %zu of %zu cases</small></li>\n", m->row->name, id,
               status, tally->cases, m->row->tally.cases);
}

static void add_group(struct text *html, const struct results *results,
                      const struct failure_group *group, size_t number, bool open)
{
    const struct member *first = group->members;
    char *example AUTO_FREE = group_example(group, spec_of(results, first->row->test));

    add_markup(html, "<details class=\"group\" id=\"group=%zu\"%s>", number, open ? " open" : "");
    add_markup(html, "<summary><b>%zu. %s</b> <span class=\"extent quiet\">%s</span></summary>\n",
               number, group->cause, group->extent);
    add_markup(
        html,
        "<div class=\"example\"><pre>%s: %s</pre>\n<pre class=\"line\">%s</pre></div>\n<ul>\n",
        first->row->name, example, group->replay);
    for (size_t i = 0; i < group->count; i++)
        add_member(html, &group->members[i]);
    text_printf(html, "</ul><p><a href=\"#group=%zu\">Link to this group</a></p></details>\n",
                number);
}

static void add_groups(struct text *html, const struct results *results,
                       const struct failure_groups *groups)
{
    const size_t count = results->notice_count - totals_of(results, NULL).problems;

    if (groups->count) {
        text_add(html, "<section id=\"groups\">\n<h2>Failures, by likely cause</h2>\n");
        for (size_t i = 0; i < groups->count; i++)
            add_group(html, results, &groups->all[i], i + 1, groups->count <= MOST_OPEN);
        text_add(html, "</section>\n");
    }
    if (!count)
        return;
    text_printf(html, "<details><summary>%zu notice%s</summary>\n", count, plural(count));
    FOR_EACH_NOTICE(n, results)
        if (!n->problem)
            add_markup(html, "<pre>%s</pre>\n", n->message);
    text_add(html, "</details>\n");
}

/* Without a <, nothing can end the script element. */
static void add_data(struct text *html, json_t *data)
{
    char *dumped AUTO_FREE = json_dumps(data, JSON_COMPACT), *cursor = dumped;

    for (const char *piece; (piece = next_field(&cursor, '<'));)
        text_printf(html, "%s%s", piece == dumped ? "" : "\\u003c", piece);
    json_decref(data);
}

/* Adds the template up to the mark, and moves past that. */
static void copy_up_to(struct text *html, const char **template, const char *mark)
{
    const char *place = strstr(*template, mark);

    text_add_bytes(html, *template, (size_t)(place - *template));
    *template = place + strlen(mark);
}

char *html_text(const struct results *results)
{
    const char *template = embedded_text(PAGE "page.html");
    struct failure_groups groups AUTO(groups_free) = group_failures(results);
    char *title AUTO_FREE = headline_of(results, &groups);
    struct text html = { 0 };

    copy_up_to(&html, &template, "@TITLE@");
    text_add(&html, title);
    copy_up_to(&html, &template, "@STYLE@");
    text_add(&html, embedded_text(PAGE "page.css"));
    copy_up_to(&html, &template, "@VERDICT@");
    add_verdict(&html, results, title);
    copy_up_to(&html, &template, "@GROUPS@");
    add_groups(&html, results, &groups);
    copy_up_to(&html, &template, "@ACCURACY@");
    add_accuracy_section(&html, results);
    copy_up_to(&html, &template, "@DATA@");
    add_data(&html, page_data(results, &groups));
    copy_up_to(&html, &template, "@SCRIPT@");
    for (size_t i = 0; i < COUNT(scripts); i++)
        text_add(&html, embedded_text(scripts[i]));
    text_add(&html, template);
    return text_take(&html);
}
