# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# `merge`, for results that are no shards of one run.

test_runs_of_two_machines_stay_apart() {
    exits 0 one_case --out a
    sed '1s/"host":"/&other/' a/results.jsonl >b.jsonl
    exits 0 clcheck merge a b.jsonl --out m
    same "$(cases m device | wc -l)" 2
    same "$(cases m device | sort -u | wc -l)" 2
}

slow_merge_keeps_each_runs_own_kernel() {
    local name
    for name in first second; do
        mkdir "$name"
        sed 's/+=/-=/' "$SOURCE/examples/tree-sum.cl" >"$name/k.cl"
        echo "// the $name kernel" >>"$name/k.cl"
        exits 1 clcheck try "$name/k.cl" --device "$(device)" --seed 1 --out "$name/o"
    done
    exits 1 clcheck merge first/o second/o --out m
    exits 1 clcheck merge m --out again
    grep -q 'the first kernel' again/report.html
    grep -q 'the second kernel' again/report.html
}

slow_merge_keeps_findings_and_names_doubled_kernels() {
    FAULT=error-in-build exits 1 clcheck fuzz --device "$(device)" --seed 7 --count 1 "$BROKEN" --out o
    exits 1 clcheck merge o o --out m
    has "$out" 'are doubled'
    grep -q 'void fuzz' m/report.html
    cmp o/*/finding.cl m/*/finding.cl
}
