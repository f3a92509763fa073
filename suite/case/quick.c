#include "suite/case/quick.h"

#include "suite/base/json.h"
#include "suite/case/provider.h"
#include "suite/case/source.h"

#include <pthread.h>

static json_t *sizes_by_test;

static void read_list(void)
{
    char *text AUTO_FREE = copy_string(embedded_text("suite/case/quick.txt")), *cursor = text;

    sizes_by_test = json_object();
    for (char *line; (line = next_line(&cursor));) {
        const char *name = *line == '#' ? NULL : next_word(&line);

        if (name)
            json_set_string(sizes_by_test, name, line);
    }
}

/* NULL if it is not listed. */
static const char *sizes_of(const struct test *test)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, read_list);
    return json_get_string(sizes_by_test, test->name);
}

bool is_in_quick(const struct test *test)
{
    return test_is_users(test) || sizes_of(test);
}

bool is_quick_shape(const struct test *test, const struct shape_request *request, bool only_uniform)
{
    const char *sizes = sizes_of(test);
    const struct shape shape = request_resolve(request, 2);
    const struct spelling size = spell_local_size(&request->local);
    const bool is_uniform = shape_is_uniform(&shape);
    char *partial AUTO_FREE = format_string("%s/partial", size.text);

    return !sizes || (is_uniform && has_word(sizes, size.text)) ||
           ((!is_uniform || only_uniform) && has_word(sizes, partial));
}
