/* One run of a case's steps, as the files that carry them out share it. */
#ifndef RUNTIME_RUN_H
#define RUNTIME_RUN_H

#include "suite/runtime/memory.h"
#include "suite/runtime/programs.h"

/* What a step leaves behind until the run ends. */
struct remains {
    struct variable event;         /* only a gate and an awaited step get one */
    struct variable point;         /* of a recorded launch */
    struct variable address;       /* that it writes */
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
    size_t shut_gates;
    struct remains *remains; /* one for each step */
};

size_t step_number(const struct run *r, const struct step *step);
/* A copy of the values for one call, which the driver may not read once that has returned. The
 * numbers name it. */
struct variable lend_values(const struct caller *c, const struct array *array, size_t step,
                            size_t index);
void spoil_values(const struct caller *c, struct variable *scratch, const struct array *array);

/* launch.c */
void run_launch(struct run *r, const struct step *step, struct command command);
/* Releases what was made for this launch alone. */
void release_launch(const struct run *r, const struct step *step);
/* Takes this launch, and those in own threads that follow it. Returns how many they are. */
size_t run_threads(const struct run *r, const struct step *first);
void run_query(const struct run *r, const struct step *step);

/* transfer.c */
void run_transfer(const struct run *r, const struct step *step, struct command command);

/* ---- steps.c ---- */
/* Runs the steps of a case once, with its memory, queues and events. */
void run_steps(const struct caller *c, struct context *context,
               const struct program_cache *programs, struct test_case *tc);

#endif
