/* REPORT.md: a failure, as a vendor wants to read it. */
#include "suite/reproduce/experiments.h"

static void add_row(struct text *md, const char *label, const char *value)
{
    text_printf(md, "| %s | ", label);
    markdown_add_words(md, value);
    text_add(md, " |\n");
}

static void add_outcome(struct text *md, const struct result *result)
{
    text_add(md, status_names[result->status]);
    text_add(md, result->status == STATUS_PASS ? "" : ": ");
    markdown_add_words(md, result->status == STATUS_PASS ? "" : result->message);
}

static void add_cure(struct text *md, const struct experiments *e, const struct result *result)
{
    if (e->control_passed && result->status == STATUS_PASS)
        text_add(md, "not known, since the unchanged case did not fail in a new process either");
    else
        add_outcome(md, result);
}

static void add_history(struct text *md, const struct failure *f)
{
    struct text list AUTO(text_free) = { 0 };

    if (f->own_runs)
        text_printf(md,
                    "In a new process the case is right at first. It fails only after %u earlier "
                    "launch%s of itself, which `repro.c` makes too.",
                    f->own_runs, f->own_runs == 1 ? "" : "es");
    else
        text_add(md, "In a new process the case is right. It fails only after these earlier "
                     "launches, which `repro.c` makes too.");
    text_add(md, " So does every experiment in the table, each in a new process.\n\n");
    for (const struct job *job = f->earlier.jobs; job < f->earlier.jobs + f->earlier.count; job++) {
        struct shape shape = request_resolve(&job->request, 1);
        text_printf(&list, "%s at local %s, global %s\n", job->test->name, spell_local(&shape).text,
                    spell_sizes(shape.dims, shape.global).text);
    }
    if (list.length)
        markdown_add_block(md, list.data);
}

static void add_facts(struct text *md, const struct bug_report *b)
{
    const struct result *result = &b->failure->result;
    const struct experiments *e = b->experiments;
    const struct shape *shape = &result->shape;

    text_add(md, "| | |\n| --- | --- |\n");
    add_row(md, "Platform", b->device->platform);
    add_row(md, "Device", b->device->name);
    add_row(md, "Driver version", b->device->driver);
    if (b->device->label)
        add_row(md, "Configuration", b->device->label);
    add_row(md, "Device version", b->device->version);
    add_row(md, "Relies on", b->c->spec);
    add_row(md, "Route", route_names[b->c->route]);
    if (!caps_empty(caps_and(b->c->needs, b->device->assumed))) {
        char *ids AUTO_FREE = capability_ids(caps_and(b->c->needs, b->device->assumed), ", ");
        add_row(md, "Assumed, though not advertised", ids);
    }
    add_row(md, "Build options", b->c->programs[0].options);
    add_row(md, "Local size", spell_local(shape).text);
    add_row(md, "Global size", spell_sizes(shape->dims, shape->global).text);
    add_row(md, "Global offset", spell_sizes(shape->dims, shape->offset).text);
    text_printf(md, "| Fails | %u of %u tries |\n", b->failure->failed, b->failure->tries);
    for (int failing = 1; e->sizes.size_count && failing >= 0; failing--) {
        struct text sizes AUTO(text_free) = { 0 };
        add_sizes(&sizes, &e->sizes, failing ? VERDICT_FAIL : VERDICT_PASS, ", ", SIZE_MAX - 1);
        add_row(md, failing ? "Local sizes that fail" : "Local sizes that pass",
                sizes.length ? sizes.data : "none of those tried");
    }
    text_add(md, "| With `-cl-opt-disable` | ");
    add_cure(md, e, &e->unoptimised);
    if (b->c->route != ROUTE_SOURCE) {
        text_add(md, " |\n| From source | ");
        add_cure(md, e, &e->from_source);
    }
    text_add(md, " |\n\n");
}

static void add_histogram(struct text *md, const struct result *result)
{
    char *lines AUTO_FREE = copy_string(observed(result->observations, OBSERVED_OUTCOMES));

    text_add(md, "An outcome is these values: ");
    char *names AUTO_FREE = copy_string(observed(result->observations, OBSERVED_LOADS)),
                *cursor = names;
    for (const char *name; (name = next_field(&cursor, ','));) {
        markdown_add_words(md, name);
        text_add(md, cursor ? ", " : "");
    }
    text_add(md, ". Each was seen so often:\n\n");
    for (char *blank = lines; (blank = strchr(blank, ' '));)
        *blank = '\n';
    markdown_add_block(md, lines);
}

static void add_paragraph(struct text *md, const char *foreign)
{
    markdown_add_words(md, foreign);
    text_add(md, foreign ? "\n\n" : "");
}

static void add_validity(struct text *md, const struct bug_report *b)
{
    const struct result *result = &b->failure->result;

    if (result->doubt) {
        text_add(md, "**The kernel itself may be at fault, and not the driver.**\n\n");
        markdown_add_block(md, result->doubt);
    }
    add_paragraph(md, result->checked);
    add_paragraph(md, b->reduction);
    add_paragraph(md, b->regression);
    if (b->bisection) {
        text_add(md,
                 "To find the commit, mark the two builds with `git bisect start BAD GOOD` in the "
                 "driver's tree. Then run this, with your build command in place of `make`:\n\n");
        markdown_add_block(md, b->bisection);
    }
    if (result->cause == CAUSE_DIFFERS)
        text_add(md, "The expected values are another device's, which may be wrong too. The table "
                     "of the machine's other devices shows which side they take.\n\n");
}

/* Two devices that go wrong alike have the same first line. */
static void add_other(struct text *md, const struct bug_report *b, const struct result *other)
{
    const struct result *own = &b->failure->result;

    if (own->cause == CAUSE_DIFFERS && other->cause == CAUSE_DIFFERS &&
        strncmp(own->message, other->message, strcspn(own->message, "\n")) == 0)
        text_add(md, "fail: it differs in the same way");
    else
        add_cure(md, b->experiments, other);
}

char *bug_report_text(const struct bug_report *b)
{
    static const char *const titles[STATUS_COUNT] = { [STATUS_FAIL] = "Wrong result",
                                                      [STATUS_ERROR] = "Valid code is refused",
                                                      [STATUS_CRASH] = "Crash",
                                                      [STATUS_TIMEOUT] = "Hang" };
    const struct result *result = &b->failure->result;
    const struct experiments *e = b->experiments;
    struct text md = { 0 };

    if (result->cause == CAUSE_DIFFERS && b->c->oracle.peer) {
        text_add(&md, "# Differs from ");
        markdown_add_words(&md, b->c->oracle.peer);
        text_add(&md, ": ");
    } else {
        text_printf(&md, "# %s: ",
                    result->status == STATUS_ERROR && result->phase > PHASE_BUILD
                        ? "A valid command fails"
                        : titles[result->status]);
    }
    markdown_add_words(&md, result->test);
    text_add(&md, "\n\n");
    add_validity(&md, b);
    add_facts(&md, b);
    if (needs_history(b->failure))
        add_history(&md, b->failure);
    text_add(&md, "## Expected and actual\n\n");
    markdown_add_block(&md, result->message);
    if (observed(result->observations, OBSERVED_OUTCOMES) &&
        observed(result->observations, OBSERVED_LOADS))
        add_histogram(&md, result);
    if (result->output) {
        text_add(&md, "The driver printed:\n\n");
        markdown_add_block(&md, result->output);
    }
    if (result->backtrace) {
        text_add(&md, "## Backtrace\n\n");
        markdown_add_block(&md, result->backtrace);
    }
    text_add(&md, "## To reproduce\n\n`cc repro.c -lOpenCL && ./a.out` exits 1 on the bug and 0 on "
                  "a correct driver. ");
    if ((b->c->flags & TEST_CONTENDED) || b->c->oracle.litmus)
        text_add(&md, "It exits 3 if too little ran at the same time for a race to show. ");
    text_add(&md, b->output ? "Here it prints:\n\n" : "It was not tried here.\n\n");
    if (b->output)
        markdown_add_block(&md, b->output);
    text_add(&md, "Before it was shrunk, the case was:\n\n");
    markdown_add_block(&md, b->replay);
    text_add(&md, "## The machine's other devices\n\n");
    text_add(&md,
             e->other_count ? "| device | the same case |\n| --- | --- |\n" : "It has none.\n");
    for (size_t i = 0; i < e->other_count; i++) {
        const struct device *device = e->others[i].device;
        char *name AUTO_FREE =
            format_string("%s, %s %s", device->name, device->platform, device->driver);
        text_add(&md, "| ");
        markdown_add_words(&md, name);
        text_add(&md, " | ");
        add_other(&md, b, &e->others[i].result);
        text_add(&md, " |\n");
    }
    text_add(&md, "\n## The kernel\n\n");
    markdown_add_block(&md, b->source);
    text_add(&md, "Found by " PACKAGE_STRING ".\n");
    return text_take(&md);
}
