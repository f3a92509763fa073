/* Reads what `clcheck capture` has written. Damage ends the program, with the file and the cause.
 */
#ifndef USER_CAPTURE_FILE_H
#define USER_CAPTURE_FILE_H

#include "suite/capture/format.h"
#include "suite/case/shape.h"

/* The objects are the file's lines, and have been checked. */
struct capture {
    char *directory;
    json_t *devices, *programs; /* by id; a program whose build returned has its "status" */
    /* Programs, launches, what was skipped, and notices, in order. A launch that returned has its
     * "after". */
    json_t *entries;
    char *damage;    /* NULL, or why it is not whole */
    bool is_counted; /* its end says how many launches the program made */
    uint64_t launches_made;
};

/* A directory that holds a capture, or the file within it. */
bool is_capture(const char *operand);
struct capture capture_read(const char *operand);
void capture_free(struct capture *capture);

/* These take the name of stored bytes. What they return is to be freed. */
char *stored_path(const struct capture *capture, const json_t *name);
struct text stored_bytes(const struct capture *capture, const json_t *name);

/* Its `dims` is 0 if clcheck cannot take it. */
struct shape captured_shape(const json_t *launch);
/* -1 if there is no such kind. */
int captured_kind(const json_t *memory);

#endif
