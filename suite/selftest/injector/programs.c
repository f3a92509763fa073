/* Faults of a driver's build options, and of its cache of programs. */
#include "suite/selftest/injector/injector.h"

#define LONGEST_OPTIONS 512

static size_t source_size(cl_program program)
{
    size_t size = 0;

    clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    return size;
}

static bool is_built(cl_program program)
{
    size_t kernels = 0;

    return clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof kernels, &kernels, NULL) ==
           CL_SUCCESS;
}

/* NULL if the fault adds none. */
static const char *forced_option(void)
{
    return strikes("unsafe-math-forced")     ? "-cl-unsafe-math-optimizations"
           : strikes("denormals-flushed")    ? "-cl-denorms-are-zero"
           : strikes("finite-math-forced")   ? "-cl-finite-math-only"
           : strikes("signed-zeros-dropped") ? "-cl-no-signed-zeros"
                                             : NULL;
}

const char *options_for_build(cl_program program, const char *options)
{
    static char last_options[LONGEST_OPTIONS];
    static size_t last_size;
    const char *forced = forced_option();

    if (forced) {
        snprintf(last_options, sizeof last_options, "%s %s", options, forced);
        return last_options;
    }
    if (strikes("second-build-ignored") && is_built(program))
        return NULL;
    if (!strikes("cache-ignores-values-of-options"))
        return options;
    if (source_size(program) != last_size || strlen(options) != strlen(last_options))
        snprintf(last_options, sizeof last_options, "%s", options);
    last_size = source_size(program);
    return last_options;
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers,
                        const cl_program *input_headers, const char **header_include_names,
                        void(CL_CALLBACK *pfn_notify)(cl_program, void *), void *user_data)
{
    static cl_program first_headers[2];

    if (num_input_headers == 2 && strikes("cache-ignores-headers")) {
        for (size_t i = 0; i < 2 && !first_headers[1]; i++)
            clRetainProgram(first_headers[i] = input_headers[i]);
        input_headers = first_headers;
    }
    return REAL(clCompileProgram)(program, num_devices, device_list, options, num_input_headers,
                                  input_headers, header_include_names, pfn_notify, user_data);
}
