#include "base/random.h"
#include "inquiry/bisect.h"
#include "support/test.h"

enum { COMMITS = 128, BRANCH = 200 };

typedef struct {
    History history;
    GRand *random;
    double levels[BRANCH + 8], noise, clock;
    bool is_built[BRANCH + 8], is_broken[BRANCH + 8];
    int builds, merge;
    char label[16];
} FakeHistory;

static bool prepare(History *history, int version, GError **error)
{
    FakeHistory *fake = (FakeHistory *)history;
    fake->builds += !fake->is_built[version];
    fake->is_built[version] = true;
    return !fake->is_broken[version] || FAIL(error, "it does not build");
}

/* The machine drifts by several times the step. */
static bool measure(History *history, int version, double *cost, GError **error G_GNUC_UNUSED)
{
    FakeHistory *fake = (FakeHistory *)history;
    g_assert_true(fake->is_built[version] && !fake->is_broken[version]);
    fake->clock += 0.01;
    *cost = exp(fake->levels[version] + fake->noise * random_normal(fake->random) +
                0.3 * sin(fake->clock / 3));
    return true;
}

static const char *label(History *history, int version)
{
    FakeHistory *fake = (FakeHistory *)history;
    g_snprintf(fake->label, sizeof fake->label, "%d", version);
    return g_intern_string(fake->label);
}

static double now(History *history)
{
    return ((FakeHistory *)history)->clock;
}

static bool branch(History *history, int merge, Indexes *line, GError **error G_GNUC_UNUSED)
{
    for (int i = -1; merge == ((FakeHistory *)history)->merge && i < 8; i++)
        indexes_add(line, i < 0 ? merge - 3 : BRANCH + i);
    return true;
}

static FakeHistory fake_history(double noise)
{
    return (FakeHistory){{prepare, measure, label, now, .branch = branch}, .noise = noise};
}

static void add_step(FakeHistory *fake, int at, double size)
{
    for (int version = at; version < (at < BRANCH ? COMMITS : BRANCH + 8); version++)
        fake->levels[version] += size;
}

static Search *search_of(FakeHistory *fake, guint32 seed, int stops)
{
    g_autoptr(GRand) random = fake->random = g_rand_new_with_seed(seed);
    g_auto(Indexes) line = {0};
    for (int version = 0; version < COMMITS; version++)
        indexes_add(&line, version);
    Search *search = object_new(&search_schema);
    g_assert_true(
        bisect(&(VersionTimer){&fake->history, random, 3, 0.01}, &line, stops, search, NULL));
    return search;
}

TEST(the_right_commit_is_found_with_noise_as_large_as_the_step)
{
    enum { TRIALS = 200 };
    int right = 0, builds = 0, invented = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        int culprit = 1 + trial * 37 % (COMMITS - 1);
        FakeHistory stepped = fake_history(0.05), flat = fake_history(0.05);
        add_step(&stepped, culprit, 0.05);
        g_autoptr(Search) found = search_of(&stepped, (guint32)trial, 2);
        g_autoptr(Search) nothing = search_of(&flat, (guint32)trial, 2);
        right += found->steps->len > 0 && search_largest_step(found)->to == culprit;
        builds += stepped.builds;
        invented += nothing->steps->len > 0;
    }
    g_test_message("right %d, invented %d of %d; %.2f builds", right, invented, TRIALS,
                   (double)builds / TRIALS);
    g_assert_cmpint(right, >=, TRIALS * 95 / 100);
    g_assert_cmpint(builds, <=, 11 * TRIALS);
    g_assert_cmpint(invented, <=, TRIALS * 2 / 100);
}

static void assert_steps(FakeHistory *fake, int stops, const char *expected)
{
    g_autoptr(Search) search = search_of(fake, 1, stops);
    g_autofree char *steps = g_strdup(search->is_gradual ? "gradual" : "");
    FOR_EACH (const Step, step, search->steps)
        text_append(&steps, "%s-%s:%+.1f ", step->before, step->after, step->effect);
    g_assert_cmpstr(steps, ==, expected);
}

TEST(several_steps_are_all_found)
{
    FakeHistory between = fake_history(0.01), beyond = between, dip = between;
    add_step(&between, 20, 0.2);
    add_step(&between, 100, 0.3);
    assert_steps(&between, 2, "19-20:+0.2 99-100:+0.3 ");
    add_step(&beyond, 20, 0.5);
    add_step(&beyond, 100, -0.3);
    assert_steps(&beyond, 2, "19-20:+0.5 99-100:-0.3 ");
    add_step(&dip, 40, 0.4);
    add_step(&dip, 70, -0.4);
    assert_steps(&dip, 2, "");
    assert_steps(&dip, 10, "39-40:+0.4 69-70:-0.4 ");
}

TEST(a_slide_is_drift)
{
    FakeHistory fake = fake_history(0.01);
    for (int version = 1; version < COMMITS; version++)
        add_step(&fake, version, 0.004);
    assert_steps(&fake, 2, "gradual");
}

TEST(broken_commits_are_stepped_round_or_give_a_range)
{
    FakeHistory beside = fake_history(0.01);
    add_step(&beside, 70, -0.3);
    beside.is_broken[63] = beside.is_broken[64] = beside.is_broken[65] = true;
    FakeHistory hiding = beside;
    assert_steps(&beside, 2, "69-70:-0.3 ");
    hiding.is_broken[69] = hiding.is_broken[70] = true;
    assert_steps(&hiding, 2, "68-71:-0.3 ");
}

TEST(it_descends_into_a_merge)
{
    FakeHistory fake = fake_history(0.01);
    add_step(&fake, fake.merge = 50, 0.3);
    add_step(&fake, BRANCH + 5, 0.3);
    assert_steps(&fake, 2, "204-205:+0.3 ");
}
