#!/usr/bin/env bash
# Real JMH: its three forms of output, the inline cliff under several forks, and a sound benchmark.
# JAVA_HOMES may list further JDKs, between spaces, on which to explain the plain cliff.
# shellcheck source=scripts/common
. scripts/common
cp -r "$ROOT"/interop/jmh/. .
{ echo 'package demo;'; cat "$ROOT/examples/InlineCliff.java"; } >src/main/java/demo/InlineCliff.java
mvn -q -B dependency:copy-dependencies -DoutputDirectory=lib
javac -cp 'lib/*' -d classes src/main/java/demo/*.java
jmh="java -cp 'classes:lib/*' org.openjdk.jmh.Main"
first_finding() { jq -r '[.findings[] | select(.outcome == "confirmed" or .outcome == "likely") | select(.rule != "noisy-machine") | "\(.rule) \(.outcome)"][0]'; }

eval "$jmh sound -f 3 -wi 1 -w 100ms -i 3 -r 100ms -rf json -rff out.json" >out.log 2>&1
theirs=$(jq '.[0].primaryMetric.scorePercentiles["50.0"]' out.json)
agrees "JMH's JSON" "$(read_median out.json)" "$theirs"
agrees "JMH's log" "$(read_median out.log)" "$theirs"

expect "a sound JMH benchmark" null \
    "$(benchwhy explain --json --budget 40 "$jmh sound -f 2 -wi 4 -w 200ms -i 6 -r 200ms" | first_finding)"
expect "the cliff under JMH" 'jit-inlining confirmed' \
    "$(benchwhy explain --json --budget 60 "$jmh cliff -f 2 -wi 2 -w 150ms -i 14 -r 150ms" | first_finding)"
for home in ${JAVA_HOMES:-}; do
    "$home/bin/javac" -d . "$ROOT/examples/InlineCliff.java"
    expect "the cliff on $("$home/bin/java" -version 2>&1 | head -n 1)" 'jit-inlining confirmed' \
        "$(benchwhy explain --json --budget 40 "$home/bin/java -XX:MaxInlineLevel=15 InlineCliff" | first_finding)"
done
