#include "suite/runtime/run.h"

size_t step_number(const struct run *r, const struct step *step)
{
    return (size_t)(step - r->tc->steps);
}

struct variable lend(const struct caller *c, struct operand bytes, struct operand size, size_t step,
                     size_t index)
{
    struct variable scratch = variable(c, "void *", "scratch%zu_%zu", step, index);

    CREATE(c, &scratch, copy_to_page_end, bytes, size);
    return scratch;
}

void spoil(const struct caller *c, const struct variable *scratch, struct operand size)
{
    CALL_HOST(c, memset, value_of(scratch), WORD(POISON_BYTE), size);
}
