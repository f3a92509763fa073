/* What real programs build on atomics at device scope. Each hands plain data from one group to
 * another through a release and an acquire, or with BY_FENCES through fences around relaxed
 * atomics. Data is read only after its flag has been seen, so nothing races. Nobody waits: where a
 * flag is not there, the item does without. Work is handed out by tickets, so that those who work
 * on neighbouring data do so at the same time. */
#include "stress.h"

#define RELAXED memory_order_relaxed
#define DEVICE memory_scope_device
#ifdef BY_FENCES
#define ORDER(order) RELAXED
#define FENCE(order) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, DEVICE)
#else
#define ORDER(order) order
#define FENCE(order) (void)0
#endif

#define NOTHING 0xffffffffu

void publish(global atomic_uint *flag, uint value)
{
    FENCE(memory_order_release);
    atomic_store_explicit(flag, value, ORDER(memory_order_release), DEVICE);
}

uint observe(global atomic_uint *flag)
{
    uint value = atomic_load_explicit(flag, ORDER(memory_order_acquire), DEVICE);

    FENCE(memory_order_acquire);
    return value;
}

/* Returns how many have arrived before. */
uint arrive(global atomic_uint *counter)
{
    FENCE(memory_order_release);
    uint before = atomic_fetch_add_explicit(counter, 1u, ORDER(memory_order_acq_rel), DEVICE);
    FENCE(memory_order_acquire);
    return before;
}

/* There are `count` tickets, and each has a value in `in`. */
#define TICKETS global const uint *in, global atomic_uint *next, global uint *owners, uint count

uint draw_ticket(global atomic_uint *next, global uint *owners, uint count)
{
    uint ticket = atomic_fetch_add_explicit(next, 1u, RELAXED, DEVICE);

    if (ticket < count)
        owners[ticket] = GROUP_ID;
    return ticket;
}

/* Each working item draws its share, so they all go. */
#define FOR_EACH_TICKET(ticket)                                                                    \
    for (uint left = WORKS_UNDER_STRESS ? count / (stress->groups * GROUP_ITEMS) : 0, ticket;      \
         left > 0 && (ticket = draw_ticket(next, owners, count)) < count; left--)

/* Each ticket publishes a record, and sums up those of four earlier tickets that are there. */
kernel void publish_records(TICKETS, global atomic_uint *ready, global uint *records,
                            global uint *seen, STRESS_PARAMETERS)
{
    FOR_EACH_TICKET(ticket) {
        for (uint word = 0; word < 4; word++)
            records[word * count + ticket] = in[ticket] + word;
        publish(&ready[ticket], 1u);
        for (uint k = 0; k < 4; k++) {
            uint other = (ticket + count - (1u << 3 * k) % count) % count, sum = NOTHING;

            if (observe(&ready[other]))
                sum = (records[other] + records[count + other] + records[2 * count + other] +
                       records[3 * count + other]) /
                      2;
            seen[4 * ticket + k] = sum;
        }
    }
}

/* A scan in one pass with look-back (Merrill and Garland, 2016). A tile's state is 1 once its own
 * sum is there, and 2 once the sum up to it is. Of a tile that has neither, the input is read. */
kernel void look_back(TICKETS, global atomic_uint *states, global uint *own, global uint *up_to,
                      global uint *out, STRESS_PARAMETERS)
{
    FOR_EACH_TICKET(tile) {
        uint sum = in[tile], state = 0;

        own[tile] = sum;
        publish(&states[tile], 1u);
        for (uint back = tile; back > 0 && state != 2; back--) {
            state = observe(&states[back - 1]);
            sum += state == 2 ? up_to[back - 1] : state == 1 ? own[back - 1] : in[back - 1];
        }
        up_to[tile] = sum;
        publish(&states[tile], 2u);
        out[tile] = sum;
    }
}

/* The next three read each datum only once, so no cache would have an old copy of it. Their data
 * therefore lie in the odd words of `cells`, and each group first reads the even words, which
 * nobody writes. */
#define CELLS global uint *cells, global uint *looks
#define DATUM(i) cells[2 * (i) + 1]

void look_over(CELLS, uint count)
{
    uint sum = 0;

    for (uint i = LOCAL_ID; i < count; i += GROUP_ITEMS)
        sum += cells[2 * i];
    looks[SLOT] = sum;
}

/* Every `parts` tickets have a sum, which the last of them to arrive makes. */
kernel void last_arrival(TICKETS, global atomic_uint *arrived, CELLS, global uint *sums, uint parts,
                         STRESS_PARAMETERS)
{
    if (GROUP_ID < stress->groups)
        look_over(cells, looks, count);
    FOR_EACH_TICKET(ticket) {
        uint first = ticket - ticket % parts, end = min(first + parts, count), sum = 0;

        DATUM(ticket) = 3 * in[ticket];
        if (arrive(&arrived[ticket / parts]) != end - first - 1)
            continue;
        for (uint i = first; i < end; i++)
            sum += DATUM(i);
        sums[ticket / parts] = sum;
    }
}

/* The last group to finish sums up what each item of every group has stored. One item arrives for
 * its group, and barriers carry the order to it and from it. */
kernel void last_group(global const uint *in, global atomic_uint *arrived, CELLS, global uint *sums,
                       STRESS_PARAMETERS)
{
    local uint before;
    bool works = WORKS_UNDER_STRESS;
    uint sum = 0;

    if (works) {
        look_over(cells, looks, stress->groups * GROUP_ITEMS);
        DATUM(SLOT) = 3 * in[SLOT];
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (LOCAL_ID == 0)
        before = works ? arrive(arrived) : NOTHING;
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    for (uint g = 0; before == stress->groups - 1 && g < stress->groups; g++)
        sum += DATUM(g * GROUP_ITEMS + LOCAL_ID);
    if (before == stress->groups - 1)
        sums[LOCAL_ID] = sum;
}

/* A ticket is a place at the tail of a queue. Each step pushes there, and tries twice to pop. */
kernel void work_queue(TICKETS, global atomic_uint *ready, global atomic_uint *head, CELLS,
                       global uint *popped_at, global uint *popped, STRESS_PARAMETERS)
{
    if (GROUP_ID < stress->groups)
        look_over(cells, looks, count);
    FOR_EACH_TICKET(tail) {
        uint place = NOTHING, value = NOTHING;

        DATUM(tail) = in[tail];
        publish(&ready[tail], 1u);
        for (uint attempt = 0; attempt < 2 && place == NOTHING; attempt++) {
            uint first = atomic_load_explicit(head, RELAXED, DEVICE), expected = first;

            if (first < count && observe(&ready[first]) &&
                atomic_compare_exchange_strong_explicit(head, &expected, first + 1, RELAXED,
                                                        RELAXED, DEVICE))
                place = first, value = DATUM(first);
        }
        popped_at[tail] = place;
        popped[tail] = value;
    }
}

/* Open addressing, with `count` places. Four tickets in a row have one key. Whoever puts it in the
 * table also gives it a value, and the others read that if it is there. All count themselves. */
kernel void hash_table(TICKETS, global atomic_uint *ready, global atomic_uint *keys,
                       global atomic_uint *uses, global uint *values, global uint *places,
                       global uint *seen, STRESS_PARAMETERS)
{
    FOR_EACH_TICKET(ticket) {
        uint key = ticket / 4 + 1, place = ticket / 16 * 2654435761u % count, found = NOTHING;

        for (uint probe = 0; probe < count && found != 0 && found != key; probe++) {
            place = (place + 1) % count;
            found = 0;
            atomic_compare_exchange_strong_explicit(&keys[place], &found, key, RELAXED, RELAXED,
                                                    DEVICE);
        }
        if (found == 0) {
            values[place] = in[ticket];
            publish(&ready[place], ticket + 1);
        }
        atomic_fetch_add_explicit(&uses[place], 1u, RELAXED, DEVICE);
        places[2 * ticket] = place;
        places[2 * ticket + 1] = found == 0;
        seen[ticket] = observe(&ready[place]) ? values[place] / 2 : NOTHING;
    }
}
