/* SIGINT, SIGTERM, SIGHUP and SIGPIPE, put off until the run has cleaned up. */
#ifndef BASE_INTERRUPT_H
#define BASE_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(void);
bool interrupted(void);
/* Becomes readable at the first signal, and stays so. */
int interrupt_descriptor(void);
/* Ends the process by the signal that was caught, if one was. */
void interrupt_finish(void);

#endif
