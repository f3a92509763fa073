<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="clcheck">
  <testsuite name="0:0 (pthread-skylake-avx512-AMD EPYC 3.1+debian)" tests="4" failures="4" errors="0" skipped="0" time="0.236">
    <testcase classname="0:0.scan" name="scan/compaction" time="0.046">
      <failure type="fail" message="out[0] (group 0, item 0): expected 586849321, but it was never written; 4 of 12 values differ">1 of 1 cases, at local 2x3
  out[0] (group 0, item 0): expected 586849321, but it was never written; 4 of 12 values differ
  relies on: OpenCL C 3.0, Synchronization Functions
  replay: clcheck run scan/compaction --device 0:0 --local 2x3 --global 4x3 --offset 1x5 --seed 11 --words abcd,efgh,ijkl,mnop --wrapper ./broken</failure>
    </testcase>
    <testcase classname="0:0.count" name="count/words/four-letters" time="0.073">
      <failure type="fail" message="totals[0]: expected 619260277, got 619260276; 2 of 4 values differ">1 of 1 cases, at local 2x3
  totals[0]: expected 619260277, got 619260276; 2 of 4 values differ
  relies on: OpenCL 1.2, 6.12.11 Atomic Functions
  replay: clcheck run count/words/four-letters --device 0:0 --local 2x3 --global 4x3 --offset 1x5 --seed 11 --words abcd,efgh,ijkl,mnop --wrapper ./broken</failure>
    </testcase>
    <testcase classname="0:0.decode" name="decode/legacy" time="0.045">
      <failure type="fail" message="message[0] (group 0, item 0): expected 61, but it was never written; 12 of 12 values differ">1 of 1 cases, at local 2x3
  message[0] (group 0, item 0): expected 61, but it was never written; 12 of 12 values differ
  relies on: OpenCL 1.2, 6.12.11 Atomic Functions
  replay: clcheck run decode/legacy --device 0:0 --local 2x3 --global 4x3 --offset 1x5 --seed 11 --words abcd,efgh,ijkl,mnop --wrapper ./broken</failure>
    </testcase>
    <testcase classname="0:0.barrier" name="barrier/loop/for" time="0.071">
      <failure type="fail" message="out[0] (group 0, item 0): expected 1918082240, but it was never written; 12 of 12 values differ">1 of 1 cases, at local 2x3
  out[0] (group 0, item 0): expected 1918082240, but it was never written; 12 of 12 values differ
  relies on: OpenCL C 3.0, Synchronization Functions
  replay: clcheck run barrier/loop/for --device 0:0 --local 2x3 --global 4x3 --offset 1x5 --seed 11 --words abcd,efgh,ijkl,mnop --wrapper ./broken</failure>
    </testcase>
  </testsuite>
  <testsuite name="1:0 (pthread-skylake-avx512-AMD EPYC 3.1+debian)" tests="1" failures="1" errors="0" skipped="0" time="0.039">
    <testcase classname="1:0.try" name="try/everything" time="0.039">
      <failure type="fail" message="out[0] (group 0, item 0): expected 1758708427, but it was never written; 6 of 6 values differ">1 of 1 cases, at local 3
  counts: items: 0
  out[0] (group 0, item 0): expected 1758708427, but it was never written; 6 of 6 values differ
  replay: clcheck try interface.cl interface.c try/everything --device 0:0 --local 3 --global 6 --seed 5 --wrapper ./broken</failure>
    </testcase>
  </testsuite>
  <testsuite name="2:0 (pthread-skylake-avx512-AMD EPYC 3.1+debian)" tests="2" failures="0" errors="0" skipped="1" time="0.043">
    <testcase classname="2:0.decode" name="decode/legacy" time="0.043"></testcase>
    <testcase classname="2:0.generic" name="generic/convert/argument" time="0.000">
      <skipped message="needs the generic address space">needs the generic address space</skipped>
    </testcase>
  </testsuite>
</testsuites>
