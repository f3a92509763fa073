/* Packets go through a pipe, from one launch to the next. A packet is a ticket, and a value that
 * follows from it and from the round. The order of one round's packets is left open. Each item
 * tells in `refused` whether a call of its own failed, though the pipe has room for all packets. */
#include "items.h"

typedef struct {
    uint ticket;
    ushort low, high;
    uint rest[WORDS];
} packet;

#define WRITER write_only pipe packet p, global const uint *in, global uint *refused, uint turn
#define READER read_only pipe packet p, global uint *out, global uint *refused

packet packet_of(global const uint *in, uint turn, uint ticket)
{
    uint value = in[ticket] + turn * 0x10001;
    packet made = { ticket, value, value >> 16 };

    for (uint i = 0; i < WORDS; i++)
        made.rest[i] = value * (i + 2);
    return made;
}

/* Each ticket is read once in a launch, so only one item writes its element. */
void unpack(packet got, global uint *out)
{
    uint sum = got.low + (got.high << 16);

    for (uint i = 0; i < WORDS; i++)
        sum = 3 * sum + got.rest[i];
    if (got.ticket < 2 * ALL_ITEMS)
        out[got.ticket] = 3 * out[got.ticket] + sum;
}

kernel void write_plainly(WRITER)
{
    packet first = packet_of(in, turn, 2 * SLOT), second = packet_of(in, turn, 2 * SLOT + 1);

    refused[SLOT] |= write_pipe(p, &first) | write_pipe(p, &second);
}

kernel void read_plainly(READER)
{
    packet got;

    for (int i = 0; i < 2; i++) {
        if (read_pipe(p, &got) == 0)
            unpack(got, out);
        else
            refused[SLOT] = 1;
    }
}

/* The two packets of an item are written in reverse, and must be read in the order of their
 * indices. `first` is the place of the item's own in the reservation. */
#define WRITE_RESERVED(reserve, commit, count, first)                                              \
    reserve_id_t id = reserve(p, count);                                                           \
                                                                                                   \
    refused[SLOT] |= !is_valid_reserve_id(id);                                                     \
    if (!is_valid_reserve_id(id))                                                                  \
        return;                                                                                    \
    for (uint i = 2; i-- > 0;) {                                                                   \
        packet made = packet_of(in, turn, 2 * SLOT + i);                                           \
        refused[SLOT] |= write_pipe(p, id, first + i, &made);                                      \
    }                                                                                              \
    commit(p, id)

#define READ_RESERVED(reserve, commit, count, first)                                               \
    reserve_id_t id = reserve(p, count);                                                           \
    packet got;                                                                                    \
                                                                                                   \
    refused[SLOT] |= !is_valid_reserve_id(id);                                                     \
    if (!is_valid_reserve_id(id))                                                                  \
        return;                                                                                    \
    for (uint i = 0; i < 2; i++) {                                                                 \
        if (read_pipe(p, id, first + i, &got) == 0 && got.ticket % 2 == i)                         \
            unpack(got, out);                                                                      \
        else                                                                                       \
            refused[SLOT] = 1;                                                                     \
    }                                                                                              \
    commit(p, id)

kernel void write_by_item(WRITER)
{
    WRITE_RESERVED(reserve_write_pipe, commit_write_pipe, 2, 0);
}

kernel void read_by_item(READER)
{
    READ_RESERVED(reserve_read_pipe, commit_read_pipe, 2, 0);
}

kernel void write_by_group(WRITER)
{
    WRITE_RESERVED(work_group_reserve_write_pipe, work_group_commit_write_pipe, 2 * GROUP_ITEMS,
                   2 * LOCAL_ID);
}

kernel void read_by_group(READER)
{
    READ_RESERVED(work_group_reserve_read_pipe, work_group_commit_read_pipe, 2 * GROUP_ITEMS,
                  2 * LOCAL_ID);
}

/* These have one item, and nothing else uses the pipe meanwhile. */

kernel void ask_when_full(write_only pipe packet p, global uint *answers)
{
    packet extra = { 0 };

    answers[0] = get_pipe_num_packets(p);
    answers[1] = get_pipe_max_packets(p);
    answers[2] = write_pipe(p, &extra) < 0;
}

kernel void ask_when_empty(read_only pipe packet p, global uint *answers)
{
    packet extra;

    answers[0] = get_pipe_num_packets(p);
    answers[1] = get_pipe_max_packets(p);
    answers[2] = read_pipe(p, &extra) < 0;
}
