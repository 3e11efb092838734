/* Counts, compilers' logs and listings. */
#include "diagnosis/diagnose.h"
#include "formats/profiles/hotspot.h"
#include "formats/profiles/objdump.h"
#include "model/observations/tally.h"
#include "support/fake_figures.h"

static GPtrArray *lines_of(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "\n", -1);
    GPtrArray *lines = texts_new();
    for (char **part = parts; *part; part++)
        texts_add(lines, "%s", *part);
    return lines;
}

#define CALLGRIND_HEAD                                                                             \
    "version: 1\ncmd: ./bench 5\ndesc: D1 cache: 32768 B, 64 B, 8-way associative\n"               \
    "positions: line\nevents: Ir Dr\n\n"                                                           \
    "ob=(1) /bin/bench\nfl=(1) bench.c\nfn=(1) main\n10 100 10\n"                                  \
    "cfi=(2) sum.c\ncfn=(2) sum\ncalls=4 20\n+1 900 300\n\n"
#define CALLGRIND_REST                                                                             \
    "fl=(2)\nfn=(2)\n20 200 100\n+2 650 200\ncfn=(3) sum.cold\ncalls=1 30\n* 50\n\n"               \
    "fn=(3)\n30 50\n\ntotals: 1000 310\n"

static const CountedFunction *function_named(const Counts *counts, const char *name)
{
    return objects_find(counts->functions, offsetof(CountedFunction, name), name);
}

TEST(callgrind_gives_own_and_total_costs_with_clones_folded_in)
{
    g_autoptr(Record) record = record_of_texts(CALLGRIND_HEAD CALLGRIND_REST, NULL);
    const Counts *counts = record_find(record, &counts_schema, 0, "");
    const CountedFunction *caller = function_named(counts, "main"),
                          *sum = function_named(counts, "sum");
    g_assert_cmpuint(counts->functions->len, ==, 2);
    g_assert_true(count_of(&caller->self, 0) == 100 && count_of(&caller->total, 0) == 1000);
    g_assert_true(count_of(&sum->self, 0) == 900 && count_of(&sum->total, 0) == 900);
    g_assert_true(sum->calls == 4 && count_of(&sum->lines, 0) == 22);
    g_assert_cmpstr(sum->file, ==, "sum.c");
    g_assert_cmpfloat(record_typical(record, 0, "Dr"), ==, 310);
    g_assert_cmpuint(record->warnings->len, ==, 0);
    g_autoptr(Report) report = diagnose(record, NULL);
    ASSERT_CONTAINS(report->answer, "runs 1,000 instructions.");
}

TEST(counts_can_be_taken_from_each_other)
{
    g_autoptr(Record) record = record_of_texts(CALLGRIND_HEAD CALLGRIND_REST, NULL);
    g_autoptr(Record) head = record_of_texts(CALLGRIND_HEAD, NULL);
    ASSERT_CONTAINS((const char *)head->warnings->pdata[0], "probably cut off");
    Counts *counts = record_find(record, &counts_schema, 0, "");
    counts_add_scaled(counts, record_find(head, &counts_schema, 0, ""), -1);
    g_assert_cmpfloat(count_of(&counts->totals, 0), ==, 900);
    g_assert_cmpfloat(count_of(&function_named(counts, "main")->self, 0), ==, 0);
}

TEST(files_with_other_events_are_compared_only_in_those_that_both_have)
{
    g_autoptr(Record) record = record_of_texts(CALLGRIND_HEAD CALLGRIND_REST,
                                               "events: Ir\nfn=main\n1 1000\nsummary: 1000\n");
    g_autoptr(Report) report = diagnose(record, NULL);
    ASSERT_CONTAINS(((const Evidence *)report->evidence->pdata[0])->caption,
                    "these are not compared: Dr.");
}

static double tallied(const Record *record, int build, const char *test, const char *row)
{
    const Tally *tally = record_find(record, &tally_schema, build, test);
    g_assert(tally);
    return tally->counts.at[row_named(row)];
}

TEST(bench_pls_percentages_are_turned_into_costs)
{
    g_autoptr(Record) record = record_of_texts("loop::sum\nadd up a list\n\n"
                                               "         old    new  newer\n"
                                               "      ------ ------ ------\n"
                                               "   Ir 100.00  50.00 125.00\n"
                                               "   Dr 100.00 100.00      -\n"
                                               "   Dw 100.00 100.00\n",
                                               NULL);
    g_assert_cmpstr(record_subject(record, 2)->name, ==, "newer");
    g_assert_cmpfloat(tallied(record, 1, "loop::sum", "Ir"), ==, 2);
    g_assert_cmpfloat(tallied(record, 2, "loop::sum", "Ir"), ==, 0.8);
    g_assert_true(isnan(tallied(record, 2, "loop::sum", "Dr")));
    ASSERT_CONTAINS((const char *)record->warnings->pdata[0], "line 8 has not one figure for each");
    g_autoptr(Report) report = diagnose(record, NULL);
    g_assert_nonnull(report_found(report, "more-work"));
}

TEST(bench_pls_raw_and_compact_tables_are_read)
{
    g_autoptr(Record) raw = record_of_texts("The numbers represent raw counts per loop iteration.\n"
                                            "\nloop::sum\nadd up a list\n\n"
                                            "        old   new\n"
                                            "      ----- -----\n"
                                            "   Ir 100.0 150.0\n",
                                            NULL);
    g_assert_cmpfloat(tallied(raw, 1, "loop::sum", "Ir"), ==, 150);
    g_autoptr(Record) compact = record_of_texts("old at 100.0%\n\nResults for new\n\n"
                                                "    Ir     Dr\n"
                                                "------ ------\n"
                                                " 80.00 200.00  loop::sum\n",
                                                NULL);
    g_assert_cmpstr(record_subject(compact, 0)->name, ==, "old");
    g_assert_cmpfloat(tallied(compact, 1, "loop::sum", "Ir"), ==, 1.25);
    g_assert_cmpfloat(tallied(compact, 1, "loop::sum", "Dr"), ==, 0.5);
}

TEST(bench_pls_json_has_the_empty_loop_taken_off)
{
    g_autofree char *text =
        g_strdup("{'loop_counts': [10, 20], 'order': ['sum'], 'perls': [['./perl', 'old']], "
                 "'results': {'sum': {'old': [[{'Ir': 1000}, {'Ir': 1100}], "
                 "[{'Ir': 2000}, {'Ir': 2500}]]}}}");
    g_autoptr(Record) record = record_of_texts(g_strdelimit(text, "'", '"'), NULL);
    g_assert_cmpfloat(tallied(record, 0, "sum", "Ir"), ==, 40);
}

static const char HOTSPOT[] =
    "<hotspot_log version='160 1' process='42' time_ms='1000500'>\n"
    "<nmethod compile_id='7' compiler='c1' address='0x1000' size='256' method='a/Sum run ()I' "
    "stamp='0.100'/>\n"
    "<uncommon_trap bci='3' reason='null_check'/>\n"
    "<uncommon_trap thread='9' reason='class_check' compile_id='7' stamp='0.200'>\n"
    "<jvms bci='3' method='a/Sum &lt;init&gt; ()V'/>\n"
    "<nmethod compile_id='8' compiler='C2' address='0x1000' size='128' method='a/Sum run ()I' "
    "stamp='0.300'/>\n"
    "<task compile_id='8' method='a/Sum run ()I'>\n"
    "<klass id='1' name='a/Sum'/>\n<method id='2' holder='1' name='run'/>\n"
    "<method id='3' holder='1' name='add'/>\n<method id='4' holder='1' name='get'/>\n"
    "<parse method='2'>\n<call method='3'/>\n<parse method='3'>\n<call method='4'/>\n"
    "<inline_fail reason='inlining too deep'/>\n</parse>\n</parse>\n"
    "[0.400s][info][gc] GC(0) Pause Young (Normal) 24M->2M(256M) 12,500ms\n"
    "0.500: [Full GC (Ergonomics) 900K->800K(2000K), 0.2500 secs]\n";

static const Event *event_at(const Timeline *timeline, guint place)
{
    g_assert_cmpuint(place, <, timeline->events->len);
    return timeline->events->pdata[place];
}

TEST(a_hotspot_log_gives_compilations_traps_refusals_and_pauses)
{
    g_autoptr(Record) record = record_of_texts(HOTSPOT, NULL);
    const Timeline *timeline = record_find(record, &timeline_schema, NO_SUBJECT, "");
    g_assert_cmpuint(timeline->events->len, ==, 5);
    g_assert_cmpstr(event_at(timeline, 1)->reason, ==, "class_check");
    g_assert_cmpstr(event_at(timeline, 1)->method, ==, "a.Sum.<init>");
    const Event *optimised = event_at(timeline, 2);
    g_assert_true(optimised->is_optimised && optimised->sites->len == 2);
    const CallSite *refused = optimised->sites->pdata[1];
    g_assert_cmpstr(refused->callee, ==, "a.Sum.get");
    g_assert_cmpstr(refused->refusal, ==, "inlining too deep");
    g_assert_cmpstr(refused->chain, ==, "a.Sum.run a.Sum.add");
    ASSERT_NEAR(event_at(timeline, 3)->seconds, 0.0125, 1e-9);
    ASSERT_NEAR(event_at(timeline, 4)->seconds, 0.25, 1e-9);
}

TEST(an_address_belongs_to_the_code_that_was_there_at_the_time)
{
    g_autoptr(Timeline) timeline = object_new(&timeline_schema);
    g_autoptr(HotspotLog) log = hotspot_log_new(timeline, 1000);
    g_autoptr(GPtrArray) lines = lines_of(HOTSPOT);
    FOR_EACH (const char, line, lines)
        hotspot_log_feed(log, line);
    g_assert_null(hotspot_code_at(log, 0x1010, 0.55));
    g_assert_cmpint(hotspot_code_at(log, 0x1010, 0.7)->id, ==, 7);
    g_assert_cmpint(hotspot_code_at(log, 0x1010, 0.9)->id, ==, 8);
    g_assert_null(hotspot_code_at(log, 0x1100, 0.9));
}

TEST(objdump_gives_each_instructions_flow_target_and_line)
{
    g_autoptr(GPtrArray) lines = lines_of(
        "0000000000001100 <main>:\n/src/bench.c:7\n"
        "    1100:\te8 2b ff ff ff       \tcall   1030 <clock_gettime@plt>\n"
        "    1105:\t48 8d 05 f4 2e 00 00 \tlea    0x2ef4(%rip),%rax        # 4000 <table>\n"
        "    110c:\t75 f7                \tjne    1105 <main+0x5>\n"
        "    110e:\t90                   \tnop\n"
        "    110f:\tc3                   \tret\n\n"
        "0000000000001200 <spin>:\n"
        "    1200:\t17ffffff \tb\t1200 <spin>\n");
    g_autoptr(GPtrArray) listings = objdump_read(lines);
    g_assert_cmpuint(listings->len, ==, 2);
    const Listing *listing = listings->pdata[0];
    const Flow flows[] = {FLOW_CALL, FLOW_ON, FLOW_BRANCH, FLOW_PADDING, FLOW_RETURN};
    for (int i = 0; i < (int)G_N_ELEMENTS(flows); i++)
        g_assert_cmpint(listing_at(listing, i)->flow, ==, flows[i]);
    g_assert_true(listing_at(listing, 0)->reads_timer && listing_at(listing, 0)->line == 7);
    g_assert_true(listing_at(listing, 1)->refers == 0x4000 && listing_at(listing, 1)->length == 7);
    g_assert_cmpstr(listing_at(listing, 1)->shape, ==, "lea (%rip),%rax table");
    g_assert_cmpint(listing_place(listing, listing_at(listing, 2)->target), ==, 1);
    g_assert_cmpint(listing_at(listings->pdata[1], 0)->flow, ==, FLOW_JUMP);
}
