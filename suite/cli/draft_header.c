/* A header to start from, for a kernel file that has none. */
#include "suite/cli/options.h"

#include "suite/exec/runner.h"
#include "suite/exec/survey.h"
#include "suite/user/header.h"
#include "suite/user/user_tests.h"

#define GROUP_ITEMS 16
#define GROUPS 4
#define PROBE "clcheck_probe"

static const char *const widths[] = { "", "2", "3", "4", "8", "16" };

struct drafter {
    const struct device *device;
    struct runner *runner;
    const char *file, *source, *options; /* the last may be NULL */
    struct text module;
};

/* What a parameter holds or points to. */
struct element {
    char name[16]; /* of a scalar or a vector; empty for any other type */
    size_t bytes;  /* of another type; 0 if that is not known */
};

/* The program with more source after it. If that has the probe, it is launched, and fills two
 * numbers. Otherwise `reply` gets the signatures of its kernels. */
static struct result run_with(const struct drafter *d, const char *more, uint32_t answer[2],
                              json_t **reply)
{
    char *source AUTO_FREE = format_string("%s\n%s", d->source, more),
                 *options AUTO_FREE =
                     format_string("-cl-kernel-arg-info %s", d->options ? d->options : "");
    struct unit unit = { .file = d->file,
                         .source = source,
                         .how.options = trim(options),
                         .module = d->module.data,
                         .module_size = d->module.length };
    struct buffer out = {
        .name = "out", .type = U32, .count = 2, .role = ROLE_FREE, .initial = answer
    };
    struct test_case c = {
        .name = d->file,
        .shape = shape_1d(1, 1),
        .needs = unit.module ? CAPS(SPIRV) : CAPS(COMPILER),
        .route = unit.module ? ROUTE_SPIRV : ROUTE_SOURCE,
        .offline = unit.module,
        .programs =
            &(struct program){ .units = &unit, .unit_count = 1, .options = unit.how.options },
        .program_count = 1,
        .buffers = &out,
        .buffer_count = answer != NULL,
        .out_of_order = &(bool){ false },
        .queue_count = 1,
        .steps =
            &(struct step){ .launch = { .entry = PROBE,
                                        .shape = shape_1d(1, 1),
                                        .arguments = &(struct argument){ .kind = ARGUMENT_BUFFER },
                                        .argument_count = 1 } },
        .step_count = answer != NULL,
    };
    struct test name;
    struct job job = job_of_case(&c, reply, &name);

    job.reply = answer ? REPLY_OUTPUTS : REPLY_SIGNATURES;
    const struct result result =
        result_or_skip(runner_run(d->runner, &(struct request){ .job = &job, .given = &c }), &job);
    struct text got AUTO(text_free) = bytes_of_json(answer ? json_array_get(*reply, 0) : NULL);

    if (answer && got.length == buffer_bytes(&out))
        memcpy(answer, got.data, got.length);
    return result;
}

/* The driver gives the name of a typedef. Its compiler can tell the size, and Clang the type. */
static struct element probe(const struct drafter *d, const char *type)
{
    struct element element = { "", 0 };
    struct text kernel AUTO(text_free) = { 0 };
    uint32_t answer[2] = { 0, 0 };

    text_printf(&kernel,
                "__kernel void " PROBE
                "(__global uint *out)\n{\nout[0] = sizeof(%s);\n#ifdef __clang__\n",
                type);
    for (enum type t = I8; t <= F64; t++)
        for (unsigned w = 0; w < COUNT(widths) && (t != F64 || device_has(d->device, NEED(FP64)));
             w++)
            text_printf(&kernel, "if (__builtin_types_compatible_p(%s, %s%s)) out[1] = %u;\n", type,
                        type_name(t), widths[w], (unsigned)COUNT(widths) * t + w);
    text_add(&kernel, "#endif\n}\n");
    json_t *outputs AUTO_DECREF = NULL;
    struct result result AUTO(result_free) = run_with(d, kernel.data, answer, &outputs);
    element.bytes = answer[0];
    if (answer[1] && answer[1] / COUNT(widths) <= F64)
        snprintf(element.name, sizeof element.name, "%s%s",
                 type_name((enum type)(answer[1] / COUNT(widths))),
                 widths[answer[1] % COUNT(widths)]);
    return element;
}

static struct element element_of(const struct drafter *d, const char *type)
{
    char *bare AUTO_FREE = format_string("%.*s", (int)strcspn(type, "*"), type);
    struct element element = { "", 0 };
    size_t lanes;

    if (type_with_name(trim(bare), &lanes))
        snprintf(element.name, sizeof element.name, "%s", trim(bare));
    else if (!d->module.data && *bare)
        element = probe(d, bare);
    return element;
}

static void add_value(struct text *header, struct element e, size_t items)
{
    size_t lanes = 0;
    const enum type type = type_with_name(e.name, &lanes);

    if (!type)
        text_printf(header, "struct { uchar[%zu] repeat 0 }", MAX(e.bytes, 1));
    text_add(header, e.name);
    /* A whole number is most often a length. */
    for (size_t i = 0; i < lanes; i++)
        text_printf(header, " %zu",
                    lanes > 1 || type_is_float(type) || type_size(type) < 4 ? i + 1 : items);
}

/* Nothing tells the format that the kernel expects, so the user must see to that. */
static void add_opaque(struct text *header, const char *type, const char *values)
{
    const bool is_depth = strstr(type, "depth");

    if (!starts_with(type, "image")) {
        text_add(header,
                 "sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST");
        return;
    }
    text_printf(header, "image float%s%s image_type %.2s%s image_width 16%s%s", is_depth ? "" : "4",
                values, type + strlen("image"),
                strstr(type, "array")    ? "-array"
                : strstr(type, "buffer") ? "-buffer"
                                         : "",
                starts_with(type, "image1d") ? "" : " image_height 16",
                strstr(type, "array")          ? " image_array_size 4"
                : starts_with(type, "image3d") ? " image_depth 4"
                                               : "");
    text_printf(header, " image_channel_order %s image_channel_data_type FLOAT",
                is_depth ? "DEPTH" : "RGBA");
}

static void add_parameter(struct text *header, const struct drafter *d, const json_t *parameter,
                          size_t index, size_t items)
{
    const char *name = json_get_string(parameter, "name"),
               *type = json_get_string(parameter, "type"),
               *space = json_get_string(parameter, "space");
    const bool is_opaque = type && (starts_with(type, "image") || starts_with(type, "sampler"));
    const struct element e = element_of(d, type && !is_opaque ? type : "");
    char *buffer AUTO_FREE =
        *e.name ? format_string("buffer %s[%zu]", e.name, items)
                : format_string("buffer untyped[%zu]", (items * MAX(e.bytes, 1) + 3) / 4);

    text_printf(header, "arg_in: %zu ", index);
    if (is_opaque)
        add_opaque(header, type, " repeat 1 2 3 4 5 6 7");
    else if (!space)
        add_value(header, e, items);
    else
        text_printf(header, "%s %s", buffer,
                    same_string(space, "local") ? "NULL"
                    : *e.name                   ? "repeat 1 2 3 4 5 6 7"
                                                : "repeat 0");
    text_printf(header, " # %s %s%s\n", type ? type : "the driver does not tell its type",
                name ? name : "",
                type && !is_opaque && !*e.name && !e.bytes ? ", whose size is not known" : "");
    if (is_opaque && json_get_flag(parameter, "written")) {
        text_printf(header, "arg_out: %zu ", index);
        add_opaque(header, type, "");
        text_add(header, " # its values after its type, or none with --against\n");
    }
    if (!is_opaque && same_string(space, "global") && !json_get_flag(parameter, "const"))
        text_printf(header, "arg_out: %zu %s # its values, or none with --against\n", index,
                    buffer);
}

static void add_test(struct text *header, const struct drafter *d, const json_t *kernel)
{
    const char *required = json_get_string(kernel, "local");
    struct extent local = { 3, { MIN(GROUP_ITEMS, d->device->max_group_items), 1, 1 } };

    if (required)
        extent_parse(required, 1, MAX_GROUP_ITEMS, &local);
    text_printf(header,
                "\n[test]\nkernel_name: %s\ndimensions: %d\nglobal_size: %zu %zu %zu\nlocal_size: "
                "%zu %zu %zu\n",
                json_get_string(kernel, "name"),
                local.at[2] > 1   ? 3
                : local.at[1] > 1 ? 2
                                  : 1,
                GROUPS * local.at[0], local.at[1], local.at[2], local.at[0], local.at[1],
                local.at[2]);
    FOR_EACH_ELEMENT(i, parameter, json_object_get(kernel, "parameters"))
        add_parameter(header, d, parameter, i, GROUPS * extent_items(&local));
}

static char *draft_on(const struct drafter *d, char **problem)
{
    json_t *kernels AUTO_DECREF = NULL;
    struct result result AUTO(result_free) = run_with(d, "", NULL, &kernels);
    struct text header = { 0 };

    if (json_array_size(kernels)) {
        text_add(&header, "/*!\n[config]\n");
        if (d->options)
            text_printf(&header, "build_options: %s\n", d->options);
        FOR_EACH_ELEMENT(i, kernel, kernels)
            if (json_get_string(kernel, "name"))
                add_test(&header, d, kernel);
        text_add(&header, "!*/\n");
    } else if (!*problem) {
        *problem = format_string("on %s, %s", d->device->id,
                                 result.message ? result.message : "it has no kernel");
    }
    return header.data;
}

char *draft_header(const struct settings *settings, const char *file, char **problem)
{
    char *source AUTO_FREE = program_file_read(file, settings->cases.build_options), *header = NULL;
    struct drafter d = { .file = file,
                         .source = source,
                         .options = settings->cases.build_options,
                         .module = program_file_module(file) };
    struct survey survey AUTO(survey_free) = survey_devices(settings);

    for (d.device = survey.devices; !header && d.device < survey.devices + survey.count;
         d.device++) {
        d.runner = runner_open_auxiliary(d.device, settings, settings->wrapper);
        header = draft_on(&d, problem);
        runner_close(d.runner, NULL);
    }
    text_free(&d.module);
    return header;
}
