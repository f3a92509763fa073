# Joins the TAP of Check's runs, one for each group, into one stream with one plan.

/^1\.\.[0-9]+$/ { next }

/^(not )?ok [0-9]+ - / {
    passed = /^ok/
    # Check begins a test's name with the file of its last assertion, which is often a helper's.
    sub(/^[^:]*:/, "")
    # Check knows no skip, so skip_test fails with this mark.
    if (/^[^ ]*: # SKIP /) {
        sub(/: # SKIP /, " # SKIP ")
        passed = 1
        skips++
    }
    failures += !passed
    $0 = (passed ? "ok " : "not ok ") ++count " - " $0
}

{ print; fflush() }

END {
    printf "1..%d\n# %d passed, %d failed, %d skipped\n", count, count - failures - skips, failures, skips
    exit failures || !count
}
