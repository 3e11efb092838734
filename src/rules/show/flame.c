#include "rules/show/flame.h"

#include <math.h>

enum { DEEPEST = 40 };
static const double NARROWEST = 0.005;

typedef struct {
    const char *name;
    double cost[SIDES];
    GPtrArray *children;
} Box;

static void box_free(void *box)
{
    g_ptr_array_unref(((Box *)box)->children);
    g_free(box);
}

static Box *box_new(const char *name)
{
    return g_memdup2(&(Box){name, {0}, g_ptr_array_new_with_free_func(box_free)}, sizeof(Box));
}

static Box *child_of(Box *parent, const char *name)
{
    FOR_EACH (Box, child, parent->children)
        if (g_str_equal(child->name, name))
            return child;
    Box *child = box_new(name);
    g_ptr_array_add(parent->children, child);
    return child;
}

static void add_side(Box *root, const Attribution *attribution, Side side)
{
    const Excerpt *excerpt = &attribution->excerpts[side];
    const Profile *profile = excerpt->profile;
    g_autoptr(GPtrArray) boxes = g_ptr_array_new();
    for (size_t frame = 0; frame < profile->frame_callers.count; frame++) {
        int caller = profile->frame_callers.at[frame];
        const char *name = profile_function_of(profile, (int)frame)->name,
                   *alias = side == FAST ? g_hash_table_lookup(attribution->aliases, name) : NULL;
        g_ptr_array_add(boxes, child_of(caller == NO_CALLER ? root : boxes->pdata[caller],
                                        alias ? alias : name));
    }
    double each = attribution->time->root->total[side] / (double)excerpt_size(excerpt);
    for (size_t i = 0; i < excerpt_size(excerpt); i++)
        for (int frame = excerpt_frame(excerpt, i); frame != NO_CALLER;
             frame = profile->frame_callers.at[frame])
            ((Box *)boxes->pdata[frame])->cost[side] += each;
}

static void lay_out(Evidence *flames, const Box *parent, double start, int depth, double whole)
{
    FOR_EACH (const Box, box, parent->children) {
        double width = box->cost[SLOW] / whole;
        if (width >= NARROWEST && depth < DEEPEST) {
            texts_add(flames->cells, "%s", box->name);
            numbers_add(&flames->xs, round(1e4 * start) / 1e4);
            numbers_add(&flames->ys, round(1e4 * width) / 1e4);
            numbers_add(&flames->marks, depth);
            numbers_add(&flames->guide_ys, round(100 * growth(box->cost) / box->cost[SLOW]) / 100);
            lay_out(flames, box, start, depth + 1, whole);
        }
        start += width;
    }
}

void show_flames(GPtrArray *evidence, const Attribution *attribution)
{
    Box *root = box_new("");
    for (Side side = FAST; side < SIDES; side++)
        add_side(root, attribution, side);
    lay_out(evidence_add(evidence, EVIDENCE_FLAMES,
                         "the slower one's time, callers above; the redder, the more of it is new"),
            root, 0, 0, attribution->time->root->total[SLOW]);
    box_free(root);
}
