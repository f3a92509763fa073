# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# `baseline` and --expected, on a real driver.
. "$SOURCE/suite/selftest/shorthand.bash"

test_a_run_is_green_with_its_own_baseline() {
    export FAULT=idle-launch
    exits 1 one_case "$BROKEN" --out o
    clcheck baseline o >known
    has "$(<known)" $'\ndecode/legacy  fail  2  local=2,global=4,seed=7  message[0]'
    exits 0 one_case "$BROKEN" --expected known --format tap
    has "$out" 'not ok 1 - decode/legacy on ' '# TODO message[0]'
}

test_an_entry_for_a_build_option_applies_only_with_it() {
    prefer_oclgrind
    known_failures 'decode/legacy  fail,-cl-mad-enable  all  local=2,global=4,seed=7  why' >known
    FAULT=idle-launch exits 0 one_case "$BROKEN" --expected known --build-options '-w -cl-mad-enable'
    FAULT=idle-launch exits 1 one_case "$BROKEN" --expected known --build-options -w
    exits 0 suite decode/legacy --profile smoke --expected known
}
