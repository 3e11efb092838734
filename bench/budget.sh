#!/usr/bin/env bash
# Whether `explain` keeps to its budget, and to little memory, on programs with very many symbols.
# shellcheck source=scripts/common
. scripts/common

# within_budget WHAT COMMAND...
within_budget() {
    local what=$1 start=$EPOCHREALTIME peak=0 seen
    shift
    benchwhy explain --budget 10 "$@" >"$what.txt" &
    # Its own high-water mark: what wait4 reports would include the programs that it runs.
    while seen=$(awk '/^VmHWM/ { print $2 }' "/proc/$!/status" 2>/dev/null) && [ "$seen" ]; do
        peak=$seen
        sleep 0.05
    done
    wait $!
    target "seconds of explain --budget 10 on $what" "$(awk "BEGIN { print $EPOCHREALTIME - $start }")" '<=' 13
    target "its own peak resident MB" "$(quotient "$peak * 1024" 1e6)" '<=' 400
}

script='const seen = new Map(); for (let i = 0; i < N; i++) seen.set("k" + i % 5000, JSON.stringify([i]));'
echo "${script/< N/< 100000}" >a.js
echo "${script/< N/< 600000}" >b.js
within_budget node 'node a.js' 'node b.js'

for i in $(seq 60); do
    echo "int sum$i(int *a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i] * $i ^ s >> 3; return s; }"
done >sums.c
within_budget clang 'clang -O0 -c sums.c -o /dev/null' 'clang -O2 -c sums.c -o /dev/null'

within_budget numpy "/usr/bin/python3 -c 'import numpy'" \
    "/usr/bin/python3 -c 'import numpy; numpy.sort(numpy.random.rand(2000000))'"
