# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Time limits on real processes.

test_a_build_has_a_limit_of_its_own() {
    LEFT=$D FAULT=hang-in-build exits 1 one_case "$BROKEN" --build-timeout 0.2 --out o
    has "$(cases o message)" 'after 0.2 s in the build phase'
    has "$(cases o replay)" '--build-timeout 0.2'
    wait_until no_worker_is_left
}

slow_a_paused_job_has_not_hung() {
    # This fills the driver's cache, so that no compile counts against the limit.
    exits 0 one_case
    # The fault opens its counter in the launch. As that is a pipe, the launch waits there for a reader.
    mkfifo gate
    FAULT=idle-at-times FAULT_COUNT=$D/gate start_suite decode/legacy --local 2 --global 4 --timeout 10
    kill -STOP "$job" "$worker"
    sleep 11
    kill -CONT "$job" "$worker"
    # Time for the run to look at its clock before the answer comes.
    sleep 0.2
    exits 0 timeout 120 cat gate
    job_exits 0
}

# The launch takes longer than the witness of a built-in entry may.
slow_a_known_hang_that_is_only_slow_now_is_stale() {
    export FAULT=slow-launch FAULT_TICKS=25 FAULT_ONCE=$D/once
    known_failures 'decode/legacy timeout all local=2,global=4 hangs' >known
    exits 1 suite decode/legacy --profile smoke "$BROKEN" --expected known --timeout 600
    has "$out" 'stale known failure'
    rm once
    exits 1 suite decode/legacy --profile smoke "$BROKEN" --expected known
    has "$out" 'stale known failure'
}
