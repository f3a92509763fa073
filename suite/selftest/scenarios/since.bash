# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# Hunts with an earlier build. Both builds are Oclgrind, which gets these kernels right; the option
# about zeros leaves out the floats that it has bugs in.
. "$SOURCE/suite/selftest/shorthand.bash"

use_oclgrind() {
    require_installed oclgrind
    OCLGRIND=$(oclgrind_driver)
}

# $NEW is what the wrapper adds to the environment of the build under test. With $OLD, both have that.
hunt() {
    env ${OLD:+"LD_PRELOAD=$INJECTOR" "$OLD"} clcheck fuzz --icd "$OCLGRIND" --since "$OCLGRIND" --only kernels --jobs 1 \
        --build-options '-cl-opt-disable -cl-no-signed-zeros' --wrapper "env LD_PRELOAD=$INJECTOR ${NEW:-}" --seed 1 "$@"
}

test_an_old_bug_is_counted_and_the_hunt_is_green() {
    use_oclgrind
    OLD='FAULT_EDIT=~=>' exits 0 hunt --count 24 --out o
    local failed passed
    failed=$(count_with o fail) passed=$(count_with o pass)
    test "$failed" -gt 0
    has "$out" 'OLD fuzz/old-' "$passed kernels and 0 sequences were fully checked on 0:0, of 24 in all; $failed met an old bug"
    grep -q "$failed met an old bug" o/summary.md
    same "$(find o -name finding.cl)" ''
    LD_PRELOAD=$INJECTOR FAULT_EDIT='~=>' exits 1 replay "$(first_with o fail replay)" --time 1
}

test_an_earlier_build_that_cannot_be_used_is_refused() {
    exits 2 clcheck fuzz --count 1 --since missing.icd
    has "$err" '--since: cannot read missing.icd'
    echo nothing.so >broken.icd
    exits 2 clcheck fuzz --count 1 --since broken.icd
    has "$err" '--since: cannot list the driver ./broken.icd'
    exits 2 clcheck fuzz --count 1 --only images
}

slow_a_regression_beside_an_old_bug_is_reduced_to_itself() {
    use_oclgrind
    OLD='FAULT_EDIT=~=>' NEW=FAULT=barrier-is-a-fence exits 1 hunt --count 64 --fail-fast --out o
    has "$out" 'needs: barrier' 'It is a regression since Oclgrind' 'confidence 99.9%'
    grep -q 'It is a regression' o/fail-*/REPORT.md
    LD_PRELOAD=$INJECTOR FAULT_EDIT='~=>' exits 0 clcheck try o/fail-*/finding.cl --icd "$OCLGRIND"

    # The line for git, with a git that only runs it.
    local line
    line=$(sed -n 's/^ *git bisect run //p' o/fail-*/REPORT.md)
    mkdir tree
    cd tree || exit
    exits 125 bash -c "$line"
    printf 'all:\n' >Makefile
    exits 1 bash -c "$line"
    exits 0 bash -c "${line/barrier-is-a-fence/none}"
}

slow_a_failure_that_comes_and_goes_is_new_only_if_the_earlier_build_is_free_of_it() {
    use_oclgrind
    export FAULT_COUNT=$D/count
    OLD=FAULT=idle-at-times run hunt --count 12 --out both
    test "$(count_with both fail)" -gt 2
    same "$(cases both expected | sort -u)" true
    NEW=FAULT=idle-at-times exits 1 hunt --count 12 --fail-fast --out new
    has "$out" 'It is a regression' ', reduced, at global 1' ' --repeat '
}

slow_a_failure_that_never_recurs_is_listed_and_is_no_regression() {
    use_oclgrind
    NEW="FAULT=idle-launch FAULT_ONCE=$D/once" exits 0 hunt --seed 2 --count 4 --out o
    has "$out" UNDECIDED '1 failed too seldom to tell'
    same "$(count_with o fail)" 1
}

slow_a_failure_that_the_earlier_build_cannot_run_is_red() {
    use_oclgrind
    OLD=FAULT=segfault-in-launch FAULT_SOURCE='void trivial(' NEW='FAULT=idle-launch FAULT_SOURCE=fuzz' exits 1 hunt --count 2
    has "$out" 'the earlier build of device 0:0 is lost'
}

slow_a_failure_that_needs_the_earlier_launches_of_its_kernel_is_a_regression() {
    use_oclgrind
    NEW=FAULT=groups-kept-from-last-launch exits 1 hunt --count 24 --fail-fast
    has "$out" "after the kernel's earlier launches" 'It is a regression' 'which has no wrapper'
}

slow_an_earlier_build_that_fails_everything_excuses_nothing() {
    use_oclgrind
    OLD=FAULT=idle-launch FAULT_SOURCE=fuzz NEW="FAULT=none 'FAULT_EDIT=~=>'" exits 1 hunt --count 24
    has "$out" 'fails most kernels that this build passes'
}

slow_an_entry_for_an_old_bug_excuses_no_regression() {
    use_oclgrind
    # The old bug needs a barrier and nothing else, and so does the regression.
    LD_PRELOAD=$INJECTOR FAULT=barrier-is-a-fence exits 1 clcheck fuzz --icd "$OCLGRIND" --only kernels --jobs 1 \
        --build-options '-cl-opt-disable -cl-no-signed-zeros' --seed 1 --count 12 --out first
    clcheck baseline first >findings.txt
    NEW=FAULT=barrier-is-a-fence exits 0 hunt --count 8 --expected findings.txt
    OLD=FAULT=barrier-is-a-fence NEW="'FAULT_EDIT=barrier(=>out[0] ^= !get_local_id(0), barrier('" \
        exits 1 hunt --count 64 --expected findings.txt --fail-fast
    has "$out" 'It is a regression'
}

slow_the_file_of_a_finding_can_expect_a_nan() {
    use_oclgrind
    NEW="'FAULT_EDIT=NAN=>1.0f'" exits 1 hunt --build-options -cl-opt-disable --count 400 --fail-fast --out o
    grep -q '^arg_out.* nan' o/fail-*/finding.cl
    exits 0 clcheck try o/fail-*/finding.cl --icd "$OCLGRIND"
    LD_PRELOAD=$INJECTOR FAULT_EDIT='NAN=>1.0f' exits 1 clcheck try o/fail-*/finding.cl --icd "$OCLGRIND"
}

# Nearly every kernel with a barrier fails on both builds.
slow_what_an_old_bug_shields_is_left_out_of_some_kernels_and_never_of_most() {
    use_oclgrind
    OLD='FAULT_EDIT=barrier(=>undeclared(' exits 0 hunt --count 160 --out o
    local anew
    anew=$(sed -n 's/.*, \([0-9]*\) of 160 kernels were drawn anew/\1/p' <<<"$out")
    test "$anew" -gt 20
    test "$anew" -le 80
}

slow_a_hunt_in_which_both_builds_fail_everything_is_red() {
    use_oclgrind
    OLD=FAULT=idle-launch exits 1 hunt --count 6
    has "$out" 'most kernels on device'
}

slow_old_bugs_are_reduced_in_their_share_of_the_time_and_outlast_a_resume() {
    use_oclgrind
    export OLD='FAULT_EDIT=~=>'
    timeout -s INT 25 bash -c "$(declare -f hunt); OCLGRIND=$OCLGRIND hunt --time 1000 --out o" >log || true
    grep -q 'OLD .* has complement' log
    exits 0 hunt --time 30 --out o --resume
    has "$out" 'going on after' 'has complement'
    same "$(grep -c '"type":"finding".*"needs":"complement"' o/results.jsonl)" 1
    cp "$OCLGRIND" other.so
    exits 2 hunt --time 30 --out o --resume --since other.so
}

slow_shards_on_another_machine_and_by_another_route_merge() {
    use_oclgrind
    local shard options=(--count 32 --via link --remote clcheck)
    for shard in 1 2; do
        OLD='FAULT_EDIT=~=>' exits 0 hunt "${options[@]}" --shard "$shard/2" --out "$shard"
    done
    exits 0 clcheck merge 1 2 --out o
    has "$out" 'OLD fuzz/old-' 'via link' "of 32 in all; $(count_with o fail) met an old bug"
    NEW=FAULT=idle-launch exits 1 hunt "${options[@]}" --fail-fast --out red
    has "$out" 'It is a regression' '--via link' '--remote clcheck'
}
