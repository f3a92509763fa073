#include "suite/runtime/context.h"

/* Oclgrind has addresses for 2^16 buffers. */
#define MOST_RETIRED 30000

void create_context(const struct caller *c, const struct context *context, struct variable *made)
{
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, (cl_context_properties)context->platform.is.pointer, 0
    };

    CREATE(c, made, clCreateContext,
           spelled(c, properties,
                   "(cl_context_properties[]){ CL_CONTEXT_PLATFORM, (intptr_t)platform, 0 }"),
           WORD(1), address_of(c, &context->id), NONE, NONE);
}

void create_queue(const struct caller *c, const struct context *context, bool out_of_order,
                  struct variable *made)
{
    CREATE(c, made, clCreateCommandQueue, value_of(&context->context), value_of(&context->id),
           out_of_order ? WORD(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) : WORD(0));
}

void release_retired(const struct caller *c, struct context *context)
{
    while (context->retired_count)
        release(c, FUNCTION_clReleaseMemObject, &context->retired[--context->retired_count]);
}

void retire(const struct caller *c, struct context *context, struct variable *buffer)
{
    if (context->retired_count == MOST_RETIRED)
        release_retired(c, context);
    APPEND(context->retired, context->retired_count, *buffer);
}

void announce_phase(const struct context *context, struct result *result, enum phase phase)
{
    result->phase = phase;
    if (context->hooks.phase)
        context->hooks.phase(context->hooks.data, result);
}
