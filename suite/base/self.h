/* This very process, and the file that it was started from. */
#ifndef BASE_SELF_H
#define BASE_SELF_H

#include <stdbool.h>

/* The first call of the program. It puts right what a parent may have left wrong, such as a closed
 * standard stream, whose number the next file would get. */
void self_prepare(void);
/* Where the standard streams are a terminal, such as a serial line, has it pass all bytes as they
 * are. A standard error that is the same terminal is silenced. */
void make_streams_raw(void);
unsigned usable_processors(void);
/* Whether the program's file has been replaced or removed since. */
bool self_was_replaced(void);
/* A path that starts this same program, even then. To be freed. */
char *self_path(void);
/* The file that has what `dlsym` has returned. NULL if that is NULL. */
const char *library_path_of(const void *symbol);
/* Ends a copy of the process that a driver has forked and has let return. */
void leave_if_forked(void);
/* Calls the function in a copy of the process, which must have one thread. Returns its status as
 * the shell would give it. */
int run_in_child(int (*function)(void *data), void *data);

#endif
