#include "suite/reproduce/reproducer.h"

#include "suite/case/source.h"
#include "suite/reproduce/verify.h"
#include "suite/reproduce/writer.h"
#include "suite/runtime/runtime.h"

#define TEMPLATE "suite/reproduce/repro.c.in"

#define CASE_MARK "@CASE@\n"
#define MODULE_BYTES_A_LINE 48
/* For how long a program waits for its groups to overlap. A run waits a second, and then has the
 * device to itself, which a program cannot arrange. */
#define OVERLAP_SECONDS 5
#define MOST_TRIES 100000

static const char includes[] =
    "#define _GNU_SOURCE\n"
    "#define CL_TARGET_OPENCL_VERSION 300\n"
    "#define CL_USE_DEPRECATED_OPENCL_1_2_APIS\n"
    "#include <CL/cl_ext.h>\n#include <math.h>\n#include <signal.h>\n#include <stdio.h>\n"
    "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n\n";

/* Blanks keep the text from closing the comment, opening one, or forming a trigraph. */
static void add_comment_line(struct text *text, const char *label, const char *foreign)
{
    text_printf(text, " * %s", label);
    for (; *foreign && *foreign != '\n'; foreign++)
        text_printf(text, "%c%s", *foreign,
                    strchr("*/?", foreign[0]) && foreign[1] && strchr("*/?", foreign[1]) ? " "
                                                                                         : "");
    text_add(text, "\n");
}

static bool has_failure(const struct reproducer *r)
{
    return r->result->cause != CAUSE_NONE;
}

/* A reproducer looks for one failure, and calls an error before it no bug. */
static bool judges_build(const struct reproducer *r)
{
    return has_failure(r) ? r->result->phase == PHASE_BUILD
                          : !caps_have(r->c->needs, NEED(REQUIRED_SUB_GROUP_SIZE));
}

static bool may_be_refused(const struct reproducer *r)
{
    return !has_failure(r) && (r->c->flags & TEST_MAY_BE_REFUSED);
}

/* The exit status after an error of a call or of a build, as C. */
static const char *blame_of(const struct reproducer *r)
{
    return r->c->flags & TEST_MUST_NOT_BUILD ? "blame_unless_refused(error, call)"
           : may_be_refused(r)               ? "blame_unless_short_of_resources(error, call)"
           : has_failure(r)                  ? "on_error"
                                             : "blame_unless_short_of_memory(error)";
}

/* Whether a race is sought between groups, or between a group and the host. */
static bool races_groups(const struct reproducer *r)
{
    bool several = false;

    for (const struct step *s = r->c->steps; s < r->c->steps + r->c->step_count; s++)
        several |=
            s->kind == STEP_HOST_THREAD || (s->kind == STEP_LAUNCH && s->launch.shape.groups > 1);
    return several && (r->c->flags & TEST_CONTENDED) && r->c->oracle.checker &&
           !(has_failure(r) && r->result->phase <= PHASE_BUILD);
}

/* Whether one is sought between the items of a group. Many devices run those one by one, and a
 * failure that was seen on such a device needs no race. */
static bool races_items(const struct reproducer *r)
{
    return r->c->oracle.litmus && !(r->c->flags & TEST_CONTENDED) &&
           (!has_failure(r) || r->result->interleaving >= LEAST_INTERLEAVING);
}

static bool needs_overlap(const struct reproducer *r)
{
    return races_groups(r) || races_items(r);
}

static void add_head(struct text *text, const struct reproducer *r)
{
    char *device AUTO_FREE =
        format_string("%s, %s %s", r->device->name, r->device->platform, r->device->driver);
    char *test AUTO_FREE = routed_name(r->result->test, r->c->route);
    char *shape AUTO_FREE =
        format_string("local %s, global %s, seed %" PRIu64, spell_local(&r->c->shape).text,
                      spell_sizes(r->c->shape.dims, r->c->shape.global).text, r->result->seed);

    text_printf(text, "/* A %s, written by clcheck.\n", has_failure(r) ? "reproducer" : "test");
    add_comment_line(text, "test:      ", test);
    add_comment_line(text, "device:    ", *r->device->platform ? device : r->device->name);
    if (has_failure(r))
        add_comment_line(text, "failure:   ", r->result->message);
    else
        add_comment_line(text, "case:      ", shape);
    add_comment_line(text, "relies on: ", r->c->spec);
    text_add(
        text,
        " *     cc repro.c -lOpenCL && ./a.out [PLATFORM:DEVICE | part of a name] [directory to "
        "run in]\n"
        " * Exit status: 1 on a bug, 0 on a correct driver, 2 if it cannot run on the device.\n");
    if (needs_overlap(r))
        text_add(text, " * It is 3 if too little ran at the same time for a race to show.\n");
    text_add(text, " * For a debugger, NO_FORK=1 keeps it in one process. */\n");
    text_add(text, includes);
}

static void add_module(struct text *text, const char *name, const struct unit *u)
{
    const unsigned char *bytes = u->module;

    text_printf(text, "%sstatic const _Alignas(8) unsigned char %s[] =",
                u->source ? "/* It was compiled from kernel.cl. */\n" : "", name);
    for (size_t i = 0; i < u->module_size; i++)
        text_printf(text, "%s\\%o",
                    !i                        ? "\n    \""
                    : i % MODULE_BYTES_A_LINE ? ""
                                              : "\"\n    \"",
                    bytes[i]);
    text_add(text, "\";\n");
}

/* Only those that are built here: an earlier case may have built the same. */
static void add_programs(struct writer *w)
{
    for (size_t p = 0; p < w->c->program_count; p++) {
        for (size_t u = 0; u < w->c->programs[p].unit_count; u++) {
            const struct unit *unit = &w->c->programs[p].units[u];
            const char *name = unit_name(&w->body, w->c, p, u);

            if (!source_has_name(w->body.text.data, name))
                continue;
            if (unit->module)
                add_module(&w->data, name, unit);
            else
                add_source(&w->data, name, unit->source);
        }
    }
}

static void list_runs(struct writer *w, struct runtime *rt, struct result *result)
{
    struct listing *l = &w->body;
    const bool spreads = races_groups(w->r), repeats = spreads || w->r->repeats > 1;

    if (repeats)
        list_line(l, "for (; !wrong_values && (*tries < %u%s); ++*tries) {", w->r->repeats,
                  spreads ? " || awaits_overlap()" : "");
    l->depth += repeats;
    if (spreads)
        list_line(l, "struct spread *spread = *tries && has_bits(CL_DEVICE_TYPE, "
                     "CL_DEVICE_TYPE_CPU) ? spread_threads(*tries) : NULL;");
    if (reads_printing(w->c))
        list_line(l, "catch_printing();");
    runtime_run(rt, w->r->c, result);
    if (spreads)
        list_line(l, "unspread_threads(spread);");
    if (reads_printing(w->c))
        list_line(l, "const char *printed = catch_printing();");
    list_oracle(w);
    if (needs_overlap(w->r))
        list_line(l, "overlaps += e.interleaving;");
    l->depth -= repeats;
    if (repeats)
        list_line(l, "}");
}

/* Threads that only take turns on one processor are seen to overlap now and then, so the least
 * that counts grows with the time. An exported case may meet a device that can do no better. */
static void list_overlap_check(struct writer *w)
{
    struct listing *l = &w->body;
    const bool of_groups = races_groups(w->r);
    const char *who = of_groups ? "groups" : "items";

    list_line(l, "printf(\"the %s interleaved %%llu times\\n\", overlaps);", who);
    list_line(l, "if (!wrong_values && overlaps < %d) {",
              LEAST_INTERLEAVING * (of_groups ? OVERLAP_SECONDS : 1));
    if (l->for_any_device)
        list_line(l, of_groups
                         ? "    need(number_of(CL_DEVICE_MAX_COMPUTE_UNITS) > 1, \"more than "
                           "one compute unit, for its groups to overlap\");"
                         : "    need(0, \"a device that interleaves the items of a group\");");
    list_line(l, "    finish(NO_OVERLAP, \"the %s did not overlap enough for a race to show\");",
              who);
    list_line(l, "}");
}

static void list_earlier(struct writer *w, struct runtime *rt, struct result *result)
{
    struct listing *l = &w->body;

    for (size_t i = 0; i < w->r->earlier_count; i++) {
        struct test_case *c = w->r->earlier[i];

        w->c = c;
        l->prefix = list_words(l, "earlier%zu_", i + 1);
        list_line(l, "/* The failure needs this earlier case, whose results are not judged. */");
        runtime_build(rt, c, result);
        add_programs(w);
        list_line(l, "{");
        l->depth++;
        runtime_run(rt, c, result);
        add_buffer_arrays(w);
        l->depth--;
        list_line(l, "}");
    }
    w->c = w->r->c;
    l->prefix = NULL;
}

static void list_case(struct writer *w)
{
    const struct reproducer *r = w->r;
    struct listing *l = &w->body;
    const bool must_not_build = w->c->flags & TEST_MUST_NOT_BUILD,
               at_build = must_not_build || (judges_build(r) && !may_be_refused(r));
    struct result result = { 0 };

    text_add(&l->text, "static void run_case(const char *wanted, const char *directory) {\n");
    l->depth = 1;
    list_line(l, "choose_device(wanted, %s, %s);", list_literal(&w->body, r->device->name),
              list_literal(&w->body, r->device->driver));
    list_line(l, "if (chdir(directory) != 0) finish(CANNOT_RUN, \"cannot enter %%s\", directory);");
    list_needs(w);
    struct runtime *rt = runtime_open_listing(r->device, l, &result);
    list_earlier(w, rt, &result);
    if (at_build)
        list_line(l, "on_error = BUG;");
    runtime_build(rt, r->c, &result);
    add_programs(w);
    if (!at_build && !may_be_refused(r))
        list_line(l, "on_error = BUG;");
    if (w->c->step_count)
        list_runs(w, rt, &result);
    runtime_close(rt);
    if (needs_overlap(r))
        list_overlap_check(w);
    list_line(l, must_not_build ? "finish(BUG, \"it was built, but must not be\");"
                                : "finish(wrong_values ? BUG : CORRECT, \"%%d wrong value%%s\", "
                                  "wrong_values, wrong_values == 1 ? \"\" : \"s\");");
    text_add(&l->text, "}\n\n");
}

char *reproducer_text(const struct reproducer *r)
{
    const char *template = embedded_text(TEMPLATE), *own = strstr(template, CASE_MARK);
    struct writer w = { .r = r, .c = r->c, .body.for_any_device = !has_failure(r) };
    struct text code AUTO(text_free) = { 0 }, text = { 0 };
    bool has_threads = case_has_manner(r->c, TRIAL_IN_OWN_THREAD);

    for (size_t i = 0; i < r->earlier_count; i++) {
        r->c->needs = caps_or(r->c->needs, r->earlier[i]->needs);
        has_threads |= case_has_manner(r->earlier[i], TRIAL_IN_OWN_THREAD);
    }
    list_case(&w);
    add_reference(&code, &w);
    add_extension_macros(&code);
    if (caps_have(r->c->needs, NEED(SVM_ATOMICS)))
        text_add(&code, "#include \"suite/runtime/host_thread.h\"\n");
    if (source_has_name(w.body.text.data, "copy_to_page_end"))
        text_add(&code, "#include \"suite/base/page_end.h\"\n");
    if (source_has_name(w.body.text.data, "dispatch_update"))
        text_add(&code, "#include \"suite/runtime/dispatch.h\"\n");
    if (has_threads)
        text_add(&code, "#include \"suite/runtime/threads.h\"\n");
    text_printf(&code, "#define blame(error, call) %s\n", blame_of(r));
    if (races_groups(r))
        text_printf(&code,
                    "#include <time.h>\n#include \"suite/base/spread.h\"\n"
                    "enum { ENOUGH_OVERLAPS = %d, OVERLAP_SECONDS = %d, MOST_TRIES = %d };\n",
                    ENOUGH_INTERLEAVING, OVERLAP_SECONDS, MOST_TRIES);
    text_printf(&code,
                "enum { CORRECT = 0, BUG = 1, CANNOT_RUN = 2, NO_OVERLAP = %d, CHILD_STATUS = 60, "
                "GUARD_BYTE = %#x, POISON_BYTE = %#x, SECONDS = %u, IN_DOUBT = %d };\n%.*s\n%s%s",
                REPRODUCER_NO_OVERLAP, GUARD_BYTE, POISON_BYTE, r->seconds,
                r->result->doubt != NULL, (int)(own - template), template, w.body.text.data,
                own + strlen(CASE_MARK));

    char *assembled AUTO_FREE = source_assemble_text(code.data),
                    *used AUTO_FREE = source_only(assembled, (const char *[]){ "main" }, 1);
    add_head(&text, r);
    text_printf(&text, "%s\n%s", text_string(&w.data), used);
    text_free(&w.data);
    listing_free(&w.body);
    return text_take(&text);
}
