# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# --resume, on a real driver.

test_a_killed_run_resumes_to_the_whole_run() {
    local same_run=(count/words/four-letters --wrapper "$D/broken_and_noted" --out o --resume)
    exits 0 one_case count/words/four-letters --out whole
    TMPDIR=$D FAULT=hang-in-launch FAULT_SOURCE='void decode' \
        start_suite decode/legacy count/words/four-letters --local 2 --global 4 --jobs 1 --out o
    kill -KILL "$job"
    job_exits 137
    exits 2 one_case "${same_run[@]}" --repeat 2
    printf '{"type":"ca' >>o/results.jsonl
    exits 0 one_case "${same_run[@]}"
    same_cases whole o
    exits 0 one_case "${same_run[@]}"
    same_cases whole o
}

slow_a_changed_kernel_is_not_resumed() {
    cat "$SOURCE/examples/tree-sum.cl" >k.cl
    mkdir o
    printf '{"type":"run","for' >o/results.jsonl
    exits 0 clcheck try k.cl --device "$(device)" --out o --resume
    sed -i 's/+=/-=/' k.cl
    exits 2 clcheck try k.cl --device "$(device)" --out o --resume
    has "$err" 'cannot resume'
}
