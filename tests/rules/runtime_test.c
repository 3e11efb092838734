#include "model/observations/rerun.h"
#include "model/observations/timeline.h"
#include "support/findings.h"
#include "support/made_figures.h"

static const char MORE_DEPTH[] = "-XX:MaxInlineLevel=16";
static const char NO_TYPE_BETS[] = "-XX:-UseTypeProfile";

static Timeline *timeline_of(const Record *record)
{
    return record_find(record, &timeline_schema, 0, "");
}

static Event *add_event(const Record *record, EventKind kind, double time, const char *method)
{
    Event *event = objects_add(timeline_of(record)->events, &event_schema);
    event->kind = kind;
    event->time = time;
    event->id = g_str_equal(method, "a.B.op") ? 1 : 2;
    text_set(&event->method, method);
    return event;
}

static void add_compilation(const Record *record, double time, const char *method,
                            const char *refusal)
{
    Event *event = add_event(record, EVENT_COMPILE, time, method);
    CallSite *site = objects_add(event->sites, &call_site_schema);
    text_set(&site->callee, "a.B.kernel");
    text_set(&site->refusal, refusal);
    text_set(&site->chain, *refusal ? "a.B.run a.B.op" : "");
}

/* After 60 ms, a compilation of `run` takes over from one of `op`, and is three times slower. */
static Record *recompiled(const char *refusal)
{
    Record *record = record_of_phases(1, 3);
    Profile *profile = give_profile(record, 0, "a.B.op 600\na.B.run 600");
    for (size_t i = 0; i < profile->sample_addresses.count; i++)
        profile->sample_addresses.at[i] = i < 600 ? 1 : 2;
    give_iterations(profile->figures, 0, 1, 3);
    Timeline *timeline = record_observe(record, &timeline_schema, 0, "");
    timeline->has_tasks = timeline->has_pauses = true;
    add_compilation(record, 0.001, "a.B.op", "");
    add_compilation(record, 0.06, "a.B.run", refusal);
    return record;
}

static void rerun(Record *record, const char *options, double before, double after)
{
    Rerun *made = record_find(record, &rerun_schema, 0, options);
    made = made ? made : record_observe(record, &rerun_schema, 0, options);
    g_ptr_array_set_size(made->iterations, 0);
    give_iterations(made->iterations, 0, before, after);
}

TEST(lost_inlining_is_confirmed_by_lifting_the_limit)
{
    g_autoptr(Record) record = recompiled("inlining too deep");
    assert_rule_says(record, "jit-inlining", OUTCOME_LIKELY, "was not tried");
    g_assert_cmpfloat(worth_of_asking(record, &rerun_schema, MORE_DEPTH), >, 0);
    rerun(record, MORE_DEPTH, 1, 1);
    assert_rule_blames(record, "jit-inlining", OUTCOME_CONFIRMED, "a.B.kernel");
    assert_rule_says(record, "jit-inlining", OUTCOME_CONFIRMED, "run > op > kernel");
}

TEST(a_step_that_stays_or_comes_first_is_not_lost_inlining)
{
    g_autoptr(Record) record = recompiled("inlining too deep");
    rerun(record, MORE_DEPTH, 1, 3);
    assert_rule_says(record, "jit-inlining", OUTCOME_RULED_OUT, "still ends 3.00x slower");
    rerun(record, MORE_DEPTH, 3, 3);
    assert_rule_says(record, "jit-inlining", OUTCOME_RULED_OUT, "still ends 3.00x slower");
}

TEST(each_refusal_has_its_own_option)
{
    g_autoptr(Record) big = recompiled("hot method too big");
    assert_rule_says(big, "jit-inlining", OUTCOME_LIKELY, "-XX:FreqInlineSize");
    g_autoptr(Record) virtual = recompiled("virtual call");
    assert_rule_says(virtual, "jit-inlining", OUTCOME_LIKELY, "too many classes");
    g_autoptr(Record) cold = recompiled("never executed");
    assert_rule_says(cold, "jit-inlining", OUTCOME_RULED_OUT, "no hot call");
}

static void add_trap(const Record *record, double time)
{
    text_set(&add_event(record, EVENT_TRAP, time, "a.B.op")->reason, "class_check");
}

TEST(a_trap_must_come_at_the_step)
{
    g_autoptr(Record) record = recompiled("");
    add_trap(record, 0.02);
    assert_rule_says(record, "jit-deopt", OUTCOME_RULED_OUT, "no hot code was thrown away");
    add_trap(record, 0.059);
    assert_rule_says(record, "jit-deopt", OUTCOME_LIKELY, "a.B.op met a class");
}

TEST(a_trap_is_confirmed_only_if_the_slow_phase_gains)
{
    g_autoptr(Record) record = recompiled("");
    add_trap(record, 0.059);
    rerun(record, NO_TYPE_BETS, 3, 3);
    assert_rule_says(record, "jit-deopt", OUTCOME_LIKELY, "slow from the start");
    rerun(record, NO_TYPE_BETS, 1.1, 1.1);
    assert_rule_blames(record, "jit-deopt", OUTCOME_CONFIRMED, "a.B.op");
    rerun(record, NO_TYPE_BETS, 1, 3);
    assert_rule_says(record, "jit-deopt", OUTCOME_RULED_OUT, "still ends");
}

TEST(a_trap_is_not_blamed_for_a_step_that_inlining_explains)
{
    g_autoptr(Record) record = recompiled("inlining too deep");
    add_trap(record, 0.059);
    rerun(record, MORE_DEPTH, 1, 1);
    assert_rule_finds_nothing(record, "jit-deopt");
}

/* The slow phase lasts 50 ms, two thirds of which are the slowdown. */
TEST(pauses_are_set_against_the_slowdown)
{
    g_autoptr(Record) record = recompiled("");
    Event *pause = add_event(record, EVENT_PAUSE, 0.1, "");
    pause->seconds = 0.005;
    assert_rule_says(record, "gc", OUTCOME_RULED_OUT, "15% of the slowdown");
    pause->seconds = 0.03;
    assert_rule_says(record, "gc", OUTCOME_LIKELY, "take 60% of the slow phase");
    ASSERT_NEAR(rule_figure(record, "gc", "explained"), 0.9, 0.01);
    timeline_of(record)->has_pauses = false;
    assert_rule_says(record, "gc", OUTCOME_NOT_CHECKED, "no log of collections");
}

static const char *const jvm_rules[] = {"gc", "jit-deopt", "jit-inlining"};

TEST(the_rules_on_a_jvm_need_one_and_its_log)
{
    g_autoptr(Record) record = record_of_phases(1, 3);
    Profile *profile = give_profile(record, 0, "main 1200");
    for (size_t i = 0; i < G_N_ELEMENTS(jvm_rules); i++)
        assert_rule_silent(record, jvm_rules[i]);
    texts_add(profile->images, "/jdk/lib/server/libjvm.so");
    for (size_t i = 0; i < G_N_ELEMENTS(jvm_rules); i++)
        assert_rule_says(record, jvm_rules[i], OUTCOME_NOT_CHECKED, "wrote no compilation log");
}

TEST(a_steady_jvm_leaves_them_nothing_to_explain)
{
    g_autoptr(Record) record = record_of_phases(1, 1);
    texts_add(give_profile(record, 0, "main 1200")->images, "/jdk/lib/server/libjvm.so");
    for (size_t i = 0; i < G_N_ELEMENTS(jvm_rules); i++)
        assert_rule_says(record, jvm_rules[i], OUTCOME_RULED_OUT, "no late slowdown");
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

static void assert_beside_jmh(const char *log, const char *rule, Outcome outcome, const char *words)
{
    g_autoptr(Record) record = record_of_texts(JMH_LOG, log);
    assert_rule_says(record, rule, outcome, words);
}

TEST(a_jit_log_is_set_against_the_iterations)
{
    assert_beside_jmh(JIT_LOG("5.5") TASKS, "jit-inlining", OUTCOME_LIKELY,
                      "a.B.kernel is no longer inlined");
    assert_beside_jmh(JIT_LOG("0.9") TASKS, "jit-inlining", OUTCOME_RULED_OUT, "no hot call");
    assert_beside_jmh(JIT_LOG("5.5"), "jit-inlining", OUTCOME_NOT_CHECKED, "as it exits");
    assert_beside_jmh(
        JIT_LOG("5.5") "<uncommon_trap thread='1' reason='unstable_if' compile_id='1' "
                       "stamp='5.4'>\n<jvms method='a/B op ()J'/>\n",
        "jit-deopt", OUTCOME_LIKELY, "a.B.op took a branch");
    assert_beside_jmh(
        "[7.0s][info][gc] GC(0) Pause Full (Ergonomics) 9M->9M(9M) "
        "990.0ms\n[8.5s][info][gc] GC(1) Pause Full (Ergonomics) 9M->9M(9M) 990.0ms\n",
        "gc", OUTCOME_LIKELY, "pauses to collect garbage");
}
