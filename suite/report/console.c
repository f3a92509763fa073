#include "suite/report/console.h"

#include "suite/report/accuracy_table.h"
#include "suite/report/hunt_summary.h"
#include "suite/report/reports.h"

#include <ctype.h>
#include <unistd.h>

#define PROGRESS_SECONDS 0.1
/* In a pipe, a quiet run says how far it is ever more rarely, within these bounds. */
#define LEAST_LOG_SECONDS 15.0
#define MOST_LOG_SECONDS 600.0
/* So that a green run fits one screen. */
#define QUIET_LINES 3
#define GROUPS_SHOWN 10

struct console console_open(struct console_options options, size_t planned_cases)
{
    bool terminal = options.format == FORMAT_TEXT && isatty(STDOUT_FILENO);

    return (struct console){
        .format = options.format,
        .terminal = terminal && !same_string(getenv("TERM"), "dumb"),
        .quiet = options.quiet || (terminal && !options.verbose),
        .planned = planned_cases,
        .start = now(),
        .seconds = options.seconds,
        .last_progress = now(),
        .shown = json_object(),
    };
}

void console_say(struct console *c, const char *format, ...)
{
    struct text text AUTO(text_free) = { 0 };
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (c->progress_shown)
        fputs("\r\033[K", stdout);
    c->progress_shown = false;
    for (char *cursor = text.data, *line; (line = next_field(&cursor, '\n'));)
        printf("%s%s\n", c->format == FORMAT_TAP ? "# " : "", line);
    fflush(stdout);
}

void console_devices(struct console *c, const struct results *results)
{
    FOR_EACH_COLUMN(d, results) {
        console_say(c, "device %s: %s, %s", d->device.id, d->device.name, d->driver);
        if (*d->assumed)
            console_say(c, "  assumed, though not advertised: %s", d->assumed);
    }
}

static bool progress_is_due(const struct console *c)
{
    return c->terminal && now() >= c->last_progress + PROGRESS_SECONDS;
}

void console_progress(struct console *c, const char *line)
{
    if (!progress_is_due(c))
        return;
    c->last_progress = now();
    c->progress_shown = true;
    printf("\r\033[K%s", line);
    fflush(stdout);
}

static void show_progress(struct console *c)
{
    double elapsed = now() - c->start;
    struct text line AUTO(text_free) = { 0 };
    bool logs =
        c->quiet && !c->terminal &&
        now() >= c->last_progress + MIN(MAX(elapsed / 2, LEAST_LOG_SECONDS), MOST_LOG_SECONDS);

    if ((!logs && !progress_is_due(c)) || c->cases > c->planned)
        return;
    text_printf(&line, "%zu of %zu cases, %zu failed", c->cases, c->planned, c->failed);
    if (elapsed > 2) {
        const double at_this_pace =
            elapsed * (double)(c->planned - c->cases) / (double)(c->cases - c->earlier);
        const size_t left =
            (size_t)(c->seconds > 0 ? MIN(at_this_pace, MAX(c->seconds - elapsed, 0))
                                    : at_this_pace) +
            1;

        text_printf(&line, ", about %zu:%02zu left", left / 60, left % 60);
    }
    console_progress(c, line.data);
    if (logs) {
        console_say(c, "%s", line.data);
        c->last_progress = now();
    }
}

void console_case(struct console *c, const struct result *result)
{
    c->cases++;
    c->failed += !result->expected;
    show_progress(c);
}

/* The first line of `string`. In TAP a # would begin a directive, and not every reader knows \#. */
static void print_tap_words(const char *string)
{
    for (; *string && *string != '\n'; string++)
        if (*string == '#')
            fputs("\\x23", stdout);
        else
            putchar(*string);
}

static void print_tap_line(struct console *c, bool ok, const char *name, const char *directive,
                           const char *reason)
{
    printf("%s %zu - ", ok ? "ok" : "not ok", ++c->tests);
    print_tap_words(name);
    if (directive) {
        printf(" # %s ", directive);
        print_tap_words(reason ? reason : "");
    }
    putchar('\n');
    fflush(stdout);
}

/* NULL if the row fails in a way that is new on this device, or else a test that has failed so. */
static const char *shown_before(struct console *c, const struct row *row,
                                const struct device *device)
{
    const char *earlier = NULL;
    bool news = false;

    FOR_EACH_PART(part, row) {
        char key[64];

        if (part->tally.verdict != VERDICT_FAIL)
            continue;
        snprintf(key, sizeof key, "%s %" PRIx64, device->id, part->cause.key);
        if (!(earlier = json_get_string(c->shown, key))) {
            json_set_string(c->shown, key, row->name);
            news = true;
        }
    }
    return news ? NULL : earlier;
}

static bool is_worth_a_line(const struct console *c, const struct row *row, const char *details)
{
    const struct tally *tally = &row->tally;

    if (c->brief || c->quiet)
        return tally->verdict == VERDICT_FAIL ||
               (c->quiet && observed(tally->example.observations, OBSERVED_COUNTS));
    return c->format == FORMAT_TEXT || tally->verdict > VERDICT_PASS || row->unjudged ||
           strchr(details, '\n');
}

static void print_tap_test(struct console *c, const struct row *row, const char *device,
                           const char *details)
{
    const enum verdict verdict = row->tally.verdict;
    char *name AUTO_FREE = format_string("%s on %s", row->name, device);

    if (row->unjudged || verdict == VERDICT_FAIL)
        print_tap_line(c, false, name, NULL, NULL);
    else if (verdict == VERDICT_KNOWN)
        print_tap_line(c, false, name, "TODO", row->tally.example.known);
    else
        print_tap_line(c, true, name, verdict == VERDICT_SKIP ? "SKIP" : NULL, details);
}

void console_test(struct console *c, const struct row *row, const struct column *column,
                  const char *spec)
{
    const enum verdict verdict = row->tally.verdict;
    const char *id = column->device.id,
               *like = c->quiet ? shown_before(c, row, &column->device) : NULL;
    char *details AUTO_FREE = tally_describe(&row->tally, spec);
    char *word AUTO_FREE =
        copy_string(verdict == VERDICT_FAIL ? status_names[row->tally.example.status]
                    : row->unjudged && verdict == VERDICT_SKIP ? "NOT JUDGED"
                                                               : verdict_names[verdict]);

    for (char *letter = word; verdict >= VERDICT_KNOWN && *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    if (c->format == FORMAT_TAP)
        print_tap_test(c, row, id, details);
    if (like)
        console_say(c, "%s %s on %s: like %s", word, row->name, id, like);
    else if (is_worth_a_line(c, row, details))
        console_say(c, "%s %s on %s: %s", word, row->name,
                    verdict > VERDICT_PASS ? column->label : id, details);
}

void console_notice(struct console *c, const char *message, bool problem)
{
    if (problem && c->format == FORMAT_TAP)
        print_tap_line(c, false, message, NULL, NULL);
    if (problem || !c->quiet)
        console_say(c, "%s: %s", problem ? "PROBLEM" : "notice", message);
    else if (c->notices++ < QUIET_LINES)
        console_say(c, "notice: %.*s", (int)strcspn(message, "\n"), message);
}

void console_groups(struct console *c, const struct results *results, const char *directory)
{
    struct failure_groups groups AUTO(groups_free) = group_failures(results);
    struct text word AUTO(text_free) = { 0 };

    if (groups.count && c->format == FORMAT_TEXT && !results->of_fuzz) {
        console_say(c, "%zu group%s of failures, by likely cause:", groups.count,
                    plural(groups.count));
        for (size_t i = 0; i < MIN(groups.count, GROUPS_SHOWN); i++) {
            const struct failure_group *g = &groups.all[i];
            console_say(c, "  %zu. %s\n     %s%s %s", i + 1, g->cause, g->extent,
                        g->tests > 1 ? ", such as" : ":", g->members->row->name);
        }
        if (groups.count > GROUPS_SHOWN)
            console_say(c, "  and %zu more", groups.count - GROUPS_SHOWN);
        text_add_shell_word(&word, directory ? directory : "");
        add_code_settings(&word, groups.all->members->column->record);
        if (directory)
            console_say(c, "  for a reproducer of each: clcheck repro %s", word.data);
    }
}

void console_accuracy(struct console *c, const struct results *results)
{
    char *table AUTO_FREE = accuracy_table(results);

    if (table)
        console_say(c, "%s", table);
}

/* Says the reasons, and takes them out; if the console is quiet, only the commonest. */
static void say_reasons(struct console *c, const char *what, json_t *reasons)
{
    for (size_t said = 0; json_object_size(reasons) && (!c->quiet || said < QUIET_LINES); said++) {
        const char *reason =
            c->quiet ? commonest_reason(reasons) : json_object_iter_key(json_object_iter(reasons));
        console_say(c, "%s %" PRIu64 ": %s", what, json_get_count(reasons, reason), reason);
        json_object_del(reasons, reason);
    }
}

void console_skips(struct console *c, const struct results *results)
{
    json_t *skips AUTO_DECREF = skip_reasons(results, false),
                  *unjudged AUTO_DECREF = skip_reasons(results, true);

    say_reasons(c, "skipped", skips);
    say_reasons(c, "not judged", unjudged);
    size_t reasons = json_object_size(skips) + json_object_size(unjudged),
           notices = c->notices - MIN(c->notices, QUIET_LINES);
    if (reasons || notices)
        console_say(c, "--verbose shows %zu more reason%s for skips, and %zu more notice%s",
                    reasons, plural(reasons), notices, plural(notices));
}

static void say_totals(struct console *c, const struct totals *t, bool complete)
{
    const size_t *verdicts = t->verdicts;
    struct text text AUTO(text_free) = { 0 };

    text_printf(&text, "%zu case%s in %.1f s: %zu passed, %zu failed", t->cases, plural(t->cases),
                now() - c->start, verdicts[VERDICT_PASS], verdicts[VERDICT_FAIL]);
    if (verdicts[VERDICT_KNOWN])
        text_printf(&text, ", %zu known to fail", verdicts[VERDICT_KNOWN]);
    if (verdicts[VERDICT_NOTE])
        text_printf(&text, ", %zu noted", verdicts[VERDICT_NOTE]);
    if (verdicts[VERDICT_SKIP] > t->unjudged)
        text_printf(&text, ", %zu skipped", verdicts[VERDICT_SKIP] - t->unjudged);
    if (t->unjudged)
        text_printf(&text, ", %zu not judged", t->unjudged);
    if (t->problems)
        text_printf(&text, "; %zu other problem%s", t->problems, plural(t->problems));
    if (!complete)
        text_add(&text, "; the run is incomplete");
    console_say(c, "%s", text.data);
}

int console_close(struct console *c, const struct results *results)
{
    const struct totals totals = totals_of(results, NULL);
    int status = results_status(results);
    bool nothing_ran = status == EXIT_USAGE;

    if (c->format == FORMAT_TAP && (nothing_ran || !results->complete))
        print_tap_line(c, false, nothing_ran ? "nothing ran" : "the run is incomplete", NULL, NULL);
    char *power AUTO_FREE = power_sentence(results);
    if (power)
        console_say(c, "%s", power);
    FOR_EACH_COLUMN(column, results) {
        char *checked AUTO_FREE = checked_sentence(column),
                      *causes AUTO_FREE = excused_causes(column);

        if (causes)
            console_say(c, "%s", causes);
        if (checked)
            console_say(c, "%s", checked);
    }
    say_totals(c, &totals, results->complete);
    if (c->format == FORMAT_TAP)
        printf("1..%zu\n", c->tests);
    json_decref(c->shown);
    if (nothing_ran)
        complain("nothing ran: %s", totals.cases ? "every case was skipped" : "there was no case");
    /* A commit at which the device is lost says nothing about the case that is being bisected. */
    return usage_status == EXIT_BISECT_SKIP && !totals.ran ? EXIT_USAGE : status;
}
