/* The reference for mirror.cl:  clcheck try mirror.cl mirror.c */
#include <clcheck.h>

static void mirror(struct trial *t)
{
    const uint32_t *in = input_u32(t, "in", t->shape.items);
    uint32_t *want = output_u32(t, "out", t->shape.items);

    local_memory(t, t->shape.group_items * sizeof *in);
    FOR_EACH_GROUP(g, t)
        for (size_t i = 0; i < g.items; i++)
            want[g.first + i] = in[g.first + g.items - 1 - i];
}

CLCHECK_TESTS({ .name = "mirror", .entry = "mirror", .body = mirror });
