# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# The user's own kernels.
. "$SOURCE/suite/selftest/shorthand.bash"

copy_examples() {
    cp "$SOURCE"/examples/*.c* .
    chmod u+w ./*.c*
}

test_the_examples_pass() {
    copy_examples
    exits 0 try mirror.cl mirror.c --local 1,7
    exits 0 try tree-sum.cl
}

slow_a_wrong_kernel_fails_and_gets_a_reproducer() {
    prefer_oclgrind
    copy_examples
    sed 's/- 1 - l/- 1 - l % 5/' mirror.cl >'my kernel.cl'
    echo 'kernel void other(void) {}' >>'my kernel.cl'
    exits 1 try 'my kernel.cl' mirror.c --local 4,33 --out o
    line=$(first_with o fail replay)
    has "$line" "clcheck try 'my kernel.cl' mirror.c try/mirror"

    exits 0 replay "clcheck repro ${line#clcheck try }"
    has "$(<repro/REPORT.md)" 'Local size | 6 |'
    lacks "$(<repro/kernel.cl)" other
}

slow_a_tolerance_admits_just_so_much() {
    prefer_oclgrind
    copy_examples
    sed -i 's/10 0.6 /10.000001 0.6 /' tree-sum.cl
    exits 0 try tree-sum.cl
    sed -i 's/10.000001 /10.000003 /' tree-sum.cl
    exits 1 try tree-sum.cl
}

# stores_zero STATUS TYPE VALUES [OPTIONS]: the kernel stores +0 where the header expects VALUES.
stores_zero() {
    local requirement=
    [[ $2 != double ]] || requirement='require_device_extensions: cl_khr_fp64'
    cat >k.cl <<EOF
/*!
[config]
build_options: -w ${4:-}
$requirement
[test]
kernel_name: k
arg_out: 0 buffer $2[1] $3
!*/
kernel void k(global $2 *out) { *out = 0; }
EOF
    run try k.cl
    skip_if_lacking
    same "$2 $3: $status" "$2 $3: $1"

    rm -rf e
    exits 0 clcheck export k.cl --device "$(device)" --out e
    cc e/try.*.c -lOpenCL -lm
    run ./a.out
    same "exported $2 $3: $status" "exported $2 $3: $1"
}

slow_a_zero_has_its_sign_in_a_run_and_in_an_exported_case() {
    prefer_oclgrind
    stores_zero 1 float -0.0
    stores_zero 0 float 0.0
    stores_zero 1 float '-0.0 tolerance 0 ulp'
    stores_zero 0 float '-0.0 tolerance 1 ulp'
    stores_zero 0 float -0.0 -cl-no-signed-zeros
    stores_zero 1 float3 'repeat -0.0'
}

slow_a_zero_of_double_precision_has_its_sign() {
    prefer_oclgrind
    stores_zero 1 double -0.0
}

test_a_test_that_clcheck_cannot_run_makes_the_run_incomplete() {
    prefer_oclgrind
    copy_examples
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
global_size: 3000000000
!*/ oops
EOF
    exits 1 try tree-sum.cl k.cl
    has "$out" '0 failed, 1 not judged; the run is incomplete'
    # A group that the device itself cannot have is a skip, however large it is.
    sed -i 's/^global_size: .*/global_size: 1048576\nlocal_size: 1048576/' k.cl
    exits 0 try tree-sum.cl k.cl
    has "$out" "skipped 1: the device's limit is"
}

test_a_file_as_windows_saves_it_reads_alike() {
    prefer_oclgrind
    printf '\357\273\277' >dos.cl
    sed 's/$/\r/; s/^arg_in: /\tARG_IN :\t/; s/\[8\]/ [ 8 ] /' "$SOURCE/examples/tree-sum.cl" >>dos.cl
    exits 0 try dos.cl
}

slow_a_build_log_has_the_users_own_lines() {
    printf '\n#define ONE 1\n' >part.h
    cat >bad.cl <<'EOF'
/*!
[test]
kernel_name: k
!*/
#include "part.h"
kernel void k(void)
{
    ONE + oops;
}
EOF
    exits 1 try bad.cl
    has "$out" bad.cl:8:
}

test_expected_failures_and_requirements_are_honoured() {
    prefer_oclgrind
    printf '/*!\n[config]\nexpect_build_fail: true\n!*/ oops' >a.cl
    printf '/*!\n[config]\nexpect_build_fail: true\n!*/ kernel void k(void) {}' >b.cl
    printf '/*!\n[config]\nrequire_device_extensions: cl_none\n!*/ oops' >c.cl
    exits 1 try a.cl b.cl c.cl
    has "$out" 'pass try/a/build' 'FAIL try/b/build' 'needs cl_none'
}

# refused COMPLAINT ARGUMENT...
refused() {
    mkdir tmp
    TMPDIR=$D/tmp exits 2 clcheck "${@:2}"
    has "$err" "$1"
    exits 0 rmdir tmp
}

test_a_mistake_is_exit_2_and_leaves_nothing_behind() {
    prefer_oclgrind
    copy_examples
    refused 'needs a file' try
    refused 'absent.cl: No such file' try absent.cl
    refused 'has no header' try mirror.cl
    refused 'exactly one .cl file' try mirror.c
    echo 'int x = ;' >x.c
    refused x.c:1: try mirror.cl x.c
    echo 'int x;' >x.c
    refused 'no table of tests' try mirror.cl x.c
    CC=no-such-cc refused 'needs a C compiler' try mirror.cl mirror.c
    sed -i 's/float.8./float[9]/' tree-sum.cl
    refused 'tree-sum.cl:12: expected 9 values' try tree-sum.cl
    refused 'takes one test' repro scan
}

# To record what was built, the supervisor calls the body of a failing case itself.
test_a_body_that_crashes_costs_only_its_case_when_results_are_kept() {
    prefer_oclgrind
    echo 'kernel void k(global uint *x) { *x = 1; }' >k.cl
    cat >k.c <<'END'
#include <clcheck.h>
#include <stdlib.h>
static void dies(struct trial *t) { abort(); }
static void differs(struct trial *t) { *output_u32(t, "x", 1) = 2; }
CLCHECK_TESTS({ .name = "dies", .entry = "k", .body = dies }, { .name = "differs", .entry = "k", .body = differs });
END
    exits 1 try k.cl k.c --local 1 --global 1 --out o
    same "$(cases o status | sort -u | xargs)" 'crash fail'
    same "$(grep -c '"built"' o/results.jsonl)" 1
}
