# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# What earlier releases stored keeps working, and each release has a version of its own.

STORED=$SOURCE/expected/formats/1

test_the_version_is_the_newest_of_the_changelog() {
    local versions
    versions=$(sed -n 's/^## //p' "$SOURCE/CHANGELOG.md")
    same "$(clcheck --version)" "clcheck $(head -n 1 <<<"$versions")"
    same "$versions" "$(sort -urV <<<"$versions")"
    lacks "$(cat "$STORED"/results.jsonl "$STORED"/*/*.jsonl)" "\"version\":\"$(head -n 1 <<<"$versions")\""
}

test_stored_results_lose_no_case_in_a_merge() {
    local keys=(test local global offset seed status expected message replay) directory
    for directory in "$STORED/merged" "$STORED/hunt" "$STORED/crashes"; do
        rm -rf merged
        exits 1 clcheck merge "$directory" --out merged
        same "$(cases merged "${keys[@]}")" "$(cases "$directory" "${keys[@]}")"
    done
}

test_stored_results_give_the_baselines_that_were_stored() {
    exits 0 clcheck baseline "$STORED/merged"
    # The changelog has this step for an entry whose bug only some machines have.
    same "$out" "$(sed s/,flaky/,per-machine/ "$STORED/merged/baseline.txt")"
    exits 0 clcheck baseline "$STORED/hunt"
    same "$out" "$(cat "$STORED/hunt/findings.txt")"
    exits 0 clcheck baseline "$STORED/crashes"
    same "$out" "$(cat "$STORED/crashes/baseline.txt")"
}

slow_a_stored_replay_line_has_the_same_expected_values() {
    local line message count=0
    while IFS=$'\t' read -r line message; do
        rm -rf o
        FAULT=idle-launch exits 1 bash -c "${line/--device 0:0/--device $(device)} --out o"
        same "$(cases o message)" "$message"
        count=$((count + 1))
    done < <(cases "$STORED/merged" replay message | grep '^clcheck run ')
    same "$count" 4
}

test_a_stored_baseline_still_applies() {
    sed -e "s/^platform:.*/$(known_failures | sed -n 1p)/" -e '/^driver:/d; /^device:/d' "$STORED/merged/baseline.txt" >known
    FAULT=idle-launch exits 0 clcheck run scan/compaction count/words/four-letters barrier/loop/for --device "$(device)" \
        --local 2x3 --global 4x3 --offset 1x5 --seed 11 --words abcd,efgh,ijkl,mnop "$BROKEN" --expected known
    has "$out" '3 known to fail'
}
