/* Programs. A program's record has its "form" and its "units"; once it is built it has an "id", or
 * an "obstacle" that keeps it from being replayed. */
#include "suite/base/includes.h"
#include "suite/capture/layer.h"

#include <inttypes.h>

/* With it the driver tells the names and types of a kernel's arguments. */
#define NAMING_OPTION "-cl-kernel-arg-info"

typedef void CL_CALLBACK notifier(cl_program program, void *data);

static json_t *new_program(const char *form, const void *bytes, size_t length)
{
    if (length > MAX_PROGRAM_BYTES)
        return json_pack("{ss}", "obstacle", "its program is larger than the limit of 16 MiB");
    json_t *name = store_bytes(bytes, length);
    return name ? json_pack("{ss s[{so}]}", "form", form, "units", "bytes", name)
                : json_pack("{ss}", "obstacle", no_room);
}

static cl_program create_with_source(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *code)
{
    cl_program program = next->clCreateProgramWithSource(context, count, strings, lengths, code);
    struct text source = { 0 };

    if (!program)
        return NULL;
    /* Programs often count the NUL that ends a string. */
    for (cl_uint i = 0; i < count; i++)
        text_add_bytes(&source, strings[i],
                       lengths && lengths[i] ? strnlen(strings[i], lengths[i])
                                             : strlen(strings[i]));
    json_t *record = new_program("source", text_string(&source), source.length);
    json_object_set_new(record, "text", json_of_text(text_string(&source)));
    remember(program, record);
    text_free(&source);
    return program;
}

static cl_program note_module(cl_program program, const void *il, size_t length)
{
    if (program)
        remember(program, new_program("spirv", il, length));
    return program;
}

static cl_program create_with_il(cl_context context, const void *il, size_t length, cl_int *code)
{
    return note_module(next->clCreateProgramWithIL(context, il, length, code), il, length);
}

static cl_program wrap_clCreateProgramWithILKHR(cl_context context, const void *il, size_t length,
                                                cl_int *code)
{
    if (!first_device_of(context))
        return refuse_context(code);
    return note_module(REAL(clCreateProgramWithILKHR, context, context)(context, il, length, code),
                       il, length);
}

const struct extension program_extensions[] = { EXTENSION(clCreateProgramWithILKHR), { 0 } };

static cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *code)
{
    cl_program program =
        next->clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses, code);

    if (program)
        remember(program, count == 1 ? new_program("binary", *binaries, *lengths)
                                     : json_pack("{ss}", "obstacle",
                                                 "its program has binaries for several devices"));
    return program;
}

static cl_program create_with_built_ins(cl_context context, cl_uint count,
                                        const cl_device_id *devices, const char *names,
                                        cl_int *code)
{
    cl_program program =
        next->clCreateProgramWithBuiltInKernels(context, count, devices, names, code);

    remember(program, json_pack("{ss}", "obstacle", "it is a built-in kernel of the device"));
    return program;
}

static cl_int specialise(cl_program program, cl_uint id, size_t size, const void *value)
{
    const cl_int status = next->clSetProgramSpecializationConstant(program, id, size, value);
    json_t *record = status == CL_SUCCESS ? recall(program) : NULL,
           *unit = json_array_get(json_object_get(record, "units"), 0);
    char *key AUTO_FREE = format_string("%u", id);

    if (!json_object_get(unit, "constants"))
        json_object_set_new(unit, "constants", json_object());
    json_object_set_new(json_object_get(unit, "constants"), key,
                        unit ? json_of_bytes(value, size) : NULL);
    if (record)
        remember(program, record);
    return status;
}

/* ---- Builds ---- */

/* The first of those that a build names, or else of the context. */
static cl_device_id first_device(cl_context context, const cl_device_id *named)
{
    return named ? *named : first_device_of(context);
}

/* The line comes before the build, which may crash. */
static void announce(json_t *record, cl_device_id device)
{
    if (!device || !json_object_get(record, "units") || json_object_get(record, "obstacle"))
        return;
    json_t *line =
        json_pack("{ss sO sO so}", "type", "program", "form", json_object_get(record, "form"),
                  "units", json_object_get(record, "units"), "device", device_id(device));
    json_object_set_new(record, "id", capture_id(line));
    json_object_set(line, "id", json_object_get(record, "id"));
    if (add_to_count("built", json_get_string(record, "id"), 0))
        json_decref(line);
    else if (!store_line(line))
        json_set_string(record, "obstacle", no_room);
}

static void conclude(const json_t *record, cl_int status)
{
    const char *id = json_object_get(record, "obstacle") ? NULL : json_get_string(record, "id");

    if (id && add_to_count("built", id, 1) == 1)
        store_remark(json_pack("{ss ss si}", "type", "built", "id", id, "status", status));
}

/* Only source has the names, and only from OpenCL 1.2 on. To be freed. */
static char *naming_options(const json_t *record, cl_device_id device, const char *options)
{
    char version[256] = "";

    if (device)
        next->clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    if (!json_object_get(record, "text") || strcmp(version, "OpenCL 1.2") < 0)
        return copy_string(options);
    return format_string("%s%s" NAMING_OPTION, options ? options : "",
                         options && *options ? " " : "");
}

static cl_device_id device_for(cl_program program, const cl_device_id *named)
{
    cl_context context = NULL;

    next->clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context, NULL);
    return first_device(context, named);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, notifier *notify, void *data)
{
    json_t *earlier AUTO_DECREF = recall(program), *record AUTO_DECREF = json_deep_copy(earlier);
    cl_device_id device = record ? device_for(program, count ? devices : NULL) : NULL;
    char *naming AUTO_FREE = naming_options(record, device, options);

    complete_unit((struct unit_build){ .record = record, .options = options });
    json_object_set_new(record, "device", json_of_address(device));
    json_set_count(record, "build", add_to_count("builds", "", 1));
    if (json_object_get(earlier, "device") &&
        address_of_json(json_object_get(earlier, "device")) != device &&
        !json_equal(json_object_get(earlier, "options"), json_object_get(record, "options")))
        json_set_string(record, "obstacle", "its program has other options on another device");
    announce(record, device);
    remember(program, json_deep_copy(record));
    cl_int status = next->clBuildProgram(program, count, devices, naming, notify, data);
    conclude(record, status);
    /* The earlier build stands if this one never began. */
    if (status == CL_INVALID_OPERATION || status == CL_INVALID_VALUE || status == CL_INVALID_DEVICE)
        remember(program, json_incref(earlier));
    return status;
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, cl_uint header_count, const cl_program *headers,
                      const char **header_names, notifier *notify, void *data)
{
    json_t *record = recall(program);
    char *naming AUTO_FREE = naming_options(
        record, record ? device_for(program, count ? devices : NULL) : NULL, options);

    complete_unit((struct unit_build){ record, options, header_count, headers, header_names });
    remember(program, record);
    return next->clCompileProgram(program, count, devices, naming, header_count, headers,
                                  header_names, notify, data);
}

static void add_linked(json_t *record, cl_program input, const char *options)
{
    char *maths AUTO_FREE = options_without(options, "-create-library -enable-link-options");
    const bool into_library = options && strstr(options, "-create-library");
    json_t *its AUTO_DECREF = recall(input), *form = json_object_get(its, "form");

    if (!json_object_get(record, "form"))
        json_object_set(record, "form", form);
    if (json_object_get(its, "obstacle"))
        json_object_set(record, "obstacle", json_object_get(its, "obstacle"));
    else if (!json_equal(form, json_object_get(record, "form")))
        json_set_string(record, "obstacle", "its program is linked from parts of several forms");
    FOR_EACH_ELEMENT(i, unit, json_object_get(its, "units")) {
        char *own AUTO_FREE = text_of_json(json_object_get(unit, "options")),
                  *all AUTO_FREE = format_string("%s %s", own ? own : "", maths);

        /* Each other option of the linker is one of the compiler too. */
        json_object_set_new(unit, "options", json_of_text(trim(all)));
        if (into_library)
            json_object_set_new(unit, "library", json_true());
        json_array_append(json_object_get(record, "units"), unit);
    }
    if (json_get_flag(its, "variables"))
        json_object_set_new(record, "variables", json_true());
}

static cl_program link_parts(cl_context context, cl_uint count, const cl_device_id *devices,
                             const char *options, cl_uint input_count, const cl_program *inputs,
                             notifier *notify, void *data, cl_int *code)
{
    const bool is_library = options && strstr(options, "-create-library");
    json_t *record = json_pack("{s[]}", "units");
    cl_int status = CL_SUCCESS;

    for (cl_uint i = 0; inputs && i < input_count; i++)
        add_linked(record, inputs[i], options);
    json_set_count(record, "build", add_to_count("builds", "", 1));
    if (!is_library && json_object_get(record, "form"))
        announce(record, first_device(context, count ? devices : NULL));
    cl_program program = next->clLinkProgram(context, count, devices, options, input_count, inputs,
                                             notify, data, &status);
    conclude(record, status);
    remember(program, record);
    if (code)
        *code = status;
    return program;
}

/* The program must see the options that it gave. */
static cl_int get_build_info(cl_program program, cl_device_id device, cl_program_build_info what,
                             size_t room, void *value, size_t *size)
{
    json_t *record AUTO_DECREF = what == CL_PROGRAM_BUILD_OPTIONS ? recall(program) : NULL;
    char *options AUTO_FREE =
        json_object_get(record, "text") ? text_of_json(json_object_get(record, "options")) : NULL;
    cl_int status = next->clGetProgramBuildInfo(program, device, what, options ? 0 : room,
                                                options ? NULL : value, size);

    if (options && status == CL_SUCCESS) {
        if (size)
            *size = strlen(options) + 1;
        if (value && room <= strlen(options))
            status = CL_INVALID_VALUE;
        else if (value)
            memcpy(value, options, strlen(options) + 1);
    }
    return status;
}

void watch_programs(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_with_source;
    table->clCreateProgramWithIL = create_with_il;
    table->clCreateProgramWithBinary = create_with_binary;
    table->clCreateProgramWithBuiltInKernels = create_with_built_ins;
    table->clSetProgramSpecializationConstant = specialise;
    table->clBuildProgram = build;
    table->clCompileProgram = compile;
    table->clLinkProgram = link_parts;
    table->clGetProgramBuildInfo = get_build_info;
}

/* Some drivers count constant data too, so the source must have such a variable as well. */
static bool keeps_state(cl_program program, cl_device_id device, const json_t *record)
{
    size_t bytes = 0;

    if (json_get_flag(record, "variables"))
        next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE,
                                    sizeof bytes, &bytes, NULL);
    return bytes > 0;
}

json_t *program_state(cl_program program, cl_device_id device)
{
    json_t *record AUTO_DECREF = recall(program), *state = json_object();
    const char *obstacle = json_get_string(record, "obstacle");

    if (!obstacle && !json_object_get(record, "id"))
        obstacle = "its program was made by a function of an extension";
    if (!obstacle && keeps_state(program, device, record))
        json_object_set_new(
            state, "lasting",
            json_sprintf("%" PRIu64 " %p", json_get_count(record, "build"), (void *)device));
    json_set_string(state, "obstacle", obstacle);
    json_object_set(state, "id", json_object_get(record, "id"));
    return state;
}
