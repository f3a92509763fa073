#include "suite/exec/channel.h"

#include "suite/base/interrupt.h"
#include "suite/base/self.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

bool channel_send(const struct channel *channel, json_t *message)
{
    leave_if_forked();
    char *dumped = json_dumps(message, JSON_COMPACT), *line = format_string("%s\n", dumped);
    const size_t length = strlen(line);
    size_t sent = 0;

    while (sent < length) {
        ssize_t count = send(channel->socket, line + sent, length - sent, MSG_NOSIGNAL);
        if (count < 0 && (errno != EINTR || interrupted()))
            break;
        sent += (size_t)MAX(count, 0);
    }
    free(line);
    free(dumped);
    json_decref(message);
    return sent == length;
}

json_t *channel_take(struct channel *channel)
{
    struct text *unread = &channel->unread;
    const char *end =
        memchr(text_string(unread) + channel->searched, '\n', unread->length - channel->searched);

    channel->searched = end ? 0 : unread->length;
    if (!end)
        return NULL;
    size_t length = (size_t)(end + 1 - unread->data);
    json_t *message = json_loadb(unread->data, length, 0, NULL);
    unread->length -= length;
    memmove(unread->data, unread->data + length, unread->length + 1);
    return message ? message : json_object();
}

bool channel_read(struct channel *channel)
{
    char block[1 << 14];
    ssize_t count = read(channel->socket, block, sizeof block);

    if (count > 0)
        text_add_bytes(&channel->unread, block, (size_t)count);
    return count > 0 || (count < 0 && errno == EINTR);
}

json_t *channel_receive(struct channel *channel)
{
    json_t *message;

    while (!(message = channel_take(channel)))
        if (!channel_read(channel))
            return NULL;
    return message;
}

void channel_limit_sending(const struct channel *channel, double seconds)
{
    const struct timeval limit = { .tv_sec = (time_t)seconds };

    setsockopt(channel->socket, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

void channel_forget(struct channel *channel)
{
    text_free(&channel->unread);
    channel->searched = 0;
}

void channel_close(struct channel *channel)
{
    close(channel->socket);
    channel_forget(channel);
}
