/* Which launches are recorded, and the lines that stand for them. */
#include "suite/capture/layer.h"

/* These count for each build of a program whose variables last. */
static const char missed[] = "launches missed of", chained[] = "launches recorded of",
                  latest[] = "latest launch of";

static const char *name_of(const json_t *kernel)
{
    return json_get_string(kernel, "name");
}

static const char *of_program(const json_t *kernel, const char *key)
{
    return json_get_string(json_object_get(kernel, "program"), key);
}

static void set_sizes(json_t *line, const char *key, cl_uint dims, const size_t *sizes)
{
    struct text text AUTO(text_free) = { 0 };

    for (cl_uint d = 0; sizes && d < dims; d++)
        text_printf(&text, "%s%zu", d ? "x" : "", sizes[d]);
    json_set_string(line, key, text.data);
}

json_t *grid_state(struct grid g)
{
    if (!g.global || g.dims < 1 || g.dims > 3)
        return NULL;
    json_t *state = json_object();

    set_sizes(state, "global", g.dims, g.global);
    set_sizes(state, "local", g.dims, g.local);
    set_sizes(state, "offset", g.dims, g.offset);
    return state;
}

static uint64_t count_stored(const json_t *kernel, uint64_t more)
{
    char *what AUTO_FREE =
        format_string("stored of %s", of_program(kernel, "id") ? of_program(kernel, "id") : "");
    return add_to_count(what, name_of(kernel), more);
}

uint64_t number_launch(const json_t *kernel)
{
    const char *name = name_of(kernel), *program = of_program(kernel, "id");
    const uint64_t number = name ? add_to_count("launches of", name, 1) : 0;

    shared_counts->seen++;
    if (!name || !store_wants(name, number))
        return 0;
    if (!store_thins_out(add_to_count(program ? program : "", name, 1)) ||
        of_program(kernel, "lasting") || !count_stored(kernel, 0))
        return number;
    shared_counts->thinned++;
    return 0;
}

const char *plain_obstacle(const json_t *kernel, const json_t *grid)
{
    const char *lasting = of_program(kernel, "lasting");

    if (!grid)
        return "it has no global size of one to three dimensions";
    if (shared_counts->begun >= MOST_CAPTURED_LAUNCHES)
        return "the capture has reached the limit of 10000 launches";
    if (add_to_count(no_room, name_of(kernel), 0))
        return no_room;
    FOR_EACH_ELEMENT(i, argument, json_object_get(kernel, "arguments"))
        if (json_get_string(argument, "obstacle"))
            return json_get_string(argument, "obstacle");
    if (lasting && add_to_count(chained, lasting, 0) >= MOST_DEPENDENT_LAUNCHES)
        return "its program has variables that last, and has reached the limit of 100 launches";
    if (lasting && add_to_count(missed, lasting, 0))
        return "its program has variables that last, and an earlier launch of it is not recorded";
    return of_program(kernel, "obstacle");
}

/* A kernel's first skip for each reason always gets a line; later ones only within the limits. */
void note_skip(const json_t *kernel, uint64_t number, const char *obstacle)
{
    json_t *line = json_pack("{ss ss sI ss}", "type", "skipped", "kernel", name_of(kernel),
                             "number", (json_int_t)number, "reason", obstacle);
    const bool within_limit = ++shared_counts->skipped <= MOST_CAPTURED_LAUNCHES;

    if (add_to_count(obstacle, name_of(kernel), 1) == 1)
        store_remark(line);
    else if (within_limit)
        store_line(line);
    else
        json_decref(line);
}

void note_unrecorded(const json_t *kernel)
{
    if (of_program(kernel, "lasting"))
        add_to_count(missed, of_program(kernel, "lasting"), 1);
}

/* The ids rise, so the counter can be brought up to the latest. */
static void join_chain(json_t *line, const char *lasting, unsigned id)
{
    const uint64_t earlier = add_to_count(latest, lasting, 0);

    json_object_set_new(line, "lasting", json_true());
    if (earlier)
        json_object_set_new(line, "follows", json_sprintf("%u", (unsigned)earlier));
    add_to_count(latest, lasting, id - earlier);
    add_to_count(chained, lasting, 1);
}

json_t *store_launch(const json_t *kernel, const json_t *grid, uint64_t number,
                     const struct snapshot *s)
{
    const unsigned id = ++shared_counts->begun;
    json_t *line =
        json_pack("{ss ss sI ss so so}", "type", "launch", "kernel", name_of(kernel), "number",
                  (json_int_t)number, "program", of_program(kernel, "id"), "device",
                  device_id(device_of_queue(s->queue)), "id", json_sprintf("%u", id));

    json_object_update(line, (json_t *)grid);
    json_object_set(line, "arguments", json_object_get(kernel, "arguments"));
    json_object_set(line, "memory", s->memory);
    json_object_set(line, "indirect", json_object_get(kernel, "indirect"));
    if (of_program(kernel, "lasting"))
        join_chain(line, of_program(kernel, "lasting"), id);
    if (!store_line(line))
        return NULL;
    count_stored(kernel, 1);
    return json_sprintf("%u", id);
}

void store_outcome(const json_t *id, const struct snapshot *s, const struct region *copies,
                   cl_int status, const char *lost)
{
    json_t *line = json_pack("{ss sO s[]}", "type", "after", "id", id, "memory");

    if (status == CL_SUCCESS && !lost)
        lost = snapshot_after(s, copies, json_object_get(line, "memory"));
    if (was_disturbed(s) && !lost)
        lost = "another command or a mapping may have written its memory meanwhile";
    if (status == CL_SUCCESS && !lost && store_line(json_incref(line))) {
        json_decref(line);
        return;
    }
    json_object_del(line, "memory");
    if (status != CL_SUCCESS)
        json_object_set_new(line, "status", json_integer(status));
    else
        json_set_string(line, "lost", lost ? lost : no_room);
    store_remark(line);
}
