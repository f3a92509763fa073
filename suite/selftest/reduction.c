/* `repro` reduces the user's source. These need Oclgrind and C-Vise. */
#include "suite/selftest/selftest.h"

/* The injected compiler takes `rotate` for `max`. A reducer that lets mistakes pass would find it
 * shorter to drop the barrier, or the value that `sum` starts with. */
#define REPRO                                                                                      \
    "export FAULT_EDIT='rotate=>max'; cd $D; exec clcheck repro k.cl --device $DEVICE --against "  \
    "oclgrind $BROKEN "

static void write_kernel(void)
{
    scratch_file(
        "k.cl",
        "/*!\n[test]\nkernel_name: k\nglobal_size: 64\nlocal_size: 8\narg_in: 0 buffer uint[64] "
        "repeat 3 9 27\n"
        "arg_out: 1 buffer uint[64]\narg_in: 2 uint 5\narg_out: 3 buffer uint[64]\n!*/\n"
        "#define ID get_global_id(0)\n"
        "uint idle(uint x) { return x * x; }\n"
        "kernel void k(global uint *in, global uint *out, uint spare, global uint *other)\n{\n"
        "    local uint s[8];\n    uint sum = 0;\n    s[get_local_id(0)] = idle(spare);\n"
        "    barrier(CLK_LOCAL_MEM_FENCE);\n    for (int i = 0; i < 8; i++)\n        sum += s[i];\n"
        "    other[ID] = sum;\n    out[ID] = rotate(in[ID], 4U);\n}\n");
}

START_TEST(the_source_is_reduced_and_stays_valid)
{
    require_installed("cvise");
    write_kernel();
    struct ran ran = shell(REPRO "--time 600");

    assert_status(ran, 0);
    assert_has(ran.out, "Oclgrind finds no race, bad access, uninitialised value");
    assert_status(shell("cd $D/repro; cat kernel.cl; grep rotate kernel.cl && ! grep -E "
                        "'barrier|idle|spare|other' kernel.cl &&\n"
                        "grep -q 'Global size | 1 ' REPORT.md && cc repro.c -lOpenCL && ./a.out"),
                  0);
}
END_TEST

START_TEST(a_signal_keeps_the_best_so_far)
{
    require_installed("cvise");
    write_kernel();
    assert_status(shell("mkdir $D/tmp; export TMPDIR=$D/tmp; (" REPRO ") &\n"
                        "until test -e $D/repro/kernel.cl && ! grep -q barrier $D/repro/kernel.cl; "
                        "do kill -0 $! || exit; sleep 0.1; done\n"
                        "kill $!; wait $!"),
                  128 + 15);
    assert_status(shell("rmdir $D/tmp && cd $D/repro && ! grep barrier repro.c && cc repro.c "
                        "-lOpenCL && ./a.out"),
                  0);
    assert_status(shell("FAULT_EDIT='rotate=>max' $D/broken $D/repro/a.out"), 1);
}
END_TEST

START_TEST(without_cvise_it_says_what_to_install)
{
    write_kernel();
    struct ran ran = shell("mkdir $D/bin; for tool in clcheck oclgrind env cc as ld; do ln -s "
                           "$(command -v $tool) $D/bin; done; PATH=$D/bin; " REPRO);

    assert_status(ran, 0);
    assert_has(ran.out, "that needs C-Vise (Debian: cvise)");
    assert_has(ran.out, "shows the failure");
}
END_TEST

void add_reduction_tests(Suite *suite)
{
    TCase *group = add_group(suite, "reduction");

    tcase_add_checked_fixture(group, require_oclgrind, NULL);
    tcase_add_test(group, without_cvise_it_says_what_to_install);
    tcase_add_test(group, the_source_is_reduced_and_stays_valid);
    tcase_add_test(group, a_signal_keeps_the_best_so_far);
}
