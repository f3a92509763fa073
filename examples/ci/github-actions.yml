# Tests the driver that this repository builds, on a runner with the device and clcheck installed.
name: clcheck
on: [push, pull_request]
jobs:
  clcheck:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - run: make
      - run: clcheck run --icd build/libdriver.so --profile quick --seed 1 --expected known-failures.txt --out results
      - run: cat results/summary.md >>"$GITHUB_STEP_SUMMARY"
        if: always()
      - uses: actions/upload-artifact@v4
        if: always()
        with: { name: clcheck, path: results }
