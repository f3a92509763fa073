/* The files of the source tree that are built into the program. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *path; /* from the top of the source tree; NULL ends the table */
    const unsigned char *text;
};

extern const struct embedded_file embedded_files[];

/* Of all files that the program is built from. */
extern const char source_checksum[];

#endif
