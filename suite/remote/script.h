/* Runs a shell script on the machine of a device. */
#ifndef REMOTE_SCRIPT_H
#define REMOTE_SCRIPT_H

#include "suite/plan/settings.h"

struct script {
    const char *line;        /* its $1 is a temporary directory */
    const char *name, *text; /* of a file that is written there first */
};

/* Returns the status as run_command_within does; also COMMAND_CUT_SHORT if the link keeps dropping.
 * `output` gets the end of what it printed, to be freed. */
int run_script(const struct script *script, const struct device *device,
               const struct settings *settings, char **output);
/* For a relay. */
json_t *answer_script(const json_t *request);

#endif
