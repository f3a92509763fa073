# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Worker processes: what their deaths and errors become, and what they must put up with.

# costs_one_case FAULT STATUS PHASE MESSAGE [OPTION...]: the fault strikes the first of four cases.
costs_one_case() {
    rm -rf o once
    LEFT=$D FAULT=$1 FAULT_ONCE=$D/once exits 1 one_case --repeat 4 "$BROKEN" --out o "${@:5}"
    same "$(cases o seed status | xargs)" "7 $2 8 pass 9 pass 10 pass"
    same "$(cases o phase expected | sed -n 1p | xargs)" "$3 false"
    has "$(cases o message | sed -n 1p)" "$4"
    has "$(tail -n 1 o/results.jsonl)" '"complete":true'
    if [[ $1 == segfault-* ]]; then
        has "$(cases o output | sed -n 1p)" 'last words'
    fi
    wait_until no_worker_is_left
}

test_a_death_in_a_launch_costs_one_case() {
    costs_one_case segfault-in-launch crash launch 'signal 11'
}

slow_any_other_death_or_error_costs_one_case() {
    costs_one_case segfault-in-build crash build 'signal 11'
    costs_one_case segfault-in-read crash read 'signal 11'
    costs_one_case exit-in-launch crash launch 'exited with status 0'
    costs_one_case error-in-build error build CL_BUILD_PROGRAM_FAILURE
    costs_one_case error-in-launch error launch 'clEnqueueNDRangeKernel returned CL_OUT_OF_RESOURCES'
    costs_one_case error-in-read error read clEnqueueReadBuffer
}

slow_a_hang_costs_one_case() {
    # This fills the driver's cache, so that no compile counts against the limit.
    exits 0 one_case
    costs_one_case hang-in-launch timeout launch 'no answer' --timeout 10
}

slow_a_crash_in_teardown_fails_the_run() {
    FAULT=segfault-in-release exits 1 one_case "$BROKEN" --out o
    has "$out" 'released its context'
    has "$(<o/summary.md)" '**has a problem**'
    grep -v '"type":"notice"' o/results.jsonl >before.jsonl
    exits 1 clcheck diff before.jsonl o
    has "$out" 'NEW PROBLEM'
}

slow_a_trivial_kernel_that_does_nothing_loses_the_device() {
    FAULT=idle-launch FAULT_SOURCE=trivial exits 1 one_case "$BROKEN" --out o
    has "$out" 'is lost'
    same "$(cases o status)" ''
}

slow_fail_fast_is_an_option() {
    FAULT=idle-launch exits 1 one_case --repeat 4 --fail-fast "$BROKEN" --out o
    same "$(cases o status)" fail
}

slow_the_kernels_of_a_program_that_does_not_build_are_built_alone() {
    FAULT=error-in-build FAULT_SOURCE=double_buffer \
        exits 1 suite 'scan/hillis-steele/*/u32' --local 2 --global 2 --jobs 1 "$BROKEN" --out o
    same "$(cases o status | sort | xargs)" 'error pass pass'
    has "$(cases o test status | xargs)" 'scan/hillis-steele/double-buffer/u32 error'
}

# More programs come between the two atomic tests than a worker keeps for being recent.
slow_a_program_is_not_built_again_for_its_contended_test() {
    FAULT_LOG=$D/sources exits 0 suite atomic/legacy/global/u32 atomic/legacy/contended/u32 'program/cache/other-*' \
        program/cache/swapped-digits program/source --local 6 --global 6 --jobs 1 "$BROKEN"
    same "$(grep -c 'void contended(' sources)" 1
}

slow_a_child_of_the_driver_has_no_say() {
    FAULT=fork-in-release exits 0 one_case --repeat 3 --jobs 1 "$BROKEN" --out o
    same "$(cases o seed status | xargs)" '7 pass 8 pass 9 pass'
    has "$(tail -n 1 o/results.jsonl)" '"complete":true'
    lacks "$(<o/junit.xml)" '<error'
}

# The driver's helper removes ./alive as it ends, which it does once there is ./stop.
slow_a_helper_of_the_driver_does_not_hold_the_pipe() {
    FAULT=helper FAULT_ONCE=$D/alive FAULT_COUNT=$D/stop one_case "$BROKEN" 2>&1 | cat
    test -e alive
    touch stop
    wait_until test ! -e alive
}

slow_check_needs_no_directory_of_the_users() {
    TEMP=$D/absent exits 0 one_case
    cd /proc || fail 'there is no /proc'
    exits 0 one_case
}

slow_without_forking_the_cases_run_in_one_process() {
    CK_FORK=no exits 0 one_case --out o
    same "$(cases o status)" pass
    CK_FORK=no FAULT=segfault-in-launch LD_PRELOAD=$INJECTOR exits 139 one_case
}

# These two wrappers act as a worker starts after the run has begun, which is the worst moment.
replace_the_program() {
    if [[ -s $D/o/results.jsonl ]]; then
        rm "$D/bin/clcheck"
        cp /bin/false "$D/bin/clcheck"
    fi
    exec "$@"
}

change_the_kernel() {
    if [[ -s $D/o/results.jsonl ]]; then
        echo oops >>"$D/k.cl"
    fi
    exec "$@"
}

slow_the_program_may_be_replaced_during_a_run() {
    mkdir bin
    cp "$BUILD/clcheck" bin
    make_program replace_the_program
    PATH=$D/bin:$PATH exits 0 one_case --wrapper "$D/replace_the_program" --out o
    cmp /bin/false bin/clcheck
}

slow_a_kernel_that_changes_during_a_run_ends_it() {
    cat "$SOURCE/examples/tree-sum.cl" >k.cl
    make_program change_the_kernel
    exits 2 clcheck try k.cl --device "$(device)" --wrapper "$D/change_the_kernel" --out o
    has "$err" 'k.cl has changed during the run'
}
