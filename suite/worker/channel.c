#include "suite/worker/channel.h"

#include "suite/base/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

bool channel_send_within(struct channel *channel, json_t *message, double seconds)
{
    char *line AUTO_FREE = json_dumps(message, JSON_COMPACT);
    const size_t length = strlen(line) + 1;
    struct countdown limit = countdown_start(seconds);
    struct pollfd polled = { channel->socket, POLLIN | POLLOUT, 0 };
    size_t sent = 0;

    json_decref(message);
    line[length - 1] = '\n';
    while (sent < length) {
        ssize_t count =
            send(channel->socket, line + sent, length - sent, MSG_NOSIGNAL | MSG_DONTWAIT);

        if (count > 0) {
            sent += (size_t)count;
            limit = countdown_start(seconds);
            continue;
        }
        if (errno != EAGAIN || interrupted() || countdown_is_over(&limit))
            break;
        if (poll(&polled, 1, LOOK_MILLISECONDS) > 0 && (polled.revents & POLLIN) &&
            !channel_read(channel))
            break;
    }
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

bool channel_is_readable(const struct channel *channel, int milliseconds)
{
    struct pollfd polled[] = { { channel->socket, POLLIN, 0 },
                               { interrupt_descriptor(), POLLIN, 0 } };

    poll(polled, COUNT(polled), milliseconds);
    return polled[0].revents;
}

void channel_close(struct channel *channel)
{
    close(channel->socket);
    text_free(&channel->unread);
}
