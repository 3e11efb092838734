/* What holds for every rule. */
#include "rules/rule.h"
#include "support/findings.h"
#include "support/observations.h"

TEST(every_name_has_one_entry_with_its_help)
{
    for (const Rule *const *rule = rules_all(); *rule; rule++) {
        const Rule *documented = rule_named((*rule)->name);
        g_assert_true(documented && *documented->summary && *documented->help);
        g_assert_true(!(*rule)->help || *rule == documented);
    }
    g_assert_null(rule_named("no-such-rule"));
}

TEST(steady_timings_alone_give_no_rule_anything_to_find)
{
    const Job jobs[] = {JOB_EXPLAIN, JOB_TIME, JOB_LAYOUT, JOB_BISECT};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(jobs); i++) {
        g_autoptr(Record) record = record_of_equals(jobs[i / 2], 1 + (int)i % 2);
        assert_rule_finds_nothing(record, NULL);
    }
}

TEST(ruling_out_takes_a_bound_of_a_third)
{
    g_assert_true(is_tight_bound(1.0 / 3));
    g_assert_false(is_tight_bound(0.34));
    g_assert_false(is_tight_bound(NAN));
}

TEST(what_is_not_checked_gives_the_reason)
{
    g_autoptr(Record) record = record_of_pair(2);
    assert_rule_says(record, "more-work", OUTCOME_NOT_CHECKED, "this record lacks");
    record->interrupted = true;
    assert_rule_says(record, "more-work", OUTCOME_NOT_CHECKED, "interrupted");
    record_add_gap(record, &counts_schema, 0, "", "install valgrind");
    assert_rule_says(record, "more-work", OUTCOME_NOT_CHECKED, "install valgrind");
}
