/* A link is one run of the --remote command, with a relay (relay.h) at its remote end. It holds one
 * worker at a time, and outlives it, since a connection costs more than a worker. */
#ifndef REMOTE_LINK_H
#define REMOTE_LINK_H

#include "suite/plan/settings.h"
#include "suite/worker/process.h"

/* The links to one machine. Threads may share it. */
struct link_pool *link_pool_open(void);
void link_pool_close(struct link_pool *pool);
/* Cases run between these two, which do nothing for NULL. A case that runs `alone` waits for all
 * others to end, and keeps them from starting. */
void link_pool_enter(struct link_pool *pool, bool alone);
void link_pool_leave(struct link_pool *pool);
/* Of the remote machine, once a link has been made. */
unsigned remote_processors(const struct link_pool *pool);

/* An idle link of the settings' pool, or a new one. If no link has ever been made, a failure ends
 * the program. Otherwise it tries for as long as a machine may take to restart, and returns NULL
 * from then on. The other functions take NULL for a link that has dropped. */
struct link *link_take(const char *command, const struct settings *settings);
/* Takes the reference. */
void link_send(struct link *link, json_t *message);
/* EVENT_ENDED means that the link has dropped. The limit is on the worker's silence, by the
 * relay's clock, so that no time on the link counts. */
enum wait_event link_wait(struct link *link, const struct countdown *limit, json_t **message);
/* As process_stop, and gives the link back. The worker's dumps go into the directory, if there is
 * one. Only the relay's report counts as a worker's end: this returns false if the link has
 * dropped. */
bool link_stop_worker(struct link *link, double grace, const char *dump_directory,
                      struct group_ending *ending, char **output);
/* Sends a request for the relay itself over any link, and over another if that drops. Returns the
 * answer; NULL if links keep dropping, or after a signal. */
json_t *ask_relay(const char *command, const struct settings *settings, json_t *request);

#endif
