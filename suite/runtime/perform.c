/* What is made from the rows of functions.h. */
#include "suite/runtime/call.h"

#include "suite/base/page_end.h"
#include "suite/runtime/host_thread.h"
#include "suite/runtime/prototype.h"
#include "suite/runtime/threads.h"

static any_function *from_loader(const char *name)
{
    any_function *function = find_function(name);

    if (!function)
        fatal("the OpenCL loader has no %s; install a newer one", name);
    return function;
}

/* A worker's own lack of memory must not pass for the driver's. */
#define aligned_alloc(...) allocate_aligned(__VA_ARGS__)

#define FIND_LINKED(name, ...) name
#define FIND_HOST(name, ...) name
#define FIND_NEWER(name, ...) ((__typeof__(&(name)))from_loader(#name))
#define FIND_EXTENSION(name, ...)                                                                  \
    (__extension__(POINTER_TO(__VA_ARGS__))                                                        \
         clGetExtensionFunctionAddressForPlatform(platform, #name))

#define FROM_NUMBER(index, type) (type) operands[index].number
#define FROM_POINTER(index, type) (void *)operands[index].pointer
#define FROM_NOTHING(index, type) NULL
#define FROM_CODE(index, type) &outcome.code
#define AS_ARGUMENT(index, type, part, ...) FROM_##part(index, type)
#define AS_BYTE(...) 0

#define KEEP_STATUS(call) outcome.code = call
#define KEEP_POINTER(call) outcome.made = call
#define KEEP_NOTHING(call) call
#define APPLY(function, ...) function(__VA_ARGS__)

#define FUNCTION(place, result, name, ...)                                                         \
    static struct outcome perform_##name(cl_platform_id platform, const struct operand *operands)  \
    {                                                                                              \
        struct outcome outcome = { CL_SUCCESS, NULL };                                             \
                                                                                                   \
        (void)platform;                                                                            \
        KEEP_##result(APPLY(FIND_##place(name, result, __VA_ARGS__),                               \
                            EACH_PARAMETER(AS_ARGUMENT, __VA_ARGS__)));                            \
        return outcome;                                                                            \
    }
#include "suite/runtime/functions.h"
#undef FUNCTION

const struct function_row function_rows[] = {
#define FUNCTION(place, result, name, ...)                                                         \
    { #name, sizeof((char[]){ EACH_PARAMETER(AS_BYTE, __VA_ARGS__) }), perform_##name },
#include "suite/runtime/functions.h"
#undef FUNCTION
};

#define SPELLED(...) SPELLED_AS_IT_IS(__VA_ARGS__)
#define SPELLED_AS_IT_IS(...) #__VA_ARGS__
#define FROM_PLATFORM_LINKED(...)
#define FROM_PLATFORM_NEWER(...)
#define FROM_PLATFORM_HOST(...)
#define FROM_PLATFORM_EXTENSION(name, result, ...)                                                 \
    text_printf(text,                                                                              \
                "#define %s ((%s (CL_API_CALL *)(%s))"                                             \
                "clGetExtensionFunctionAddressForPlatform(platform, \"%s\"))\n",                   \
                #name, SPELLED(RESULT_##result), SPELLED(EACH_PARAMETER(AS_TYPE, __VA_ARGS__)),    \
                #name);

void add_extension_macros(struct text *text)
{
#define FUNCTION(place, result, name, ...) FROM_PLATFORM_##place(name, result, __VA_ARGS__)
#include "suite/runtime/functions.h"
#undef FUNCTION
}
