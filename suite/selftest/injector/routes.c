/* Faults that break one route to the device and leave the others whole.
 *
 *   source-loses-arguments, binary-loses-arguments, link-loses-arguments
 *                            a kernel of such a program gets 0 for each argument of four bytes
 *   spirv-loses-barriers     barriers are dropped from a module that is not optimised
 *   spirv-opt-loses-barriers and from one that is */
#include "suite/selftest/injector/injector.h"

#include <stdint.h>

/* More than a worker keeps at one time. */
#define REMEMBERED 64

static struct {
    cl_program program;
    enum origin origin;
} programs[REMEMBERED];
static size_t made;

cl_program program_made(cl_program program, enum origin origin)
{
    programs[made % REMEMBERED].program = program;
    programs[made++ % REMEMBERED].origin = origin;
    return program;
}

bool loses_arguments(cl_kernel kernel)
{
    static const char *const faults[] = { [FROM_SOURCE] = "source-loses-arguments",
                                          [FROM_MODULE] = "",
                                          [FROM_BINARY] = "binary-loses-arguments",
                                          [FROM_LINKER] = "link-loses-arguments" };
    const char *fault = getenv("FAULT");
    cl_program program = NULL;

    if (!fault || !strstr(fault, "-loses-arguments"))
        return false;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    /* The latest first, since a driver may give an address out again. */
    for (size_t i = made; i-- > 0 && made - i <= REMEMBERED;)
        if (programs[i % REMEMBERED].program == program)
            return strikes(faults[programs[i % REMEMBERED].origin]);
    return false;
}

enum { HEADER_WORDS = 5, OP_FUNCTION = 54, OP_CONTROL_BARRIER = 224, DONT_INLINE = 2 };

static size_t length_of(uint32_t instruction)
{
    return instruction >> 16 ? instruction >> 16 : 1;
}

/* Unoptimised, clang marks every function so. */
static bool is_optimised(const uint32_t *words, size_t count)
{
    uint32_t control = 0;

    for (size_t at = HEADER_WORDS; at + 3 < count; at += length_of(words[at]))
        if ((words[at] & 0xffff) == OP_FUNCTION)
            control = words[at + 3];
    return !(control & DONT_INLINE);
}

static size_t drop_barriers(uint32_t *words, size_t count)
{
    size_t kept = HEADER_WORDS;

    for (size_t at = HEADER_WORDS, length; at < count; at += length) {
        length = length_of(words[at]);
        if ((words[at] & 0xffff) == OP_CONTROL_BARRIER)
            continue;
        memmove(words + kept, words + at, length * sizeof *words);
        kept += length;
    }
    return kept;
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length,
                                 cl_int *errcode_ret)
{
    uint32_t *words = malloc(length);
    size_t count = length / sizeof *words;

    if (!words)
        abort();
    memcpy(words, il, length);
    target_program(!memmem(il, length, "trivial", sizeof "trivial"));
    if (strikes(is_optimised(words, count) ? "spirv-opt-loses-barriers" : "spirv-loses-barriers"))
        count = drop_barriers(words, count);
    cl_program program =
        REAL(clCreateProgramWithIL)(context, words, count * sizeof *words, errcode_ret);
    free(words);
    return program_made(program, FROM_MODULE);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret)
{
    return program_made(REAL(clCreateProgramWithBinary)(context, num_devices, device_list, lengths,
                                                        binaries, binary_status, errcode_ret),
                        FROM_BINARY);
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                         const char *options, cl_uint num_input_programs,
                         const cl_program *input_programs,
                         void(CL_CALLBACK *pfn_notify)(cl_program, void *), void *user_data,
                         cl_int *errcode_ret)
{
    return program_made(REAL(clLinkProgram)(context, num_devices, device_list, options,
                                            num_input_programs, input_programs, pfn_notify,
                                            user_data, errcode_ret),
                        FROM_LINKER);
}
