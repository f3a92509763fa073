# shellcheck shell=bash disable=SC2154 # scenario.bash sets out, err, status, job and worker
# Which tests and cases a command takes.

test_patterns_select_by_name_prefix_and_glob() {
    same "$(clcheck list decode/legacy 'scan/hillis-steele/l*/f32')" $'scan/hillis-steele/local/f32\ndecode/legacy'
    same "$(CK_RUN_SUITE=decode clcheck list --exclude decode/c11)" decode/legacy
    has "$(clcheck list decode/c11/plain --json)" 'sequentially consistent'
}

slow_shapes_depend_on_neither_the_seed_nor_the_selection() {
    suite decode/legacy --dry-run | sed 's/, seed.*//' >alone
    suite --seed 8 --dry-run | sed -n '/^decode.legacy/s/, seed.*//p' >among_all
    test -s alone
    exits 0 diff alone among_all
}

slow_full_plans_one_case_of_a_test_that_cannot_run() {
    local skipped
    skipped=$(clcheck devices --device "$(device)" --json | sed -n '/"skips"/{n;s/.*"\(.*\)": .*/\1/p}')
    [[ $skipped ]] || skip 'needs a device that cannot run some test'
    test "$(suite decode/legacy --profile full --dry-run | wc -l)" -gt 1
    same "$(suite "$skipped" --profile full --dry-run | wc -l)" 1
}

test_quick_is_a_part_of_default_with_every_family() {
    suite --dry-run | sort -u >default
    suite --dry-run --profile quick | grep -v witness | sort -u >part
    same "$(comm -13 default part)" ''
    same "$(cut -d/ -f1 part | uniq)" "$(cut -d/ -f1 default | uniq)"
    # Each size that the list names is one that its test has.
    same "$(sed 's/ on [^ ]* local//; s/,.*//' part | sort -u)" \
        "$(awk '!/^#/ { for (i = 2; i <= NF; i++) { sub("/partial", "", $i); print $1, $i } }' "$SOURCE/suite/case/quick.txt" | sort -u)"
}

test_quick_scans_whether_or_not_the_device_has_non_uniform_groups() {
    exits 0 suite scan/compaction --profile quick --out o
    has "$(cases o status)" pass
}

test_a_pattern_that_quick_lacks_takes_the_tests_of_default() {
    local absent
    absent=$(comm -23 <(clcheck list scan | sort) <(clcheck list scan --profile quick | sort) | sed -n 1p)
    same "$(suite "$absent" --dry-run --profile quick)" "$(suite "$absent" --dry-run)"
}

test_a_failure_of_quick_is_reproduced_with_the_program_that_it_had() {
    FAULT=error-in-build exits 1 suite atomic/legacy/global/i32 --profile quick "$BROKEN" --out o
    has "$(cases o replay)" '--profile quick'
    FAULT=error-in-build FAULT_LOG=$D/sources exits 0 clcheck repro o "$BROKEN" --time 0 --out r
    grep -q 'void contended' sources
    exits 1 grep 'void in_local' sources
}

test_the_results_of_quick_hold_the_text_that_it_built() {
    FAULT=idle-launch exits 1 suite atomic/legacy/global/i32 --profile quick "$BROKEN" --out o
    grep -q 'void contended' o/results.jsonl
    exits 1 grep -q 'void in_local' o/results.jsonl
}

test_modules_are_shown_to_need_spirv() {
    exits 0 clcheck list --json spirv/pointer
    has "$out" '"spirv"'
    lacks "$out" '"compiler"'
    exits 0 clcheck devices --device "$(device)"
    [[ $out != *'[spirv]'* ]] || has "$out" ' spirv 0/'
}
