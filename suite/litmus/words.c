#include "suite/litmus/words.h"

#include "suite/case/clcheck.h"

const char *const order_words[ORDER_COUNT] = {
    [ORDER_RELAXED] = "memory_order_relaxed", [ORDER_ACQUIRE] = "memory_order_acquire",
    [ORDER_RELEASE] = "memory_order_release", [ORDER_ACQ_REL] = "memory_order_acq_rel",
    [ORDER_SEQ_CST] = "memory_order_seq_cst",
};

const char *const scope_words[SCOPE_COUNT] = {
    [SCOPE_ITEM] = "memory_scope_work_item",
    [SCOPE_SUB_GROUP] = "memory_scope_sub_group",
    [SCOPE_GROUP] = "memory_scope_work_group",
    [SCOPE_DEVICE] = "memory_scope_device",
    [SCOPE_ALL_DEVICES] = "memory_scope_all_svm_devices",
};

const char *const update_words[LITMUS_OPERATOR_COUNT] = {
    [LITMUS_SECOND] = "atomic_exchange", [LITMUS_ADD] = "atomic_fetch_add",
    [LITMUS_SUB] = "atomic_fetch_sub",   [LITMUS_AND] = "atomic_fetch_and",
    [LITMUS_OR] = "atomic_fetch_or",     [LITMUS_XOR] = "atomic_fetch_xor",
    [LITMUS_MIN] = "atomic_fetch_min",   [LITMUS_MAX] = "atomic_fetch_max",
};

const char *fence_flag_words(unsigned regions)
{
    static const char *const words[] = { "0", "CLK_GLOBAL_MEM_FENCE", "CLK_LOCAL_MEM_FENCE",
                                         "CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE" };
    return words[regions];
}

uint64_t access_needs(enum litmus_order order, enum litmus_scope scope)
{
    static const uint64_t of_scope[SCOPE_COUNT] = { [SCOPE_SUB_GROUP] = NEED(SUB_GROUPS),
                                                    [SCOPE_DEVICE] = NEED(SCOPE_DEVICE),
                                                    [SCOPE_ALL_DEVICES] = NEED(SCOPE_ALL_DEVICES) };
    uint64_t needs = NEED(C20) | (order == ORDER_PLAIN ? 0 : of_scope[scope]);

    /* The text of OpenCL 2.0 promises no total order within less than a device. */
    if (order == ORDER_SEQ_CST)
        return needs | NEED(SEQ_CST) | (scope < SCOPE_DEVICE ? NEED(C30) : 0);
    return needs | (order > ORDER_RELAXED ? NEED(ACQ_REL) : 0);
}

/* Every device has fences that acquire and release. */
uint64_t fence_needs(enum litmus_order order, enum litmus_scope scope)
{
    return access_needs(order == ORDER_SEQ_CST ? order : ORDER_RELAXED, scope) |
           (order == ORDER_SEQ_CST ? NEED(FENCE_SEQ_CST) : 0) |
           (scope == SCOPE_DEVICE ? NEED(FENCE_DEVICE) : 0) |
           (scope == SCOPE_ALL_DEVICES ? NEED(FENCE_ALL_DEVICES) : 0);
}
