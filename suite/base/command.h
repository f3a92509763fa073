/* Other programs. */
#ifndef BASE_COMMAND_H
#define BASE_COMMAND_H

#include "suite/base/text.h"

#include <sys/types.h>

/* The user's C compiler, as the first words of a command line. */
#define C_COMPILER "${CC:-cc}"
#define COMMAND_NOT_FOUND 127
#define COMMAND_CUT_SHORT (-1)

/* Runs a shell line to its end, and returns its status as the shell would give it. */
int run_command_line(const char *line);
/* The same with no input, and with the last `limit` bytes that it printed in `printed`, to be
 * freed. After `seconds`, unless that is 0, or after a signal, its process group is killed. */
int run_command_within(const char *line, double seconds, size_t limit, char **printed);

struct program_ending {
    int status; /* as the shell would give it */
    int signal; /* that ended it, or 0 */
    int error;  /* as errno, if it could not be started */
};

/* Runs the words as a command, with this process's streams, and stands in for it meanwhile: a
 * signal that would end this process goes to the command. */
struct program_ending run_users_program(const struct string_list *words);
/* Ends this process by the same signal, if there was one. */
void end_as(struct program_ending ending);

int wait_for_child(pid_t child);
/* Calls `visit` with each file in the directories of PATH whose name begins so, until that returns
 * true. Within a directory the highest version comes first. */
bool find_on_path(const char *prefix, bool (*visit)(const char *path, void *data), void *data);

#endif
