# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# The line that a failure gives for running it again.

# replays STATUS NUMBER: the line of that case in ./o, from 1, ends with that status.
replays() {
    local line
    line=$(cases o replay | sed -n "$2p")
    has "$line" 'clcheck run'
    exits "$1" bash -c "$line"
}

test_a_replay_line_fails_as_its_case_did() {
    FAULT=idle-launch exits 1 one_case "$BROKEN" --out o
    FAULT=idle-launch replays 1 1
}

slow_a_replay_line_runs_the_cases_that_its_failure_needs() {
    FAULT=idle-after-size-3 exits 1 suite decode/legacy --local 2-5 --global 60 "$BROKEN" --out o
    same "$(cases o status | xargs)" 'pass pass fail fail'
    FAULT=idle-after-size-3 replays 1 3
    FAULT=idle-after-size-3 replays 1 4
    replays 0 3
}

slow_a_death_in_an_earlier_case_is_not_dropped() {
    FAULT=segfault-at-size-3 exits 1 one_case --after local=3 "$BROKEN"
    has "$out" 'That was in the earlier case decode/legacy, at local 3'
}

slow_a_build_that_fails_before_the_size_is_known_has_a_replay_line() {
    FAULT=error-in-build exits 1 suite decode/legacy --local multiple+1 "$BROKEN" --out o
    FAULT=error-in-build replays 1 1
    replays 0 1
    lacks "$(cases o replay | sed -n 1p)" --global
}

# The driver claims to be one on which the test is a known failure.
slow_a_replay_line_is_as_red_as_its_run() {
    local held=(clcheck run barrier/held/global --device "$(device)" --local 2 --global 2 --seed 1 "$BROKEN")
    FAULT=idle-launch FAULT_AS_POCL=7.1 exits 0 "${held[@]}"
    FAULT=idle-launch FAULT_AS_POCL=7.1 exits 1 "${held[@]}" --expected none --out o
    FAULT=idle-launch FAULT_AS_POCL=7.1 replays 1 1
    FAULT=idle-launch FAULT_AS_POCL=7.1 exits 1 "${held[@]}" --bisect
}
