#include "reference/interpreter/cells.h"

#define SEVERAL UINT32_MAX

static bool unordered(struct visitor earlier, struct visitor now)
{
    return earlier.group &&
           (earlier.group != now.group || (earlier.epoch == now.epoch && earlier.item != now.item));
}

const char *cell_access(struct cell *cell, enum access access, struct visitor visitor, bool modern)
{
    struct visitor *last = &cell->last[access];

    if (access != ACCESS_WRITE && !cell->written)
        return "a value is read before it is written";
    cell->written = true;
    if (cell->space == SPACE_PRIVATE)
        return NULL;
    for (enum access other = 0; other < ACCESS_COUNT; other++)
        if ((other != access || access == ACCESS_WRITE) && unordered(cell->last[other], visitor))
            return "two items race";
    if (!unordered(*last, visitor))
        *last = visitor;
    else if (last->group == visitor.group)
        last->item = SEVERAL;
    else
        last->group = SEVERAL;
    return modern && access == ACCESS_ATOMIC && last->group == SEVERAL ? "two groups race" : NULL;
}
