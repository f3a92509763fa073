/* Other programs. */
#ifndef CORE_COMMAND_H
#define CORE_COMMAND_H

/* The user's C compiler, as the first words of a command line. */
#define C_COMPILER "${CC:-cc}"
#define COMMAND_NOT_FOUND 127

/* Runs a shell line to its end, and returns its status as the shell would give it. */
int run_command_line(const char *line);

#endif
