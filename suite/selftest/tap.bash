# shellcheck shell=bash
# Joins the TAP of Check's runs, one for each group, into one stream with one plan.
passes=0 failures=0 skips=0 count=0

while IFS= read -r line; do
    [[ $line =~ ^1\.\.[0-9]+$ ]] && continue
    # Check begins a test's name with the file of its last assertion, which is often a helper's.
    if [[ $line =~ ^((not )?ok)\ [0-9]+\ -\ [^:]*:(.*) ]]; then
        verdict=${BASH_REMATCH[1]} rest=${BASH_REMATCH[3]}
        # Check knows no skip, so skip_test fails with this mark.
        if [[ $rest =~ ^([^ ]*):(\ \#\ SKIP\ .*) ]]; then
            verdict=ok rest=${BASH_REMATCH[1]}${BASH_REMATCH[2]}
            ((++skips))
        elif [[ $verdict == ok ]]; then
            ((++passes))
        else
            ((++failures))
        fi
        line="$verdict $((++count)) - $rest"
    fi
    printf '%s\n' "$line"
done

printf '1..%d\n# %d passed, %d failed, %d skipped\n' "$count" "$passes" "$failures" "$skips"
((count && !failures))
