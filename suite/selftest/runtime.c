/* A call that the tracer lacks could differ unseen between a run and its reproducer, which
 * scenarios/runtime.bash compares. */
#include "suite/base/files.h"
#include "suite/runtime/call.h"
#include "suite/selftest/selftest.h"

#include <dlfcn.h>

/* The tracer hands out a function of an extension on request, and so has it under another name. */
static void assert_traced(const char *call)
{
    void *tracer = dlopen("./tracer.so", RTLD_LAZY);
    char *other_name = format_string("traced_%s", call);

    ck_assert_msg(tracer, "%s", dlerror());
    ck_assert_msg(dlsym(tracer, call) || dlsym(tracer, other_name), "the tracer lacks %s", call);
    free(other_name);
    dlclose(tracer);
}

START_TEST(the_tracer_has_every_call_of_the_runtime)
{
#define AS_STRING(name) #name,
    static const char *const calls[] = { FUNCTIONS(AS_STRING) };

    for (size_t i = 0; i < COUNT(calls); i++)
        if (starts_with(calls[i], "cl"))
            assert_traced(calls[i]);
}
END_TEST

START_TEST(the_tracer_has_every_call_of_an_extension)
{
    char *path = format_string("%s/suite/runtime/extensions.h", source_directory());
    char *text = read_text_file(path, MEBIBYTE), *cursor = text;
    size_t count = 0;

    for (const char *field; (field = next_field(&cursor, '"'));)
        if (starts_with(field, "cl") && ends_with(field, "KHR")) {
            assert_traced(field);
            count++;
        }
    ck_assert_uint_gt(count, 0);
    free(text);
    free(path);
}
END_TEST

void add_runtime_tests(Suite *suite)
{
    TCase *group = add_group(suite, "runtime");

    tcase_add_test(group, the_tracer_has_every_call_of_the_runtime);
    tcase_add_test(group, the_tracer_has_every_call_of_an_extension);
}
