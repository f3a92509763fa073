# Four shards on runners with like devices and clcheck installed; the merge gives the verdict.
shard:
  stage: test
  tags: [opencl]
  parallel: 4
  rules: [{ if: $CI_PIPELINE_SOURCE != "schedule" }]
  script:
    - clcheck run --seed 1 --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --expected known-failures.txt
        --out "shards/$CI_NODE_INDEX" || true
  artifacts: { when: always, paths: [shards] }

# A scheduled pipeline hunts instead, for what is wrong since the release that the runners have installed.
hunt:
  stage: test
  tags: [opencl]
  parallel: 4
  rules: [{ if: $CI_PIPELINE_SOURCE == "schedule" }]
  script:
    - make
    - clcheck fuzz --icd build/libdriver.so --since /etc/OpenCL/vendors/driver.icd --time 900
        --seed "${CI_PIPELINE_ID}000000" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX" || true
  artifacts: { when: always, paths: [shards] }

verdict:
  stage: .post
  tags: [opencl]
  when: always
  script:
    - clcheck merge shards/* --out results
  artifacts: { when: always, paths: [results], reports: { junit: results/junit.xml } }
