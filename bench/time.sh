#!/usr/bin/env bash
# `time` beside hyperfine: overhead, power and false alarms. It takes up to 45 minutes.
# shellcheck source=scripts/common
. scripts/common
trials=${TRIALS:-100}
cc -O2 -g "$ROOT/examples/steady.c" -o steady
cc -O2 -static -nostdlib "$ROOT/bench/only_exits.c" -o only-exits
hyperfine --version

# Prints the verdict and the seconds that the runs took.
verdict() {
    benchwhy time --json "$@" | jq -r '[.comparisons[0].verdict,
        ([.subjects[].series[0] | .values[], (.warmup // [])[]] | add)] | @tsv'
}

# Prints 1 if Welch's test, at 5%, tells hyperfine's two blocks of 30 runs apart.
welch() {
    hyperfine -N --runs 30 --style none --export-json blocks.json "$@" 2>/dev/null
    jq '.results | ((.[0].mean - .[1].mean) | fabs) / (map(.stddev * .stddev / 30) | add | sqrt)
        | if . > 2.002 then 1 else 0 end' blocks.json
}

false_alarms() {
    for _ in $(seq "$trials"); do
        verdict ./steady ./steady >>"ours-$1"
        welch ./steady ./steady >>"theirs-$1"
    done
    target "identical commands called different, $1, of $trials" \
        "$(grep -cE 'better|worse' "ours-$1" || true)" '<=' $((trials * 9 / 100))
    figure "  hyperfine with Welch's test" "$(grep -c 1 "theirs-$1" || true)"
}

for _ in $(seq 15); do
    ours=$(benchwhy time --json --runs 300 ./only-exits | jq '.subjects[0].series[0].values[]' | median)
    hyperfine -N --runs 300 --style none --export-json empty.json ./only-exits 2>/dev/null
    quotient "$ours" "$(jq '.results[0].median' empty.json)"
done >overheads
target "time of a program that only exits, over hyperfine -N's" "$(median <overheads)" '<=' 0.6

for _ in $(seq 20); do
    verdict './steady 0' './steady 20' >>two
    verdict './steady 0' './steady 50' >>five
done
target "+2% found, of 20" "$(grep -c worse two || true)" '>=' 16
target "+2% or +5% called faster, of 40" "$(cat two five | grep -c better || true)" '<=' 0
target "+5% found, of 20" "$(grep -c worse five || true)" '>=' 19
target "seconds of runs to find +5%, median" "$(cut -f2 five | median)" '<=' 2

false_alarms idle
(while :; do
    timeout "0.$((RANDOM % 9 + 1))" sh -c 'while :; do :; done' || true
    sleep "0.$((RANDOM % 9 + 1))"
done) &
false_alarms busy
