#include "suite/report/console.h"

#include <ctype.h>
#include <unistd.h>

#define PROGRESS_SECONDS 0.1

struct console console_open(enum format format, size_t planned_cases)
{
    return (struct console){
        .format = format,
        .terminal =
            format == FORMAT_TEXT && isatty(STDOUT_FILENO) && !same_string(getenv("TERM"), "dumb"),
        .planned = planned_cases,
        .start = now(),
        .skips = json_object(),
    };
}

void console_say(struct console *c, const char *format, ...)
{
    struct text text = { 0 };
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
    text_free(&text);
}

void console_devices(struct console *c, const struct device *devices, size_t count)
{
    for (const struct device *d = devices; d < devices + count; d++) {
        char *assumed = capability_ids(d->assumed, ", ");
        console_say(c, "device %s: %s, %s %s", d->id, d->name, d->platform, d->driver);
        if (*assumed)
            console_say(c, "  assumed, though not advertised: %s", assumed);
        free(assumed);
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
    struct text line = { 0 };

    if (!progress_is_due(c) || c->cases > c->planned)
        return;
    text_printf(&line, "%zu of %zu cases, %zu failed", c->cases, c->planned,
                c->verdicts[VERDICT_FAIL]);
    if (elapsed > 2) {
        size_t left =
            (size_t)(elapsed * (double)(c->planned - c->cases) / (double)(c->cases - c->earlier)) +
            1;
        text_printf(&line, ", about %zu:%02zu left", left / 60, left % 60);
    }
    console_progress(c, line.data);
    text_free(&line);
}

void console_case(struct console *c, const struct result *result)
{
    c->cases++;
    c->verdicts[result_verdict(result)]++;
    if (result->status == STATUS_SKIP && result->message)
        json_set_count(c->skips, result->message, json_get_count(c->skips, result->message) + 1);
    show_progress(c);
}

void console_count(struct console *c, const struct tally *tally)
{
    c->cases += tally->cases;
    for (size_t v = 0; v < VERDICT_COUNT; v++)
        c->verdicts[v] += tally->verdicts[v];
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

void console_test(struct console *c, const struct tally *tally, const struct device *device,
                  const char *spec)
{
    const struct result *example = &tally->example;
    enum verdict verdict = tally->verdict;
    char *label = verdict > VERDICT_PASS ? device_label(device) : copy_string(device->id);
    char *test = routed_name(example->test, example->route),
         *name = format_string("%s on %s", test, label);
    char *details = tally_describe(tally, spec);
    char *word = copy_string(verdict == VERDICT_FAIL ? status_names[example->status]
                                                     : verdict_names[verdict]);
    bool remarkable = verdict > VERDICT_PASS || strchr(details, '\n');

    for (char *letter = word; verdict >= VERDICT_KNOWN && *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    if (c->format == FORMAT_TAP) {
        char *plain = format_string("%s on %s", test, device->id);
        print_tap_line(c, verdict < VERDICT_KNOWN, plain,
                       verdict == VERDICT_SKIP    ? "SKIP"
                       : verdict == VERDICT_KNOWN ? "TODO"
                                                  : NULL,
                       verdict == VERDICT_SKIP ? details : example->known);
        free(plain);
    }
    if (c->brief ? verdict == VERDICT_FAIL
                 : remarkable || (c->format == FORMAT_TEXT && !c->terminal))
        console_say(c, "%s %s: %s", word, name, details);
    free(word);
    free(details);
    free(name);
    free(test);
    free(label);
}

void console_notice(struct console *c, const char *message, bool problem)
{
    c->problems += problem;
    if (problem && c->format == FORMAT_TAP)
        print_tap_line(c, false, message, NULL, NULL);
    console_say(c, "%s: %s", problem ? "PROBLEM" : "notice", message);
}

static void say_summary(struct console *c, bool complete)
{
    struct text text = { 0 };
    const char *reason;
    json_t *count;

    json_object_foreach(c->skips, reason, count)
        console_say(c, "skipped %" JSON_INTEGER_FORMAT ": %s", json_integer_value(count), reason);
    text_printf(&text, "%zu case%s in %.1f s: %zu passed, %zu failed", c->cases,
                c->cases == 1 ? "" : "s", now() - c->start, c->verdicts[VERDICT_PASS],
                c->verdicts[VERDICT_FAIL]);
    if (c->verdicts[VERDICT_KNOWN])
        text_printf(&text, ", %zu known to fail", c->verdicts[VERDICT_KNOWN]);
    if (c->verdicts[VERDICT_NOTE])
        text_printf(&text, ", %zu noted", c->verdicts[VERDICT_NOTE]);
    if (c->verdicts[VERDICT_SKIP])
        text_printf(&text, ", %zu skipped", c->verdicts[VERDICT_SKIP]);
    if (c->problems)
        text_printf(&text, "; %zu other problem%s", c->problems, c->problems == 1 ? "" : "s");
    if (!complete)
        text_add(&text, "; the run is incomplete");
    console_say(c, "%s", text.data);
    text_free(&text);
}

int console_close(struct console *c, bool complete)
{
    int status = exit_status(c->verdicts, c->problems, complete);
    bool nothing_ran = status == EXIT_USAGE;

    if (c->format == FORMAT_TAP && (nothing_ran || !complete))
        print_tap_line(c, false, nothing_ran ? "nothing ran" : "the run is incomplete", NULL, NULL);
    say_summary(c, complete);
    if (c->format == FORMAT_TAP)
        printf("1..%zu\n", c->tests);
    json_decref(c->skips);
    if (nothing_ran)
        complain("nothing ran: %s", c->cases ? "every case was skipped" : "there was no case");
    return status;
}
