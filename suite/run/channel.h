/* JSON messages, one a line, over a socket between the supervisor and a worker. */
#ifndef RUN_CHANNEL_H
#define RUN_CHANNEL_H

#include "suite/core/text.h"

#include <jansson.h>

struct channel {
    int socket;
    struct text unread;
};

/* Takes the reference. A peer that has gone is noticed at the next read. */
void channel_send(const struct channel *channel, json_t *message);
/* The next whole message that has been read, or NULL. One that is not JSON comes back empty. */
json_t *channel_take(struct channel *channel);
/* Reads once, waiting if need be. False at the end of the stream. */
bool channel_read(struct channel *channel);

/* Any bytes as a JSON value, and back; NULL stays NULL. The result is to be freed. */
json_t *bytes_to_json(const char *string);
char *bytes_from_json(const json_t *value);

#endif
