/* The supervisor's transport to one worker, which is a process of this machine or stands behind a
 * link. The functions are those of process.h. */
#ifndef REMOTE_TRANSPORT_H
#define REMOTE_TRANSPORT_H

#include "suite/remote/link.h"

struct transport {
    bool is_open, is_remote;
    bool link_dropped; /* once it is stopped: then its ending means nothing */
    struct process process;
    struct link *link;
    const char *dump_directory; /* gets what a remote worker has dumped */
};

/* `remote` is the command of --remote, or NULL. */
void transport_start(struct transport *t, const char *remote,
                     const struct driver_environment *environment, const struct settings *settings);
/* Takes the reference. */
void transport_send(struct transport *t, json_t *message);
enum wait_event transport_wait(struct transport *t, struct countdown *limit, json_t **message);
/* Only a relay's report counts as the end of a remote worker. Without it, the link has dropped. */
struct group_ending transport_stop(struct transport *t, double grace, char **output);

#endif
