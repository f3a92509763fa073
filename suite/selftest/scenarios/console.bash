# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err and status
# What a run prints.

three_tests() {
    suite decode/legacy scan/compaction count/words/four-letters --local 2 --global 4 "$BROKEN" "$@"
}

test_a_quiet_run_shows_what_is_unexpected_and_each_cause_once() {
    same "$(three_tests --quiet | wc -l)" 3
    same "$(three_tests --out o | wc -l)" 6
    same "$(cases o status | uniq -c | xargs)" '3 pass'
    FAULT=assertion exits 1 three_tests --quiet
    has "$out" '1 group of failures'
    same "$(grep -c ': like ' <<<"$out")" 2
    same "$(grep -c 'replay: ' <<<"$out")" 1
}
