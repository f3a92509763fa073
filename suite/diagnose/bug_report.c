#include "suite/diagnose/bug_report.h"

#include <ctype.h>

/* The first line, with nothing that Markdown or HTML would act on. */
static void add_plain(struct text *md, const char *foreign)
{
    for (; foreign && *foreign && *foreign != '\n'; foreign++)
        text_printf(md, "%s%c", strchr("\\`*_[]<>|&#~!@", *foreign) ? "\\" : "", *foreign);
}

/* Indented, since no fence is safe from text that holds a longer one. */
static void add_block(struct text *md, const char *foreign)
{
    char *copy = clean_text(foreign, strlen(foreign)), *cursor = copy;

    for (size_t length = strlen(copy); length && isspace((unsigned char)copy[length - 1]);)
        copy[--length] = '\0';
    for (const char *line; (line = next_field(&cursor, '\n'));)
        text_printf(md, "%s%s\n", *line ? "    " : "", line);
    text_add(md, "\n");
    free(copy);
}

static void add_row(struct text *md, const char *label, const char *value)
{
    text_printf(md, "| %s | ", label);
    add_plain(md, value);
    text_add(md, " |\n");
}

static void add_outcome(struct text *md, const struct result *result)
{
    text_add(md, status_names[result->status]);
    text_add(md, result->status == STATUS_PASS ? "" : ": ");
    add_plain(md, result->status == STATUS_PASS ? "" : result->message);
}

static void add_facts(struct text *md, const struct bug_report *b)
{
    const struct reproducer *r = b->reproducer;
    const struct shape *shape = &r->result->shape;

    text_add(md, "| | |\n| --- | --- |\n");
    add_row(md, "Platform", r->device->platform);
    add_row(md, "Device", r->device->name);
    add_row(md, "Driver version", r->device->driver);
    add_row(md, "Device version", r->device->version);
    add_row(md, "Relies on", r->c->spec);
    add_row(md, "Route", route_names[r->c->route]);
    if (r->c->needs & r->device->assumed) {
        char *ids = capability_ids(r->c->needs & r->device->assumed, ", ");
        add_row(md, "Assumed, though not advertised", ids);
        free(ids);
    }
    add_row(md, "Build options", r->c->programs[0].options);
    add_row(md, "Local size", spell_local(shape).text);
    add_row(md, "Global size", spell_sizes(shape->dims, shape->global).text);
    add_row(md, "Global offset", spell_sizes(shape->dims, shape->offset).text);
    text_printf(md, "| Fails | %u of %u tries |\n", b->failed, b->tries);
    for (int failing = 1; b->sizes->size_count && failing >= 0; failing--) {
        struct text sizes = { 0 };
        add_sizes(&sizes, b->sizes, failing ? VERDICT_FAIL : VERDICT_PASS, ", ", SIZE_MAX - 1);
        add_row(md, failing ? "Local sizes that fail" : "Local sizes that pass",
                sizes.length ? sizes.data : "none of those tried");
        text_free(&sizes);
    }
    text_add(md, "| With `-cl-opt-disable` | ");
    add_outcome(md, b->unoptimised);
    if (r->c->route != ROUTE_SOURCE) {
        text_add(md, " |\n| From source | ");
        add_outcome(md, b->from_source);
    }
    text_add(md, " |\n\n");
}

char *bug_report_text(const struct bug_report *b)
{
    static const char *const titles[STATUS_COUNT] = { [STATUS_FAIL] = "Wrong result",
                                                      [STATUS_ERROR] = "Valid code is refused",
                                                      [STATUS_CRASH] = "Crash",
                                                      [STATUS_TIMEOUT] = "Hang" };
    const struct reproducer *r = b->reproducer;
    struct text md = { 0 };

    text_printf(&md, "# %s: ", titles[r->result->status]);
    add_plain(&md, r->result->test);
    text_add(&md, "\n\n");
    add_facts(&md, b);
    text_add(&md, "## Expected and actual\n\n");
    add_block(&md, r->result->message);
    if (r->result->output) {
        text_add(&md, "The driver printed:\n\n");
        add_block(&md, r->result->output);
    }
    text_add(&md, "## To reproduce\n\n`cc repro.c -lOpenCL && ./a.out` exits 1 on the bug and 0 on "
                  "a correct driver. ");
    text_add(&md, b->output ? "Here it prints:\n\n" : "It was not tried here.\n\n");
    if (b->output)
        add_block(&md, b->output);
    text_add(&md, "Before it was shrunk, the case was:\n\n");
    add_block(&md, b->replay);
    text_add(&md, "## The machine's other devices\n\n");
    text_add(&md,
             b->other_count ? "| device | the same case |\n| --- | --- |\n" : "It has none.\n");
    for (size_t i = 0; i < b->other_count; i++) {
        const struct device *device = b->others[i].device;
        char *name = format_string("%s, %s %s", device->name, device->platform, device->driver);
        text_add(&md, "| ");
        add_plain(&md, name);
        text_add(&md, " | ");
        add_outcome(&md, &b->others[i].result);
        text_add(&md, " |\n");
        free(name);
    }
    text_add(&md, "\n## The kernel\n\n");
    add_block(&md, b->source);
    text_add(&md, "Found by " PACKAGE_STRING ".\n");
    return text_take(&md);
}
