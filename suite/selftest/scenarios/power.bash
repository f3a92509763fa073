# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# The tests can fail, and a failure can be had again.
. "$SOURCE/suite/selftest/shorthand.bash"

require_passing() {
    run suite "$1" --local 12 --global 12
    skip_if_lacking
    [[ $status == 0 ]] || fail "$1 does not pass on the sound driver: $out $err"
}

# is_reproduced ARGUMENT...: on the broken driver repro.c must exit 1, and on the real one beneath it 0.
is_reproduced() {
    rm -rf r
    # `repro` tries fifteen local sizes. This keeps PoCL from compiling the kernel for each.
    POCL_WORK_GROUP_SPECIALIZATION=0 exits 0 repro "$@" "$BROKEN" --out r
    test -s r/kernel.cl
    test -s r/REPORT.md
    cc -Wall -Werror r/repro.c -lOpenCL
    exits 1 ./broken ./a.out
    exits 0 ./a.out
    exits 2 ./a.out 'no such device'
}

# ---- Broken kernels ----

# fails_and_replays TEST EDIT MESSAGE: with the edit the test fails so, and its replay line fails alike.
# With $EDIT_RACES, the edit makes a race, so the wrong values may be others.
fails_and_replays() {
    require_passing "$1"
    export FAULT_EDIT=$2
    exits 1 suite "$1" --local 9,12 --repeat 4 --fail-fast "$BROKEN" --out o --build-options "-DQUOTED='1'"
    has "$(first_with o fail message)" "$3"

    exits 1 replay "$(first_with o fail replay)" --out again
    has "$(cases again message)" "$3"
    [[ -v EDIT_RACES ]] || same "$(cases again message)" "$(first_with o fail message)"
    same "$(cases again replay)" "$(first_with o fail replay)"
}

# is_caught TEST EDIT MESSAGE: the same, and the failure gets a reproducer.
is_caught() {
    fails_and_replays "$@"
    is_reproduced "$1" --local 9,12 --time 5
}

test_a_byte_that_does_not_wrap_is_caught() {
    prefer_oclgrind
    is_caught decode/legacy 'c++;=>c += c != 255;' 'message['
}

# All items store one value there, so it does not matter which comes last.
slow_a_write_past_the_end_is_caught() {
    is_caught decode/legacy 'message[g] = c;=>message[g] = c, message[get_global_size(0)] = 1;' 'past its end'
}

test_a_wrong_scan_of_a_sub_group_fails_and_replays() {
    fails_and_replays subgroup/loop 'sub_group_scan_inclusive_add=>sub_group_scan_exclusive_add' lane
}

slow_a_wrong_scan_of_a_sub_group_is_caught() {
    is_caught subgroup/loop 'sub_group_scan_inclusive_add=>sub_group_scan_exclusive_add' lane
}

slow_a_scan_that_lacks_a_step_is_caught() {
    is_caught scan/hillis-steele/local/i32 'd < n; d *= 2=>2 * d < n; d *= 2' 'inclusive['
}

slow_an_inexact_scan_of_floats_is_caught() {
    is_caught scan/hillis-steele/local/f32 'sums[l] += left=>sums[l] += left * 1.001f' 'inclusive['
}

slow_a_count_that_misses_the_last_word_is_caught() {
    is_caught count/words/four-letters 'length - 3=>length - 4' 'totals['
}

slow_a_lock_that_is_not_taken_is_caught() {
    is_caught lock/rounds/local/atomic-xchg 'atomic_xchg(s, 1u)=>atomic_xchg(s, 0u)' lock
}

slow_a_wrong_printed_line_is_caught() {
    is_caught lock/rounds/local/printf 'last_seen);=>5);' 'was not printed'
}

slow_a_wrong_generic_pointer_is_caught() {
    is_caught generic/atomic-add/selected/i32 '? near : far=>? far : far' 'sums['
}

slow_a_wrong_exchange_in_a_loop_is_caught() {
    is_caught barrier/loop/for '3 * x + s[n - 1 - l]=>3 * x + s[l]' 'out['
}

slow_a_wrong_atomic_operation_is_caught() {
    is_caught atomic/legacy/local/u32 'atomic_sub(p, v)=>atomic_add(p, v)' 'no serial order'
}

slow_a_wrong_collective_is_caught() {
    is_caught group/arithmetic/u32 'work_group_reduce_min=>work_group_reduce_max' 'out[reduce_min]'
}

slow_a_stale_read_is_caught() {
    is_caught litmus/write-coherence/relaxed/local 'P1_r1 = atomic_load=>P1_r1 = 0 & atomic_load' older
}

slow_a_missing_macro_is_caught() {
    is_caught query/feature/version '__OPENCL_VERSION__=>NO_SUCH_MACRO' 'the macro is defined'
}

slow_a_wrong_constant_is_caught() {
    is_caught launch/memory/constant/chosen-table '40, 50=>41, 51' 'out['
}

slow_a_wrong_kernel_among_many_is_caught() {
    is_caught program/kernels/ranges-of-ids '= 3 * x[=>= 5 * x[' 'x['
}

slow_a_wrong_step_of_a_chain_is_caught() {
    is_caught order/every-shape 'ALL_ITEMS - 1 - SLOT=>SLOT' '['
}

slow_a_record_that_is_published_in_part_is_caught() {
    is_caught atomic/algorithm/publish/fence 'word < 4=>word < 3' 'but not its record'
}

slow_a_wrong_look_back_is_caught() {
    is_caught atomic/algorithm/look-back-scan/fence 'up_to[tile] = sum=>up_to[tile] = 1' 'out['
}

slow_a_sum_by_the_first_to_arrive_is_caught() {
    EDIT_RACES=yes is_caught atomic/algorithm/last-arrival/fence '!= end - first - 1=>!= 0' 'sums['
}

slow_a_sum_that_lacks_a_group_is_caught() {
    is_caught atomic/algorithm/last-group/fence 'g < stress->groups=>g < stress->groups - 1' 'sums['
}

slow_a_wrong_entry_of_a_queue_is_caught() {
    is_caught atomic/algorithm/work-queue/fence 'value = DATUM(first)=>value = DATUM(first) + 1' 'was ready'
}

slow_a_key_that_is_stored_twice_is_caught() {
    is_caught atomic/algorithm/hash-table/fence 'found != 0 && found != key=>found != 0' 'one place'
}

# ---- Broken drivers ----

ONE_ITEM=(lock/relaunch/retry --local 1 --global 1)

slow_a_refused_build_gets_a_reproducer() {
    prefer_oclgrind
    FAULT=error-in-build is_reproduced "${ONE_ITEM[@]}" --time 0
}

slow_a_dying_driver_gets_a_reproducer() {
    prefer_oclgrind
    FAULT=segfault-in-launch is_reproduced "${ONE_ITEM[@]}" --time 0
    FAULT=exit-in-launch is_reproduced "${ONE_ITEM[@]}" --time 0
}

slow_a_hanging_driver_gets_a_reproducer() {
    # With the driver's cache filled, only the hang meets the limit.
    exits 0 suite "${ONE_ITEM[@]}"
    FAULT=hang-in-launch is_reproduced "${ONE_ITEM[@]}" --time 0 --timeout 6
}

slow_a_fault_of_odd_groups_shrinks_to_three_items_or_fewer() {
    require_passing barrier/fence/work-group-barrier
    export FAULT=work-group-barrier-lost-at-odd
    is_reproduced barrier/fence/work-group-barrier --local 29 --global 87 --offset 5 --time 600
    grep -Eq 'kernel0, 1, NULL, .size_t.... [13] ., .size_t.... [13] .,' r/repro.c
    same "$(grep -c '^kernel' r/kernel.cl)" 1
}

test_a_case_that_passes_gets_nothing() {
    prefer_oclgrind
    exits 1 repro decode/legacy --local 12 --global 12 --out r
    has "$err" 'does not fail'
    test ! -e r
}

slow_launches_that_do_nothing_pass_no_test() {
    # The result of a fill needs no kernel.
    FAULT=idle-launch exits 1 suite --exclude 'image/fill*' --local 32 --global 32 "$BROKEN" --out o
    same "$(completeness o)" complete
    test "$(count_with o fail)" -gt 0
    # A wrong value is only a note where the specification leaves the values open.
    cases o status phase test message >verdicts
    same "$(awk '$1 == "pass" || ($1 == "note" && ($2 == "build" || !/left to the implementation/))' verdicts)" ''
}
