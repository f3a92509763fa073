/* JSON messages, one a line, over a socket between the supervisor and a worker. */
#ifndef WORKER_CHANNEL_H
#define WORKER_CHANNEL_H

#include "suite/base/json.h"

/* How often to look at the time, at how much the driver has printed, and whether a silent worker
 * has died while a child of its holds the socket open. */
#define LOOK_MILLISECONDS 10

struct channel {
    int socket;
    struct text unread;
    size_t searched; /* so much of it has no newline */
};

/* Takes the reference, and returns whether it was all sent. It fails once the peer has taken
 * nothing for so long, unless that is 0. It reads while it waits, since a peer whose own sending is
 * blocked takes nothing. */
bool channel_send_within(struct channel *channel, json_t *message, double seconds);
/* The next whole message that has been read, or NULL. One that is not JSON comes back empty. */
json_t *channel_take(struct channel *channel);
/* Reads once, waiting if need be. False at the end of the stream. */
bool channel_read(struct channel *channel);
/* Waits at most so long, or until a signal comes. Returns whether a read would not wait. */
bool channel_is_readable(const struct channel *channel, int milliseconds);
void channel_close(struct channel *channel);

#endif
