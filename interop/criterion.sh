#!/usr/bin/env bash
# Real Criterion.rs output. It needs cargo on the PATH.
# shellcheck source=scripts/common
. scripts/common
cp -r "$ROOT"/interop/criterion/. .
CARGO_PROFILE_BENCH_OPT_LEVEL=0 cargo bench -q -- --warm-up-time 0.3 --measurement-time 1 --nresamples 2000 >out.txt
results=target/criterion/sum/new
agrees "Criterion.rs" "$(read_median $results/sample.json)" "$(jq .median.point_estimate $results/estimates.json)"
expect "its console output" sum "$(benchwhy read --json out.txt | jq -r '.subjects[0].name')"
