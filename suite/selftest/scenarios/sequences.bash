# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# Sequences of host calls, on a real driver.
. "$SOURCE/suite/selftest/shorthand.bash"

# sequence_file LINE...: writes calls.cl.
sequence_file() {
    { printf '%s\n' '/*!' '[calls]' "$@" '!*/'; cat "$SOURCE/kernels/sequence/kernels.cl"; } | sed '/^kernel void load/,$d' >calls.cl
}

HELD_LAUNCH=('memory size=8' 'launch to=1 size=8 value=3 held_for=2' 'fill to=1 size=4 pattern=2 queue=second')

test_a_sequence_runs_from_its_file() {
    sequence_file "${HELD_LAUNCH[@]}"
    exits 0 try calls.cl
}

# Oclgrind, which checks a failure, cannot get past a held launch and uses up its time.
slow_a_sequence_shows_a_lost_wait() {
    sequence_file "${HELD_LAUNCH[@]}"
    FAULT=fill-ignores-waits exits 1 try calls.cl "$BROKEN"
    has "$out" 'object1[0]'
}

test_a_wrong_line_of_a_sequence_is_named() {
    sequence_file 'memory size=8' 'copy to=1 to_at=7 size=2'
    exits 2 try calls.cl
    has "$err" 'calls.cl:4: it goes beyond its memory'
}

# The driver's own bugs are told apart by --since.
slow_a_fault_of_the_runtime_is_reduced_to_its_calls_and_can_be_recorded() {
    local icd=/etc/OpenCL/vendors/pocl.icd
    [[ -e $icd ]] || skip "needs $icd"
    local hunt=(clcheck fuzz --icd "$icd" --since "$icd" --only sequences --seed 1 --jobs 1 "$BROKEN")
    export FAULT=invalidating-map-ignores-offset
    exits 1 "${hunt[@]}" --count 300 --fail-fast --out o
    has "$out" 'the sequence, reduced:' 'manner=mapping' 'It is a regression'
    test "$(grep -Ec '^(copy|fill|launch)' o/fail-*/finding.cl)" -le 2
    lacks "$out" 'repro.c does not show'
    exits 0 clcheck try o/fail-*/finding.cl --icd "$icd"
    exits 1 clcheck try o/fail-*/finding.cl --icd "$icd" "$BROKEN"

    exits 1 clcheck baseline o # since the hunt stopped early
    echo "$out" >known
    FAULT='' exits 1 "${hunt[@]}" --count 1 --expected known
    has "$out" 'stale known failure'
}
