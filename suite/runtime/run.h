/* One run of a case's steps, as the files that carry them out share it. */
#ifndef RUNTIME_RUN_H
#define RUNTIME_RUN_H

#include "suite/runtime/memory.h"
#include "suite/runtime/programs.h"

/* What a step leaves behind until the run ends. */
struct remains {
    struct variable event; /* of a gate, and of a command that is awaited or has that form */
    struct variable map_event;
    struct variable point, mutable; /* of a recorded launch */
    struct variable address;        /* that it writes */
    struct variable clone, *parts; /* of a launch, which has a place in `parts` for each argument */
    struct variable opener;        /* of a gate that another thread opens */
    bool opened;                   /* of a gate */
};

struct run {
    const struct caller *c;
    struct context *context;
    const struct program_cache *programs;
    const struct test_case *tc;
    struct memory memory;
    struct variable *queues; /* the first is the context's */
    struct variable device_queue, command_buffer;
    const struct variable *last_point; /* in the command buffer; NULL once that is final */
    struct variable samplers[8 * TRIAL_ADDRESSING_COUNT]; /* one for each that there can be */
    size_t shut_gates;
    struct remains *remains; /* one for each step */
};

size_t step_number(const struct run *r, const struct step *step);
/* A copy of the bytes for one call. The driver may not read past its end, nor once the call has
 * returned. The numbers name it. */
struct variable lend(const struct caller *c, struct operand bytes, struct operand size, size_t step,
                     size_t index);
void spoil(const struct caller *c, const struct variable *scratch, struct operand size);

/* arguments.c */
struct operand argument_size(const struct caller *c, const struct argument *a);
/* For clSetKernelArg. It is not for a part, nor for memory that has an address. */
struct operand argument_value(struct run *r, const struct argument *a);
/* Sets all that the launch does not keep, and names the memory that it reaches. */
void set_arguments(struct run *r, const struct step *step, struct operand kernel);
void release_samplers(struct run *r);

/* command_buffer.c */
/* A launch's shape. */
struct range {
    struct operand dims, offset, global, local;
};

void record_launch(struct run *r, const struct step *step, struct operand kernel,
                   struct range range);
void update_launch(struct run *r, const struct step *step, struct range range);
void replay_launches(struct run *r, struct command k);

/* launch.c */
void run_launch(struct run *r, const struct step *step, struct command command);
/* Releases what was made for this launch alone. */
void release_launch(const struct run *r, const struct step *step);
/* Takes this launch, and those in own threads that follow it. Returns how many they are. */
size_t run_threads(struct run *r, const struct step *first);
void run_query(const struct run *r, const struct step *step);

/* transfer.c */
void run_transfer(const struct run *r, const struct step *step, struct command command);
/* The command that begins a step's mapping, from the step's own. */
struct command begin_mapping(const struct run *r, struct command k);
struct operand map_flags(const struct command *k, bool writes);
/* Waits for the mapping, if its call has not. */
void await_mapping(const struct run *r, struct command k);

/* pixel_transfer.c */
void fill_pixels(const struct run *r, const struct step *step, struct command k);
void copy_pixels(const struct run *r, const struct step *step, struct command k);

/* ---- steps.c ---- */
/* Runs the steps of a case once, with its memory, queues and events. */
void run_steps(const struct caller *c, struct context *context,
               const struct program_cache *programs, struct test_case *tc);

#endif
