#include "formats/read.h"
#include "support/findings.h"

static Record *record_of(const char *first, const char *second)
{
    Record *record = record_new(JOB_READ);
    for (int file = 0; file < (second ? 2 : 1); file++) {
        const char *text = file ? second : first;
        g_autoptr(Record) more =
            formats_read(file ? "new" : "old", text, strlen(text), DECIMAL_UNKNOWN, NULL);
        formats_append(record, more, file);
    }
    return record;
}

static void assert_first(const char *first, const char *second, const char *rule, Outcome outcome,
                         const char *words)
{
    g_autoptr(Record) record = record_of(first, second);
    g_autoptr(Report) report = diagnose(record, NULL);
    const Finding *finding = assert_outcome(report, rule, outcome);
    g_assert_true(!finding_is_found(finding) || finding == report_found(report, NULL));
    g_autofree char *all = g_strdup(finding->headline);
    FOR_EACH (const Evidence, evidence, finding->evidence)
        text_append(&all, " %s", evidence->caption);
    ASSERT_CONTAINS(all, words);
}

#define BUILDS "\n a b c\n ---- ---- ----\n"

TEST(percentages_say_only_so_much)
{
    const char *noise = "AVERAGE\n" BUILDS "Ir 100.00 99.98 99.98\nIr_m1 100.00 92.00 47.00\n";
    assert_first(noise, NULL, "count-noise", OUTCOME_LIKELY, "Ir_m1 swings");
    assert_first(noise, NULL, "more-work", OUTCOME_RULED_OUT, "0.02%");
    assert_first("AVERAGE\n" BUILDS "Ir 100.00 100.00 100.00\nDr_m1 100.00 100.00 50.00\n", NULL,
                 "cache-misses", OUTCOME_INCONCLUSIVE, "raw counts");
    assert_first("AVERAGE\n" BUILDS "Ir 100.00 100.00 80.00\n", NULL, "more-work",
                 OUTCOME_CONFIRMED, "c has 1.25x the instructions of b");
}

TEST(raw_counts_name_the_test_that_sways_the_average)
{
    assert_first("t::small\n" BUILDS
                 "Ir 3707.0 3707.0 3707.0\nIr_m1 0.1 9.0 0.1\n\nt::other\n" BUILDS
                 "Ir 900.0 900.0 900.0\nIr_m1 1.0 1.0 1.0\n",
                 NULL, "count-noise", OUTCOME_LIKELY, "t::small sways");
}

#define CACHEGRIND(counts)                                                                         \
    "cmd: ./a\nevents: Ir D1mr Bcm\nfl=a.c\nfn=main\n3 50000 . 10\nfn=walk.part.0\n7 " counts      \
    "\nfn=walk\n6 1000\nsummary: 1\n"

TEST(two_cachegrind_files_give_the_function_with_its_clones)
{
    const char *before = CACHEGRIND("100000 100 100");
    assert_first(before, CACHEGRIND("200000 100 100"), "more-work", OUTCOME_CONFIRMED,
                 "mostly in walk");
    assert_first(before, CACHEGRIND("100000 9000 100"), "cache-misses", OUTCOME_LIKELY,
                 "mostly in walk");
    assert_first(before, CACHEGRIND("100000 100 9000"), "branch-misses", OUTCOME_LIKELY,
                 "mostly in walk");
    assert_first(before, CACHEGRIND("100000 100 130"), "branch-misses", OUTCOME_RULED_OUT,
                 "at most");
    assert_first(before, "events: Ir\nfn=main\n3 151000\nsummary: 151000\n", "cache-misses",
                 OUTCOME_NOT_CHECKED, "--cache-sim");
}

#define CALLGRIND(calls, cost)                                                                     \
    "events: Ir\nfl=(1) a.c\nfn=(1) main\n3 100\ncfn=(2) lookup\ncalls=50 9\n+1 " cost             \
    "\nfn=(2)\n9 500\ncfn=(3) digest\ncalls=" calls " 20\n* " cost "\nfn=(3)\n20 " cost            \
    "\ntotals: 1\n"

TEST(callgrind_files_blame_the_caller)
{
    assert_first(CALLGRIND("2", "2000"), CALLGRIND("50", "50000"), "more-work", OUTCOME_CONFIRMED,
                 "lookup calls digest 50 times, up from 2");
}

#define JMH_LOG                                                                                    \
    "# Measurement: 10 iterations, 1 s each\n# Benchmark: a.B.run\nIteration 1: 650.0 "            \
    "ops/s\nIteration 2: 651.0 ops/s\nIteration 3: 652.0 ops/s\nIteration 4: 650.0 ops/s\n"        \
    "Iteration 5: 651.0 ops/s\nIteration 6: 195.0 ops/s\nIteration 7: 196.0 ops/s\nIteration 8: "  \
    "194.0 ops/s\nIteration 9: 195.0 ops/s\nResult\n"
#define JIT_LOG(stamp)                                                                             \
    "<hotspot_log process='7' time_ms='0'>\n<nmethod compile_id='1' compiler='C2' size='9' "       \
    "address='0x10' method='a/B op ()J' stamp='0.1'/>\n"                                           \
    "<nmethod compile_id='2' compiler='c2' size='9' address='0x20' method='a/B run ()J' "          \
    "stamp='" stamp "'/>\n"
#define NAMES                                                                                      \
    "<klass id='1' name='a/B'/>\n<method id='2' holder='1' name='op'/>\n<method id='3' "           \
    "holder='1' name='kernel'/>\n<parse method='2'>\n<call method='3'/>\n"
#define TASKS                                                                                      \
    "<task compile_id='1'>\n" NAMES "<parse method='3'>\n<task compile_id='2'>\n" NAMES            \
    "<inline_fail reason='inlining too deep'/>\n"

TEST(a_jit_log_is_set_against_the_iterations)
{
    assert_first(JMH_LOG, JIT_LOG("5.5") TASKS, "jit-inlining", OUTCOME_LIKELY,
                 "a.B.kernel is no longer inlined");
    assert_first(JMH_LOG, JIT_LOG("0.9") TASKS, "jit-inlining", OUTCOME_RULED_OUT, "no hot call");
    assert_first(JMH_LOG, JIT_LOG("5.5"), "jit-inlining", OUTCOME_NOT_CHECKED, "as it exits");
    assert_first(JMH_LOG,
                 JIT_LOG("5.5") "<uncommon_trap thread='1' reason='unstable_if' compile_id='1' "
                                "stamp='5.4'>\n<jvms method='a/B op ()J'/>\n",
                 "jit-deopt", OUTCOME_LIKELY, "a.B.op took a branch");
    assert_first(JMH_LOG,
                 "[7.0s][info][gc] GC(0) Pause Full (Ergonomics) 9M->9M(9M) "
                 "990.0ms\n[8.5s][info][gc] GC(1) Pause Full (Ergonomics) 9M->9M(9M) 990.0ms\n",
                 "gc", OUTCOME_LIKELY, "pauses to collect garbage");
}
