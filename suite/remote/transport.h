/* The supervisor's contact with one worker, which is a process of this machine or stands behind a
 * link. The functions are those of process.h. */
#ifndef REMOTE_TRANSPORT_H
#define REMOTE_TRANSPORT_H

#include "suite/remote/link.h"

struct contact {
    bool is_open, is_far;
    struct process process;
    struct link *link;
    const char *dump_directory; /* gets what a far worker has dumped */
};

/* `remote` is the command of --remote, or NULL. */
void contact_start(struct contact *c, const char *remote, const char *library,
                   const struct settings *settings);
/* Takes the reference. */
void contact_send(struct contact *c, json_t *message);
enum wait_event contact_wait(struct contact *c, struct countdown *limit, json_t **message);
/* Only a relay's word counts as the end of a far worker. Without it, the link has dropped. */
struct ending contact_stop(struct contact *c, double grace, char **output);

#endif
