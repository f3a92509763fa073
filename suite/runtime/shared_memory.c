/* Memory that is reached by a pointer: what clSVMAlloc gives, the host's own, and unified shared
 * memory. */
#include "suite/runtime/memory.h"

#define SVM_LIST                                                                                   \
    {                                                                                              \
        .number = CL_KERNEL_EXEC_INFO_SVM_PTRS, .text = "CL_KERNEL_EXEC_INFO_SVM_PTRS"             \
    }

static struct operand start_of(const struct memory *m, struct span span)
{
    return memory_pointer(m, span.buffer, span.offset);
}

static void pass(const struct memory *m, struct span span, struct operand kernel,
                 struct operand index, struct variable *part)
{
    (void)part;
    CALL(m->c, clSetKernelArgSVMPointer, kernel, index, start_of(m, span));
}

static void write_span(const struct memory *m, struct span to, struct operand from,
                       struct command k)
{
    ENQUEUE(m->c, k, clEnqueueSVMMemcpy, k.blocking, start_of(m, to), from, number(m->c, to.bytes));
}

static void fill(const struct memory *m, struct span to, struct operand pattern,
                 struct operand size, struct command k)
{
    ENQUEUE(m->c, k, clEnqueueSVMMemFill, start_of(m, to), pattern, size, number(m->c, to.bytes));
}

/* ---- By clSVMAlloc ---- */

/* The host may touch only the fine-grained. */
static void copy_svm(const struct memory *m, const struct block *block, const struct variable *to,
                     const struct variable *from)
{
    const struct operand bytes = number(m->c, block->bytes);

    if (block->flags.number & CL_MEM_SVM_FINE_GRAIN_BUFFER)
        CALL_HOST(m->c, memcpy, value_of(to), value_of(from), bytes);
    else
        CALL(m->c, clEnqueueSVMMemcpy, value_of(&m->context->queue), WORD(CL_TRUE), value_of(to),
             value_of(from), bytes, WORD(0), NONE, NONE);
}

static void create_svm(const struct memory *m, struct block *block)
{
    CREATE(m->c, &block->whole, clSVMAlloc, value_of(&m->context->context), block->flags,
           number(m->c, block->bytes), WORD(0));
    copy_svm(m, block, &block->whole, &block->host);
}

static void read_svm(const struct memory *m, const struct block *block)
{
    copy_svm(m, block, &block->host, &block->whole);
}

static void release_svm(const struct memory *m, struct block *block)
{
    if (exists(m->c, &block->whole))
        CALL_ANYWAY(m->c, clSVMFree, value_of(&m->context->context), value_of(&block->whole));
}

static struct operand map_svm(const struct memory *m, struct span span, struct operand flags,
                              struct command k, struct variable *mapped)
{
    (void)mapped;
    CALL(m->c, clEnqueueSVMMap, k.queue, k.blocking, flags, start_of(m, span),
         number(m->c, span.bytes), k.count, k.waits, k.event);
    return start_of(m, span);
}

static void unmap_svm(const struct memory *m, struct span span, struct operand place,
                      struct command k)
{
    (void)span;
    CALL(m->c, clEnqueueSVMUnmap, k.queue, place, WORD(0), NONE, k.event);
}

const struct memory_family svm_memory = { create_svm, read_svm,   release_svm,
                                          pass,       write_span, fill,
                                          map_svm,    unmap_svm,  .list_of_reached = SVM_LIST };

/* ---- The host's own ---- */

static void create_own(const struct memory *m, struct block *block)
{
    allocate_on_host(m, block, &block->whole);
    CALL_HOST(m->c, memcpy, value_of(&block->whole), value_of(&block->host),
              number(m->c, block->bytes));
}

static void read_own(const struct memory *m, const struct block *block)
{
    CALL_HOST(m->c, memcpy, value_of(&block->host), value_of(&block->whole),
              number(m->c, block->bytes));
}

static void release_own(const struct memory *m, struct block *block)
{
    release(m->c, FUNCTION_free, &block->whole);
}

/* The specification does not say that such memory can be mapped, and it need not be. */
static struct operand await_own(const struct memory *m, struct span span, struct operand flags,
                                struct command k, struct variable *mapped)
{
    (void)flags, (void)mapped;
    CALL(m->c, clEnqueueMarkerWithWaitList, k.queue, k.count, k.waits, k.event);
    CALL(m->c, clFinish, k.queue);
    return start_of(m, span);
}

static void leave_own(const struct memory *m, struct span span, struct operand place,
                      struct command k)
{
    (void)span, (void)place;
    CALL(m->c, clEnqueueMarkerWithWaitList, k.queue, WORD(0), NONE, k.event);
}

const struct memory_family host_memory = { create_own, read_own,   release_own,
                                           pass,       write_span, fill,
                                           await_own,  leave_own,  .list_of_reached = SVM_LIST };

/* ---- cl_intel_unified_shared_memory ---- */

static void copy_usm(const struct memory *m, const struct block *block, const struct variable *to,
                     const struct variable *from)
{
    const struct operand bytes = number(m->c, block->bytes);

    if (memory_kind_of(block->first)->unmapped)
        CALL(m->c, clEnqueueMemcpyINTEL, value_of(&m->context->queue), WORD(CL_TRUE), value_of(to),
             value_of(from), bytes, WORD(0), NONE, NONE);
    else
        CALL_HOST(m->c, memcpy, value_of(to), value_of(from), bytes);
}

#define CREATE_USM(m, block, ...)                                                                  \
    CREATE((m)->c, &(block)->whole, __VA_ARGS__, NONE, number((m)->c, (block)->bytes), WORD(0));   \
    copy_usm(m, block, &(block)->whole, &(block)->host)

static void create_usm_host(const struct memory *m, struct block *block)
{
    CREATE_USM(m, block, clHostMemAllocINTEL, value_of(&m->context->context));
}

static void create_usm_shared(const struct memory *m, struct block *block)
{
    CREATE_USM(m, block, clSharedMemAllocINTEL, value_of(&m->context->context),
               value_of(&m->context->id));
}

static void create_usm_device(const struct memory *m, struct block *block)
{
    CREATE_USM(m, block, clDeviceMemAllocINTEL, value_of(&m->context->context),
               value_of(&m->context->id));
}

static void read_usm(const struct memory *m, const struct block *block)
{
    copy_usm(m, block, &block->host, &block->whole);
}

static void release_usm(const struct memory *m, struct block *block)
{
    if (exists(m->c, &block->whole))
        CALL_ANYWAY(m->c, clMemBlockingFreeINTEL, value_of(&m->context->context),
                    value_of(&block->whole));
}

static void pass_usm(const struct memory *m, struct span span, struct operand kernel,
                     struct operand index, struct variable *part)
{
    (void)part;
    CALL(m->c, clSetKernelArgMemPointerINTEL, kernel, index, start_of(m, span));
}

static void write_usm(const struct memory *m, struct span to, struct operand from, struct command k)
{
    ENQUEUE(m->c, k, clEnqueueMemcpyINTEL, k.blocking, start_of(m, to), from,
            number(m->c, to.bytes));
}

static void fill_usm(const struct memory *m, struct span to, struct operand pattern,
                     struct operand size, struct command k)
{
    ENQUEUE(m->c, k, clEnqueueMemFillINTEL, start_of(m, to), pattern, size, number(m->c, to.bytes));
}

#define USM_FAMILY(create, indirect_access)                                                        \
    {                                                                                              \
        create, read_usm, release_usm, pass_usm, write_usm, fill_usm, await_own, leave_own,        \
            { .number = 0x4203, .text = "0x4203 /* CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL */" },       \
            indirect_access                                                                        \
    }

const struct memory_family usm_host_memory = USM_FAMILY(create_usm_host, 0x4200),
                           usm_device_memory = USM_FAMILY(create_usm_device, 0x4201),
                           usm_shared_memory = USM_FAMILY(create_usm_shared, 0x4202);
