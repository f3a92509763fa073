/* The functions by which a loader takes a layer in, and lets it go. */
#include "suite/capture/layer.h"

#define EXPORTED __attribute__((visibility("default")))

/* For its own work the layer makes calls of OpenCL 2.0 at most, which come before this entry. */
#define LEAST_ENTRIES (offsetof(cl_icd_dispatch, clCloneKernel) / sizeof(void *))

/* Headers before version 1.0.1 of cl_loader_layers lack these, but the loader may be newer. */
#ifndef CL_LAYER_PROPERTIES_LIST_END
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret,
                                 const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_ulong *properties);
cl_int clDeinitLayer(void);
#endif

const cl_icd_dispatch *next;
static bool in_use;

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

/* The loader fills in the entries that are left NULL. Its table and ours come from different
 * headers, so either may be the longer. */
static cl_int init_layer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                         cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;
    const cl_uint entries = sizeof table / sizeof(void *);

    if (in_use)
        store_remark(
            json_pack("{ss ss}", "type", "notice", "message",
                      "the program has a second OpenCL loader, whose launches are not seen"));
    if (in_use || !target_dispatch || num_entries < LEAST_ENTRIES || (!next && !store_open()))
        return CL_INVALID_VALUE;
    in_use = true;
    next = target_dispatch;
    watch_programs(&table);
    watch_kernels(&table);
    watch_memory(&table);
    watch_waiting(&table);
    watch_writers(&table);
    watch_launches(&table);
    watch_extensions(&table);
    *layer_dispatch_ret = &table;
    *num_entries_ret = num_entries < entries ? num_entries : entries;
    return CL_SUCCESS;
}

EXPORTED cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                            cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    return init_layer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

/* For preload.c. */
cl_int clcheck_init_unless_in_use(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                  cl_uint *num_entries_ret,
                                  const cl_icd_dispatch **layer_dispatch_ret);
EXPORTED cl_int clcheck_init_unless_in_use(cl_uint num_entries,
                                           const cl_icd_dispatch *target_dispatch,
                                           cl_uint *num_entries_ret,
                                           const cl_icd_dispatch **layer_dispatch_ret)
{
    return in_use ? CL_INVALID_VALUE
                  : init_layer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

/* Khronos's loader calls only this one, from its release 2026.05.29. No property is defined. */
EXPORTED cl_int clInitLayerWithProperties(cl_uint num_entries,
                                          const cl_icd_dispatch *target_dispatch,
                                          cl_uint *num_entries_ret,
                                          const cl_icd_dispatch **layer_dispatch_ret,
                                          const cl_ulong *properties)
{
    (void)properties;
    return init_layer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

/* A program may unload the loader and load it again. The layer stays in memory, and goes on with
 * the same capture. */
EXPORTED cl_int clDeinitLayer(void)
{
    in_use = false;
    return CL_SUCCESS;
}
