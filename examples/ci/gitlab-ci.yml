# Four shards on runners with like devices and clcheck installed; the merge gives the verdict.
shard:
  stage: test
  tags: [opencl]
  parallel: 4
  script:
    - clcheck run --seed 1 --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --expected known-failures.txt
        --out "shards/$CI_NODE_INDEX" || true
  artifacts: { when: always, paths: [shards] }

verdict:
  stage: .post
  tags: [opencl]
  when: always
  script:
    - clcheck merge shards/* --out results
  artifacts: { when: always, paths: [results], reports: { junit: results/junit.xml } }
