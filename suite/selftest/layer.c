/* The layer of `capture` suits loaders that are older or newer than the headers it is built with.
 */
#include "suite/selftest/selftest.h"

/* The arguments of samples/loader.c. */
static const char *const loaders[] = {
    "clInitLayer -1 1",              /* ocl-icd, which has fewer entries than newer headers */
    "clInitLayerWithProperties 1 1", /* Khronos's, which has more than older ones */
    "clInitLayerWithProperties 0 2", /* the same, unloaded and loaded again */
};

START_TEST(each_kind_of_loader_takes_the_layer_in)
{
    assert_status(
        shell("cd $D; cc -Wall -Werror $SOURCE/suite/selftest/samples/loader.c -ldl -o loader && "
              "clcheck capture --out c -- sh -c './loader %s && touch taken'; test -e taken",
              loaders[_i]),
        0);
}
END_TEST

void add_layer_tests(Suite *suite)
{
    tcase_add_loop_test(add_group(suite, "layer"), each_kind_of_loader_takes_the_layer_in, 0,
                        COUNT(loaders));
}
