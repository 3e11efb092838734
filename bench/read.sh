#!/usr/bin/env bash
# `read` on long series, and on two callgrind files beside callgrind_annotate.
# shellcheck source=scripts/common
. scripts/common

# Prints the least seconds of three runs, and the peak memory in MB.
cost() {
    benchwhy time --json --runs 3 "$1" |
        jq -r '.subjects[0].series | map({(.metric): .values}) | add | "\(.wall | min) \(.memory | max / 1e6)"'
}

for count in 100000 1000000; do
    awk -v n=$count 'BEGIN { srand(1); print "time (ms)"
        for (i = 0; i < n; i++) printf "%.3f\n", (i > n / 2 ? 60 : 50) + rand() }' >$count.txt
done
awk 'NR == 1 { print "run,time (ms)"; next } { print NR - 1 "," $0 }' 1000000.txt >million.csv
read -r tenth _ < <(cost 'benchwhy read 100000.txt')
read -r seconds memory < <(cost 'benchwhy read 1000000.txt')
target "seconds for a million values" "$seconds" '<' 3
target "MB for a million values" "$memory" '<' 300
target "time for ten times the input, over the time for one" "$(quotient "$seconds" "$tenth")" '<=' 12
read -r seconds memory < <(cost 'benchwhy read million.csv')
target "seconds for a million rows of CSV" "$seconds" '<' 3
target "MB for a million rows of CSV" "$memory" '<' 300

# The compiler proper runs some ten thousand functions.
cc -E "$ROOT/examples/matmul.c" -o matmul.i
for level in 2 3; do
    valgrind -q --tool=callgrind --dump-instr=yes --callgrind-out-file=O$level.out \
        "$(cc -print-prog-name=cc1)" -quiet -O$level matmul.i -o /dev/null
done
figure "MB of callgrind's files" "$(quotient "$(cat O2.out O3.out | wc -c)" 1e6)"
read -r ours _ < <(cost 'benchwhy read O2.out O3.out')
read -r theirs _ < <(cost 'callgrind_annotate --auto=no O2.out; callgrind_annotate --auto=no O3.out')
target "callgrind_annotate's time over ours" "$(quotient "$theirs" "$ours")" '>=' 10
for file in O2.out O3.out; do
    total=$(callgrind_annotate --auto=no $file | awk '/PROGRAM TOTALS/ { gsub(",", ""); print $1 }')
    target "instructions by which the totals of $file differ" \
        $((total - $(benchwhy read --json $file | jq '.subjects[0].series[0].values[0]'))) '==' 0
done
