#include "suite/report/reproducer.h"

#include "suite/core/files.h"
#include "suite/core/outside.h"
#include "suite/core/source.h"

#define VALUES_A_LINE 8

static const char includes[] =
    "#define _GNU_SOURCE\n#define CL_TARGET_OPENCL_VERSION 300\n#define "
    "CL_USE_DEPRECATED_OPENCL_1_2_APIS\n"
    "#include <CL/cl.h>\n#include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n\n";

static const char types[] =
    "\nenum { CHAR = 1, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT, DOUBLE, HALF };\n\n"
    "struct buffer {\n    const char *name;\n    int type;\n    size_t count;\n"
    "    const void *initial, *expected; /* NULL: not set, and not compared */\n"
    "    const double *bound;\n    bool mapped;\n    cl_mem whole, inner;\n    unsigned char "
    "*before, *after;\n};\n\n"
    "/* A buffer; a value of this size; or with no value, local memory of this size. */\n"
    "struct argument {\n    struct buffer *buffer;\n    size_t size;\n    const void "
    "*value;\n};\n\n"
    "struct launch {\n    const char *kernel;\n    cl_uint dims;\n    size_t global[3], local[3], "
    "offset[3];\n"
    "    const struct argument *arguments;\n    size_t least_local_memory;\n    bool "
    "above_limit;\n};\n\n"
    "struct requirement {\n    const char *name;\n    cl_device_info query;\n    cl_ulong "
    "bits;\n};\n\n";

static const char *const c_types[] = { NULL,       "int8_t",  "uint8_t",  "int16_t",
                                       "uint16_t", "int32_t", "uint32_t", "int64_t",
                                       "uint64_t", "float",   "double",   "uint16_t" };
static const char *const type_constants[] = { NULL,   "CHAR", "UCHAR", "SHORT", "USHORT", "INT",
                                              "UINT", "LONG", "ULONG", "FLOAT", "DOUBLE", "HALF" };

#define QUERY(need, query, bits)                                                                   \
    {                                                                                              \
        need, "\"" #bits "\", " #query ", " #bits                                                  \
    }
#define FLAG(need, query)                                                                          \
    {                                                                                              \
        need, "\"" #query "\", " #query ", CL_TRUE"                                                \
    }

static const struct {
    uint64_t need;
    const char *row;
} requirements[] = {
    QUERY(NEED_ACQ_REL, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
    QUERY(NEED_SEQ_CST, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_SEQ_CST),
    QUERY(NEED_SCOPE_DEVICE, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_DEVICE),
    QUERY(NEED_SCOPE_ALL_DEVICES, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
          CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES),
    QUERY(NEED_FENCE_SEQ_CST, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_SEQ_CST),
    QUERY(NEED_FENCE_DEVICE, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_DEVICE),
    FLAG(NEED_NON_UNIFORM, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT),
    FLAG(NEED_SUB_GROUP_PROGRESS, CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS),
    { NEED_SUB_GROUPS, "\"sub-groups\", CL_DEVICE_MAX_NUM_SUB_GROUPS, ~(cl_ulong)0" },
};

static void add_string(struct text *c, const char *string)
{
    text_add_c_string(c, string, strlen(string));
}

/* Blanks keep the text from closing the comment, opening one, or forming a trigraph. */
static void add_comment_line(struct text *c, const char *label, const char *foreign)
{
    text_printf(c, " * %s", label);
    for (; *foreign && *foreign != '\n'; foreign++)
        text_printf(c, "%c%s", *foreign,
                    strchr("*/?", foreign[0]) && foreign[1] && strchr("*/?", foreign[1]) ? " "
                                                                                         : "");
    text_add(c, "\n");
}

static void add_head(struct text *c, const struct reproducer *r)
{
    char *device =
        format_string("%s, %s %s", r->device->name, r->device->platform, r->device->driver);

    text_add(c, "/* A reproducer, written by clcheck.\n *\n");
    add_comment_line(c, "test:      ", r->result->test);
    add_comment_line(c, "device:    ", device);
    add_comment_line(c, "failure:   ", r->result->message);
    add_comment_line(c, "relies on: ", r->description->trial.test->spec);
    text_add(
        c,
        " *\n *     cc repro.c -lOpenCL && ./a.out [PLATFORM:DEVICE | part of a name]\n *\n"
        " * Exit status: 1 on the bug, 0 on a correct driver, 2 if it cannot run on the device.\n"
        " * For a debugger, NO_FORK=1 keeps it in one process. */\n");
    text_add(c, includes);
    free(device);
}

static void add_program(struct text *c, const struct reproducer *r)
{
    text_add(c, "static const char source[] =");
    for (const char *line = r->source; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        text_add(c, "\n    ");
        text_add_c_string(c, line, length);
        line += length;
    }
    text_add(c, *r->source ? ";\nstatic const char options[] = "
                           : " \"\";\nstatic const char options[] = ");
    add_string(c, r->options);
    text_add(c, ";\n");
}

static void add_value(struct text *c, enum type type, uint64_t bits)
{
    double real = type_is_float(type) ? value_real(type, bits) : 0;

    if (type == F16)
        text_printf(c, "0x%04" PRIx64, bits);
    else if (!isfinite(real))
        text_add(c, isnan(real) ? "NAN" : real < 0 ? "-INFINITY" : "INFINITY");
    else if (real == 0 && signbit(real))
        text_add(c, "-0.0");
    else if (type == I64 && value_signed(type, bits) == INT64_MIN)
        text_add(c, "INT64_MIN");
    else
        text_printf(c, "%s%s", value_show(type, bits).text,
                    type == U64 && bits > INT64_MAX ? "u" : "");
}

/* An array literal, without the zeros at its end. */
static void add_array(struct text *c, enum type type, size_t count, const void *values)
{
    size_t shown = count;

    while (shown > VALUES_A_LINE && value_load(type, values, shown - 1) == 0)
        shown--;
    text_printf(c, "(const %s[%zu]){ ", c_types[type], count);
    for (size_t i = 0; i < shown; i++) {
        text_add(c, !i ? "" : i % VALUES_A_LINE ? ", " : ",\n          ");
        add_value(c, type, value_load(type, values, i));
    }
    text_add(c, " }");
}

static void add_field(struct text *c, const char *field, enum type type, size_t count,
                      const void *values)
{
    if (!values)
        return;
    text_printf(c, ",\n      .%s = ", field);
    add_array(c, type, count, values);
}

static void begin_row(struct text *c, const char *name, enum type type, size_t count)
{
    text_add(c, "    { .name = ");
    add_string(c, name);
    text_printf(c, ", .type = %s, .count = %zu", type_constants[type], count);
}

static void add_buffers(struct text *c, const struct description *d)
{
    text_add(c, "static struct buffer buffers[] = {\n");
    for (const struct buffer *b = d->buffers; b < d->buffers + d->buffer_count; b++) {
        begin_row(c, b->name, b->type, b->count);
        text_add(c, b->mapped ? ", .mapped = true" : "");
        add_field(c, "initial", b->type, b->count, b->poisoned ? NULL : b->initial);
        add_field(c, "expected", b->type, b->count,
                  b->role == ROLE_INPUT    ? b->initial
                  : b->role == ROLE_RESULT ? b->want
                                           : NULL);
        add_field(c, "bound", F64, b->count, b->tolerance);
        text_add(c, " },\n");
    }
    text_add(c, "    { .name = NULL },\n};\n\n/* For the checker, where several answers are right. "
                "*/\nstatic const struct buffer facts[] = {\n");
    for (const struct array *f = d->facts; d->checker && f < d->facts + d->fact_count; f++) {
        begin_row(c, f->name, f->type, f->count);
        add_field(c, "initial", f->type, f->count, f->before);
        text_add(c, " },\n");
    }
    text_add(c, "    { .name = NULL },\n};\n\n");
}

static void add_extent(struct text *c, const char *field, const size_t *sizes)
{
    text_printf(c, ", .%s = { %zu, %zu, %zu }", field, sizes[0], sizes[1], sizes[2]);
}

static void add_launch(struct text *c, const struct description *d, const struct launch *l)
{
    text_add(c, "    { .kernel = ");
    add_string(c, l->entry);
    text_printf(c, ", .dims = %u", l->shape.dims);
    add_extent(c, "global", l->shape.global);
    if (!l->shape.automatic)
        add_extent(c, "local", l->shape.local);
    if (shape_has_offset(&l->shape))
        add_extent(c, "offset", l->shape.offset);
    if (l->least_local_memory)
        text_printf(c, ", .least_local_memory = %zu", l->least_local_memory);
    text_add(c, d->trial.test->shapes & SHAPE_ABOVE_MAX ? ", .above_limit = true" : "");
    text_add(c, ",\n      .arguments = (const struct argument[]){\n");
    for (const struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++) {
        if (a->kind == ARGUMENT_BUFFER)
            text_printf(c, "          { .buffer = &buffers[%zu]", a->buffer);
        else
            text_printf(c, "          { .size = %zu", a->bytes);
        if (a->kind == ARGUMENT_VALUE) {
            text_add(c, ", .value = ");
            add_array(c, a->value.type, a->value.count, a->value.before);
        }
        text_add(c, " },\n");
    }
    text_add(c, "          { .size = 0 } } },\n");
}

static void add_conditions(struct text *c, const struct reproducer *r)
{
    const struct test *test = r->description->trial.test;
    uint64_t needs =
        test_needs(test) | (shape_is_uniform(&r->description->trial.shape) ? 0 : NEED_NON_UNIFORM);
    const char *language = strstr(r->options, "-cl-std=CL");
    bool before_3_0 = r->device->language == 200;

    text_add(c, "static const struct requirement requirements[] = {\n");
    char *words = words_stating(before_3_0 ? 0 : needs & ~NEED_SUB_GROUPS), *cursor = words;
    for (const char *word; (word = next_word(&cursor));)
        text_printf(c, "    { \"%s\", 0, 0 },\n", word);
    free(words);
    for (size_t i = 0; !before_3_0 && i < COUNT(requirements); i++)
        if (needs & requirements[i].need)
            text_printf(c, "    { %s },\n", requirements[i].row);
    if (strstr(r->options, "-DUNBOUNDED"))
        text_add(
            c,
            "    { \"a CPU device, since it may hang\", CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU },\n");
    text_printf(c, "    { NULL, 0, 0 },\n};\nstatic const double least_version = %.1f;\n",
                language ? MIN(strtod(language + strlen("-cl-std=CL"), NULL), 9) : 1.1);
    text_add(c, "static const char failed_device[] = ");
    add_string(c, r->device->name);
    text_add(c, ", failed_driver[] = ");
    add_string(c, r->device->driver);
    text_printf(
        c, ";\nstatic const bool failed_to_build = %s, must_not_build = %s, reads_printed = %s;\n",
        r->result->phase == PHASE_BUILD ? "true" : "false",
        test->outside && test->outside->must_not_build ? "true" : "false",
        r->description->checker && strstr(r->source, "printf") ? "true" : "false");
    text_printf(c, "static const int repeats = %u;\nstatic const unsigned seconds = %u;\n\n",
                r->repeats, r->seconds);
}

/* The fixed part and the checker, without what this case does not use. */
static void add_harness(struct text *c, const struct description *d)
{
    const struct outside *outside = d->trial.test->outside;
    struct text whole = { 0 };

    if (d->checker && outside) {
        char *path = format_string("%s/%s", outside->directory, d->checker_file);
        char *checker = read_text_file(path, 16 * MEBIBYTE);
        text_printf(&whole, "%s\n", skip_bom(checker));
        free(checker);
        free(path);
    } else if (d->checker) {
        text_printf(&whole, "#include \"%s\"\n", d->checker_file);
    }
    text_printf(&whole, "#define CHECKER %s\n\n#include \"suite/report/templates/repro.c.in\"\n",
                d->checker ? d->checker_name : "NULL");

    char *assembled = source_assemble_text(whole.data),
         *used = source_only(assembled, (const char *[]){ "main" }, 1);
    text_add(c, used);
    free(used);
    free(assembled);
    text_free(&whole);
}

char *reproducer_text(const struct reproducer *r)
{
    const struct description *d = r->description;
    struct text c = { 0 };

    add_head(&c, r);
    add_program(&c, r);
    text_add(&c, types);
    add_buffers(&c, d);
    text_add(&c, "static const struct launch launches[] = {\n");
    for (size_t i = 0; i < d->launch_count; i++)
        add_launch(&c, d, &d->launches[i]);
    text_add(&c, "    { .kernel = NULL },\n};\n\n");
    add_conditions(&c, r);
    text_add(&c, "/* ---- That is the case. The rest runs and judges it. ---- */\n\n");
    add_harness(&c, d);
    return text_take(&c);
}
