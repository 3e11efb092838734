#!/usr/bin/env bash
# Real `go test -bench` files, beside benchstat. It needs Go on the PATH.
# shellcheck source=scripts/common
. scripts/common
cp "$ROOT"/interop/go/*.go .
go mod init sum 2>/dev/null
GOBIN=$PWD go install golang.org/x/perf/cmd/benchstat@latest 2>/dev/null
go test -c -o sum.test
bench='./sum.test -test.bench . -test.benchtime 20ms'
$bench -test.count 10 >old.txt
SLOW=1 $bench -test.count 10 >new.txt

./benchstat -format csv old.txt new.txt 2>/dev/null | grep ^Sum >theirs.csv
agrees "Go" "$(read_median old.txt)" "$(awk -F, 'NR == 1 { print $2 * 1e9 }' theirs.csv)"
benchwhy read --json old.txt new.txt | jq -r '.comparisons[] | select(.judged) | .verdict' >ours
# benchstat tests each row at 5% with no margin, so it may flag more rows, but never fewer.
paste -d, ours theirs.csv | awk -F, '{ print "  " $2, "benchstat:", $7, $8, " benchwhy:", $1 }'
expect "rows flagged by benchwhy alone" 0 "$(paste -d, ours theirs.csv | grep -cE '^(better|worse).*,~,' || true)"
expect "slowed rows found" 4 "$(sed -n '2~2p' ours | grep -c worse)"
expect "the function that explain blames" sum.BenchmarkSum.func1 \
    "$(benchwhy explain --json "$bench -test.bench Sum/8" "env SLOW=1 $bench -test.bench Sum/8" | jq -r '.findings[0].where.function')"
