/* The two functions by which a loader takes a layer in. */
#include "suite/capture/layer.h"

#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

const cl_icd_dispatch *next;

EXPORTED cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;

    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

/* The loader fills in the entries that are left NULL. */
EXPORTED cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                            cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;
    const cl_uint entries = sizeof table / sizeof(void *);

    if (next || !target_dispatch || num_entries < entries || !store_open())
        return CL_INVALID_VALUE;
    next = target_dispatch;
    watch_programs(&table);
    watch_kernels(&table);
    watch_memory(&table);
    watch_waiting(&table);
    watch_writers(&table);
    watch_launches(&table);
    *layer_dispatch_ret = &table;
    *num_entries_ret = entries;
    return CL_SUCCESS;
}
