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
/* clang-format on */
