/* clcheck-relay: the far end of --remote and nothing else, for a machine that has few libraries. It
 * lacks the tests that need MPFR, so the host describes their cases for it. */
#include "suite/base/self.h"
#include "suite/remote/relay.h"
#include "suite/tests/catalogue.h"
#include "suite/tests/families.h"
#include "suite/worker/worker.h"

struct family make_math_family(void)
{
    return (struct family){ 0 };
}

struct family make_accuracy_family(void)
{
    return (struct family){ 0 };
}

/* A remote worker is never told of the user's files. */
static const struct catalogue *catalogue_for(struct case_options *cases)
{
    (void)cases;
    return built_in_catalogue();
}

int main(int argc, char **argv)
{
    const char *word = argc == 2 ? argv[1] : "";

    self_prepare();
    if (strcmp(word, "worker") == 0)
        return worker_main(catalogue_for);
    if (strcmp(word, "relay") == 0)
        return relay_main();
    if (strcmp(word, "--version") == 0)
        return puts(PACKAGE_STRING) < 0 ? EXIT_USAGE : EXIT_EXPECTED;

    const bool wants_help = strcmp(word, "--help") == 0;
    fputs("clcheck-relay runs where the device is, and clcheck on another machine starts it:\n"
          "    clcheck run --remote 'adb shell -T /data/local/tmp/clcheck-relay'\n",
          wants_help ? stdout : stderr);
    return wants_help ? EXIT_EXPECTED : EXIT_USAGE;
}
