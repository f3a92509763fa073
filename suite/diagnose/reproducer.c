#include "suite/diagnose/reproducer.h"

#include "suite/case/provider.h"
#include "suite/case/source.h"
#include "suite/runtime/runtime.h"

#define TEMPLATE "suite/diagnose/repro.c.in"

#define CASE_MARK "@CASE@\n"
#define MODULE_BYTES_A_LINE 48
/* Every device has this much. */
#define LEAST_LOCAL_MEMORY 1024

static const char includes[] =
    "#define _GNU_SOURCE\n"
    "#define CL_TARGET_OPENCL_VERSION 300\n"
    "#define CL_USE_DEPRECATED_OPENCL_1_2_APIS\n"
    "#include <CL/cl.h>\n#include <math.h>\n#include <signal.h>\n#include <stdio.h>\n"
    "#include <stdlib.h>\n#include <string.h>\n#include <sys/wait.h>\n#include <unistd.h>\n\n";

static const char *const type_constants[] = { "NO_TYPE", "I8",  "U8",  "I16", "U16", "I32",
                                              "U32",     "I64", "U64", "F32", "F64", "F16" };

struct writer {
    const struct reproducer *r;
    const struct test_case *c;
    struct text data;    /* the arrays */
    struct listing body; /* the function that runs the case */
    bool uses_values;    /* of reference/value.h */
};

static const char *literal(struct writer *w, const char *string)
{
    struct text text = { 0 };

    text_add_c_string(&text, string, strlen(string));
    return list_keep(&w->body, text_take(&text));
}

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

static void add_head(struct text *text, const struct reproducer *r)
{
    char *device =
        format_string("%s, %s %s", r->device->name, r->device->platform, r->device->driver);
    char *test = routed_name(r->result->test, r->c->route);

    text_add(text, "/* A reproducer, written by clcheck.\n");
    add_comment_line(text, "test:      ", test);
    add_comment_line(text, "device:    ", device);
    add_comment_line(text, "failure:   ", r->result->message);
    add_comment_line(text, "relies on: ", r->c->spec);
    text_add(
        text,
        " *     cc repro.c -lOpenCL && ./a.out [PLATFORM:DEVICE | part of a name] [directory to "
        "run in]\n"
        " * Exit status: 1 on the bug, 0 on a correct driver, 2 if it cannot run on the device.\n"
        " * For a debugger, NO_FORK=1 keeps it in one process. */\n");
    text_add(text, includes);
    free(test);
    free(device);
}

/* ---- The data ---- */

static void add_source(struct text *text, const char *name, const char *source)
{
    text_printf(text, "static const char %s[] =%s", name, *source ? "" : " \"\"");
    for (const char *line = source; *line;) {
        size_t length = strcspn(line, "\n");
        length += strspn(line + length, "\n");
        text_add(text, "\n    ");
        text_add_c_string(text, line, length);
        line += length;
    }
    text_add(text, ";\n");
}

static void add_module(struct text *text, const char *name, const struct unit *u)
{
    const unsigned char *bytes = u->module;

    text_printf(
        text,
        "/* It was compiled from kernel.cl. */\nstatic const _Alignas(8) unsigned char %s[] =",
        name);
    for (size_t i = 0; i < u->module_size; i++)
        text_printf(text, "%s\\%o",
                    !i                        ? "\n    \""
                    : i % MODULE_BYTES_A_LINE ? ""
                                              : "\"\n    \"",
                    bytes[i]);
    text_add(text, "\";\n");
}

static void add_programs(struct writer *w)
{
    for (size_t p = 0; p < w->c->program_count; p++) {
        for (size_t u = 0; u < w->c->programs[p].unit_count; u++) {
            const struct unit *unit = &w->c->programs[p].units[u];
            const char *name = unit_name(&w->body, w->c, p, u);

            if (w->c->offline)
                add_module(&w->data, name, unit);
            else
                add_source(&w->data, name, unit->source);
        }
    }
}

/* Returns its name. */
static const char *add_array(struct writer *w, const char *stem, const char *suffix, enum type type,
                             size_t count, const void *values)
{
    const char *name = list_words(&w->body, "%s_%s", stem, suffix);

    text_printf(&w->data, "static const %s %s[%zu] = ", c_type(type), name, count);
    add_initialiser(&w->data, type, count, values);
    text_add(&w->data, ";\n");
    return name;
}

/* ---- The oracle ---- */

static bool has_checker(const struct test_case *c)
{
    return c->oracle.checker || c->oracle.lines;
}

static bool reads_printing(const struct test_case *c)
{
    bool prints = false;

    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++)
        for (size_t u = 0; u < p->unit_count; u++)
            prints |= strstr(p->units[u].source, "printf") != NULL;
    return prints && has_checker(c);
}

/* NULL where equality decides. Without guards, what the reference leaves alone is not defined. */
static double *bounds_of(const struct writer *w, const struct buffer *b)
{
    bool undefined = b->poisoned && !device_is_guarded(w->r->device), needed = b->type == F16;
    double *bounds = allocate(b->count, sizeof *bounds);

    for (size_t i = 0; b->role == ROLE_RESULT && i < b->count; i++) {
        bounds[i] =
            undefined && value_load(b->type, b->want, i) == value_load(b->type, b->initial, i)
                ? (double)INFINITY
            : b->tolerance ? b->tolerance[i]
                           : 0;
        needed |= bounds[i] > 0;
    }
    if (needed)
        return bounds;
    free(bounds);
    return NULL;
}

static void list_comparison(struct writer *w, const struct buffer *b, const char *stem)
{
    const char *want = b->role == ROLE_INPUT
                           ? list_words(&w->body, "%s_initial", stem)
                           : add_array(w, stem, "expected", b->type, b->count, b->want);
    double *bounds = bounds_of(w, b);

    w->uses_values |= bounds != NULL;
    if (bounds)
        list_line(&w->body, "compare_within(%s, %s, %zu, %s_got, %s, %s);", literal(w, b->name),
                  type_constants[b->type], b->count, stem, want,
                  add_array(w, stem, "bounds", F64, b->count, bounds));
    else
        list_line(&w->body, "COMPARE(%s, %s_got, %s, %s);", literal(w, b->name), stem, want,
                  b->type == F32            ? "\"%.9g\", double"
                  : b->type == F64          ? "\"%.17g\", double"
                  : type_is_signed(b->type) ? "\"%lld\", long long"
                                            : "\"%llu\", unsigned long long");
    /* An input must keep its very bits, such as the sign of a zero. */
    if (b->role == ROLE_INPUT && type_is_float(b->type))
        list_line(&w->body, "wrong_values += !wrong_values && memcmp(%s_got, %s, %zu);", stem, want,
                  buffer_bytes(b));
    free(bounds);
}

static void list_evidence(struct writer *w, const char *name, enum type type, size_t count,
                          const char *before, const char *after)
{
    list_line(&w->body, "    { %s, %s, %zu, %s, %s },", literal(w, name), type_constants[type],
              count, before, after);
}

static void list_checkers(struct writer *w)
{
    const struct test_case *c = w->c;
    const struct oracle *o = &c->oracle;
    struct listing *l = &w->body;

    list_line(l, "const struct array arrays[] = {");
    for (const struct buffer *b = c->buffers; b < c->buffers + c->buffer_count; b++) {
        const char *stem = buffer_name(l, c, b), *before = list_words(l, "%s_initial", stem);
        if (b->poisoned)
            before = list_words(l, "memset(checker_memory(1, %zu), POISON_BYTE, %zu)",
                                buffer_bytes(b), buffer_bytes(b));
        list_evidence(w, b->name, b->type, b->count, before, list_words(l, "%s_got", stem));
    }
    for (const struct array *f = o->facts; f < o->facts + o->fact_count; f++) {
        const char *name =
            add_array(w, "fact", list_words(l, "%td", f - o->facts), f->type, f->count, f->before);
        list_evidence(w, f->name, f->type, f->count, name, name);
    }
    list_line(l, "    { 0 } };");
    list_line(l, "struct evidence e = { .arrays = arrays, .array_count = %zu, .printed = %s };",
              c->buffer_count + o->fact_count, reads_printing(c) ? "printed" : "\"\"");
    if (o->checker)
        list_line(l, "if (!wrong_values && !%s(&e))\n%*sfinish(BUG, \"%%s\", e.message);",
                  o->checker_name, 4 * (int)l->depth + 4, "");
    if (o->lines) {
        add_source(&w->data, "expected_lines", o->lines);
        list_line(l,
                  "if (!wrong_values && !check_lines(&e, expected_lines))\n%*sfinish(BUG, \"%%s\", "
                  "e.message);",
                  4 * (int)l->depth + 4, "");
    }
}

static void list_oracle(struct writer *w)
{
    struct text got = { 0 };
    for (const struct buffer *b = w->c->buffers; b < w->c->buffers + w->c->buffer_count; b++) {
        const char *stem = buffer_name(&w->body, w->c, b);

        if (!b->poisoned)
            add_array(w, stem, "initial", b->type, b->count, b->initial);
        text_printf(&got, "%sstatic %s %s_got[%zu];", got.length ? " " : "", c_type(b->type), stem,
                    b->count);
        if (b->role != ROLE_FREE)
            list_comparison(w, b, stem);
    }
    if (has_checker(w->c))
        list_checkers(w);
    text_printf(&w->data, "%s\n", text_string(&got));
    text_free(&got);
}

/* ---- The needs ---- */

static void add_either(struct text *test, const char *way)
{
    text_printf(test, "%s%s", test->length ? " || " : "", way);
}

static void list_need(struct writer *w, const struct capability *c)
{
    struct listing *l = &w->body;
    const struct device_query *q = &c->query;
    struct text test = { 0 };

    if (c->in_2_0)
        text_add(&test, "version() < 3");
    if (c->in_full_profile)
        text_add(&test, "says(CL_DEVICE_PROFILE, \"FULL\")");
    if (c->feature)
        add_either(&test, list_words(l, "has_feature(\"%s\")", c->feature));
    /* The last of several extensions stands for them all. */
    if (c->extensions)
        add_either(&test, list_words(l, "says(CL_DEVICE_EXTENSIONS, \"%s\")",
                                     strrchr(c->extensions, ' ') ? strrchr(c->extensions, ' ') + 1
                                                                 : c->extensions));
    else if (q->spelling)
        add_either(&test, list_words(l, "%s(%s)", q->form == QUERY_BITS ? "has_bits" : "says",
                                     q->spelling));
    if (test.length)
        list_line(l, "need(%s, %s);", test.data, literal(w, c->words));
    text_free(&test);
}

/* Another device may rightly refuse a module. */
static void list_module_needs(struct writer *w)
{
    const struct device *device = w->r->device;
    struct listing *l = &w->body;
    uint64_t minor = 0;

    if (!route_is_spirv(w->c->route)) {
        list_line(l, "need(says(CL_DEVICE_NAME, %s), \"the device that the binary was made for\");",
                  literal(w, device->name));
        return;
    }
    for (const struct program *p = w->c->programs; p < w->c->programs + w->c->program_count; p++)
        for (const struct unit *u = p->units; u < p->units + p->unit_count; u++)
            minor = MAX(minor, u->module_size >= 8 ? value_load(U32, u->module, 1) >> 8 & 255 : 0);
    if (!(device->assumed & NEED(SPIRV)))
        list_line(l,
                  "need(says(CL_DEVICE_IL_VERSION, \"SPIR-V_1.%" PRIu64 "\"), \"SPIR-V 1.%" PRIu64
                  "\");",
                  minor, minor);
    list_line(l, "need(number_of(CL_DEVICE_ADDRESS_BITS) == %u, \"addresses of %u bits\");",
              device->address_bits, device->address_bits);
}

static void list_needs(struct writer *w)
{
    const struct test_case *c = w->c;
    struct listing *l = &w->body;
    size_t local_bytes = 0, guard = guard_bytes(w->r->device);
    unsigned version = 0;

    for (const struct program *p = c->programs; p < c->programs + c->program_count; p++) {
        const char *language = strstr(p->options, "-cl-std=CL");
        if (language)
            version =
                MAX(version,
                    (unsigned)(10 * MIN(MAX(strtod(language + strlen("-cl-std=CL"), NULL), 0), 9) +
                               0.5));
    }
    if (version > 12 && !w->r->device->assumed)
        list_line(l, "need(version() >= %u.%u, \"OpenCL %u.%u\");", version / 10, version % 10,
                  version / 10, version % 10);
    /* Without a compiler, the build says so. */
    FOR_EACH_CAPABILITY(capability,
                        c->needs & ~w->r->device->assumed & ~(NEED(COMPILER) | NEED(SPIRV)))
        list_need(w, capability);
    if (c->offline)
        list_module_needs(w);
    if (strstr(c->programs[0].options, "-DUNBOUNDED"))
        list_line(l, "need(has_bits(CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU), \"a CPU device, since it "
                     "may hang\");");
    FOR_EACH_LAUNCH(step, c) {
        size_t bytes = 0;
        for (size_t i = 0; i < step->launch.argument_count; i++)
            bytes += step->launch.arguments[i].kind == ARGUMENT_LOCAL
                         ? step->launch.arguments[i].bytes
                         : 0;
        local_bytes = MAX(local_bytes, bytes);
    }
    if (local_bytes > LEAST_LOCAL_MEMORY)
        list_line(l, "need(number_of(CL_DEVICE_LOCAL_MEM_SIZE) >= %zu, \"more local memory\");",
                  local_bytes);
    if (guard) {
        list_declaration(l, "cl_uint alignment");
        list_line(l, "clGetDeviceInfo(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof alignment, "
                     "&alignment, NULL);");
        list_line(l, "need(alignment / 8 <= %zu, \"sub-buffers at multiples of %zu bytes\");",
                  guard, guard);
    }
}

/* ---- The whole ---- */

static void list_runs(struct writer *w, struct runtime *rt, struct result *result)
{
    struct listing *l = &w->body;
    unsigned repeats = w->r->repeats;

    if (repeats > 1)
        list_line(l, "for (int try = 0; try < %u && !wrong_values; try++) {", repeats);
    l->depth += repeats > 1;
    if (reads_printing(w->c))
        list_line(l, "catch_printing();");
    runtime_run(rt, w->r->c, result);
    if (reads_printing(w->c))
        list_line(l, "const char *printed = catch_printing();");
    list_oracle(w);
    l->depth -= repeats > 1;
    if (repeats > 1)
        list_line(l, "}");
}

static void list_case(struct writer *w)
{
    const struct reproducer *r = w->r;
    struct listing *l = &w->body;
    bool must_not_build = w->c->flags & TEST_MUST_NOT_BUILD,
         at_build = r->result->phase == PHASE_BUILD;
    struct result result = { 0 };

    text_add(&l->text, "static void run_case(const char *wanted, const char *directory) {\n");
    l->depth = 1;
    list_line(l, "choose_device(wanted, %s, %s);", literal(w, r->device->name),
              literal(w, r->device->driver));
    list_line(l, "need(chdir(directory) == 0, directory);");
    list_needs(w);
    struct runtime *rt = runtime_open_listing(r->device, l, &result);
    if (at_build)
        list_line(l, "on_error = %s;", must_not_build ? "CORRECT" : "BUG");
    runtime_build(rt, r->c, &result);
    if (!at_build)
        list_line(l, "on_error = BUG;");
    if (w->c->step_count)
        list_runs(w, rt, &result);
    runtime_close(rt);
    list_line(l, must_not_build ? "finish(BUG, \"it was built, but must not be\");"
                                : "finish(wrong_values ? BUG : CORRECT, \"%%d wrong value%%s\", "
                                  "wrong_values, wrong_values == 1 ? \"\" : \"s\");");
    text_add(&l->text, "}\n\n");
}

/* A checker may use the names of the template for its own ends. */
static void hide_names(struct text *text, const struct oracle *o, bool begin)
{
    static const char *const names[] = { "source",  "module",   "platform",     "device",
                                         "code",    "on_error", "wrong_values", "messages",
                                         "finish",  "need",     "made",         "must_refuse",
                                         "built",   "text_of",  "number_of",    "has_bits",
                                         "says",    "version",  "has_feature",  "choose_device",
                                         "guarded", "run_case" };

    for (size_t i = 0; i < COUNT(names); i++) {
        if (!source_has_name(o->checker_source, names[i]) || strcmp(names[i], o->checker_name) == 0)
            continue;
        if (begin)
            text_printf(text, "#define %s checker_%s\n", names[i], names[i]);
        else
            text_printf(text, "#undef %s\n", names[i]);
    }
}

static void add_reference(struct text *text, const struct writer *w)
{
    const struct oracle *o = &w->c->oracle;

    if (o->checker && !o->checker_source)
        fatal("%s: the file of its checker %s cannot be read", w->c->name, o->checker_name);
    if (w->uses_values || has_checker(w->c))
        text_printf(text, "#include \"reference/%s.h\"\n", has_checker(w->c) ? "checker" : "value");
    if (o->lines)
        text_add(text, "#include \"reference/printed.h\"\n");
    if (!o->checker)
        return;
    hide_names(text, o, true);
    text_printf(text, "%s\n", o->checker_source);
    hide_names(text, o, false);
}

char *reproducer_text(const struct reproducer *r)
{
    const char *template = embedded_text(TEMPLATE), *own = strstr(template, CASE_MARK);
    struct writer w = { .r = r, .c = r->c };
    struct text code = { 0 }, text = { 0 };

    add_programs(&w);
    list_case(&w);
    add_reference(&code, &w);
    text_printf(&code, "enum { GUARD_BYTE = %#x, POISON_BYTE = %#x, SECONDS = %u };\n%.*s\n%s%s",
                GUARD_BYTE, POISON_BYTE, r->seconds, (int)(own - template), template,
                w.body.text.data, own + strlen(CASE_MARK));

    char *assembled = source_assemble_text(code.data),
         *used = source_only(assembled, (const char *[]){ "main" }, 1);
    add_head(&text, r);
    text_printf(&text, "%s\n%s", text_string(&w.data), used);
    free(used);
    free(assembled);
    text_free(&code);
    text_free(&w.data);
    listing_free(&w.body);
    return text_take(&text);
}
