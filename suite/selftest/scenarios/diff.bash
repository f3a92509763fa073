# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# `diff`, on made-up results. A case is its test, its local and global size, its status, and further keys.

old() {
    results "$@" >old.jsonl
}

new() {
    results "$@" >new.jsonl
}

# diff_exits STATUS [OPTION...]
diff_exits() {
    exits "$1" clcheck diff old.jsonl new.jsonl "${@:2}"
}

test_each_kind_of_change_is_named() {
    old 'a 3 60 pass' 'b 3 60 fail' 'c 3 60 pass' 'd 3 60 pass' 'e 3 60 fail' 'e 4 60 pass'
    DRIVER=2 SEED=2 new 'a 3 60 crash' 'b 3 60 pass' 'c 3 60 skip' 'f 3 60 pass' 'e 3 60 fail' 'e 4 60 fail'
    diff_exits 1
    has "$out" 'REGRESSION a: pass -> crash, at local 3
  m
  replay: clcheck run a --device 0:0 --local 3 --global 60 --seed 1
'
    has "$out" '1 regressed, 1 lost, 1 now skipped, 1 fixed, 1 new, 0 now running, 0 failing'
    # With the same seed, single cases are compared too.
    sed -i '1s/"seed":"2"/"seed":"1"/' new.jsonl
    diff_exits 1
    has "$out" 'REGRESSION e'
}

test_a_run_is_like_itself_unless_it_is_cut_short() {
    old 'a 3 60 pass' 'b 3 60 fail'
    cp old.jsonl new.jsonl
    diff_exits 0
    sed -i '/"type":"end"/d' new.jsonl
    diff_exits 1
}

test_one_size_that_is_now_skipped_is_named() {
    old 'a 3 60 pass' 'a 4 60 pass'
    new 'a 3 60 pass' 'a 4 60 skip'
    diff_exits 1
    has "$out" 'NOW SKIPPED a'
}

test_a_shape_that_no_longer_runs_is_lost() {
    local gone
    new 'a 1 60 pass'
    for gone in 'a 4 60 pass' 'a 4 60 fail' 'a 1 600 fail' 'a 4 4 pass "size":"max"'; do
        old 'a 1 60 pass' "$gone"
        diff_exits 1
        has "$out" '1 lost, 0 now skipped, 0 fixed'
    done
}

test_another_maximum_or_a_witness_less_is_no_loss() {
    old 'a 256 256 fail "size":"max"' 'a 9 9 fail "witness":true'
    new 'a 512 512 pass "size":"max"'
    diff_exits 0
}

test_a_failure_does_not_hide_that_other_sizes_are_gone() {
    old 'a 1 1 fail "expected":true' 'a 4 60 pass'
    new 'a 1 1 fail "expected":true' 'a 4 60 skip'
    diff_exits 1
    new 'a 1 1 timeout "expected":true'
    diff_exits 1
}

test_a_new_problem_is_a_change_for_the_worse() {
    old 'a 1 60 pass'
    sed '1a {"type":"notice","problem":true,"device":"0:0","message":"a worker died"}' old.jsonl >new.jsonl
    diff_exits 1
    has "$out" 'NEW PROBLEM'
    exits 0 clcheck diff new.jsonl new.jsonl
    exits 0 clcheck diff new.jsonl old.jsonl
}

test_a_test_that_newly_makes_a_run_red_is_a_change_for_the_worse() {
    old 'b 1 60 pass'
    new 'b 1 60 pass' 'a 1 60 fail'
    diff_exits 1

    old 'a 1 60 skip'
    new 'a 1 60 fail'
    diff_exits 1

    old 'a 1 60 fail "expected":true'
    new 'a 1 60 crash'
    diff_exits 1
}

test_a_test_that_no_longer_gives_a_verdict_is_a_change_for_the_worse() {
    old 'a 1 60 pass'
    new 'a 1 60 note'
    diff_exits 1
}

test_two_runs_of_nothing_are_not_alike() {
    old 'a 1 60 skip'
    new 'a 1 60 skip'
    diff_exits 2
}

test_markdown_keeps_foreign_text_as_text() {
    old 'a|<b> 3 60 pass'
    DRIVER='[x](y)' new 'a|<b> 3 60 fail'
    diff_exits 1 --format markdown
    has "$out"$'\n' '| **REGRESSION** | a\|\<b\> | pass -\> fail, at local 3 | m |'$'\n'
    exits 1 clcheck merge new.jsonl --out m
    has "$(<m/summary.md)" '| P \[x\](y) | 0:0 N | **fails** | 1 |'
}
