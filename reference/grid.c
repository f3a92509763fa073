#include "reference/grid.h"

/* One item's column. */
struct column {
    uint32_t *top;
    size_t row_length;
};

static void put(struct column c, size_t row, uint64_t value)
{
    c.top[row * c.row_length] = (uint32_t)value;
}

static void bits(struct column c, size_t d, uint64_t id, uint64_t offset)
{
    put(c, 5 * d, id);
    put(c, 5 * d + 1, id >> 32);
    put(c, 5 * d + 2, id / 1000);
    put(c, 5 * d + 3, offset >> 16);
    put(c, 5 * d + 4, offset >> 32);
}

static void tests(struct column c, size_t d, uint64_t id)
{
    put(c, 2 * d, id > UINT32_MAX ? 4 : id > INT32_MAX ? 3 : id > 65535 ? 2 : id > 255);
    if ((uint32_t)id > INT32_MAX)
        put(c, 2 * d + 1, 1);
    else if (id > 65535)
        put(c, 2 * d + 1, 2 + (uint32_t)id % 7);
}

static uint64_t counts(const struct grid *g, size_t d, uint64_t at)
{
    uint64_t group = at / g->local[d], groups = g->global[d] / g->local[d];

    return group + 3 * (group / 256) + 5 * (groups / 256) + 7 * (g->global[d] / 1000) +
           11 * ((at + g->offset[d]) / 65536) + 13 * (at % g->local[d] / 16) +
           17 * (g->local[d] / 16) + (groups > 65535);
}

static void shape(struct column c, const struct grid *g, size_t d, uint64_t at)
{
    put(c, 0, g->dims);
    put(c, 3 * d + 1, at + g->offset[d]);
    put(c, 3 * d + 2, at % g->local[d] + 256 * g->local[d]);
    put(c, 3 * d + 3, at / g->local[d] + 256 * (g->global[d] / g->local[d]));
}

void ref_grid(enum grid_view view, const struct grid *grid, uint32_t *out)
{
    const uint64_t *global = grid->global, *offset = grid->offset;
    size_t items = (size_t)(global[0] * global[1] * global[2]);

    for (size_t i = 0; i < items; i++) {
        const uint64_t at[] = { i % global[0], i / global[0] % global[1],
                                i / global[0] / global[1] };
        struct column c = { .row_length = items };

        c.top = out + i;
        for (size_t d = 0; d < 3; d++) {
            if (view == GRID_BITS)
                bits(c, d, at[d] + offset[d], offset[d]);
            else if (view == GRID_TESTS)
                tests(c, d, at[d] + offset[d]);
            else if (view == GRID_SHAPE)
                shape(c, grid, d, at[d]);
        }
        if (view == GRID_COUNTS)
            put(c, 0,
                counts(grid, 0, at[0]) + 19 * counts(grid, 1, at[1]) + 23 * counts(grid, 2, at[2]));
        if (view == GRID_IDS)
            put(c, 0,
                at[0] + offset[0] + 1000 * (at[1] + offset[1]) + 1000000 * (at[2] + offset[2]));
        if (view == GRID_LINEAR) {
            put(c, 0, i);
            put(c, 1, 0);
        }
    }
}

#define BITS_OF(d)                                                                                 \
    "id(" d "),id(" d ") >> 32,id(" d ") / 1000,offset(" d ") >> 16,offset(" d ") >> 32"
#define TESTS_OF(d) "limits that id(" d ") passes,branch on id(" d ")"
#define SHAPE_OF(d) "global_id(" d "),local id and size(" d "),group id and count(" d ")"
#define EACH(LABELS) LABELS("0") "," LABELS("1") "," LABELS("2")

const char *grid_labels(enum grid_view view)
{
    static const char *const labels[] = {
        [GRID_BITS] = EACH(BITS_OF),
        [GRID_TESTS] = EACH(TESTS_OF),
        [GRID_COUNTS] = "sum of ids and counts",
        [GRID_SHAPE] = "work_dim," EACH(SHAPE_OF),
        [GRID_IDS] = "sum of ids",
        [GRID_LINEAR] = "linear id,linear id >> 32",
    };
    return labels[view];
}

bool check_suggested_size(struct evidence *e)
{
    const struct array *told = evidence_array(e, "suggested");

    for (size_t d = 0; d < told->count; d++)
        if (value_load(told->type, told->after, d) != after_u32(e, "out")[d] ||
            value_load(told->type, told->after, d) == 0)
            return wrong(e,
                         "a local size of %" PRIu64
                         " was suggested in dimension %zu, but the kernel saw %" PRIu32,
                         value_load(told->type, told->after, d), d, after_u32(e, "out")[d]);
    return true;
}
