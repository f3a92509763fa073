# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# The fuzz command, on a driver that is broken for every kernel, so that real bugs play no part.
. "$SOURCE/suite/selftest/shorthand.bash"

# A later --expected takes the place of this one.
fuzz() {
    clcheck fuzz --device "$(device)" --seed 7 --jobs 1 --expected none "$@"
}

# is_reduced_and_written_once FAULT STATUS: two kernels fail so, and give one finding in o.
is_reduced_and_written_once() {
    mkdir tmp
    TMPDIR=$D/tmp FAULT=$1 exits 1 fuzz --count 2 "$BROKEN" --out "$D/o"
    exits 0 rmdir tmp
    same "$(completeness o)" complete
    same "$(cases o status | xargs)" "$2 $2"
    same "$(cases o test | uniq | wc -l)" 1
    grep -q 'void fuzz' o/report.html

    local finding=(o/*-*/)
    same "${#finding[@]}" 1
    test -s "${finding[0]}repro.c"
    test -s "${finding[0]}REPORT.md"
    test "$(wc -l <"${finding[0]}kernel.cl")" -le 5
    exits 0 try "${finding[0]}finding.cl"
    FAULT=$1 exits 1 try "${finding[0]}finding.cl" "$BROKEN"
}

# is_known_and_replays FAULT: of the finding in o.
is_known_and_replays() {
    exits 0 clcheck diff o o
    clcheck baseline o >known
    FAULT=$1 exits 0 fuzz --count 1 --expected known "$BROKEN"

    FAULT=$1 exits 1 replay "$(cases o replay | tail -n 1)"
    has "$out" "$(cases o test | tail -n 1)"

    rm o/results.jsonl
    exits 2 fuzz --count 1 --out o
    has "$err" 'earlier finding'
}

test_a_refused_build_is_reduced_written_once_and_replays() {
    prefer_oclgrind
    is_reduced_and_written_once error-in-build error
    is_known_and_replays error-in-build
}

slow_a_wrong_value_is_reduced_written_once_and_replays() {
    is_reduced_and_written_once idle-launch fail
    is_known_and_replays idle-launch
}

slow_a_crash_is_reduced_written_once_and_replays() {
    prefer_oclgrind
    is_reduced_and_written_once segfault-in-build crash
    is_known_and_replays segfault-in-build
}

# Every build hangs, so none can be cut short by mistake.
slow_a_hang_is_reduced_too() {
    prefer_oclgrind
    FAULT=hang-in-build exits 1 fuzz --count 1 --timeout 1 "$BROKEN"
    has "$out" 'TIMEOUT fuzz/timeout-' $'    {\n    }\n'
}

slow_a_large_kernel_that_is_only_slow_is_no_finding() {
    prefer_oclgrind
    FAULT=slow-if-long exits 0 fuzz --count 1 --time 1 "$BROKEN"
    has "$out" 'a kernel is right on device'
}

slow_a_gpu_that_hangs_gets_no_other_kernel() {
    prefer_oclgrind
    FAULT_AS_GPU=1 FAULT=hang-in-launch FAULT_LOG=$D/log exits 1 fuzz --count 5 --build-timeout 120 "$BROKEN" --out o
    has "$out" 'hung, and is given no more kernels'
    # The five kernels share one program, which is built once, and only the first is launched.
    same "$(grep -Ec 'void fuzz(_0)?\(' log)" 1
    same "$(cases o status)" timeout
    test -s "$(echo o/*/repro.c)"
}

slow_a_failure_that_does_not_recur_still_counts() {
    prefer_oclgrind
    FAULT=error-in-build FAULT_ONCE=$D/once FAULT_SOURCE='void fuzz' exits 1 fuzz --count 1 "$BROKEN" --out o
    has "$(first_with o error message)" 'did not fail so in a new worker'
}

slow_shards_divide_the_kernels_and_a_missing_one_is_named() {
    prefer_oclgrind
    for shard in 1 2; do
        FAULT=error-in-build exits 1 fuzz --count 3 --shard "$shard/2" "$BROKEN" --out "$shard"
    done
    exits 1 clcheck merge 1 2 --out o
    same "$(completeness o)" complete
    same "$(cases 1 seed | sort | xargs)" '7 9'
    same "$(cases 2 seed)" 8
    same "$(cases o seed | sort | xargs)" '7 8 9'
    exits 1 clcheck merge 1 --out half
    has "$out" 'shard 2/2 is missing'
}

test_a_hunt_with_no_kernel_is_not_green() {
    prefer_oclgrind
    run fuzz --time 0
    test "$status" != 0
    exits 2 fuzz --count 0
    FAULT_AS_GPU=1 exits 2 fuzz --count 1 --screen "$(device)" "$BROKEN"
}
