#include "suite/runtime/run.h"

size_t step_number(const struct run *r, const struct step *step)
{
    return (size_t)(step - r->tc->steps);
}

#define SCRATCH_ALIGNMENT 128

struct variable lend_values(const struct caller *c, const struct array *array, size_t step,
                            size_t index)
{
    struct variable scratch = variable(c, "void *", "scratch%zu_%zu", step, index);
    size_t bytes = array->count * type_size(array->type);

    CREATE(c, &scratch, aligned_alloc, number(c, SCRATCH_ALIGNMENT),
           number(c, (bytes | (SCRATCH_ALIGNMENT - 1)) + 1));
    CALL_HOST(c, memcpy, value_of(&scratch), values(c, array), number(c, bytes));
    return scratch;
}

void spoil_values(const struct caller *c, struct variable *scratch, const struct array *array)
{
    CALL_HOST(c, memset, value_of(scratch), WORD(POISON_BYTE),
              number(c, array->count * type_size(array->type)));
    release(c, FUNCTION_free, scratch);
}
