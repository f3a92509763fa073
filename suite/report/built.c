#include "suite/report/built.h"

#include "suite/base/random.h"
#include "suite/result/history.h"
#include "suite/worker/proxy.h"

/* Other bytes are escaped, which moves no line. */
static json_t *exact_if_utf8(const char *text)
{
    json_t *exact = json_string(text);
    char *clean AUTO_FREE = exact ? NULL : clean_text(text, strlen(text));

    return exact ? exact : json_string(clean);
}

static void add_units(json_t *units, json_t *texts, const struct test_case *c, size_t index)
{
    const struct program *p = &c->programs[index];
    struct string_list launched AUTO_FREE = { 0 };
    json_t *kernels AUTO_DECREF = json_array();

    add_launched_kernels(c, index, &launched);
    for (size_t i = 0; i < launched.count; i++)
        json_array_append_new(kernels, exact_if_utf8(launched.strings[i]));
    for (const struct unit *u = p->units; u < p->units + p->unit_count; u++) {
        if (!u->source)
            continue;
        const char *file = u->how.header_name ? u->how.header_name : u->file;
        char *name AUTO_FREE = format_string("%016" PRIx64, hash_string(0, u->source));

        json_object_set_new(texts, name, exact_if_utf8(u->source));
        json_array_append_new(units, json_pack("{sI so* so sO ss}", "program", (json_int_t)index,
                                               "file", file ? exact_if_utf8(file) : NULL, "options",
                                               exact_if_utf8(u->how.options), "kernels", kernels,
                                               "text", name));
    }
}

json_t *built_for(const struct test *test, const struct device *device,
                  const struct case_options *options, const struct result *failure)
{
    /* Only a body that a worker has survived is safe to call here. */
    if (failure->phase < PHASE_BUILD || failure->cause == CAUSE_RUN_ENDED)
        return json_object();

    const struct job job = { .test = test,
                             .request = request_of(failure),
                             .seed = failure->seed,
                             .route = failure->route,
                             .apart = failure->apart,
                             .among_quick = failure->among_quick };
    /* To resolve a size such as "max", a worker first builds a small sample of the case. */
    const struct shape shape = failure->shape.dims
                                   ? failure->shape
                                   : request_resolve(&job.request, MAX(test->min_items, 2));
    struct test_case *c AUTO_CASE = describe_in_supervisor(&job, &shape, device, options);
    json_t *units = json_array(), *texts = json_object();

    for (size_t i = 0; i < c->program_count; i++)
        add_units(units, texts, c, i);
    return json_pack("{so so}", "built", units, "texts", texts);
}
