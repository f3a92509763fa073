# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# Hunts of many kernels, and their known findings. They run on Oclgrind, which builds quickly and,
# unoptimised, gets these kernels right; so all that is found is what was injected. The option
# about zeros leaves out the floats that it has bugs in.
. "$SOURCE/suite/selftest/shorthand.bash"

# Every scenario begins with this or with `drop_complements`.
use_oclgrind() {
    require_installed oclgrind
    OCLGRIND=$(oclgrind_driver)
}

# The compiler's bug in most scenarios.
drop_complements() {
    use_oclgrind
    export FAULT_EDIT='~=>'
}

hunt() {
    clcheck fuzz --icd "$OCLGRIND" --only kernels --build-options '-cl-opt-disable -cl-no-signed-zeros' --jobs 1 "$BROKEN" "$@"
}

repaired_hunt() {
    FAULT_EDIT='' hunt "$@"
}

# Finds that bug. The results are in old, and their baseline in known.
make_baseline() {
    drop_complements
    exits 1 hunt --seed 1 --count 64 --expected none --out old
    has "$out" $'needs: complement\n' '1 distinct finding'
    clcheck baseline old >known
}

# cut_short SED-SCRIPT: makes o what a hunt leaves if it dies where the script quits.
cut_short() {
    rm o/*.*ml o/*.md
    sed -Ei "$1" o/results.jsonl
}

# ---- Known findings ----

slow_a_known_cause_is_avoided_and_recognised_but_hides_no_other() {
    make_baseline
    exits 0 hunt --seed 1000 --count 256 --expected known --out new
    exits 1 grep Reduced new/results.jsonl
    exits 0 clcheck diff old new
    grep -q 'kernels were drawn anew' new/results.jsonl
    same "$(completeness new)" complete
    # It is avoided in no more than half of the kernels, so it is still met.
    test "$(count_with new pass)" -gt 200
    test "$(count_with new fail)" -gt 5

    # This kernel has all that the known cause needs, and now fails for another reason too.
    seed=$(cases new known seed | awk -F '\t' '$1 != "" && !found++ { print $2 } END { exit !found }')
    FAULT=idle-launch exits 1 hunt --seed "$seed" --count 1 --expected known --out other
    has "$out" 'needs: none'
    exits 1 clcheck diff old other
    has "$out" REGRESSION

    FAULT=barrier-is-a-fence exits 1 hunt --seed 1000 --count 64 --expected known --fail-fast
    has "$out" 'needs: barrier'
}

slow_a_repaired_finding_is_stale() {
    make_baseline
    exits 1 repaired_hunt --seed 1 --count 2 --expected known --out new
    has "$out" 'stale known failure at known:'
    run clcheck diff old new
    has "$out" fixed
    lacks "$(clcheck baseline new)" needs=

    sed -E 's/^(fuzz[^ ]* +[a-z]+)/\1,per-machine/' known >elsewhere
    exits 0 repaired_hunt --seed 1 --count 2 --expected elsewhere
    lacks "$out" stale

    # The findings of another version do not apply to one that is known to have none.
    sed 's/^driver:.*/driver: older/' known >both
    clcheck baseline new >>both
    exits 0 repaired_hunt --seed 1 --count 2 --expected both

    # A witness that fails in another way is not repaired.
    sed '$d' known >damaged
    run hunt --seed 1 --count 1 --expected damaged --out third
    has "$out" 'fails in another way'
    run clcheck diff old third
    lacks $'\n'"$out" $'\nfixed'
    has "$(clcheck baseline third)" needs=
}

slow_a_repaired_finding_that_comes_back_is_a_regression() {
    make_baseline
    run repaired_hunt --seed 1000 --count 1 --expected known --out repaired
    exits 0 hunt --seed 1000 --count 1 --expected known --out back
    exits 1 clcheck diff repaired back
    has "$out" 'pass -> fail'
}

# The device is PoCL 7.1 by name only. Most of that driver's findings need a global id. The short
# timeout holds only for witnesses that are known to hang.
slow_built_in_findings_neither_steer_a_hunt_nor_excuse_by_their_constructs() {
    use_oclgrind
    export FAULT_AS_POCL=7.1 FAULT_EDIT='get_global_id(0)=>(get_global_id(0) ^ 1)'
    exits 1 hunt --seed 1 --count 32 --fail-fast --timeout 3
    has "$out" 'it may be a form of the known fuzz/'
}

# The link drops at the first two launches, which are the witness's two tries.
slow_a_witness_that_loses_the_link_is_red_until_it_has_run() {
    make_baseline
    touch cuts
    cat >remote <<'EOF'
if [ "$(wc -l <"$D/cuts")" -lt 2 ]; then
    exec > >(sed -u /phase.:.launch/Q1 || { echo >>"$D/cuts"; kill -9 $$; })
fi
exec clcheck $1
EOF
    local options=(--seed 1000 --count 2 --expected known --out new --remote "bash $D/remote")
    exits 1 hunt "${options[@]}"
    has "$out" 'the witness of the known failure at known:'
    exits 0 hunt "${options[@]}" --resume
}

slow_a_gpu_avoids_the_causes_of_another_device_but_runs_no_witness_of_it() {
    make_baseline
    sed 's/^device:.*/device: older/' known >older
    FAULT_AS_GPU=1 exits 1 hunt --seed 1000 --count 32 --expected older
    has "$out" 'so it excuses nothing: not launched, since it may hang the device' 'drawn anew' 'needs: complement'
}

slow_an_entry_stands_for_no_more_than_it_says() {
    make_baseline
    sed s/=complement/=complement+rotate/ known >narrow
    exits 1 hunt --seed 1 --count 64 --expected narrow --fail-fast
    sed s/=complement/=rotate/ known >other
    exits 1 hunt --seed 1 --count 64 --expected other --fail-fast
}

slow_a_hunt_in_which_most_kernels_are_excused_is_red() {
    use_oclgrind
    export FAULT=idle-launch
    exits 1 hunt --seed 1 --count 1 --out idle
    clcheck baseline idle >known
    exits 1 hunt --seed 1 --count 6 --expected known --out o
    has "$out" 'most kernels on device'
    exits 1 hunt --seed 1 --count 6 --expected known --out o --resume
}

# ---- Resuming ----

slow_a_hunt_goes_on_where_it_stopped() {
    drop_complements
    exits 1 hunt --seed 1 --count 64 --expected none --out o --fail-fast
    same "$(completeness o)" incomplete
    test "$(cases o seed | wc -l)" -lt 64

    exits 1 hunt --seed 1 --count 64 --expected none --out o --resume
    has "$out" 'found before'
    same "$(completeness o)" complete
    same "$(cases o seed | sort -n)" "$(seq 64)"
    same "$(find o -name finding.cl | wc -l)" 1
}

slow_a_finding_whose_kernel_has_no_result_is_found_again() {
    drop_complements
    exits 1 hunt --seed 1 --count 16 --expected none --out o
    cut_short '/"type":"finding"/q'
    exits 1 hunt --seed 1 --count 16 --expected none --out o --resume
    test "$(count_with o fail)" -gt 0
}

slow_a_failure_outlasts_a_kill_during_its_reduction() {
    drop_complements
    exits 1 hunt --seed 1 --count 16 --expected none --out o
    cut_short '/"type":"(failing|reducing)"/q'
    rm -r o/fail-*
    exits 1 repaired_hunt --seed 1 --count 16 --expected none --out o --resume
    has "$out" 'not reduced'
    same "$(completeness o)" complete
    same "$(cases o seed | wc -l)" 16
}

test_a_gpu_gets_no_kernel_after_the_hunt_has_died() {
    use_oclgrind
    export FAULT_AS_GPU=1
    exits 0 hunt --seed 1 --count 2 --out o
    cut_short 1q
    exits 1 hunt --seed 1 --count 2 --out o --resume
    has "$out" 'is given no more kernels'
    same "$(cases o seed)" ''
}

# ---- Kernels that share a program ----

slow_kernels_share_builds_and_a_short_timeout_is_no_finding() {
    use_oclgrind
    FAULT_LOG=$D/log exits 0 hunt --seed 32 --count 32 --timeout 0.001 --expected none --out o
    test "$(grep -Ec 'void fuzz(_0)?\(' log)" -le 6
    same "$(count_with o pass)" 32
}

slow_a_bug_that_needs_a_batch_keeps_the_least() {
    use_oclgrind
    export FAULT=idle-launch FAULT_SOURCE='void fuzz_1('
    exits 1 hunt --seed 32 --count 8 --fail-fast --out o
    has "$out" 'needs: company'
    same "$(cat o/*/finding.cl | grep -c 'void fuzz')" 2
    exits 1 replay "$(first_with o fail replay)"
}

slow_a_bug_that_needs_a_kernel_to_be_alone_is_found() {
    use_oclgrind
    FAULT=idle-launch FAULT_SOURCE='void fuzz(' exits 1 hunt --seed 32 --count 256 --fail-fast
    has "$out" 'reduced, at global 1:'
}

slow_helpers_in_another_unit_reach_the_findings_files() {
    use_oclgrind
    export FAULT=idle-launch FAULT_SOURCE=SECOND_UNIT
    exits 1 hunt --seed 1 --count 2000 --fail-fast --out o
    grep -q 'needs:.*second-unit' <<<"$out"
    exits 0 clcheck try o/*/finding.cl --icd "$OCLGRIND"
    exits 1 clcheck try o/*/finding.cl --icd "$OCLGRIND" "$BROKEN"
}
