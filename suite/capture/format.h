/* What the layer, the `capture` command and the reader of captures share. docs/capture.md
 * describes the files. */
#ifndef CAPTURE_FORMAT_H
#define CAPTURE_FORMAT_H

#include "suite/base/files.h"
#include "suite/base/json.h"

#include <stdatomic.h>

#define CAPTURE_FORMAT 2
#define CAPTURE_FILE "capture.jsonl"
#define CAPTURE_BYTES "bytes"
/* It names the capture's directory for the layer. */
#define CAPTURE_VARIABLE "CLCHECK_CAPTURE"
/* A `struct capture_counts`, which all processes of the program map while it runs. */
#define CAPTURE_COUNTS ".counts"

/* The `lost` of a launch that is replayed only if it may have hung the program. */
#define LOST_TO_THE_HOST "it seems to wait for the host"

#define MOST_CAPTURED_LAUNCHES 10000
/* Of a program whose variables last from launch to launch. */
#define MOST_DEPENDENT_LAUNCHES 100
#define LARGEST_CAPTURED_BUFFER (256 * MEBIBYTE)

struct capture_counts {
    _Atomic uint64_t bytes;
    atomic_uint processes, seen, begun, skipped, thinned;
    atomic_int write_error; /* as errno; nothing is recorded after it */
};

/* Whether a file may be so large. A write past the limit would end the program by a signal. */
bool capture_may_grow_to(size_t bytes);
/* Takes the object, adds its sum, and appends it as a line. Returns 0, or an error as errno. */
int capture_append(const char *directory, json_t *line);
/* Takes the sum out of a line that was read, and returns whether it was right. */
bool capture_sum_holds(json_t *line);
/* The name under which these bytes are stored. To be freed. */
char *capture_bytes_name(const void *bytes, size_t length);
/* The hash of a JSON value, as a string. */
json_t *capture_id(const json_t *value);

#endif
