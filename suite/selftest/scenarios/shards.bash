# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# --shard, and what `merge` makes of shards.

test_merged_shards_are_the_whole_run() {
    local k
    exits 0 three_tests --repeat 2 --out whole
    for k in 1 2 3; do
        exits 0 three_tests --repeat 2 --shard "$k/3" --out "s$k"
    done
    exits 0 clcheck merge s3 s1 s2 --out all
    same_cases whole all

    exits 1 clcheck merge s1 s3 --out part
    has "$out" 'shard 2/3 is missing'
    grep -q 'errors="[1-9]' part/junit.xml
    exits 0 clcheck merge part s2 --out late
    same_cases whole late

    exits 1 clcheck merge s1 s2 s3 s2 --out twice
    has "$out" 'are doubled'
    same_cases whole twice

    sed '/"type":"case"/q' s2/results.jsonl >cut.jsonl
    exits 1 clcheck merge s1 cut.jsonl s3 --out short
    has "$out" 'are missing'
}

slow_shards_of_several_tests_and_shapes_are_the_whole_run() {
    local k some=(decode/legacy count 'scan/hillis-steele/*/u32' --local '2,3' --global 6)
    exits 0 suite "${some[@]}" --out whole
    for k in 1 2 3; do
        exits 0 suite "${some[@]}" --shard "$k/3" --out "s$k"
    done
    exits 0 clcheck merge s3 s1 s2 --out all
    same_cases whole all
}
