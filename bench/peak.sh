#!/usr/bin/env bash
# `peak` beside likwid-bench, on one core, and OpenBLAS's dgemm as a rate that must be possible.
# shellcheck source=scripts/common
. scripts/common

likwid_rate() { likwid-bench -s 1 -t "$1" -W "N:$2:1" 2>/dev/null | awk -v row="$3:" '$1 == row { print $2 * 1e6 }'; }
ours() { jq --arg name "$1" '.subjects[0].series[] | select(.metric == $name) | .stated' peak.json; }
width=avx
grep -qw avx512f /proc/cpuinfo && width=avx512

for _ in 1 2 3; do
    /usr/bin/time -f %e -a -o seconds benchwhy peak --json >peak.json
    quotient "$(ours fma-f64)" "$(likwid_rate peakflops_${width}_fma 16kB MFlops/s)" >>fma
    quotient "$(ours triad-memory)" "$(likwid_rate stream_${width}_fma 1GB MByte/s)" >>triad
done
target "FMA peak over likwid-bench's" "$(median <fma)" '>=' 0.97
target "memory triad over likwid-bench's" "$(median <triad)" '>=' 0.95
target "seconds for the whole of peak" "$(median <seconds)" '<=' 5

cc -O2 -g -I "$ROOT/examples" "$ROOT/examples/dgemm.c" -o dgemm -lopenblas
benchwhy explain --json --budget 10 ./dgemm | jq '.findings[] | select(.rule == "above-peak")' >verdict.json
figure "dgemm over the double-precision peak" "$(jq '.figures | .claim / .peak' verdict.json)"
target "times that dgemm is not called possible" "$(jq -s '1 - (map(select(.outcome == "ruled-out")) | length)' verdict.json)" '==' 0
