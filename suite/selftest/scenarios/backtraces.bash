# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Where a driver died.

test_a_crash_has_its_backtrace_in_every_report() {
    local file
    FAULT=null-pointer exits 1 one_case "$BROKEN" --out o
    has "$(cases o backtrace)" 'fold_constants in injector.so'
    for file in o/*; do
        exits 0 grep -q 'fold_constants in injector.so' "$file"
    done
}

# has_one_bug_report FAULT FRAME: three tests that die in that frame get one, which names it.
has_one_bug_report() {
    local file
    rm -rf o r
    FAULT=$1 exits 1 three_tests "$BROKEN" --out o
    has "$(cases o backtrace | sed -n 1p)" "$2"
    FAULT=$1 exits 0 clcheck repro o "$BROKEN" --time 0 --out r
    for file in o/* r/*/REPORT.md; do
        exits 0 grep -q "$2" "$file"
    done
    same "$(find r -mindepth 1 -maxdepth 1 | wc -l)" 1
}

slow_crashes_in_one_place_have_one_bug_report_with_their_backtrace() {
    has_one_bug_report null-pointer 'fold_constants in injector.so'
    has_one_bug_report assertion allocate_registers
}

slow_a_stray_access_may_as_well_be_a_wrong_answer() {
    FAULT=stray-access exits 1 one_case "$BROKEN" --out o
    exits 0 clcheck baseline o
    has "$out" 'decode/legacy  crash,stray  all'
}
