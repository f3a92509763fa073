#include "suite/worker/channel.h"

#include "suite/base/interrupt.h"
#include "suite/base/self.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static struct text line_of(json_t *message)
{
    char *dumped = json_dumps(message, JSON_COMPACT);
    struct text line = { 0 };

    text_add(&line, dumped);
    text_add(&line, "\n");
    free(dumped);
    json_decref(message);
    return line;
}

bool channel_send(const struct channel *channel, json_t *message)
{
    leave_if_forked();
    struct text line = line_of(message);
    const size_t length = line.length;
    size_t sent = 0;

    while (sent < length) {
        ssize_t count = send(channel->socket, line.data + sent, length - sent, MSG_NOSIGNAL);
        if (count < 0 && (errno != EINTR || interrupted()))
            break;
        sent += (size_t)MAX(count, 0);
    }
    text_free(&line);
    return sent == length;
}

/* Waits briefly for room to send, and reads what comes meanwhile. False at the end of the stream.
 */
static bool wait_for_room(struct channel *channel)
{
    struct pollfd polled = { channel->socket, POLLIN | POLLOUT, 0 };

    if (poll(&polled, 1, LOOK_MILLISECONDS) > 0 && (polled.revents & POLLIN))
        return channel_read(channel);
    return true;
}

bool channel_send_within(struct channel *channel, json_t *message, double seconds)
{
    struct text line = line_of(message);
    struct countdown limit = countdown_start(seconds);
    const size_t length = line.length;
    size_t sent = 0;

    while (sent < length) {
        ssize_t count =
            send(channel->socket, line.data + sent, length - sent, MSG_NOSIGNAL | MSG_DONTWAIT);

        if (count > 0) {
            sent += (size_t)count;
            limit = countdown_start(seconds);
        } else if (errno != EAGAIN || interrupted() || countdown_is_over(&limit) ||
                   !wait_for_room(channel)) {
            break;
        }
    }
    text_free(&line);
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
