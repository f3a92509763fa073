# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Stored results: those of earlier releases open, and none are damaged or lost.

FORMAT_1=$SOURCE/expected/formats/1

test_format_1_is_merged_and_compared() {
    exits 1 clcheck merge "$FORMAT_1" --out m
    exits 0 clcheck diff "$FORMAT_1" m
    exits 0 clcheck baseline m
}

test_a_hunt_of_format_1_has_a_baseline() {
    exits 0 clcheck baseline "$FORMAT_1/hunt"
    has "$out" needs=complement '| kernel void fuzz('
}

test_results_can_come_through_a_pipe() {
    exits 0 clcheck diff /dev/stdin "$FORMAT_1" < <(cat "$FORMAT_1/results.jsonl")
    exits 1 clcheck merge /dev/stdin --out m < <(cat "$FORMAT_1/results.jsonl")
    exits 0 clcheck diff "$FORMAT_1" m
}

test_earlier_results_are_never_overwritten() {
    exits 0 one_case --repeat 3 --out o
    exits 2 one_case --out o
    same "$(cases o seed | xargs)" '7 8 9'
}

test_a_report_that_is_there_stays() {
    local name
    for name in junit.xml report.html summary.md; do
        rm -rf o
        mkdir o
        echo mine >"o/$name"
        exits 2 one_case --out o
        exits 2 one_case --out o --resume
        exits 2 clcheck merge "$FORMAT_1" --out o
        same "$(cat o/*)" mine
    done
}

without_streams() {
    "$@" <&- >&- 2>&-
}

without_standard_error() {
    "$@" 2>&-
}

slow_a_closed_stream_is_not_the_results_file() {
    exits 0 without_streams one_case --out o
    same "$(cases o status)" pass
    has "$(tail -n 1 o/results.jsonl)" '"complete":true'
    cp o/results.jsonl before
    exits 2 without_standard_error one_case --out o
    cmp o/results.jsonl before
}

slow_an_error_that_ends_the_run_leaves_reports() {
    mkdir dump
    touch "dump/$(device)"
    exits 2 one_case --dump dump --out o
    has "$(<o/junit.xml)" 'cannot create'
    grep -q incomplete o/report.html
}

remove_the_results() {
    rm -f "$D/o/results.jsonl"
    exec "$@"
}

slow_results_that_are_removed_during_the_run_are_missed() {
    make_program remove_the_results
    exits 2 one_case --wrapper "$D/remove_the_results" --out o
    has "$err" 'removed or replaced'
}

with_small_files() (
    ulimit -f 1
    exec "$@"
)

test_a_limit_on_the_size_of_files_is_like_a_full_disk() {
    exits 2 with_small_files clcheck merge "$FORMAT_1" --out o
    has "$err" 'File too large'
}
