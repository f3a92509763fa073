/* JSON messages, one a line, over a socket between the supervisor and a worker. */
#ifndef EXEC_CHANNEL_H
#define EXEC_CHANNEL_H

#include "suite/base/json.h"

struct channel {
    int socket;
    struct text unread;
    size_t searched; /* so much of it has no newline */
};

/* Takes the reference. Returns whether it was all sent; a peer that has gone is also noticed at the
 * next read. */
bool channel_send(const struct channel *channel, json_t *message);
/* The next whole message that has been read, or NULL. One that is not JSON comes back empty. */
json_t *channel_take(struct channel *channel);
/* Reads once, waiting if need be. False at the end of the stream. */
bool channel_read(struct channel *channel);
/* Waits for the next message. NULL at the end of the stream. */
json_t *channel_receive(struct channel *channel);
/* Has a sending fail once the peer has taken nothing for so long, unless that is 0. */
void channel_limit_sending(const struct channel *channel, double seconds);
/* Drops what has been read. */
void channel_forget(struct channel *channel);
void channel_close(struct channel *channel);

#endif
