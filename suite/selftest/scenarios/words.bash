# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# --text and --words

count_in_odd_bytes() {
    printf 'aaaaa that\0\377that' >text
    exits 0 suite "$@" --text text --words 'that,aaaa,none, tha'
    has "$out" 'counts: that: 2, aaaa: 2, none: 0,  tha: 1'
}

test_words_are_counted_in_the_users_text() {
    count_in_odd_bytes count/words/four-letters --local 2
}

slow_every_test_of_words_counts_them_alike() {
    count_in_odd_bytes count/words --local 1,3
}

slow_an_empty_text_has_no_words() {
    touch text
    exits 0 suite count/words decode/legacy --local 3 --text text --words a,bc
    has "$out" 'counts: a: 0, bc: 0'
}
