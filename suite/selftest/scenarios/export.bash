# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# Exported cases, built and run as a user would.
. "$SOURCE/suite/selftest/shorthand.bash"

export_cases() {
    clcheck export --seed 7 --out e "$@"
}

# check ARGUMENT...: `make check` on what was exported.
check() {
    make -s -C e check CFLAGS='-Wall -Wextra -Werror' "$@"
}

# check_replacing FUNCTION: the same, built anew with the __wrap_FUNCTION that the input defines.
check_replacing() {
    cat >wrap.c
    check -B LDFLAGS="../wrap.c -Wl,--wrap=$1" "${@:2}"
}

passes_and_fails_under_a_fault() {
    rm -rf e
    exits 0 export_cases "$@"
    exits 0 check
    FAULT=idle-launch exits 2 check RUN="$D/broken"
    has "$out" 'BUG: '
}

test_a_case_passes_and_fails_under_a_fault() {
    prefer_oclgrind
    passes_and_fails_under_a_fault decode/legacy --local 2 --global 2
}

slow_each_kind_of_case_passes_and_fails_under_a_fault() {
    for name in decode/legacy lock/rounds/local/atomic-xchg scan/compaction count/words/four-letters \
        barrier/held/local-argument atomic/legacy/global/i32 query/local-memory/argument \
        launch/argument/widened program/link/function order/events/round-the-queues; do
        passes_and_fails_under_a_fault "$name" --profile smoke
    done
}

test_no_driver_is_needed_and_nothing_is_overwritten() {
    OCL_ICD_VENDORS=$D OCL_ICD_FILENAMES='' exits 0 export_cases decode/legacy --local 2,max --global 512
    same "$(find e -name '*.c' | wc -l)" 2
    exits 2 export_cases decode/legacy
    has "$err" 'Makefile is there already'
}

test_the_users_kernel_is_exported_for_a_device() {
    exits 0 export_cases "$SOURCE/examples/tree-sum.cl" --device "$(device)"
    exits 0 check
}

test_nothing_passes_by_not_running() {
    prefer_oclgrind
    # No device has 65536 items in a group.
    exits 2 export_cases decode/legacy --local 65536 --global 65536
    exits 2 export_cases lock/blocking-spin
    exits 0 export_cases decode/legacy --local 2 --global 2
    exits 2 check DEVICE='no such'
    has "$out" '0 passed, 0 failed, 0 skipped, 1 not judged'
}

# check_claiming QUERY TEXT: `make check` on a device that gives this answer.
check_claiming() {
    check_replacing clGetDeviceInfo <<EOF
#include <string.h>
int __real_clGetDeviceInfo(void *, unsigned, size_t, void *, size_t *);
int __wrap_clGetDeviceInfo(void *device, unsigned query, size_t room, void *value, size_t *size) {
    return query == $1 ? !strcpy(value, "$2") : __real_clGetDeviceInfo(device, query, room, value, size);
}
EOF
}

test_an_older_device_or_one_with_a_similar_extension_is_not_blamed() {
    local version=0x102f extensions=0x1030
    prefer_oclgrind
    exits 0 export_cases atomic/legacy/global/u32 --local 2 --global 2
    run check_claiming "$version" 'OpenCL 1.1 of old'
    has "$out" 'needs OpenCL 1.2' '1 skipped'
    rm -r e
    exits 0 export_cases atomic/atom/global/u64 --local 2 --global 2
    run check_claiming "$extensions" 'cl_khr_int64_base_atomics_too cl_khr_int64_extended_atomics'
    has "$out" 'needs cl_khr_int64_*_atomics' '1 skipped'
}

slow_a_device_with_less_local_memory_is_not_blamed() {
    require_installed oclgrind
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
arg_out: 0 buffer int[1] 0
!*/
kernel void k(global int *out) { volatile local int a[6000]; a[get_local_id(0)] = 0; *out = a[0]; }
EOF
    exits 0 export_cases k.cl
    exits 0 check
    run check RUN='oclgrind --local-mem-size 16384'
    has "$out" 'needs more local memory'
}

# As on Windows or a bare board.
slow_a_crash_is_seen_without_a_second_process() {
    exits 0 export_cases decode/legacy --local 2 --global 2
    exits 0 check CPPFLAGS=-U__unix__
    for fault in exit-in-launch segfault-in-launch; do
        FAULT=$fault exits 2 check RUN="$D/broken"
        has "$out" 'FAIL decode.legacy.1'
    done
    exits 2 check_replacing clFinish CPPFLAGS=-U__unix__ <<'EOF'
#include <stdlib.h>
void __wrap_clFinish(void) { exit(0); }
EOF
    has "$out" 'status 1'
}

# Holds the rest of the scenario to one processor of the host.
use_one_processor() {
    require_installed taskset
    taskset -cp "$(taskset -cp $$ | sed 's/.*: //; s/[,-].*//')" $$
}

# require_no_overlap ARGUMENT...: of the work of that case, on this device.
require_no_overlap() {
    run suite "$@"
    skip_if_lacking
    [[ $out == *'gone unseen'* ]] || skip 'the device overlaps its work even on one processor of the host'
}

# The other case passes, so only the one that is not judged can fail the check.
slow_groups_are_spread_and_are_not_correct_unless_they_overlap() {
    local two_groups=(atomic/legacy/contended/i32 --local 1 --global 2)
    use_one_processor
    require_no_overlap "${two_groups[@]}"
    exits 0 export_cases decode/legacy "${two_groups[@]}"
    run check_replacing sched_setaffinity <<'EOF'
#include <stdio.h>
int __wrap_sched_setaffinity(void) { return puts("held") < 0; }
EOF
    has "$out" '1 passed, 0 failed'
    if [[ $out != *'needs more than one compute unit'* ]]; then
        same "$status" 2
        has "$out" 'not judged: the groups did not overlap'
    fi
    grep -q held e/atomic.*.log
    cc -std=c11 -Wall -Wextra -Werror -U__unix__ -U__linux__ -c -o portable.o e/atomic.*.c
}

# Whether the groups overlap depends on the machine's load, so the case need not be judged.
slow_a_litmus_test_across_groups_is_written_for_each_kind_of_device() {
    run suite litmus/lost-update/relaxed/device
    skip_if_lacking
    same "$status" 0
    exits 0 export_cases litmus/lost-update/relaxed/device
    same "$(find e -name '*.1-cpu.c' | wc -l)" 1
    run check
    has "$out" ' 0 failed, '
    same "$(cat e/*.log | grep -c 'needs a device that is')" 1
}

slow_a_litmus_test_is_not_correct_unless_its_items_interleave() {
    local one_group=(litmus/read-coherence/relaxed/local --local 2 --global 2)
    use_one_processor
    require_no_overlap "${one_group[@]}"
    exits 0 export_cases "${one_group[@]}"
    run check
    has "$out" 'needs a device that interleaves the items'
    FAULT=idle-launch exits 2 check RUN="$D/broken"
    has "$out" 'BUG: '
}

test_only_a_refusal_passes_for_a_kernel_that_must_not_build() {
    prefer_oclgrind
    printf '/*!\n[config]\nexpect_build_fail: true\n!*/\nno kernel\n' >k.cl
    exits 0 export_cases k.cl
    exits 0 check
    exits 2 check_replacing clBuildProgram <<<'int __wrap_clBuildProgram(void) { return -6; }'
    has "$out" 'cannot run here: the build returned -6'
}

slow_only_a_lack_of_resources_is_a_skip_where_a_device_may_refuse() {
    exits 0 export_cases launch/memory/much-private --local 1 --global 1
    run check_replacing clEnqueueNDRangeKernel <<<'int __wrap_clEnqueueNDRangeKernel(void) { return -5; }'
    has "$out" '1 skipped'
    FAULT_EDIT='void=>missing' exits 2 check -B RUN="$D/broken"
    has "$out" '1 not judged'
}

slow_a_zero_has_its_sign_and_a_nan_its_bits() {
    printf '\001\002\203\377' >nan
    cat >k.cl <<'EOF'
/*!
[test]
kernel_name: k
arg_out: 0 buffer float[1] -0.0
arg_out: 1 buffer uint[1] file nan
arg_in: 2 buffer float[1] file nan
!*/
kernel void k(global float *zero, global uint *bits, global uint *in)
{ *zero = as_float(0x80000000); *bits = *in; }
EOF
    exits 0 export_cases k.cl
    exits 0 check
    FAULT_EDIT='0x80000000=>0' exits 2 check RUN="$D/broken"
    has "$out" 'expected -0, got 0'
}

test_an_export_that_lacks_a_case_is_incomplete() {
    cat >k.cl <<'EOF'
/*!
[config]
kernel_name: k
[test]
arg_out: 0 buffer int[1] 0
[test]
expect_test_fail: true
arg_out: 0 buffer int[1] 1
!*/
kernel void k(global int *out) { *out = 0; }
EOF
    exits 1 export_cases k.cl
    has "$err" 'the export is incomplete'
}
