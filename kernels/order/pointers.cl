/* Kernels that reach memory through pointers that are stored in it. Each item has
 * its own element, and only the first item stores a pointer. */

/* A pointer has a slot of 64 bits, whatever its size. */
typedef union {
    global uint *pointer;
    uint2 room;
} slot;

kernel void through_slots(global const slot *slots, uint k)
{
    global uint *to = slots[0].pointer, *from = slots[1].pointer;

    to[get_global_id(0)] = 3 * to[get_global_id(0)] + from[get_global_id(0)] + k;
}

/* A kernel keeps what it has been told of the memory that it reaches, so each way to tell it has a
 * kernel of its own. The first is told nothing. */

kernel void through_system_slots(global const slot *slots, uint k)
{
    through_slots(slots, k);
}

kernel void through_unified_slots(global const slot *slots, uint k)
{
    through_slots(slots, k);
}

kernel void through_any_slots(global const slot *slots, uint k)
{
    through_slots(slots, k);
}

kernel void through_addresses(global const slot *slots, uint k)
{
    through_slots(slots, k);
}

kernel void store_pointers(global slot *slots, global uint *to, global uint *from)
{
    if (get_global_id(0) == 0) {
        slots[0].pointer = to;
        slots[1].pointer = from;
    }
}

/* The host's pointer to an element must equal the kernel's own. */
kernel void distance_of_slot(global const slot *slots, global const uint *base, global uint *out)
{
    out[get_global_id(0)] = slots[0].pointer - base;
}
