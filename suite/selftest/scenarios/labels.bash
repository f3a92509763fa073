# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# --label

wrong_case() {
    FAULT=idle-launch one_case "$BROKEN" "$@"
}

test_every_report_has_the_label() {
    local file
    exits 0 one_case --label 'fast path' --out o
    for file in junit.xml report.html summary.md; do
        exits 0 grep -q 'fast path' "o/$file"
    done
}

slow_labels_keep_configurations_apart() {
    local file
    exits 1 wrong_case --label 'fast path' --out a
    exits 0 one_case "$BROKEN" --label slow --out b
    exits 1 clcheck merge a b --out ab
    for file in junit.xml report.html summary.md; do
        exits 0 grep -q 'fast path' "ab/$file"
    done

    exits 1 clcheck merge b a --out ba
    exits 0 clcheck diff ab ba
    exits 1 clcheck diff b a
    has "$out" REGRESSION
    exits 1 clcheck diff ab b
    has "$out" 'LOST device'

    clcheck baseline ab >known
    exits 0 wrong_case --label 'Fast Path' --expected known
    exits 1 wrong_case --label slow --expected known
    exits 2 one_case "$BROKEN" --label other --out b --resume
}
