#include "model/observations/machine.h"
#include "support/findings.h"
#include "support/observations.h"

static void edit(Record *record, const char *function)
{
    text_set(&routine_of(record, 1, function)->fingerprint, "edited");
}

static Record *broken_cache(void)
{
    Record *record = record_of_pair(5);
    give_profile(record, 0, "main 300\nmain;lookup 699\nmain;lookup;digest 1");
    give_profile(record, 1, "main 60\nmain;lookup 140\nmain;lookup;digest 800");
    edit(record, "lookup");
    return record;
}

static void assert_blames(const Record *record, const char *rule, Outcome outcome,
                          const char *function)
{
    g_autoptr(Report) report = diagnose(record, NULL);
    g_assert_cmpstr(assert_outcome(report, rule, outcome)->function, ==, function);
    g_assert_cmpstr(report_found(report, NULL)->rule, ==, rule);
}

TEST(the_caller_is_blamed_for_calling_more)
{
    g_autoptr(Record) record = broken_cache();
    give_counts(record, 0, "main 1 3e6\nmain;lookup 1e6 7e6\nmain;lookup;digest 64 5760");
    give_counts(record, 1, "main 1 3e6\nmain;lookup 1e6 7e6\nmain;lookup;digest 1e6 9e7");
    assert_blames(record, "more-work", OUTCOME_CONFIRMED, "lookup");
}

TEST(without_counts_changed_code_makes_it_only_likely)
{
    g_autoptr(Record) record = broken_cache();
    assert_blames(record, "more-work", OUTCOME_LIKELY, "lookup");
    g_autoptr(Report) report = diagnose(record, NULL);
    FOR_EACH (const Finding, finding, report->findings)
        g_assert_false(g_str_has_suffix(finding->rule, "-placement"));
}

TEST(with_nothing_changed_and_no_counts_only_the_place_is_known)
{
    g_autoptr(Record) record = record_of_pair(2);
    give_profile(record, 0, "main;a 500\nmain;b 500");
    give_profile(record, 1, "main;a 250\nmain;b 750");
    assert_blames(record, "slower-function", OUTCOME_LIKELY, "b");
}

TEST(a_crowded_machine_does_not_rule_out_more_work)
{
    g_autoptr(Record) record = broken_cache();
    Machine *machine = record_find(record, &machine_schema, NO_SUBJECT, "");
    (machine ? machine : (Machine *)record_observe(record, &machine_schema, NO_SUBJECT, ""))
        ->others = 1.8;
    for (int subject = 0; subject < 2; subject++) {
        for (size_t i = 0; i < record_series(record, subject, "wall")->values.count; i++) {
            record_series(record, subject, "wall")->values.at[i] *= 6;
            record_series(record, subject, "involuntary-switches")->values.at[i] = 50;
        }
    }
    assert_blames(record, "more-work", OUTCOME_LIKELY, "lookup");
}

TEST(a_renamed_function_is_not_the_growth)
{
    g_autoptr(Record) record = record_of_pair(1.2);
    give_profile(record, 0, "main;parse 2400\nmain;emit 600");
    give_profile(record, 1, "main;parse_v2 2000\nmain;emit 1000");
    assert_blames(record, "slower-function", OUTCOME_LIKELY, "emit");
}

TEST(a_helper_with_many_callers_outweighs_a_smaller_single_path)
{
    g_autoptr(Record) record = record_of_pair(8);
    give_profile(record, 0, "main 2800\nmain;a;bind 100\nmain;count 100");
    give_profile(record, 1,
                 "main 400\nmain;a;bind 500\nmain;b;bind 500\nmain;c;bind 500\nmain;count 1100");
    assert_blames(record, "slower-function", OUTCOME_LIKELY, "bind");
}

TEST(the_one_changed_neighbour_is_blamed)
{
    g_autoptr(Record) record = record_of_pair(3);
    give_profile(record, 0, "main;hash 300\nmain;probe 700");
    give_profile(record, 1, "main;hash 50\nmain;probe 950");
    edit(record, "hash");
    assert_blames(record, "more-work", OUTCOME_LIKELY, "hash");
}

TEST(system_calls_are_charged_to_their_caller)
{
    g_autoptr(Record) record = record_of_pair(20);
    give_profile(record, 0, "main;emit 950\nmain;emit;libc:write;[kernel] 50");
    give_profile(record, 1, "main;emit 50\nmain;emit;libc:write;[kernel] 950");
    give_counts(record, 0, "main;emit 1 1e7\nmain;emit;libc:write 10 100");
    give_counts(record, 1, "main;emit 1 1e7\nmain;emit;libc:write 1e5 1e6");
    assert_blames(record, "more-work", OUTCOME_CONFIRMED, "emit");
}

TEST(the_same_instructions_are_stalls)
{
    g_autoptr(Record) record = record_of_pair(2);
    for (int id = 0; id < 2; id++) {
        give_profile(record, id, "main;loop 1000");
        give_counts(record, id, id ? "main;loop 1 1.01e7" : "main;loop 1 1e7");
    }
    assert_blames(record, "stalls", OUTCOME_LIKELY, "loop");
    g_autoptr(Report) report = diagnose(record, NULL);
    assert_outcome(report, "more-work", OUTCOME_RULED_OUT);
}

TEST(without_evidence_nothing_is_ruled_out_or_found)
{
    g_autoptr(Record) record = record_of_pair(2);
    g_autoptr(Report) report = diagnose(record, NULL);
    assert_not_found(report, NULL);
    const char *const rules[] = {"more-work", "slower-function", "stalls", "build-flags",
                                 "debug-build"};
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        assert_outcome(report, rules[i], OUTCOME_NOT_CHECKED);
}

static void assert_build(const char *before, const char *after, const char *rule, Outcome outcome,
                         const char *words)
{
    g_autoptr(Record) record = record_of_pair(2);
    give_profile(record, 0, "main;blend 1000");
    give_profile(record, 1, "main;blend 1000");
    text_set(&routine_of(record, 0, "blend")->producer, before);
    text_set(&routine_of(record, 1, "blend")->producer, after);
    edit(record, "blend");
    g_autoptr(Report) report = diagnose(record, NULL);
    ASSERT_CONTAINS(assert_outcome(report, rule, outcome)->headline, words);
}

TEST(build_flags_shows_only_the_options_that_differ)
{
    const char *usual = "GNU C17 12.2.0 -g -O3 -fPIC";
    assert_build(usual, "GNU C17 12.2.0 -O3 -O1 -fPIC", "build-flags", OUTCOME_LIKELY,
                 "with -O1, in place of -O3");
    assert_build(usual, "GNU C17 12.2.0 -g3 -O3 -fPIC -ffile-prefix-map=a=b", "build-flags",
                 OUTCOME_RULED_OUT, "same");
    assert_build("clang version 14", "clang version 14", "build-flags", OUTCOME_NOT_CHECKED,
                 "-grecord-command-line");
}

TEST(debug_build_needs_no_optimisation_at_all)
{
    const char *usual = "GNU C17 12.2.0 -g -O2";
    assert_build(usual, "GNU C17 12.2.0 -g", "debug-build", OUTCOME_LIKELY, "-O0");
    assert_build(usual, "GNU C17 12.2.0 -g -O1", "debug-build", OUTCOME_RULED_OUT, "optimised");
}

TEST(generated_code_is_no_matter_of_flags)
{
    g_autoptr(Record) record = record_of_pair(2);
    give_profile(record, 0, "main;[generated code] 1000");
    give_profile(record, 1, "main;[generated code] 1000");
    g_autoptr(Report) report = diagnose(record, NULL);
    ASSERT_CONTAINS(assert_outcome(report, "build-flags", OUTCOME_RULED_OUT)->headline,
                    "hardly touch");
}
