/* JSON messages, one a line, over a socket between the supervisor and a worker. */
#ifndef EXEC_CHANNEL_H
#define EXEC_CHANNEL_H

#include "suite/base/json.h"

struct channel {
    int socket;
    struct text unread;
    size_t searched; /* so much of it has no newline */
};

/* Takes the reference. A peer that has gone is noticed at the next read. */
void channel_send(const struct channel *channel, json_t *message);
/* The next whole message that has been read, or NULL. One that is not JSON comes back empty. */
json_t *channel_take(struct channel *channel);
/* Reads once, waiting if need be. False at the end of the stream. */
bool channel_read(struct channel *channel);

#endif
