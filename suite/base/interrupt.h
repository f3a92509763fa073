/* SIGINT, SIGTERM, SIGHUP and SIGPIPE, put off until the run has cleaned up. */
#ifndef BASE_INTERRUPT_H
#define BASE_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(void);
bool interrupted(void);
/* Becomes readable at the first signal, and stays so. */
int interrupt_descriptor(void);
/* A batch system signals a job's processes one by one. So when a child has got a signal, this waits
 * a second for our own. */
void await_own_signal(void);
/* Ends the process by the signal that was caught, if one was. */
void interrupt_finish(void);

#endif
