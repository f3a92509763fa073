/* What a driver says of the kernels in a program. */
#include "suite/runtime/programs.h"

#define MOST_KERNELS 1024
#define MOST_PARAMETERS 1024
#define LONGEST_NAME 1024

static void set_name(json_t *object, const char *key, cl_int code, const char *name)
{
    char *clean AUTO_FREE = clean_line(name);

    json_set_string(object, key, code == CL_SUCCESS && *clean ? clean : NULL);
}

static json_t *parameter_of(cl_kernel kernel, cl_uint index)
{
    char name[LONGEST_NAME] = "", type[LONGEST_NAME] = "";
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    cl_kernel_arg_access_qualifier access = 0;
    json_t *parameter = json_object();

    set_name(parameter, "name",
             clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof name - 1, name, NULL),
             name);
    set_name(
        parameter, "type",
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type, NULL),
        type);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers,
                       NULL);
    json_set_string(parameter, "space",
                    space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? "global"
                    : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "constant"
                    : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? "local"
                                                              : NULL);
    json_object_set_new(parameter, "const", json_boolean(qualifiers & CL_KERNEL_ARG_TYPE_CONST));
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
    json_object_set_new(parameter, "written",
                        json_boolean(access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ||
                                     access == CL_KERNEL_ARG_ACCESS_READ_WRITE));
    return parameter;
}

static json_t *signature_of(cl_kernel kernel, cl_device_id device)
{
    json_t *parameters = json_array(), *signature = json_pack("{so}", "parameters", parameters);
    char name[LONGEST_NAME] = "";
    size_t local[3] = { 0 };
    cl_uint count = 0;

    set_name(signature, "name",
             clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL), name);
    clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof local, local,
                             NULL);
    json_set_string(signature, "local", *local ? spell_sizes(3, local).text : NULL);
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    for (cl_uint i = 0; i < MIN(count, MOST_PARAMETERS); i++)
        json_array_append_new(parameters, parameter_of(kernel, i));
    return signature;
}

json_t *signatures_of(cl_program program, cl_device_id device)
{
    cl_kernel kernels[MOST_KERNELS];
    json_t *signatures = json_array();
    cl_uint count = 0;

    if (clCreateKernelsInProgram(program, MOST_KERNELS, kernels, &count) != CL_SUCCESS)
        return signatures;
    for (cl_uint i = 0; i < MIN(count, MOST_KERNELS); i++) {
        json_array_append_new(signatures, signature_of(kernels[i], device));
        clReleaseKernel(kernels[i]);
    }
    return signatures;
}
