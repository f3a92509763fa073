/* The OpenCL layer that records a program. It runs inside that program, so it prints nothing, and
 * passes every call on whatever becomes of its own work. */
#ifndef CAPTURE_LAYER_H
#define CAPTURE_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include "suite/capture/format.h"

/* The next layer, or the driver. */
extern const cl_icd_dispatch *next;

/* Takes the brackets off a list of parameters in a table of calls. */
#define UNPACK(...) __VA_ARGS__

/* ---- store.c: the capture's files ---- */

/* Returns false if the process was not started by `clcheck capture`. */
bool store_open(void);
extern struct capture_counts *shared_counts;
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
/* The record itself, or NULL. It is for a kernel, which only one thread may use at a time. */
json_t *borrow(const void *handle);
/* Adds `more` to the counter of that name, and returns it. */
uint64_t add_to_count(const char *what, const char *name, uint64_t more);
/* Stores the device's line if it is new, and returns its id. */
json_t *device_id(cl_device_id device);

/* ---- Each of these puts its own functions into the table ---- */

void watch_programs(cl_icd_dispatch *table);
void watch_kernels(cl_icd_dispatch *table);
void watch_memory(cl_icd_dispatch *table);
void watch_waiting(cl_icd_dispatch *table);
void watch_writers(cl_icd_dispatch *table);
void watch_launches(cl_icd_dispatch *table);

/* ---- sources.c ---- */

struct unit_build {
    json_t *record; /* of a program with one unit */
    const char *options;
    cl_uint header_count;
    const cl_program *headers;
    const char **header_names;
};

/* Gives the unit its options and included files. The record may get an "obstacle", and gets
 * "variables" if it may have some that last. */
void complete_unit(struct unit_build b);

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

bool regions_overlap(const struct region *a, const struct region *b);
/* The allocation that holds this address; `bytes` is 0 if there is none. */
struct region shared_region(const void *address);
/* Where the buffer lies in its parent; `bytes` is 0 if the driver does not say. */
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

/* ---- waiting.c ---- */

/* Waits for all that a launch would wait for, and until no other launch is being recorded. Returns
 * NULL, and then `end_turn` must follow; or else why it must not wait. */
const char *await_turn(cl_command_queue queue, cl_uint count, const cl_event *waits);
void end_turn(void);
/* Nothing in the queue is waited for until the event has ended. NULL stands for all queues. */
void note_stuck(cl_event event, cl_command_queue queue);
bool has_ended(cl_event event);

/* ---- writers.c ---- */

/* A call that enqueues a command which may write. */
struct writing {
    uint64_t call;
    cl_event *event, own;
};

/* Takes the program's place for the event, which may be NULL, and returns the one to use. */
cl_event *begin_writing(struct writing *w, cl_event *event);
void add_target(const struct writing *w, struct region target);
/* Returns the call's status. */
cl_int end_writing(const struct writing *w, cl_int status);
/* The second says whether anything else may have written the memory since the first. */
void watch_for_writers(void);
bool was_disturbed(const struct snapshot *s);

#endif
