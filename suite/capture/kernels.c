/* Kernels and their arguments. An argument's record has one of "value", "local", "null", "object",
 * "sampler", "pointer" and "obstacle". Only one thread at a time may set the arguments of a kernel.
 */
#include "suite/capture/layer.h"

#define LONGEST_NAME 1024
#define MOST_ARGUMENTS 4096
/* Of cl_intel_unified_shared_memory, for clSetKernelExecInfo. Older headers lack them. */
enum { FIRST_INDIRECT_ACCESS = 0x4200, LAST_INDIRECT_ACCESS = 0x4202, USM_POINTERS = 0x4203 };

json_t *json_of_address(const void *address)
{
    return json_integer((json_int_t)(uintptr_t)address);
}

void *address_of_json(const json_t *value)
{
    return (void *)(uintptr_t)json_integer_value(value); /* NOLINT(performance-no-int-to-ptr) */
}

static cl_kernel create(cl_program program, const char *name, cl_int *code)
{
    cl_kernel kernel = next->clCreateKernel(program, name, code);

    remember(kernel, NULL);
    return kernel;
}

static cl_int create_all(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count)
{
    cl_uint made = 0;
    cl_int status = next->clCreateKernelsInProgram(program, room, kernels, count ? count : &made);

    for (cl_uint i = 0; kernels && status == CL_SUCCESS && i < MIN(room, count ? *count : made);
         i++)
        remember(kernels[i], NULL);
    return status;
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *code)
{
    cl_kernel kernel = next->clCloneKernel(original, code);

    remember(kernel, recall(original));
    return kernel;
}

static void set_text(json_t *parameter, const char *key, cl_kernel kernel, cl_uint index,
                     cl_kernel_arg_info what)
{
    char text[LONGEST_NAME] = "";

    if (next->clGetKernelArgInfo(kernel, index, what, sizeof text - 1, text, NULL) == CL_SUCCESS &&
        *text)
        json_set_string(parameter, key, text);
}

/* As far as the driver tells it. */
static json_t *parameter_of(cl_kernel kernel, cl_uint index)
{
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    cl_kernel_arg_access_qualifier access = 0;
    json_t *parameter = json_object();

    set_text(parameter, "name", kernel, index, CL_KERNEL_ARG_NAME);
    set_text(parameter, "type", kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    next->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                             NULL);
    next->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers,
                             &qualifiers, NULL);
    next->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access,
                             NULL);
    json_set_string(parameter, "access",
                    access == CL_KERNEL_ARG_ACCESS_READ_ONLY    ? "read_only"
                    : access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? "write_only"
                    : access == CL_KERNEL_ARG_ACCESS_READ_WRITE ? "read_write"
                                                                : NULL);
    if (json_object_get(parameter, "access")
            ? access == CL_KERNEL_ARG_ACCESS_READ_ONLY
            : space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (qualifiers & CL_KERNEL_ARG_TYPE_CONST))
        json_object_set_new(parameter, "const", json_true());
    if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
        json_object_set_new(parameter, "global", json_true());
    return parameter;
}

/* It is borrowed. */
static json_t *record_of(cl_kernel kernel)
{
    json_t *record = borrow(kernel);
    char name[LONGEST_NAME] = "";
    cl_uint count = 0;

    if (record || next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name,
                                        NULL) != CL_SUCCESS)
        return record;
    next->clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    record = json_pack("{ss s[] s[]}", "name", name, "parameters", "arguments");
    for (cl_uint i = 0; i < MIN(count, MOST_ARGUMENTS); i++) {
        json_array_append_new(json_object_get(record, "parameters"), parameter_of(kernel, i));
        json_array_append_new(
            json_object_get(record, "arguments"),
            json_pack("{ss}", "obstacle", "an argument is not set, or was set by an extension"));
    }
    remember(kernel, record);
    return record;
}

static const json_t *parameter_at(cl_kernel kernel, cl_uint index)
{
    return json_array_get(json_object_get(record_of(kernel), "parameters"), index);
}

/* Takes the argument. It is replaced and never changed, so a kernel_state may share it. */
static void set(cl_kernel kernel, cl_uint index, json_t *argument)
{
    json_object_update(argument, (json_t *)parameter_at(kernel, index));
    json_object_del(argument, "global");
    json_array_set_new(json_object_get(record_of(kernel), "arguments"), index, argument);
}

/* What a global pointer has taken is an object or NULL, also if an extension has made it. Where the
 * driver does not tell the parameter's type, only the objects that the layer has seen are known. */
static json_t *argument_of(const json_t *parameter, size_t size, const void *value)
{
    const char *type = json_get_string(parameter, "type");
    void *handle = NULL;

    if (value && size == sizeof handle)
        memcpy(&handle, value, size);
    json_t *object AUTO_DECREF = handle ? recall(handle) : NULL;
    if (json_object_get(object, "sampler") || json_object_get(object, "object"))
        return json_incref(object);
    if (same_string(type, "queue_t"))
        return json_pack("{ss}", "obstacle", "it takes a queue on the device");
    if (json_get_flag(parameter, "global"))
        return handle ? json_pack("{so}", "object", json_of_address(handle))
                      : json_pack("{sb}", "null", true);
    return value ? json_pack("{so}", "value", json_of_bytes(value, size))
                 : json_pack("{sI}", "local", (json_int_t)size);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = next->clSetKernelArg(kernel, index, size, value);

    if (status == CL_SUCCESS)
        set(kernel, index, argument_of(parameter_at(kernel, index), size, value));
    return status;
}

static json_t *pointer_argument(const void *pointer)
{
    return pointer ? json_pack("{so}", "pointer", json_of_address(pointer))
                   : json_pack("{sb}", "null", true);
}

static cl_int note_pointer(cl_kernel kernel, cl_uint index, const void *pointer, cl_int status)
{
    if (status == CL_SUCCESS)
        set(kernel, index, pointer_argument(pointer));
    return status;
}

static cl_int set_pointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return note_pointer(kernel, index, pointer,
                        next->clSetKernelArgSVMPointer(kernel, index, pointer));
}

static cl_int wrap_clSetKernelArgMemPointerINTEL(cl_kernel kernel, cl_uint index,
                                                 const void *pointer)
{
    return note_pointer(
        kernel, index, pointer,
        REAL(clSetKernelArgMemPointerINTEL, kernel, kernel)(kernel, index, pointer));
}

const struct extension kernel_extensions[] = { EXTENSION(clSetKernelArgMemPointerINTEL), { 0 } };

static cl_int set_reach(cl_kernel kernel, cl_kernel_exec_info what, size_t size, const void *value)
{
    cl_int status = next->clSetKernelExecInfo(kernel, what, size, value);
    json_t *record = status == CL_SUCCESS && value ? record_of(kernel) : NULL;

    if (record && what >= FIRST_INDIRECT_ACCESS && what <= LAST_INDIRECT_ACCESS &&
        *(const cl_bool *)value)
        json_object_set_new(record, "indirect", json_true());
    if (!record || (what != CL_KERNEL_EXEC_INFO_SVM_PTRS && what != USM_POINTERS))
        return status;
    json_t *reaches = json_array();
    for (size_t i = 0; i < size / sizeof(void *); i++)
        json_array_append_new(reaches, pointer_argument(((void *const *)value)[i]));
    json_object_set_new(record, what == USM_POINTERS ? "usm" : "svm", reaches);
    reaches = json_array();
    json_array_extend(reaches, json_object_get(record, "svm"));
    json_array_extend(reaches, json_object_get(record, "usm"));
    json_object_set_new(record, "reaches", reaches);
    return status;
}

void watch_kernels(cl_icd_dispatch *table)
{
    table->clCreateKernel = create;
    table->clCreateKernelsInProgram = create_all;
    table->clCloneKernel = clone_kernel;
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_pointer;
    table->clSetKernelExecInfo = set_reach;
}

json_t *kernel_state(cl_kernel kernel, cl_device_id device)
{
    json_t *record = record_of(kernel);
    cl_program program = NULL;

    if (!record)
        return NULL;
    if (address_of_json(json_object_get(record, "device")) != device) {
        json_object_set_new(record, "device", json_of_address(device));
        next->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
        json_object_set_new(record, "program", program_state(program, device));
    }
    json_t *state = json_copy(record);
    json_object_set_new(state, "arguments", json_copy(json_object_get(record, "arguments")));
    return state;
}
