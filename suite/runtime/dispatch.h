/* The structures of cl_khr_command_buffer_mutable_dispatch, which differ among the releases of its
 * header. A reproducer that needs them holds a copy of this file. */
#ifndef RUNTIME_DISPATCH_H
#define RUNTIME_DISPATCH_H

#include <CL/cl.h>

struct dispatch_argument {
    cl_uint index;
    size_t size;
    const void *value;
};

struct dispatch_update {
    void *command;
    cl_uint argument_count, pointer_count, exec_info_count, dims;
    const struct dispatch_argument *arguments, *pointers;
    const void *exec_infos;
    const size_t *offset, *global, *local;
};

#endif
