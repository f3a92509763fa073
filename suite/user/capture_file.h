/* Reads what `clcheck capture` has written. Damage ends the program, with the file and the cause.
 */
#ifndef USER_CAPTURE_FILE_H
#define USER_CAPTURE_FILE_H

#include "suite/capture/format.h"
#include "suite/case/shape.h"

/* The objects are the file's lines, and have been checked. */
struct capture {
    char *directory;
    json_t *devices, *programs; /* by id; a program has its "number", and the "status" of a build
                                   that returned */
    json_t *sources;            /* for captured_source */
    /* Programs, launches, what was skipped, and notices, in order. A launch that returned has its
     * "after", and its "follows" is that launch itself. */
    json_t *entries;
    char *damage;        /* NULL, or why it is not whole */
    bool is_counted;     /* its end says how many launches the program made */
    bool has_ended_well; /* no signal has ended the program */
    uint64_t launches_made;
};

/* A directory that holds a capture, or the file within it. */
bool is_capture(const char *operand);
struct capture capture_read(const char *operand);
void capture_free(struct capture *capture);

/* Of a unit, an include or a memory. */
size_t stored_size(const json_t *holder);
/* To be freed. */
struct text stored_bytes(const struct capture *capture, const json_t *name);
/* The bytes of a large memory, which many launches may share. They last, and cannot be written.
 * NULL for a small one. */
const void *mapped_memory(const struct capture *capture, const json_t *memory);

/* Its `dims` is 0 if clcheck cannot take it. */
struct shape captured_shape(const json_t *launch);
/* -1 if there is no such kind. */
int captured_kind(const json_t *memory);

/* ---- capture_images.c ---- */
/* These return false if it is none, or one that clcheck does not know. */
bool captured_image(const json_t *launch, size_t memory, struct trial_image *image);
bool captured_sampler(const json_t *argument, struct trial_sampler *sampler);

/* ---- capture_sources.c ---- */
/* Both are to be freed. The first is such as program-3.cl. */
char *captured_file_name(const json_t *program, size_t unit);
char *captured_source(const struct capture *capture, const json_t *program, size_t unit);

#endif
