/* Every kind of memory that a buffer can be placed in, one row each. It is included where
 * MEMORY_KIND is defined.
 *
 * A row has the name that follows TRIAL_; the family FAMILY_memory in suite/runtime/ that makes,
 * passes, writes, reads and releases it; and the flags that the family makes it with. Its other
 * fields are explained in suite/case/case.h. */

/* clang-format off */
/* These two are sub-buffers between guard zones. */
MEMORY_KIND(BUFFER, buffer, CL_MEM_COPY_HOST_PTR, .handle = HANDLE_OBJECT, .packed = true)
MEMORY_KIND(HOST_POINTER, buffer, CL_MEM_USE_HOST_PTR, .handle = HANDLE_OBJECT)
/* A kernel may only read one of these three if it is an input. The host pointer is aligned only as
 * its type is. */
MEMORY_KIND(WHOLE_BUFFER, buffer, CL_MEM_COPY_HOST_PTR, .handle = HANDLE_OBJECT, .unguarded = true)
MEMORY_KIND(WHOLE_HOST_POINTER, buffer, CL_MEM_USE_HOST_PTR,
            .handle = HANDLE_OBJECT, .unguarded = true)
MEMORY_KIND(WHOLE_HOST_ALLOCATED, buffer, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
            .handle = HANDLE_OBJECT, .unguarded = true)
/* For copies and queries. */
MEMORY_KIND(HOST_ONLY, host, 0, .handle = HANDLE_NONE)
MEMORY_KIND(SVM_COARSE, svm, CL_MEM_READ_WRITE,
            .handle = HANDLE_POINTER, .needs = "svm-coarse", .like_a_buffer = true)
MEMORY_KIND(SVM_FINE, svm, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER,
            .handle = HANDLE_POINTER, .needs = "svm-fine", .like_a_buffer = true)
MEMORY_KIND(SVM_SYSTEM, host, 0,
            .handle = HANDLE_POINTER, .needs = "svm-system", .like_a_buffer = true)
MEMORY_KIND(SVM_ATOMICS, svm, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS,
            .handle = HANDLE_POINTER, .needs = "svm-atomics")
MEMORY_KIND(USM_HOST, usm_host, 0, .handle = HANDLE_POINTER, .needs = "usm-host", .like_a_buffer = true)
MEMORY_KIND(USM_SHARED, usm_shared, 0,
            .handle = HANDLE_POINTER, .needs = "usm-shared", .like_a_buffer = true)
MEMORY_KIND(USM_DEVICE, usm_device, 0,
            .handle = HANDLE_POINTER, .needs = "usm-device", .like_a_buffer = true, .unmapped = true)
/* A buffer that a kernel is given by its address. */
MEMORY_KIND(DEVICE_ADDRESS, addressed, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
            .handle = HANDLE_OBJECT, .needs = "device-address", .unguarded = true, .addressed = true)
/* For an input. The number is CL_MEM_IMMUTABLE_EXT. */
MEMORY_KIND(IMMUTABLE, buffer, 0x40 | CL_MEM_COPY_HOST_PTR,
            .handle = HANDLE_OBJECT, .needs = "immutable", .unguarded = true)
/* Images are declared as the first of these. The last gets its contents by a write. */
MEMORY_KIND(IMAGE, image, CL_MEM_COPY_HOST_PTR, .handle = HANDLE_IMAGE, .unguarded = true)
MEMORY_KIND(IMAGE_HOST_POINTER, image, CL_MEM_USE_HOST_PTR, .handle = HANDLE_IMAGE, .unguarded = true)
MEMORY_KIND(IMAGE_HOST_ALLOCATED, image, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
            .handle = HANDLE_IMAGE, .unguarded = true)
MEMORY_KIND(IMAGE_WRITTEN, image, 0, .handle = HANDLE_IMAGE, .unguarded = true)
/* Only `trial_pipe` makes one. */
MEMORY_KIND(PIPE, pipe, 0, .handle = HANDLE_PIPE, .needs = "pipes", .unguarded = true)
/* clang-format on */
