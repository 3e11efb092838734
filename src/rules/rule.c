#include "rules/rule.h"

#define ROW(name) extern const Rule rule_##name;
#include "rule_table.h"
#undef ROW

const Rule *const *rules_all(void)
{
    static const Rule *const rules[] = {
#define ROW(name) &rule_##name,
#include "rule_table.h"
#undef ROW
        NULL,
    };
    return rules;
}

const Rule *rule_named(const char *name)
{
    for (const Rule *const *rule = rules_all(); *rule; rule++)
        if ((*rule)->help && g_str_equal((*rule)->name, name))
            return *rule;
    return NULL;
}
