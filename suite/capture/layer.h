/* The OpenCL layer that records a program. It runs inside that program, so it prints nothing, and
 * passes every call on whatever becomes of its own work. */
#ifndef CAPTURE_LAYER_H
#define CAPTURE_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include "suite/capture/format.h"

/* The next layer, or the driver. */
extern const cl_icd_dispatch *next;

/* ---- store.c: the capture's files ---- */

/* Returns false if the process was not started by `clcheck capture`. */
bool store_open(void);
struct capture_counts *store_counts(void);
/* Whether the user has asked for this launch of the kernel. */
bool store_wants(const char *kernel, uint64_t number);
/* Returns their name, or NULL if there is no room for them. */
json_t *store_bytes(const void *bytes, size_t length);
/* Takes the line. Returns false if there is no room for it. */
bool store_line(json_t *line);
/* The same for the few lines that say what is missing, for which there is always room. */
void store_remark(json_t *line);
/* Why there was no room. */
extern const char no_room[];

/* ---- objects.c: what is known of the program's objects ---- */

/* Takes the record, which replaces any earlier one at this address. NULL leaves none. */
void remember(const void *handle, json_t *record);
/* A copy, or NULL. */
json_t *recall(const void *handle);
/* Adds one to the counter of that name, and returns it. */
uint64_t count_up(const char *what, const char *name);
uint64_t count_of(const char *what, const char *name);
/* Stores the device's line if it is new, and returns its id. */
json_t *device_id(cl_device_id device);

/* ---- Each of these puts its own functions into the table ---- */

void watch_programs(cl_icd_dispatch *table);
void watch_kernels(cl_icd_dispatch *table);
void watch_memory(cl_icd_dispatch *table);
void watch_launches(cl_icd_dispatch *table);

/* ---- programs.c ---- */

/* The program's "id", or the "obstacle" that keeps its launches from being replayed. */
json_t *program_state(cl_program program, cl_device_id device);

/* ---- kernels.c ---- */

/* A copy of the kernel's "name", its "program" as program_state has it, its "arguments" as they are
 * set, and the memory that it "reaches"; NULL if the driver does not know the kernel. */
json_t *kernel_state(cl_kernel kernel, cl_device_id device);
/* An address or a handle within a record. */
json_t *json_of_address(const void *address);
void *address_of_json(const json_t *value);

/* ---- memory.c ---- */

/* A stretch of a buffer, or a whole allocation of shared virtual memory. */
struct region {
    cl_mem root; /* NULL for the latter */
    uintptr_t start;
    size_t bytes;
    cl_mem_flags flags;
};

/* The allocation that holds this address; `bytes` is 0 if there is none. */
struct region shared_region(uintptr_t address);
/* Where the buffer lies in the one that it is a part of; `bytes` is 0 if the driver does not say.
 */
struct region buffer_region(cl_mem buffer);
/* To be freed; NULL if it cannot be read. */
void *read_region(cl_command_queue queue, const struct region *region);

/* ---- snapshot.c: the memory of one launch ---- */

struct snapshot {
    cl_command_queue queue;
    struct region *regions;
    size_t count;
    void **before;
    json_t *memory; /* as the launch's line has it */
};

/* Puts the arguments into the form of the launch's line, and stores the memory that they reach.
 * These two return NULL, or why they could not. */
const char *snapshot_before(struct snapshot *s, json_t *arguments, const json_t *reaches);
const char *snapshot_after(const struct snapshot *s, json_t *memory);
void snapshot_free(struct snapshot *s);

#endif
