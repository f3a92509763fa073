/* Every capability that a test can need, one row each. It is included where CAPABILITY is defined.
 *
 * A row has the name for NEED(), the id for --assume and for the results, and the words for a
 * reader. Its other fields say how a device advertises it and what it adds to a build; they are
 * explained in suite/case/capability.h. */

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
           .extensions = "cl_khr_fp64", .macro = "__opencl_c_fp64", .spirv = 10,
           .given_up_by = "-cl-single-precision-constant")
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
           .language = 200, .in_2_0 = true, BITS(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, CL_TRUE),
           .given_up_by = "-cl-uniform-work-group-size")
CAPABILITY(PROGRAM_SCOPE, "program-scope", "program-scope global variables",
           .language = 200, .in_2_0 = true, .feature = "__opencl_c_program_scope_global_variables")
CAPABILITY(SUB_GROUPS, "sub-groups", "sub-groups",
           .language = 200, .feature = "__opencl_c_subgroups", .extensions = "cl_khr_subgroups",
           .core_in = 310)
CAPABILITY(SUB_GROUP_PROGRESS, "sub-group-progress", "independent forward progress of sub-groups",
           .language = 200, .within = "sub-groups", .given_up_by = "-cl-no-subgroup-ifp",
           BITS(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, CL_TRUE))
CAPABILITY(BALLOT, "ballot", "cl_khr_subgroup_ballot",
           .language = 200, .within = "sub-groups", .extensions = "cl_khr_subgroup_ballot",
           .spirv = 64)
CAPABILITY(SHUFFLE, "shuffle", "cl_khr_subgroup_shuffle",
           .language = 200, .within = "sub-groups", .extensions = "cl_khr_subgroup_shuffle",
           .spirv = 65, .core_in = 310)
CAPABILITY(SHUFFLE_RELATIVE, "shuffle-relative", "cl_khr_subgroup_shuffle_relative",
           .language = 200, .within = "sub-groups",
           .extensions = "cl_khr_subgroup_shuffle_relative", .spirv = 66, .core_in = 310)
CAPABILITY(REQUIRED_SUB_GROUP_SIZE, "sub-group-size-8", "a required sub-group size of 8",
           .language = 200, .within = "sub-groups",
           .extensions = "cl_intel_required_subgroup_size", LISTS(DEVICE_SUB_GROUP_SIZES_INTEL, 8))
CAPABILITY(LINKER, "linker", "a linker", .language = 120, BITS(CL_DEVICE_LINKER_AVAILABLE, CL_TRUE))
CAPABILITY(SPIRV, "spirv", "SPIR-V",
           .version = 210, SAYS(CL_DEVICE_IL_VERSION, "SPIR-V"), .core_in = 310)
CAPABILITY(OUT_OF_ORDER, "out-of-order", "out-of-order queues",
           BITS(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
CAPABILITY(SVM_COARSE, "svm-coarse", "coarse-grained SVM buffers",
           .version = 200, BITS(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER))
CAPABILITY(SVM_FINE, "svm-fine", "fine-grained SVM buffers",
           .version = 200, BITS(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_FINE_GRAIN_BUFFER))
CAPABILITY(SVM_SYSTEM, "svm-system", "fine-grained system SVM",
           .version = 200, BITS(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM))
CAPABILITY(C31, "c31", "OpenCL C 3.1", .language = 310, .core_in = 310)
CAPABILITY(API_2_1, "api-2.1", "OpenCL 2.1 or later", .version = 210)
CAPABILITY(FULL_PROFILE, "full-profile", "the limits of the full profile",
           SAYS(CL_DEVICE_PROFILE, "FULL_PROFILE"))
CAPABILITY(LOCAL_8K, "local-8k", "8 KiB of local memory", AT_LEAST(CL_DEVICE_LOCAL_MEM_SIZE, 8192))
CAPABILITY(INFINITIES, "infinities", "infinities and NaN",
           BITS(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_INF_NAN),
           .given_up_by = "-cl-fast-relaxed-math -cl-finite-math-only")
CAPABILITY(FP16, "fp16", "half precision", .extensions = "cl_khr_fp16", .spirv = 9)
CAPABILITY(BIT_OPERATIONS, "bit-operations", "cl_khr_extended_bit_ops",
           .language = 200, .extensions = "cl_khr_extended_bit_ops", .core_in = 310,
           .spirv_extension = "SPV_KHR_bit_instructions")
CAPABILITY(DOT_PRODUCT, "dot-product", "cl_khr_integer_dot_product",
           .language = 300, .extensions = "cl_khr_integer_dot_product", .core_in = 310,
           .macro = "__opencl_c_integer_dot_product_input_4x8bit_packed",
           .spirv_extension = "SPV_KHR_integer_dot_product")
CAPABILITY(DOT_PRODUCT_VECTORS, "dot-product-vectors", "integer dot products of vectors",
           .language = 300, .within = "dot-product",
           .feature = "__opencl_c_integer_dot_product_input_4x8bit")
CAPABILITY(SUB_GROUP_TYPES, "sub-group-types", "cl_khr_subgroup_extended_types",
           .language = 200, .within = "sub-groups",
           .extensions = "cl_khr_subgroup_extended_types", .core_in = 310)
CAPABILITY(NON_UNIFORM_VOTE, "non-uniform-vote", "cl_khr_subgroup_non_uniform_vote",
           .language = 200, .within = "sub-groups",
           .extensions = "cl_khr_subgroup_non_uniform_vote", .spirv = 62)
CAPABILITY(NON_UNIFORM_ARITHMETIC, "non-uniform-arithmetic",
           "cl_khr_subgroup_non_uniform_arithmetic", .language = 200, .within = "sub-groups",
           .extensions = "cl_khr_subgroup_non_uniform_arithmetic", .spirv = 63)
CAPABILITY(CLUSTERED, "clustered", "cl_khr_subgroup_clustered_reduce",
           .language = 200, .within = "sub-groups",
           .extensions = "cl_khr_subgroup_clustered_reduce", .spirv = 67)
CAPABILITY(ROTATE, "rotate", "cl_khr_subgroup_rotate",
           .language = 200, .within = "sub-groups", .extensions = "cl_khr_subgroup_rotate",
           .core_in = 310, .spirv_extension = "SPV_KHR_subgroup_rotate")
CAPABILITY(INTEL_SUB_GROUPS, "intel-sub-groups", "cl_intel_subgroups",
           .language = 200, .within = "sub-groups", .extensions = "cl_intel_subgroups")
CAPABILITY(INTEL_CHAR, "intel-char", "cl_intel_subgroups_char",
           .language = 200, .within = "intel-sub-groups", .extensions = "cl_intel_subgroups_char")
CAPABILITY(INTEL_SHORT, "intel-short", "cl_intel_subgroups_short",
           .language = 200, .within = "intel-sub-groups", .extensions = "cl_intel_subgroups_short")
CAPABILITY(INTEL_LONG, "intel-long", "cl_intel_subgroups_long",
           .language = 200, .within = "intel-sub-groups", .extensions = "cl_intel_subgroups_long")
CAPABILITY(INTEL_LOCAL_BLOCKS, "intel-local-blocks", "cl_intel_subgroup_local_block_io",
           .language = 200, .within = "intel-sub-groups",
           .extensions = "cl_intel_subgroup_local_block_io")
#define FLOAT_ATOMICS(name, id, words, query, bits)                                                \
    CAPABILITY(name, id, words, .language = 200, .extensions = "cl_ext_float_atomics",             \
               BITS(query, bits))
FLOAT_ATOMICS(F16_ADD, "f16-add", "atomic sums of half", DEVICE_HALF_FP_ATOMICS, FP_ATOMIC_ADD)
FLOAT_ATOMICS(F32_ADD, "f32-add", "atomic sums of float", DEVICE_SINGLE_FP_ATOMICS, FP_ATOMIC_ADD)
FLOAT_ATOMICS(F64_ADD, "f64-add", "atomic sums of double", DEVICE_DOUBLE_FP_ATOMICS, FP_ATOMIC_ADD)
FLOAT_ATOMICS(F16_MIN_MAX, "f16-min-max", "atomic extremes of half", DEVICE_HALF_FP_ATOMICS,
              FP_ATOMIC_MIN_MAX)
FLOAT_ATOMICS(F32_MIN_MAX, "f32-min-max", "atomic extremes of float", DEVICE_SINGLE_FP_ATOMICS,
              FP_ATOMIC_MIN_MAX)
FLOAT_ATOMICS(F64_MIN_MAX, "f64-min-max", "atomic extremes of double", DEVICE_DOUBLE_FP_ATOMICS,
              FP_ATOMIC_MIN_MAX)
#undef FLOAT_ATOMICS
CAPABILITY(COMMAND_BUFFER, "command-buffer", "cl_khr_command_buffer on a plain queue",
           .extensions = "cl_khr_command_buffer",
           AT_MOST(DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES, 0))
CAPABILITY(DEVICE_ENQUEUE, "device-enqueue", "kernels that enqueue kernels",
           .language = 200, .in_2_0 = true, .feature = "__opencl_c_device_enqueue", .spirv = 19)
CAPABILITY(SUGGESTED_SIZE, "suggested-size", "cl_khr_suggested_local_work_size",
           .extensions = "cl_khr_suggested_local_work_size")
CAPABILITY(HALF_INFINITIES, "half-infinities", "infinities of half precision",
           .within = "fp16", BITS(CL_DEVICE_HALF_FP_CONFIG, CL_FP_INF_NAN),
           .given_up_by = "-cl-fast-relaxed-math -cl-finite-math-only")
CAPABILITY(API_3_1, "api-3.1", "OpenCL 3.1 or later", .version = 310)
CAPABILITY(FENCE_ALL_DEVICES, "fence-all-devices", "fences at all-devices scope",
           .language = 200, .in_2_0 = true,
           BITS(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES))
CAPABILITY(SVM_ATOMICS, "svm-atomics", "SVM atomics",
           .version = 200, .within = "svm-fine",
           BITS(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_ATOMICS))
CAPABILITY(NEAREST, "nearest", "floats that round to nearest",
           BITS(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST))
CAPABILITY(DENORMALS, "denormals", "denormal floats",
           BITS(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM))
CAPABILITY(ROUNDED_DIVIDE, "rounded-divide", "correctly rounded division and sqrt",
           .language = 120, BITS(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
CAPABILITY(HALF_NEAREST, "half-nearest", "halves that round to nearest",
           .within = "fp16", BITS(CL_DEVICE_HALF_FP_CONFIG, CL_FP_ROUND_TO_NEAREST))
CAPABILITY(HALF_DENORMALS, "half-denormals", "denormal halves",
           .within = "fp16", BITS(CL_DEVICE_HALF_FP_CONFIG, CL_FP_DENORM))
CAPABILITY(IMAGES, "images", "images",
           .language = 120, .version = 120, .macro = "__opencl_c_images",
           BITS(CL_DEVICE_IMAGE_SUPPORT, CL_TRUE))
CAPABILITY(WRITTEN_3D, "3d-writes", "writes to 3-D images",
           .within = "images", .in_2_0 = true, .extensions = "cl_khr_3d_image_writes",
           .macro = "__opencl_c_3d_image_writes")
CAPABILITY(READ_WRITE_IMAGES, "read-write-images", "images that one kernel reads and writes",
           .language = 200, .within = "images", .in_2_0 = true,
           .feature = "__opencl_c_read_write_images")
CAPABILITY(DEPTH_IMAGES, "depth-images", "depth images",
           .within = "images", .in_2_0 = true, .extensions = "cl_khr_depth_images")
CAPABILITY(IMAGES_OF_BUFFERS, "2d-from-buffer", "2-D images that are made from a buffer",
           .within = "images", .in_2_0 = true, .extensions = "cl_khr_image2d_from_buffer")
CAPABILITY(IMAGES_2_101010, "2-101010", "cl_ext_image_unorm_int_2_101010",
           .within = "images", .extensions = "cl_ext_image_unorm_int_2_101010")
CAPABILITY(PIPES, "pipes", "pipes",
           .language = 200, .in_2_0 = true, .feature = "__opencl_c_pipes", .spirv = 17)
#define USM(name, id, words, query)                                                                \
    CAPABILITY(name, id, words, .extensions = "cl_intel_unified_shared_memory",                    \
               BITS(query, USM_ACCESS))
USM(USM_HOST, "usm-host", "unified shared memory of the host", DEVICE_HOST_MEM_CAPABILITIES)
USM(USM_DEVICE, "usm-device", "unified shared memory of the device", DEVICE_DEVICE_MEM_CAPABILITIES)
USM(USM_SHARED, "usm-shared", "unified shared memory that moves", DEVICE_SHARED_MEM_CAPABILITIES)
#undef USM
CAPABILITY(DEVICE_ADDRESS, "device-address", "cl_ext_buffer_device_address 1.0",
           .version = 300, .extensions = "cl_ext_buffer_device_address",
           FROM_VERSION("cl_ext_buffer_device_address", 1, 0, 0))
CAPABILITY(IMMUTABLE, "immutable", "cl_ext_immutable_memory_objects",
           .extensions = "cl_ext_immutable_memory_objects")
/* Its earlier drafts have other calls. */
CAPABILITY(MUTABLE, "mutable", "cl_khr_command_buffer_mutable_dispatch 0.9.2",
           .within = "command-buffer", .extensions = "cl_khr_command_buffer_mutable_dispatch",
           FROM_VERSION("cl_khr_command_buffer_mutable_dispatch", 0, 9, 2))
CAPABILITY(MUTABLE_ARGUMENTS, "mutable-arguments", "recorded arguments that can be updated",
           .within = "mutable", BITS(DEVICE_MUTABLE_DISPATCH_CAPABILITIES, MUTABLE_ARGUMENTS))
CAPABILITY(MUTABLE_SHAPES, "mutable-shapes", "recorded sizes and offsets that can be updated",
           .within = "mutable", BITS(DEVICE_MUTABLE_DISPATCH_CAPABILITIES, MUTABLE_SHAPES))
CAPABILITY(SPECIALISATION, "specialisation", "specialisation constants",
           .version = 220, .within = "spirv")
CAPABILITY(LINK_ONCE, "link-once", "cl_khr_spirv_linkonce_odr",
           .within = "spirv", .extensions = "cl_khr_spirv_linkonce_odr")
CAPABILITY(NO_WRAP, "no-wrap", "cl_khr_spirv_no_integer_wrap_decoration",
           .within = "spirv", .extensions = "cl_khr_spirv_no_integer_wrap_decoration")
CAPABILITY(EXPECT_ASSUME, "expect-assume", "cl_khr_expect_assume",
           .within = "spirv", .extensions = "cl_khr_expect_assume")
CAPABILITY(INTEL_MODULES, "intel-modules", "cl_intel_spirv_subgroups",
           .within = "spirv", .extensions = "cl_intel_spirv_subgroups")
#define CLOCK(name, id, words, scope)                                                              \
    CAPABILITY(name, id, words, .language = 300, .within = "kernel-clock",                         \
               .macro = "__opencl_c_kernel_clock_scope_" #scope,                                   \
               BITS(DEVICE_KERNEL_CLOCK_CAPABILITIES, name##_BIT))
CAPABILITY(KERNEL_CLOCK, "kernel-clock", "cl_khr_kernel_clock",
           .language = 300, .extensions = "cl_khr_kernel_clock")
CLOCK(DEVICE_CLOCK, "device-clock", "a clock of the device", device)
CLOCK(GROUP_CLOCK, "group-clock", "a clock of the work-group", work_group)
CLOCK(SUB_GROUP_CLOCK, "sub-group-clock", "a clock of the sub-group", sub_group)
#undef CLOCK
CAPABILITY(LENGTH_HINT, "length-hint", "cl_intel_vec_len_hint", .extensions = "cl_intel_vec_len_hint")
CAPABILITY(PRAGMA_UNROLL, "pragma-unroll", "cl_nv_pragma_unroll", .extensions = "cl_nv_pragma_unroll")
CAPABILITY(SRGB_WRITES, "srgb-writes", "cl_khr_srgb_image_writes",
           .within = "images", .extensions = "cl_khr_srgb_image_writes")
CAPABILITY(WRITTEN_2D_ARRAYS, "2d-array-writes", "writes to arrays of 2-D images",
           .within = "images", .in_full_profile = true, .core_in = 200,
           .extensions = "cles_khr_2d_image_array_writes")
CAPABILITY(FENCE_WORK_ITEM, "fence-work-item", "fences at work-item scope",
           .language = 200, .in_2_0 = true,
           BITS(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM))
/* clang-format on */
