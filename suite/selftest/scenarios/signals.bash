# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Signals to a run, to its workers and within a driver.

test_a_signal_ends_the_run_and_its_workers() {
    LEFT=$D FAULT=hang-in-launch start_suite decode/legacy --local 2 --global 4 --out o
    kill -TERM "$job"
    job_exits 143
    lacks "$(<o/results.jsonl)" '"complete":true'
    has "$(<o/junit.xml)" incomplete
    test -s o/report.html
    wait_until no_worker_is_left
}

slow_a_run_that_is_killed_leaves_no_worker() {
    LEFT=$D TMPDIR=$D FAULT=hang-in-launch start_suite decode/legacy --local 2 --global 4 --out o
    kill -KILL "$job"
    job_exits 137
    lacks "$(<o/results.jsonl)" '"complete":true'
    wait_until no_worker_is_left
}

# A batch system signals a job's processes one by one.
slow_a_worker_that_is_ended_with_its_job_has_not_crashed() {
    FAULT=slow-launch FAULT_TICKS=3000 start_suite decode/legacy --local 2 --global 4 --out o
    kill "$worker"
    wait_until is_gone "$worker"
    kill "$job"
    job_exits 143
    same "$(cases o status)" ''
}

slow_a_driver_keeps_its_signal_handlers() {
    FAULT=own-alarm exits 0 one_case "$BROKEN"
}

slow_a_parent_that_ignores_children_hides_no_death() {
    FAULT=segfault-in-launch exits 1 env --ignore-signal=CHLD \
        clcheck run decode/legacy --device "$(device)" --local 2 --global 4 --expected none "$BROKEN" --out o
    has "$(cases o message)" 'signal 11'
}
