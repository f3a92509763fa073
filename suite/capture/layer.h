/* The OpenCL layer that records a program. It runs inside that program, so it prints nothing, and
 * passes every call on whatever becomes of its own work. */
#ifndef CAPTURE_LAYER_H
#define CAPTURE_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include "suite/capture/format.h"
#include "suite/capture/rows.h"

/* The next layer, or the driver. */
extern const cl_icd_dispatch *next;

/* ---- store.c: the capture's files ---- */

/* Returns false if the process was not started by `clcheck capture`. */
bool store_open(void);
extern struct capture_counts *shared_counts;
/* Whether the user has asked for this kernel, and for this launch of it. */
bool store_wants_kernel(const char *kernel);
bool store_wants(const char *kernel, uint64_t number);
/* Whether a launch is left out as one repeat too many. `repeat` counts the launches of one kernel
 * of one program, from 1. */
bool store_thins_out(uint64_t repeat);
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
void watch_extensions(cl_icd_dispatch *table);

/* ---- extensions.c: the functions that a program gets by their names ---- */

/* Each list ends with a NULL name. */
struct extension {
    const char *name;
    any_function *wrapper;
};

extern const struct extension program_extensions[], kernel_extensions[], memory_extensions[],
    writer_extensions[], command_buffer_extensions[];

/* These return the driver's own function, for the platform of that object. */
any_function *extension_of_device(cl_device_id device, const char *name);
any_function *extension_of_context(cl_context context, const char *name);
any_function *extension_of_queue(cl_command_queue queue, const char *name);
any_function *extension_of_kernel(cl_kernel kernel, const char *name);
/* What a call that makes something gives for a context that is not valid. */
void *refuse_context(cl_int *code);
/* NULL if the driver does not say. */
cl_device_id device_of_queue(cl_command_queue queue);
cl_device_id first_device_of(cl_context context);
/* As CL_MAKE_VERSION gives it; 0 if the device does not say. */
cl_version extension_version(cl_device_id device, const char *extension);

/* The wrapper of a function is called wrap_NAME, and has its type. */
#define EXTENSION(name)                                                                            \
    {                                                                                              \
#name, (any_function *)wrap_##name                                                         \
    }
#define REAL(name, of, object) ((__typeof__(wrap_##name) *)extension_of_##of(object, #name))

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

/* The program's "id", or the "obstacle" that keeps its launches from being replayed. If its
 * variables last from launch to launch, "lasting" names this build of it on this device. */
json_t *program_state(cl_program program, cl_device_id device);

/* ---- kernels.c ---- */

/* A copy of the kernel's "name", its "program" as program_state has it, its "arguments" as they are
 * set, the memory that it "reaches", and whether it has "indirect" access; NULL if the driver does
 * not know the kernel. */
json_t *kernel_state(cl_kernel kernel, cl_device_id device);
/* An address or a handle within a record. */
json_t *json_of_address(const void *address);
void *address_of_json(const json_t *value);

/* ---- memory.c ---- */

/* A stretch of a buffer, an image, or a whole allocation of shared memory. */
struct region {
    cl_mem root; /* the object that holds it; NULL for shared memory */
    uintptr_t start;
    size_t bytes;
    cl_mem_flags flags;
    const char *kind; /* as the capture has it; NULL for what cannot be recorded */
    cl_mem image;     /* or NULL */
    bool is_written;  /* by the launch at hand, as far as its parameters tell */
};

bool regions_overlap(const struct region *a, const struct region *b);
/* The allocation that holds this address; `bytes` is 0 if there is none. */
struct region shared_region(const void *address);
/* Where the object lies in its parent; `bytes` is 0 if the driver does not say. */
struct region object_region(cl_mem object);
/* What an argument or a "reaches" of kernel_state stands for; `bytes` is 0 for no memory. */
struct region argument_region(const json_t *argument);
/* To be freed; NULL if it cannot be read. */
void *read_region(cl_command_queue queue, const struct region *region);

/* ---- images.c ---- */

/* The "type", "order", "channel_type" and "size" of the image; NULL if it has several samples or
 * levels. */
json_t *image_state(cl_mem image);
/* Fills in the region that copies and reads take, and returns the bytes of those pixels. */
size_t image_extent(cl_mem image, size_t extent[3]);
json_t *sampler_state(cl_sampler sampler);

/* ---- snapshot.c: the memory of one launch ---- */

struct snapshot {
    cl_command_queue queue;
    struct region *regions;
    size_t count;
    void **before;
    json_t *memory; /* as the launch's line has it */
};

/* These three return NULL, or why they could not. The first finds the regions that a kernel_state
 * reaches, and puts its arguments into the form of the launch's line. The others store what the
 * regions hold, or what `copies` of them hold if that is not NULL. */
const char *snapshot_gather(struct snapshot *s, json_t *kernel);
const char *snapshot_before(struct snapshot *s, const struct region *copies);
const char *snapshot_after(const struct snapshot *s, const struct region *copies, json_t *memory);
/* Drops what snapshot_before has read. */
void snapshot_forget(struct snapshot *s);
void snapshot_free(struct snapshot *s);

/* ---- lines.c: which launches are recorded, and their lines ---- */

struct grid {
    cl_uint dims;
    const size_t *offset, *global, *local;
};

/* The keys of a launch's line that say so; NULL if it has no global size of one to three
 * dimensions. */
json_t *grid_state(struct grid grid);
/* Counts a launch. Returns its number if it is to be recorded, and else 0. */
uint64_t number_launch(const json_t *kernel);
/* Why the launch cannot be recorded, as far as that is known without waiting for it; or NULL. */
const char *plain_obstacle(const json_t *kernel, const json_t *grid);
void note_skip(const json_t *kernel, uint64_t number, const char *obstacle);
/* For a launch that has run, and is not in the capture. */
void note_unrecorded(const json_t *kernel);
/* The kernel's state is as snapshot_gather has left it. Returns the launch's id, or NULL if there
 * is no room. */
json_t *store_launch(const json_t *kernel, const json_t *grid, uint64_t number,
                     const struct snapshot *s);
/* For a launch that was refused with this status, or has run. `lost` is NULL, or why its outputs
 * cannot be had. */
void store_outcome(const json_t *id, const struct snapshot *s, const struct region *copies,
                   cl_int status, const char *lost);

/* ---- waiting.c ---- */

/* Waits for all that a launch would wait for, and until no other launch is being recorded. Returns
 * NULL, and then `end_turn` must follow; or else why it must not wait. */
const char *await_turn(cl_command_queue queue, cl_uint count, const cl_event *waits);
void end_turn(void);
/* Nothing in the queue is waited for until the event has ended. NULL stands for all queues. */
void note_stuck(cl_event event, cl_command_queue queue);
bool has_ended(cl_event event);
/* Returns whether it has ended within that time. */
bool ends_within(cl_event event, cl_command_queue queue, double seconds);

/* ---- writers.c ---- */

/* A call that enqueues a command which may write. */
struct writing {
    uint64_t call;
    size_t targets;
    cl_event *event, own;
};

/* Takes the program's place for the event, which may be NULL, and returns the one to use. */
cl_event *begin_writing(struct writing *w, cl_event *event);
void add_target(struct writing *w, struct region target);
/* Adds what a kernel_state may write. */
void add_kernel_targets(struct writing *w, const json_t *kernel);
/* Whether the memory of a kernel_state lets the host take part in its launch. */
bool host_takes_part(const json_t *kernel);
/* Returns the call's status. */
cl_int end_writing(const struct writing *w, cl_int status);
/* The second says whether anything else may have written the memory since the first. */
void watch_for_writers(void);
bool was_disturbed(const struct snapshot *s);
void stop_watching_writers(void);

#endif
