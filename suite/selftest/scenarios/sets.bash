# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# A run, a reproducer and an exported case hold a device to the same sets of values.

# The kernel copies $VALUE, which is right if it is in -0 to 1, in 3 to 4, or a NaN.
write_test() {
    echo 'kernel void copy(global const float *in, global float *out) { *out = *in; }' >k.cl
    cat >k.c <<END
#include <clcheck.h>

static void body(struct trial *t)
{
    struct value_set set = set_between(F32, value_from_real(F32, -0.0), value_from_real(F32, 1));

    set_join(F32, &set, set_around(F32, value_from_real(F32, 3.5), 0.5));
    set.nan = true;
    input_copy(t, "in", F32, 1, &(float){ $1 });
    output(t, "out", F32, 1);
    expect_set(t, "out", 0, set);
}

CLCHECK_TESTS({ .name = "copy", .entry = "copy", .body = body });
END
}

# judged_alike VALUE STATUS
judged_alike() {
    write_test "$1"
    rm -rf e
    exits "$2" clcheck try k.cl k.c --device "$(device)" --local 1 --global 1
    exits 0 clcheck export k.cl k.c --device "$(device)" --local 1 --global 1 --out e
    cc -Wall -Wextra -Werror e/*.c -lOpenCL -o e/a.out
    exits "$2" e/a.out
}

test_a_value_of_the_set_passes_and_one_between_its_intervals_fails() {
    judged_alike 4 0
    judged_alike 2 1
    has "$out" '(allowed: -0 to 1, or 3 to 4, or NaN), got 2'
}

slow_the_ends_of_a_set_are_exact() {
    local value
    for value in -0.0F 0 1 3 NAN; do judged_alike "$value" 0; done
    for value in -0x1p-149F 0x1.000002p0F 0x1.7ffffep1F 0x1.000002p2F INFINITY; do judged_alike "$value" 1; done
}

slow_a_reproducer_has_the_sets_of_its_case() {
    write_test 3
    export FAULT_EDIT='*in;=>*in - 1;'
    same_calls try k.cl k.c try/copy --device "$(device)" --local 1 --global 1
}

slow_a_remote_worker_gets_the_sets_of_its_case() {
    write_test 4
    exits 0 clcheck try k.cl k.c --remote clcheck --device "$(device)" --local 1 --global 1
    write_test 2
    exits 1 clcheck try k.cl k.c --remote clcheck --device "$(device)" --local 1 --global 1
    has "$out" '(allowed: -0 to 1, or 3 to 4, or NaN), got 2'
}
