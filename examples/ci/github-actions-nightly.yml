# Hunts each night for what the driver has got wrong since its last release, which the runner has installed.
name: clcheck-nightly
on:
  schedule: [{ cron: '0 2 * * *' }]
jobs:
  hunt:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - run: make
      - run: clcheck fuzz --icd build/libdriver.so --since /etc/OpenCL/vendors/driver.icd --time 900 --out findings
      - run: cat findings/summary.md >>"$GITHUB_STEP_SUMMARY"
        if: always()
      - uses: actions/upload-artifact@v4
        if: always()
        with: { name: findings, path: findings }
