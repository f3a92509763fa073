# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# --bisect gives the statuses that `git bisect run` needs.

test_a_driver_is_good_or_bad_or_was_not_built() {
    exits 0 one_case --bisect
    FAULT=idle-launch exits 1 one_case "$BROKEN" --bisect
    exits 125 one_case --icd "$D/not-built.so" --bisect
}

slow_a_driver_that_cannot_run_the_case_is_skipped() {
    FAULT=idle-launch FAULT_SOURCE=trivial exits 125 one_case "$BROKEN" --bisect
    exits 125 suite decode/legacy --local 65536 --global 65536 --bisect
}
