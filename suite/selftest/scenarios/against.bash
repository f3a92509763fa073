# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# --against, and headers as people have them. The other device is the same one, without the faults
# that its wrapper injects.
. "$SOURCE/suite/selftest/shorthand.bash"

against() {
    try --against "$(device)" "$@"
}

# header LINE...: of a test of the kernel k, in two groups of two. The first LINE is line 6.
header() {
    printf '%s\n' '/*!' '[test]' 'kernel_name: k' 'global_size: 4' 'local_size: 2' "$@" '!*/'
}

# adds_five [LINE]: a kernel file. Unless LINE describes its output, no values are expected.
adds_five() {
    header 'arg_in: 0 buffer uint[4] 1 2 3 4' "${1:-arg_out: 1 buffer uint[4]}"
    cat <<'EOF'
kernel void k(global const uint *in, global uint *out)
{
    out[get_global_id(0)] = in[get_global_id(0)] + 5;
}
EOF
}

test_another_device_gives_the_expected_values() {
    prefer_oclgrind
    adds_five >k.cl
    exits 2 try k.cl
    has "$err" 'k.cl:2: an arg_out of this test has no values'
    exits 0 against k.cl
    has "$out" $': this device is compared with itself\n'

    export FAULT_EDIT='+ 5=>+ 6'
    exits 1 against k.cl "$BROKEN" --out o
    same "$(first_with o fail cause)" differs
    has "$(first_with o fail message)" ': arg1[0]: expected 6, got 7'
}

slow_a_difference_gets_a_reproducer() {
    prefer_oclgrind
    adds_five >k.cl
    export FAULT_EDIT='+ 5=>+ 6'
    exits 1 against k.cl "$BROKEN" --out o
    line=$(first_with o fail replay)
    exits 0 replay "clcheck repro ${line#clcheck try }" --time 0
    grep -q '^# Differs from' repro/REPORT.md
    cc repro/repro.c -lOpenCL
    exits 0 ./a.out
}

kernel_of_statement() {
    header 'arg_out: 0 buffer uint[4]'
    echo "kernel void k(volatile global uint *p) { $1; }"
}

# unanswered STATEMENT OPTION...: the injector mends the kernel on the device under test only.
unanswered() {
    kernel_of_statement "$1" >k.cl
    adds_five >sum.cl
    FAULT_EDIT="$1=>*p = 2" exits 1 against k.cl sum.cl "$BROKEN" "${@:2}"
    has "$out" 'gives no answer to compare with' '1 passed, 0 failed, 1 not judged; the run is incomplete'
}

slow_a_launch_that_the_other_device_cannot_build_is_not_judged() {
    prefer_oclgrind
    unanswered oops
}

slow_a_launch_that_hangs_the_other_device_is_not_judged() {
    # Some drivers compile at the launch. With their cache filled, only the hang meets the limit.
    kernel_of_statement '*p = 2' >k.cl
    adds_five >sum.cl
    exits 0 against k.cl sum.cl
    unanswered 'for (;;) *p = 1' --timeout 5 --build-timeout 120
}

slow_a_launch_that_prints_is_not_judged() {
    header 'arg_out: 0 buffer uint[1]' >k.cl
    cat >>k.cl <<'EOF'
kernel void k(global uint *p) { if (get_global_id(0) == AT) printf("%d\n", 1 + 5); }
EOF
    exits 0 against k.cl --build-options -DAT=9
    FAULT_EDIT='+ 5=>+ 6' exits 1 against k.cl --build-options -DAT=0 "$BROKEN"
    has "$out" 'what it prints is not compared'
}

test_options_can_be_given_to_the_other_device_alone() {
    prefer_oclgrind
    adds_five | sed 's/+ 5/+ TERM/' >k.cl
    exits 0 try k.cl --build-options -DTERM=5 --against-options '-DTERM=5 -cl-opt-disable'
    exits 1 try k.cl --build-options -DTERM=5 --against-options -DTERM=6 --out o
    has "$(first_with o fail message)" "with the options '-DTERM=6': arg1[0]: expected 7, got 6"
    exits 1 replay "$(first_with o fail replay)"
}

test_pocl_goes_by_its_usual_name() {
    FAULT_AS_POCL=9.9 exits 0 clcheck run decode/legacy --dry-run --device PoCL "$BROKEN"
}

slow_what_neither_device_builds_is_no_failure() {
    prefer_oclgrind
    kernel_of_statement oops >k.cl
    exits 1 against k.cl
    has "$out" 'it does not build on' '0 failed, 1 not judged'
}

slow_a_printed_header_runs_as_it_is() {
    cat >bare.cl <<'EOF'
typedef float real;
typedef struct { char c; int4 v; } pair;
kernel void k(global real *out, constant short2 *in, local int *s, pair p, int n)
{ out[get_global_id(0)] = in[get_global_id(0)].y + p.v.w + n; }
EOF
    exits 2 try bare.cl
    has "$err" 'has no header'
    has "$out" 'arg_out: 0 buffer float[64]' 'arg_in: 1 buffer short2[64]' \
        'arg_in: 2 buffer int[64] NULL' 'arg_in: 3 struct { uchar[32]'
    cat - bare.cl <<<"$out" >k.cl
    exits 0 against k.cl
}

test_values_come_from_files_and_structs() {
    prefer_oclgrind
    header 'arg_in: 0 buffer uchar[] file "my in.bin"' \
        'arg_out: 1 buffer uchar[4] FILE out.bin' \
        'arg_in: 2 struct { char 1, {short 2, int3 3 4 5}, uchar[2] 6 7 }' \
        'arg_in: 3 struct file s.bin' >k.cl
    cat >>k.cl <<'EOF'
struct s { char a; struct { short b; int3 c; } n; uchar d[2]; };
struct t { uchar e, f; };
kernel void k(global uchar *in, global uchar *out, struct s s, struct t t)
{ out[get_global_id(0)] = in[get_global_id(0)] + s.a + s.n.b + s.n.c.z + s.d[1] + t.f - t.e; }
EOF
    printf ABCD >'my in.bin'
    printf QRST >out.bin
    printf xy >s.bin
    exits 0 env -C / clcheck try "$D/k.cl" --device "$(device)"
    printf QRSU >out.bin
    exits 1 try k.cl
    printf QRS >out.bin
    exits 2 try k.cl
    has "$err" 'k.cl:7: out.bin has 3 bytes, and not 4'
}

slow_an_offset_may_be_as_large_as_the_device_allows() {
    [[ $(getconf LONG_BIT) == 64 ]] || skip 'needs a host whose size_t has 64 bits'
    header 'global_offset: 18446744073709551000' 'arg_out: 0 buffer ulong[1] 18446744073709551000' >k.cl
    cat >>k.cl <<'EOF'
kernel void k(global ulong *out) { if (get_group_id(0) + get_local_id(0) == 0) *out = get_global_offset(0); }
EOF
    run try k.cl --out o
    [[ $out != *"too large for the device's size_t"* ]] || skip 'needs a device whose size_t has 64 bits'
    same "$(first_with o pass offset | tr -d '[]"')" 18446744073709551000
    run try k.cl --offset 18446744073709551614
    has "$out" "too large for the device's size_t"
}

slow_included_files_keep_their_lines() {
    mkdir sub
    printf '#pragma once\nstruct s { int i; };\n' >sub/once.h
    cat >k.cl <<'EOF'
/*!
[config]
build_options: -I sub
!*/
#include <once.h>
#include "once.h"
/*
#include "absent.h"
*/
#if 0
#include <once.h>
#endif
oops
EOF
    exits 1 try k.cl
    has "$out" k.cl:13:
    lacks "$out" redefinition
}

# refused COMPLAINT COMMAND...
refused() {
    exits 2 "${@:2}"
    has "$err" "$1"
}

test_a_mistake_is_refused() {
    prefer_oclgrind
    adds_five 'arg_in: 1 buffer uint[4] repeat 0' >k.cl
    refused "--against 'nothing' matches no device" try k.cl --against nothing
    refused 'expected a share from 0 to 1' try k.cl --tolerance 2
    refused 'expected a scalar type' try k.cl --compare out=real
    refused 'expected [KERNEL:]ARGUMENT=RULE' try k.cl --compare float
    refused 'a built-in test has its reference' clcheck repro scan/hillis-steele/local/u32 --against "$(device)"
    echo 'no module' >k.spv
    refused 'k.spv is not a SPIR-V module' try k.spv
    sed 's/buffer uint.4. 1/struct { int 1, } /' k.cl >comma.cl
    refused "comma.cl:6: '' is not a type" try comma.cl
    sed 's/1 2 3 4/file absent/' k.cl >file.cl
    refused 'file.cl:6: cannot read absent' try file.cl
    refused 'needs the command of a program' clcheck capture
    refused 'expected numbers from 1 up' clcheck capture --launch 3-1 true
}
