# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# What a run prints.

test_a_quiet_run_shows_what_is_unexpected_and_each_cause_once() {
    exits 0 three_tests --quiet
    # A slow run also tells its progress.
    same "$(grep -vc '^[0-9] of 3 cases, ' <<<"$out")" 3
    exits 0 three_tests --out o
    same "$(wc -l <<<"$out")" 6
    same "$(cases o status | xargs)" 'pass pass pass'
    FAULT=assertion exits 1 three_tests "$BROKEN" --quiet
    has "$out" '1 group of failures'
    same "$(grep -c ': like ' <<<"$out")" 2
    same "$(grep -c 'replay: ' <<<"$out")" 1
}

test_what_a_driver_prints_goes_into_the_record() {
    FAULT=chatter exits 0 one_case "$BROKEN" --format tap --out o
    lacks "$out" 'the driver talks'
    has "$(cases o output)" 'the driver talks'
}

# The injector prints 200 MiB, and dies if they are kept.
slow_only_the_end_of_a_drivers_output_is_kept() {
    FAULT=flood exits 0 one_case "$BROKEN"
}
