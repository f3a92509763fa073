/* A broken driver, to put in front of a real one with LD_PRELOAD.
 *
 *   FAULT=NAME         a fault of this directory's C files, or a section of the FAULT_FILE
 *   FAULT_EDIT=A=>B    replace A with B in every program
 *   FAULT_SOURCE=TEXT  strike only once a program that holds TEXT was the last one to be created
 *   FAULT_ONCE=PATH    strike only if PATH does not exist yet, and create it
 *   FAULT_AS_GPU=1     with any fault, the device says that it is a GPU
 *   FAULT_AS_POCL=7.1  with any fault, the driver says that it is this release of PoCL
 *   FAULT_QUERY=NUMBER this query of clGetDeviceInfo runs out of memory
 *   FAULT_LOG=PATH     add every program's source to this file
 *
 * The trivial kernel with which a worker starts is spared, unless FAULT_SOURCE selects it. */
#ifndef INJECTOR_H
#define INJECTOR_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The function that this one stands in for. */
#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

/* Whether the latest program is one that faults apply to. */
bool program_is_target(void);
size_t last_source_length(void);
void target_program(bool is_target);
bool fault_is(const char *name);
/* Whether this fault is to strike now. */
bool strikes(const char *name);

enum origin { FROM_SOURCE, FROM_MODULE, FROM_BINARY, FROM_LINKER };
/* Records where the program came from, and returns it. */
cl_program program_made(cl_program program, enum origin origin);
/* Whether a fault of one route takes away this kernel's arguments of four bytes. */
bool loses_arguments(cl_kernel kernel);

/* What runtime.c calls in place of the real function, for the faults of arguments.c. */
cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value);
/* Before each launch. */
void set_late_arguments(cl_kernel kernel);
/* Before each launch, for the faults of conduct.c. */
bool launch_is_dropped(size_t local_size);
/* Each command's wait list, for the faults of order.c. `command` is as in "fill-ignores-waits". */
void bend_waits(const char *command, cl_uint *count, const cl_event **waits);
/* The options with which a program is really built, for the faults of programs.c; NULL for no
 * build. */
const char *options_for_build(cl_program program, const char *options);

#endif
