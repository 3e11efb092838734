#include "formats/output.h"
#include "inquiry/intervals.h"
#include "support/test.h"

static void assert_calls(const char *output, guint figure, const char *expected)
{
    double readings[] = {0, 0.010, 0.011, 0.041, 0.042, 0.062};
    g_autoptr(GPtrArray) figures = objects_new();
    output_figures(output, figures);
    Numbers values = {readings, G_N_ELEMENTS(readings), 0};
    g_autoptr(GArray) found = intervals_behind(&(Readings){values, values, 0}, figures);
    Intervals intervals = g_array_index(found, Intervals, figure);
    g_autofree char *calls = g_strdup(intervals.is_matched ? "" : "?");
    for (size_t i = 0; i < intervals.calls.count; i++)
        text_append(&calls, "%d", intervals.calls.at[i]);
    g_assert_cmpstr(calls, ==, expected);
}

TEST(a_figure_is_traced_to_its_timer_calls)
{
    assert_calls("30.00 ms\n", 0, "23");
    assert_calls("30.00 ms 7.5 GFLOP/s\n", 1, "23");
    assert_calls("whole: 0.0620 s\n", 0, "05");
    assert_calls("total: 60.00 ms\n", 0, "012345");
    assert_calls("a: 1 GB/s\nb: 2 GB/s\nc: 3 GB/s\n", 2, "?45");
    assert_calls("77.70 ms\n", 0, "?");
}
