/* Every capability that a test can need, one row each. It is included where CAPABILITY is defined.
 *
 * A row has the name for NEED(), the id for --assume and for the results, and the words for a
 * reader. Its other fields say how a device advertises it and what it adds to a build; they are
 * explained in suite/case/capability.h. There is room for 64 rows. */

/* clang-format off */
CAPABILITY(COMPILER, "compiler", "an online compiler for OpenCL C 1.1 or later",
           .language = 110, BITS(CL_DEVICE_COMPILER_AVAILABLE, CL_TRUE))
CAPABILITY(C12, "c12", "OpenCL C 1.2", .language = 120)
CAPABILITY(C20, "c20", "OpenCL C 2.0 or later", .language = 200)
CAPABILITY(C30, "c30", "OpenCL C 3.0", .language = 300)
CAPABILITY(INT64, "int64", "64-bit integers",
           .in_full_profile = true, .extensions = "cles_khr_int64", .macro = "__opencl_c_int64",
           .spirv = 11)
CAPABILITY(FP64, "fp64", "double precision",
           .extensions = "cl_khr_fp64", .macro = "__opencl_c_fp64", .spirv = 10)
CAPABILITY(ROUND_TO_NEAREST, "round-to-nearest", "rounding to nearest and infinities",
           BITS(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN),
           .given_up_by = "-cl-fast-relaxed-math -cl-finite-math-only "
                          "-cl-unsafe-math-optimizations -cl-mad-enable")
CAPABILITY(ATOM32, "atom32", "cl_khr_*_int32_*_atomics",
           .extensions = "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
                         "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics")
CAPABILITY(ATOM64, "atom64", "cl_khr_int64_*_atomics",
           .extensions = "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics", .spirv = 12)
CAPABILITY(ACQ_REL, "acq-rel", "acquire and release atomics",
           .language = 200, .in_2_0 = true, .macro = "__opencl_c_atomic_order_acq_rel",
           BITS(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_ACQ_REL))
CAPABILITY(SEQ_CST, "seq-cst", "sequentially consistent atomics",
           .language = 200, .in_2_0 = true, .macro = "__opencl_c_atomic_order_seq_cst",
           BITS(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_SEQ_CST))
CAPABILITY(SCOPE_DEVICE, "scope-device", "atomics at device scope",
           .language = 200, .in_2_0 = true, .macro = "__opencl_c_atomic_scope_device",
           BITS(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_DEVICE))
CAPABILITY(SCOPE_ALL_DEVICES, "scope-all-devices", "atomics at all-devices scope",
           .language = 200, .in_2_0 = true, .macro = "__opencl_c_atomic_scope_all_devices",
           BITS(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES))
CAPABILITY(FENCE_SEQ_CST, "fence-seq-cst", "sequentially consistent fences",
           .language = 200, .in_2_0 = true,
           BITS(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_SEQ_CST))
CAPABILITY(FENCE_DEVICE, "fence-device", "fences at device scope",
           .language = 200, .in_2_0 = true,
           BITS(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_DEVICE))
CAPABILITY(GENERIC, "generic", "the generic address space",
           .language = 200, .in_2_0 = true, .feature = "__opencl_c_generic_address_space",
           .spirv = 38)
CAPABILITY(COLLECTIVES, "collectives", "work-group collective functions",
           .language = 200, .in_2_0 = true, .feature = "__opencl_c_work_group_collective_functions")
CAPABILITY(NON_UNIFORM, "non-uniform", "non-uniform work-groups",
           .language = 200, .in_2_0 = true, BITS(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, CL_TRUE))
CAPABILITY(PROGRAM_SCOPE, "program-scope", "program-scope global variables",
           .language = 200, .in_2_0 = true, .feature = "__opencl_c_program_scope_global_variables")
CAPABILITY(SUB_GROUPS, "sub-groups", "sub-groups",
           .language = 200, .feature = "__opencl_c_subgroups", .extensions = "cl_khr_subgroups")
CAPABILITY(SUB_GROUP_PROGRESS, "sub-group-progress", "independent forward progress of sub-groups",
           .language = 200, .within = NEED(SUB_GROUPS), .given_up_by = "-cl-no-subgroup-ifp",
           BITS(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, CL_TRUE))
CAPABILITY(BALLOT, "ballot", "cl_khr_subgroup_ballot",
           .language = 200, .within = NEED(SUB_GROUPS), .extensions = "cl_khr_subgroup_ballot",
           .spirv = 64)
CAPABILITY(SHUFFLE, "shuffle", "cl_khr_subgroup_shuffle",
           .language = 200, .within = NEED(SUB_GROUPS), .extensions = "cl_khr_subgroup_shuffle",
           .spirv = 65)
CAPABILITY(SHUFFLE_RELATIVE, "shuffle-relative", "cl_khr_subgroup_shuffle_relative",
           .language = 200, .within = NEED(SUB_GROUPS),
           .extensions = "cl_khr_subgroup_shuffle_relative", .spirv = 66)
CAPABILITY(REQUIRED_SUB_GROUP_SIZE, "sub-group-size-8", "a required sub-group size of 8",
           .language = 200, .within = NEED(SUB_GROUPS),
           .extensions = "cl_intel_required_subgroup_size", LISTS(DEVICE_SUB_GROUP_SIZES_INTEL, 8))
CAPABILITY(LINKER, "linker", "a linker", .language = 120, BITS(CL_DEVICE_LINKER_AVAILABLE, CL_TRUE))
CAPABILITY(SPIRV, "spirv", "SPIR-V", .version = 210, SAYS(CL_DEVICE_IL_VERSION, "SPIR-V"))
CAPABILITY(OUT_OF_ORDER, "out-of-order", "out-of-order queues",
           BITS(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
CAPABILITY(SVM_COARSE, "svm-coarse", "coarse-grained SVM buffers",
           .version = 200, BITS(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER))
CAPABILITY(SVM_FINE, "svm-fine", "fine-grained SVM buffers",
           .version = 200, BITS(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_FINE_GRAIN_BUFFER))
CAPABILITY(SVM_SYSTEM, "svm-system", "fine-grained system SVM",
           .version = 200, BITS(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM))
/* clang-format on */
